"""The pictures and pages of runs and sweeps, finished or in progress."""

import functools
import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

from dragonwood.errors import InputError, check_choice
from dragonwood.formatting import picture_format
from dragonwood.networks.network import Network
from dragonwood.reports.html_pages import write_page
from dragonwood.reports.runs.overlays import MEASURES, overlay_figure, win_rate_figure
from dragonwood.reports.runs.plots import fitness_figure, has_species, size_figure, species_figure
from dragonwood.reports.runs.series import X_LABELS
from dragonwood.reports.runs.wording import comparison_verdict, describe_run, run_verdict
from dragonwood.reports.style import NARROW, WIDE, render, save_picture
from dragonwood.reports.topology.draw import KINDS, draw_network
from dragonwood.training.storage.run_folder import Run, load_run
from dragonwood.training.storage.sweep_folder import Group, Sweep, is_sweep, load_sweep

PAGE = "report.html"
TOPOLOGY_KINDS = ("svg", "png", "dot")


def refresh_run_files(folder: Path) -> list[Path]:
    """Rewrites whatever pictures a run or sweep has data for, and its page. Each is atomic."""
    subject = load_subject([folder])
    pictures = _pictures(subject, TOPOLOGY_KINDS)
    kept = ["fitness.png"]
    if isinstance(subject, Run):
        kept += ["species.png", *(f"topology.{kind}" for kind in TOPOLOGY_KINDS)]
    written = [save_picture(pictures[name], folder / name) for name in kept if name in pictures]
    # The page inside the folder is the one that a running job keeps up to date.
    return [*written, _write_page(subject, pictures, folder / PAGE, live=True)]


def write_report(folders: Sequence[Path], out: Path | None = None) -> Path:
    subject = load_subject(folders)
    own_page = folders[0] / PAGE if len(folders) == 1 else None
    path = out or own_page or Path("comparison.html")
    return _write_page(subject, _pictures(subject, ["svg"]), path, live=path == own_page)


def write_plots(
    folders: Sequence[Path], out: Path | None = None, show: str | None = None, x: str | None = None
) -> list[Path]:
    """With no `show`, a run's fitness and species: in two files, or as two panels of `out`."""
    check_choice("--show", show or "fitness", MEASURES)
    check_choice("--x", x or "generation", X_LABELS)
    subject = load_subject(folders)
    if not any(run.generations for run in _runs(subject)):
        raise InputError(f"{folders[0]} has no generations to plot yet. Try again in a moment.")
    if show == "species" and not any(map(has_species, _runs(subject))):
        raise InputError(f"{folders[0]} has no species: only NEAT does. Try --show fitness.")
    figures: dict[str, Figure] = {}
    if isinstance(subject, Sweep):
        figures[show or "fitness"] = overlay_figure(subject.groups, show or "fitness", x or "")
    elif show:
        figures[show] = _run_figure(subject, show, x or "generation")
    else:
        species = has_species(subject)
        figures["fitness"] = fitness_figure(subject, x or "generation", WIDE, species and bool(out))
        if species and not out:
            figures["species"] = species_figure(subject, x or "generation")
    if len(folders) > 1:
        out = out or Path("comparison.png")
    return [save_picture(plot, out or folders[0] / f"{name}.png") for name, plot in figures.items()]


def write_topology(
    source: Path, paths: Sequence[Path] = (), whole: bool = False, rules: str = "simple"
) -> list[Path]:
    """Draws a network file, a run's champion or the shipped one: to `paths`, or else beside it."""
    from dragonwood.game.rule_files import load_rules
    from dragonwood.networks.files import load_network
    from dragonwood.players.catalog import champion_file

    if is_sweep(source):
        raise InputError(f"{source} is a sweep. Give one of the run folders inside it.")
    if source.is_dir():
        run = load_run(source)
        if run.champion is None:
            raise InputError(f"{source} has no champion yet. Try again in a moment.")
        network, title, stem = run.champion, f"Champion of {run.name}", source / "topology"
    elif str(source).lower() == "champion" and not source.exists():
        shipped = champion_file(load_rules(rules))
        network, title, stem = load_network(shipped), shipped.stem, Path(shipped.stem)
    else:
        network, title, stem = load_network(source), source.stem, source.with_suffix("")
    paths = paths or [Path(f"{stem}{'-whole' * whole}.{kind}") for kind in TOPOLOGY_KINDS]
    kinds = [picture_format(path, KINDS) for path in paths]
    files = _draw(network, title, kinds, whole)
    return [save_picture(files[kind], path) for kind, path in zip(kinds, paths, strict=True)]


def load_subject(folders: Sequence[Path]) -> Run | Sweep:
    """One run or sweep; or several, as a sweep in which each run is a group of its own."""
    distinct = {path.resolve(): path for path in folders}.values()
    subjects = [load_sweep(path) if is_sweep(path) else load_run(path) for path in distinct]
    if len(subjects) == 1:
        return subjects[0]
    names = Counter(subject.name for subject in subjects)
    groups = []
    for subject in subjects:
        name = subject.name if names[subject.name] == 1 else str(subject.path)
        if isinstance(subject, Run):
            groups.append(Group(name, {}, [subject], 1))
        elif len(subject.groups) == 1:
            groups.append(replace(subject.groups[0], label=name))
        else:
            groups += [replace(group, label=f"{name}: {group.label}") for group in subject.groups]
    return Sweep(Path(), "", groups)


def _runs(subject: Run | Sweep) -> list[Run]:
    if isinstance(subject, Run):
        return [subject]
    return [run for group in subject.groups for run in group.runs]


def _run_figure(run: Run, show: str, x: str, width: float = WIDE) -> Figure:
    if show in ("best", "mean"):
        return overlay_figure([Group(run.name, {}, [run], 1)], show, x)
    draw = {"fitness": fitness_figure, "species": species_figure, "size": size_figure}[show]
    return draw(run, x, width)


def _featured(subject: Run | Sweep) -> Run | None:
    """The run whose champion the page draws."""
    if isinstance(subject, Run):
        return subject
    results = [(run.result["win_rate"], run) for run in _runs(subject) if run.result]
    return max(results, key=lambda result: result[0])[1] if results else None


def _plots(subject: Run | Sweep, width: float) -> dict[str, Figure]:
    runs = _runs(subject)
    figures: dict[str, Figure] = {}
    if any(run.generations for run in runs):
        for show in ("fitness", "size", *["species"] * any(map(has_species, runs))):
            figures[show] = (
                _run_figure(subject, show, "generation", width)
                if isinstance(subject, Run)
                else overlay_figure(subject.groups, show, width=width)
            )
    if isinstance(subject, Sweep) and any(run.finished for run in runs):
        figures["win_rates"] = win_rate_figure(subject, subject.comparison(), width)
    return figures


def _pictures(subject: Run | Sweep, topology_kinds: Sequence[str]) -> dict[str, bytes]:
    pictures = {
        f"{prefix}{name}.png": render(figure)
        for prefix, width in (("", WIDE), ("narrow-", NARROW))
        for name, figure in _plots(subject, width).items()
    }
    run = _featured(subject)
    if run and run.champion:
        kinds = topology_kinds if run is subject else ["svg"]
        files = _draw(run.champion, f"Champion of {run.name}", kinds)
        pictures |= {f"topology.{kind}": data for kind, data in files.items()}
    return pictures


def _draw(
    network: Network, title: str, kinds: Sequence[str], whole: bool = False
) -> dict[str, bytes]:
    drawing = draw_network(network, title, kinds, whole)
    if drawing.notice:
        _say_once(drawing.notice)
    return drawing.files


@functools.cache
def _say_once(notice: str) -> None:
    logging.getLogger(__name__).warning(notice)


def _write_page(subject: Run | Sweep, pictures: dict[str, bytes], path: Path, live: bool) -> Path:
    shared = {"pictures": pictures, "reload": live and not subject.finished}
    if isinstance(subject, Run):
        about = {"about": describe_run(subject), "verdict": run_verdict(subject)}
        return write_page(path, "run.html", title=subject.name, run=subject, **about, **shared)
    rows = subject.comparison()
    common, varied = _split_settings(subject)
    return write_page(
        path,
        "sweep.html",
        title=subject.name if subject.experiment_name else "Runs compared",
        sweep=subject,
        rows=rows,
        verdict=comparison_verdict(subject, rows),
        common=common,
        varied=varied,
        **shared,
    )


def _split_settings(sweep: Sweep) -> tuple[dict[str, dict[str, str]], dict[str, dict[str, str]]]:
    """The settings that all groups share, by section; and each group's others, by its label."""
    flat = {
        group.label: {
            (section, key): value
            for section, values in group.runs[0].settings.items()
            for key, value in values.items()
            if key != "seed"
        }
        for group in sweep.groups
        if group.runs
    }
    common: dict[str, dict[str, str]] = {}
    varied: dict[str, dict[str, str]] = {}
    for label, settings in flat.items():
        for (section, key), value in settings.items():
            if all(other.get((section, key), value) == value for other in flat.values()):
                common.setdefault(section, {})[key] = value
            else:
                varied.setdefault(label, {})[f"{section}.{key}"] = value
    return common, varied
