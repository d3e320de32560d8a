"""Reading a sweep folder, finished or in progress, and comparing its groups across seeds."""

import math
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dragonwood.errors import InputError
from dragonwood.files import check_stamp, read_json
from dragonwood.training.storage.run_folder import FORMAT_VERSION, Run, is_run, load_run

SWEEP_FILE = "sweep.json"


@dataclass(frozen=True)
class Group:
    """The runs that share one choice of settings and differ only in their seed."""

    label: str
    settings: dict[str, str]  # the varied ones, by "section.key"
    runs: list[Run]  # those that have started
    planned: int

    def results(self, measure: str) -> list[float]:
        return [run.result[measure] for run in self.runs if run.result]


@dataclass(frozen=True)
class Sweep:
    path: Path
    experiment_name: str
    groups: list[Group]

    @property
    def name(self) -> str:
        return self.path.resolve().name

    @property
    def finished(self) -> bool:
        return all(len(group.results("win_rate")) == group.planned for group in self.groups)

    def comparison(self) -> list[dict[str, Any]]:
        """A row for each group, from its finished runs. What they cannot yet give is None.

        Intervals are across seeds, so they need two runs. `gap` is the group's win rate less
        the best group's, and `differs` says whether its interval leaves out zero.
        """
        rates = [group.results("win_rate") for group in self.groups]
        best = max(filter(None, rates), key=statistics.fmean, default=[])
        pairs = max(1, math.comb(len(rates), 2))
        rows = []
        for group, own in zip(self.groups, rates, strict=True):
            interval = None if own is best else _gap_interval(own, best, pairs)
            rows.append(
                {
                    "label": group.label,
                    "settings": group.settings,
                    "runs": len(own),
                    "planned": group.planned,
                    **_summary("win_rate", own, 0.0, 1.0),
                    **_summary("fitness", group.results("fitness")),
                    "best": bool(own) and own is best,
                    "gap": statistics.fmean(own) - statistics.fmean(best) if own else None,
                    "gap_ci95": interval,
                    "differs": interval is not None and interval[1] < 0,
                }
            )
        return rows


def _summary(
    name: str, values: Sequence[float], least: float = -math.inf, most: float = math.inf
) -> dict[str, Any]:
    from dragonwood.stats.intervals import across_runs

    estimate = across_runs(values)
    return {
        name: statistics.fmean(values) if values else None,
        f"{name}_ci95": estimate and [max(least, estimate.low), min(most, estimate.high)],
    }


def _gap_interval(own: Sequence[float], best: Sequence[float], pairs: int) -> list[float] | None:
    """Welch's interval, widened over all pairs because the best was picked after the fact."""
    from scipy.special import stdtrit

    if min(len(own), len(best)) < 2:
        return None
    gap = statistics.fmean(own) - statistics.fmean(best)
    parts = [(statistics.variance(values) / len(values), len(values) - 1) for values in (own, best)]
    variance = sum(part for part, _ in parts)
    if not variance:
        return [gap, gap]
    freedom = variance**2 / sum(part**2 / count for part, count in parts)
    reach = float(stdtrit(freedom, 1 - 0.025 / pairs)) * math.sqrt(variance)
    return [gap - reach, gap + reach]


def is_sweep(path: str | Path) -> bool:
    return (Path(path) / SWEEP_FILE).is_file()


def read_plan(folder: Path) -> dict[str, Any]:
    """The contents of a sweep's sweep.json."""
    if not is_sweep(folder):
        raise InputError(f"{folder} has no {SWEEP_FILE}. Give a folder that `sweep` made.")
    plan = read_json(folder / SWEEP_FILE)
    check_stamp(folder / SWEEP_FILE, plan, "sweep", FORMAT_VERSION)
    return plan


def load_sweep(path: str | Path) -> Sweep:
    """Reads the sweep in a folder. It may still be running."""
    path = Path(path)
    plan = read_plan(path)
    try:
        groups = [
            Group(
                group["label"],
                group["settings"],
                _started(path / name for name in group["runs"]),
                len(group["runs"]),
            )
            for group in plan["groups"]
        ]
        return Sweep(path, plan["experiment"], groups)
    except (KeyError, TypeError) as error:
        raise InputError(f"{path / SWEEP_FILE} is damaged ({error!r}). Restore a copy.") from None


def _started(folders: Iterable[Path]) -> list[Run]:
    runs = (load_run(folder) for folder in folders if is_run(folder))
    return [run for run in runs if run.generations]
