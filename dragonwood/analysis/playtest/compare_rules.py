"""Two rule sets on the same deals."""

from collections import defaultdict

from dragonwood.analysis.playtest.game_flow import Course
from dragonwood.analysis.tallies import Row, direction, figure
from dragonwood.jit.decorators import Array
from dragonwood.stats.intervals import Moments


class Differences:
    """Measures under the first rules and the second, with the difference taken deal by deal."""

    def __init__(self) -> None:
        self._sums: dict[str, list[Moments]] = defaultdict(lambda: [Moments() for _ in range(3)])

    def add(self, measure: str, first: Array, second: Array) -> None:
        first, second = first.astype(float), second.astype(float)
        for sums, values in zip(self._sums[measure], (first, second, second - first), strict=True):
            sums.add(values)

    def add_courses(self, first: Course, second: Course) -> None:
        wins = zip(first.by_seat["win_rate"].T, second.by_seat["win_rate"].T, strict=True)
        for seat, pair in enumerate(wins, 1):
            self.add(f"seat_{seat}_wins", *pair)
        for measure, values in first.measures.items():
            self.add(measure, values, second.measures[measure])

    def rows(self, z: float) -> list[Row]:
        return [
            {
                "measure": measure,
                **figure("first", first.estimate()),
                **figure("second", second.estimate()),
                **figure("difference", difference.estimate()),
                "clear_sign": direction(difference.estimate(z)),
            }
            for measure, (first, second, difference) in self._sums.items()
        ]
