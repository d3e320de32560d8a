"""The pictures and pages of runs and sweeps, finished or in progress."""

from collections.abc import Callable, Sequence
from pathlib import Path

from dragonwood.notices import each_notice_once
from dragonwood.outputs import check_outputs, check_usual_outputs, is_folders_own
from dragonwood.reports.html_pages import write_page
from dragonwood.reports.runs.catalog import RUN_PLOTS, SWEEP_PLOTS, figure_of, page_plots
from dragonwood.reports.runs.league import cross_table_verdict
from dragonwood.reports.runs.progress import progress_verdict
from dragonwood.reports.runs.subjects import Subject, load_subject, runs_of
from dragonwood.reports.runs.tables import figure_columns, text_table
from dragonwood.reports.runs.verdicts import (
    comparison_verdict,
    effects_verdict,
    fitness_form,
    run_verdict,
)
from dragonwood.reports.runs.wording import bot_name, describe_run, describe_tests, fitness_name
from dragonwood.reports.style import NARROW, WIDE, render, save_picture
from dragonwood.reports.topology.diagram import Diagram
from dragonwood.reports.topology.draw import USUAL_KINDS, Drawing
from dragonwood.reports.topology.growth import growth_of
from dragonwood.runs.run_folder import CHAMPION_FILE, GENERATIONS_FILE, RESULT_FILE, RUN_FILE, Run
from dragonwood.runs.sweep_folder import SWEEP_FILE, Sweep

PAGE = "report.html"


@each_notice_once()
def refresh_run_files(folder: Path) -> list[Path]:
    """Rewrites whatever pictures a run or sweep has data for, and its page.

    Any that the user has edited is left as it is.
    """
    subject = load_subject([folder])
    pictures = _pictures(subject, USUAL_KINDS)
    kept = [f"{show}.png" for show in (RUN_PLOTS if isinstance(subject, Run) else SWEEP_PLOTS)]
    if isinstance(subject, Run):
        kept += [f"topology.{kind}" for kind in USUAL_KINDS]
    paths = [folder / name for name in kept if name in pictures]
    written = [save_picture(pictures[path.name], path) for path in filter(is_folders_own, paths)]
    if is_folders_own(folder / PAGE):
        # The page inside the folder is the one that a running job keeps up to date.
        written.append(_write_page(subject, pictures, folder / PAGE, live=True))
    return written


def stale_folders(sweep: Sweep) -> list[Path]:
    """The sweep's folder and its runs', of those that have changed since they were drawn."""
    runs = [run.path for run in runs_of(sweep)]
    own = [sweep.path] if _is_stale(sweep.path, [sweep.path, *runs]) else []
    return own + [run for run in runs if _is_stale(run, [run])]


def _is_stale(folder: Path, sources: Sequence[Path]) -> bool:
    if not all((folder / name).exists() for name in (PAGE, "fitness.png")):
        return True
    # Both are checked, since `report` and `plot` each rewrite only one of them.
    drawn = min((folder / name).stat().st_mtime_ns for name in (PAGE, "fitness.png"))
    names = (SWEEP_FILE, RUN_FILE, RESULT_FILE, GENERATIONS_FILE, CHAMPION_FILE)
    data = (source / name for source in sources for name in names)
    return any(path.exists() and path.stat().st_mtime_ns >= drawn for path in data)


@each_notice_once()
def write_report(
    folders: Sequence[Path],
    out: Path | None = None,
    progress: Callable[[float], None] | None = None,
    force: bool = False,
) -> Path:
    """Writes one HTML page on runs or sweeps, with its pictures inside it."""
    subject = load_subject(folders)
    own_page = folders[0] / PAGE if len(folders) == 1 else None
    path = out or own_page or Path("comparison.html")
    (check_usual_outputs if path == own_page else check_outputs)([path], force)
    return _write_page(subject, _pictures(subject, ["svg"], progress), path, live=path == own_page)


def _pictures(
    subject: Subject, topology_kinds: Sequence[str], progress: Callable[[float], None] | None = None
) -> dict[str, bytes]:
    pictures = {}
    shows = page_plots(subject)
    for done, show in enumerate(shows, start=1):
        for prefix, width in (("", WIDE), ("narrow-", NARROW)):
            pictures[f"{prefix}{show}.png"] = render(figure_of(subject, show, "", width))
        if progress:
            progress(done / (len(shows) + 1))
    run = _featured(subject)
    if run and run.champion:
        kinds = topology_kinds if run is subject else ["svg"]
        files = Drawing(Diagram(run.champion, f"Champion of {run.name}")).render(kinds)
        pictures |= {f"topology.{kind}": data for kind, data in files.items()}
    return pictures


def _featured(subject: Subject) -> Run | None:
    """The run whose champion the page draws."""
    if isinstance(subject, Run):
        return subject
    objective = subject.objective
    results = [(objective.value(run.result), run) for run in runs_of(subject) if run.result]
    return max(results, key=lambda result: result[0])[1] if results else None


def _write_page(subject: Subject, pictures: dict[str, bytes], path: Path, live: bool) -> Path:
    shared: dict[str, object] = {"pictures": pictures, "reload": live and not subject.finished}
    shared["objective"] = subject.objective
    shared["fitness"] = fitness_name(runs_of(subject))
    if isinstance(subject, Run):
        return write_page(
            path,
            "run.html",
            title=subject.name,
            run=subject,
            about=describe_run(subject),
            verdict=run_verdict(subject),
            progress=progress_verdict(subject),
            snapshots=cross_table_verdict(subject),
            growth=growth_of(subject),
            bot=bot_name(subject),
            bots_form=fitness_form(subject, subject.baseline["fitness_ci95"]),
            fitness_form=fitness_form(
                subject, (subject.result or subject.baseline)["fitness_ci95"]
            ),
            rules=_rules_facts(subject),
            **shared,
        )
    rows = subject.comparison()
    common, varied = _split_settings(subject)
    return write_page(
        path,
        "sweep.html",
        title=subject.name if subject.experiment_name else "Runs compared",
        sweep=subject,
        rows=rows,
        columns=figure_columns(subject, rows),
        verdict=comparison_verdict(subject, rows),
        tests=describe_tests(runs_of(subject)) if runs_of(subject) else "",
        effects=text_table(subject, "effects"),
        findings=effects_verdict(subject),
        common=common,
        varied=varied,
        **shared,
    )


def _rules_facts(run: Run) -> dict[str, object]:
    """What the run stored of its game. A list goes by the names of its members."""
    facts: dict[str, object] = {}
    for key, value in run.rules.to_data().items():
        if isinstance(value, dict):
            facts[key] = ", ".join(f"{name}={setting}" for name, setting in value.items())
        elif isinstance(value, list | tuple):
            names = (one["name"] if isinstance(one, dict) else one for one in value)
            facts[key] = ", ".join(map(str, names))
        else:
            facts[key] = value
    return facts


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
