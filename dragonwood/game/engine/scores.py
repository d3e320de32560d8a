"""Final scores and who wins."""

from dragonwood.jit.decorators import Record, compiled, inlined


@inlined
def points_with_bonus(rules: Record, state: Record, seat: int) -> int:
    level = 0
    for other in range(rules.seats):
        if state.creatures[other] > state.creatures[seat]:
            return int(state.points[seat])
        level += state.creatures[other] == state.creatures[seat]
    return int(state.points[seat] + (rules.most_bonus if level == 1 else rules.tied_bonus))


@compiled
def standing(rules: Record, state: Record, seat: int) -> tuple[int, int, float]:
    """If the game ended now: the seat's points, its best rival's, and its share of the win."""
    own = points_with_bonus(rules, state, seat)
    rival, level, beaten = 0, 1, False
    for other in range(rules.seats):
        if other != seat:
            points = points_with_bonus(rules, state, other)
            rival = max(rival, points)
            ahead = (
                points - own
                or (state.tie_winners >> other & 1) - (state.tie_winners >> seat & 1)
                or state.creatures[other] - state.creatures[seat]
            )
            beaten |= ahead > 0
            level += ahead == 0
    return own, rival, 0.0 if beaten else 1.0 / level
