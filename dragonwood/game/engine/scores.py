"""Final scores and who wins."""

from dragonwood.jit.decorators import Record, compiled, inlined


@inlined
def _creature_bonus(rules: Record, state: Record) -> tuple[int, int]:
    """The most creatures that anyone has, and the bonus for having so many."""
    most = level = 0
    for seat in range(rules.seats):
        most = max(most, state.creatures[seat])
    for seat in range(rules.seats):
        level += state.creatures[seat] == most
    return most, rules.most_bonus if level == 1 else rules.tied_bonus


@inlined
def points_with_bonus(rules: Record, state: Record, seat: int) -> int:
    most, bonus = _creature_bonus(rules, state)
    return int(state.points[seat] + bonus * (state.creatures[seat] == most))


@inlined
def own_and_best_rival(rules: Record, state: Record, seat: int) -> tuple[int, int]:
    """Their points if the game ended now."""
    most, bonus = _creature_bonus(rules, state)
    own = rival = 0
    for other in range(rules.seats):
        points = state.points[other] + bonus * (state.creatures[other] == most)
        own, rival = own + points * (other == seat), max(rival, points * (other != seat))
    return int(own), int(rival)


@compiled
def standing(rules: Record, state: Record, seat: int) -> tuple[int, int, float]:
    """If the game ended now: the seat's points, its best rival's, and its share of the win."""
    own, rival = own_and_best_rival(rules, state, seat)
    if own != rival:
        return own, rival, 1.0 if own > rival else 0.0
    level, beaten = 1, False
    for other in range(rules.seats):
        if other != seat:
            ahead = (
                points_with_bonus(rules, state, other) - own
                or (state.tie_winners >> other & 1) - (state.tie_winners >> seat & 1)
                or state.creatures[other] - state.creatures[seat]
            )
            beaten |= ahead > 0
            level += ahead == 0
    return own, rival, 0.0 if beaten else 1.0 / level
