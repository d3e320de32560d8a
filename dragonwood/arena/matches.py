"""One player, in rotating seats, against a table of another."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from dragonwood.arena.arena import SEAT_CYCLE, Arena
from dragonwood.arena.batch import one_against
from dragonwood.arena.rewards import Reward
from dragonwood.jit.decorators import Array
from dragonwood.players.player import Player
from dragonwood.stats.intervals import Moments
from dragonwood.stats.sequential import anytime_rate

DEFAULT_REWARD = Reward()
LOOKS_PER_DOUBLING = 8


@dataclass(frozen=True)
class MatchResult:
    """Means over the games. Each `_ci95` is a 95% interval, [low, high]."""

    player: str
    against: str
    rules: str
    players: int
    seed: int
    games: int
    win_rate: float
    win_rate_ci95: list[float]
    points: float
    points_ci95: list[float]
    fitness: float
    fitness_ci95: list[float]
    turns_per_game: float
    dragon_endings: float
    games_per_second: float

    def to_data(self) -> dict[str, Any]:
        return asdict(self)


class MatchTally:
    """Adds up a match as its games come in."""

    def __init__(self, arena: Arena, player: Player, against: Player, reward: Reward) -> None:
        self._arena, self._reward, self._seconds_before = arena, reward, arena.seconds
        self.lineup = one_against(player, against, arena.seats)
        self.sums = {name: Moments() for name in ("win", "points", "turns", "dragons")}
        self._fitness = Moments()

    def add(self, outcomes: Array) -> None:
        for name, moments in self.sums.items():
            moments.add(outcomes[name])
        self._fitness.add(self._reward.of(outcomes))

    def result(self, seed: int) -> MatchResult:
        arena, win, points = self._arena, self.sums["win"], self.sums["points"]
        return MatchResult(
            player=self.lineup[0].name,
            against=self.lineup[1].name,
            rules=arena.rules.name,
            players=arena.seats,
            seed=seed,
            games=win.count,
            win_rate=win.mean,
            win_rate_ci95=win.rate().interval,
            points=points.mean,
            points_ci95=points.estimate().interval,
            fitness=self._fitness.mean,
            fitness_ci95=self._fitness.estimate().interval,
            turns_per_game=self.sums["turns"].mean,
            dragon_endings=self.sums["dragons"].mean,
            games_per_second=win.count / (arena.seconds - self._seconds_before),
        )


def usual_games(*players: Player) -> int:
    return 200 if any(player.function or player.searches for player in players) else 100_000


def run_match(
    arena: Arena,
    player: Player,
    against: Player,
    games: int,
    seed: int,
    reward: Reward = DEFAULT_REWARD,
    progress: Callable[[float], None] | None = None,
    sequential: bool = False,
) -> MatchResult:
    """With `sequential`, `games` is a limit, and the win rate's interval allows for stopping."""
    arena.schedule(seed, games)
    tally = MatchTally(arena, player, against, reward)
    wins, par = tally.sums["win"], 1 / arena.seats
    while wins.count < games:
        # Looks come after whole rotations, at gaps that grow with the games played.
        until_next_look = SEAT_CYCLE * (1 + wins.count // (SEAT_CYCLE * LOOKS_PER_DOUBLING))
        stretch = min(until_next_look, games - wins.count) if sequential else games
        for outcomes in arena.chunks([tally.lineup], seed, stretch, first=wins.count):
            tally.add(outcomes)
            if progress:
                progress(wins.count / games)
        if sequential and anytime_rate(wins, par).excludes(par):
            break
    result = tally.result(seed)
    return replace(result, win_rate_ci95=anytime_rate(wins, par).interval) if sequential else result
