"""The rule bot's sensitivity to its two constants, measured on shared deals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import one_against
from dragonwood.arena.rewards import Reward
from dragonwood.arena.seeds import stream_seed
from dragonwood.errors import InputError, check_choice, check_whole
from dragonwood.players.player import Player, rule_bot
from dragonwood.stats.intervals import Moments

MOST_VALUES = 41  # along each axis
MOST_GAMES = 10**9
FEWEST_GAMES_TO_COMPARE = 30
METRICS: dict[str, Callable[[NDArray[Any]], NDArray[Any]]] = {
    "points_per_turn": lambda games: games["points"] / np.maximum(1, games["own_turns"]),
    "win_rate": lambda games: games["win"],
    "points": lambda games: games["points"],
    "fitness": Reward().of,
}


@dataclass(frozen=True)
class GridResult:
    """A cell has a, b, every metric with its interval, and how it compares with the best."""

    rules: str
    players: int
    against: str
    games: int  # for each cell
    seed: int
    metric: str
    cells: list[dict[str, Any]]
    best: dict[str, Any]
    best_on_fresh_games: dict[str, Any]

    def to_data(self) -> dict[str, Any]:
        return asdict(self)


def parse_values(name: str, text: str) -> list[float]:
    """LOW:HIGH:STEP, or numbers with commas between them."""
    try:
        numbers = [float(part) for part in text.split(":" if ":" in text else ",")]
    except ValueError:
        numbers = [math.nan]
    if not all(map(math.isfinite, numbers)) or (":" in text and len(numbers) != 3):
        raise InputError(
            f"{name} must be LOW:HIGH:STEP, as in -0.5:0.5:0.125, or a list, as in 0,0.25; "
            f"not '{text}'."
        )
    if ":" in text:
        low, high, step = numbers
        if step <= 0 or high < low:
            raise InputError(f"{name} {text}: LOW cannot be above HIGH, and STEP must be above 0.")
        steps = int(min((high - low) / step + 1e-9, MOST_VALUES))
        numbers = [low + index * step for index in range(steps + 1)]
    if len(numbers) > MOST_VALUES:
        raise InputError(f"{name} {text} has over {MOST_VALUES} values. Take fewer.")
    return sorted({round(number, 10) + 0.0 for number in numbers})


def run_grid(
    arena: Arena,
    a_values: Sequence[float],
    b_values: Sequence[float],
    against: Player,
    games: int,
    seed: int,
    metric: str = "points_per_turn",
    progress: Callable[[float], None] = lambda done: None,
) -> GridResult:
    check_choice("metric", metric, METRICS)
    check_whole("The number of games", games, 2, MOST_GAMES)
    places = [{"a": a, "b": b} for a in a_values for b in b_values]
    bots = [rule_bot(place["a"], place["b"]) for place in places]
    lineups = [one_against(bot, against, arena.seats) for bot in bots]
    tallies = [_Tally() for _ in places]
    gaps = PairedGaps(len(places))
    for outcomes in arena.chunks(lineups, seed, games):
        gaps.add(METRICS[metric](outcomes))
        for tally, played in zip(tallies, outcomes, strict=True):
            tally.add(played)
        progress(gaps.games / games)
    cells = [
        {**place, **tally.summary(), **gap}
        for place, tally, gap in zip(places, tallies, gaps.to_best(), strict=True)
    ]
    # The best of many cells is partly lucky, so its own figures read high.
    fresh = _Tally()
    for outcomes in arena.chunks([lineups[gaps.best]], stream_seed(seed, "grid check"), games):
        fresh.add(outcomes[0])
    return GridResult(
        rules=arena.rules.name,
        players=arena.seats,
        against=against.name,
        games=games,
        seed=seed,
        metric=metric,
        cells=cells,
        best=cells[gaps.best],
        best_on_fresh_games={**places[gaps.best], **fresh.summary()},
    )


class _Tally:
    def __init__(self) -> None:
        self.moments = {metric: Moments() for metric in METRICS}

    def add(self, outcomes: NDArray[Any]) -> None:
        for metric, moments in self.moments.items():
            moments.add(METRICS[metric](outcomes))

    def summary(self) -> dict[str, Any]:
        summary: dict[str, Any] = {}
        for metric, moments in self.moments.items():
            estimate = moments.rate() if metric == "win_rate" else moments.estimate()
            summary |= {metric: estimate.mean, f"{metric}_ci95": estimate.interval}
        return summary


class PairedGaps:
    """Sums and cross-products over shared deals: enough to compare any two cells afterwards."""

    def __init__(self, cells: int) -> None:
        self.games = 0
        self.totals = np.zeros(cells)
        self.products = np.zeros((cells, cells))

    def add(self, values: NDArray[Any]) -> None:
        """`values` is indexed [cell, deal]."""
        values = values.astype(np.float64)
        self.games += values.shape[1]
        self.totals += values.sum(axis=1)
        self.products += values @ values.T

    @property
    def best(self) -> int:
        return int(self.totals.argmax())

    def to_best(self) -> list[dict[str, Any]]:
        """Each cell less the best. The intervals hold for all pairs at once, so for any best."""
        from scipy.special import stdtrit

        best, pairs = self.best, max(1, math.comb(len(self.totals), 2))
        totals = self.totals - self.totals[best]
        squares = self.products.diagonal() - 2 * self.products[best] + self.products[best, best]
        enough = self.games >= FEWEST_GAMES_TO_COMPARE
        reach = float(stdtrit(self.games - 1, 1 - 0.025 / pairs)) if enough else 0.0
        gaps = [
            Moments(self.games, total, square).estimate(reach)
            for total, square in zip(totals.tolist(), squares.tolist(), strict=True)
        ]
        return [
            {
                "gap": gap.mean,
                "gap_ci95": gap.interval if enough else None,
                "tied_with_best": not enough or gap.high >= 0,
            }
            for gap in gaps
        ]
