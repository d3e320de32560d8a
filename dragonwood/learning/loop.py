"""The one loop: step a method, validate, write the rows, keep a checkpoint, and close the run."""

import contextlib
import logging
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.player import network_player
from dragonwood.errors import InputError
from dragonwood.files import stamped, write_json
from dragonwood.formatting import printable
from dragonwood.jit.compile_clock import without_compiling
from dragonwood.learning import champions
from dragonwood.learning.champions import Hall
from dragonwood.learning.earlier_selves import CLOSING_SHARE, EarlierSelves, Moment
from dragonwood.learning.experiments.loading import tensorboard_of
from dragonwood.learning.final_test import FinalTest
from dragonwood.learning.fitness import Context, Deals, Floats
from dragonwood.learning.history_recorder import HistoryRecorder
from dragonwood.learning.league import League
from dragonwood.learning.methods.declaring import make_method
from dragonwood.learning.methods.protocol import Generation
from dragonwood.learning.recoveries import Recoveries
from dragonwood.learning.run_record import experiment_after, how_to_drop_target
from dragonwood.learning.tables import LeaguePool, Pool
from dragonwood.networks.network import Network, save_network
from dragonwood.notices import saying_if_slow
from dragonwood.pinned_folders import followed, has_moved
from dragonwood.runs import time_left
from dragonwood.runs.checkpoints import save_checkpoint
from dragonwood.runs.metrics import append_metrics
from dragonwood.runs.objectives import WIN, objective_of
from dragonwood.runs.run_folder import (
    CHAMPION_FILE,
    EVENTS_FILE,
    GENERATIONS_FILE,
    RESULT_FILE,
    SPECIES_FILE,
)
from dragonwood.runs.run_writer import append_rows, clear_partial_files, cut_tables, sync_tables
from dragonwood.runs.upgrade import FORMAT_VERSION

MOST_OPPONENTS_LOGGED = 24
PACE_RECENCY = 4  # the pace follows the latest quarter, so one slow generation hardly moves it
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Progress:
    """What `on_generation` is told after each generation."""

    path: Path  # the run's folder
    row: dict[str, Any]  # the newest row of generations.csv
    generations: int  # the most that the run will do
    champion_fitness: float | None  # at the latest validation
    seconds_left: float  # an estimate
    win_rate: float | None  # the champion's, at the latest validation
    ends_by_clock: bool = False  # its time will probably be up before those generations are


OnGeneration = Callable[[Progress], None]


@dataclass(frozen=True)
class State:
    """A run between two generations. Nothing in it changes, so it can be saved at any moment."""

    generation: int = 0
    games: int = 0
    seconds: float = 0.0
    method: Mapping[str, Any] = field(default_factory=dict)
    hall: Mapping[str, Any] = field(default_factory=dict)
    recoveries: Mapping[str, int] = field(default_factory=dict)  # how often each kind has happened
    history: Mapping[str, Any] = field(default_factory=dict)
    league: Mapping[str, Any] = field(default_factory=dict)
    selves: Mapping[str, Any] = field(default_factory=dict)


class Trainer:
    """Carries a run on from `state` to its end. The caller owns the folder."""

    def __init__(self, folder: Path, record: Mapping[str, Any], state: State, arena: Arena) -> None:
        self.folder = folder
        self.record = record
        self.state = state
        self.arena = arena
        self.saved_generation = self.began_at = state.generation
        self.saved_at = time.monotonic()
        self.ticked_at = without_compiling()
        self.pace = state.seconds / max(1, state.generation)
        self._load()

    def _reload(self) -> None:
        self.history.sync()
        self._close_log()
        self._load()

    def _close_log(self) -> None:
        if self.tensorboard:
            self.tensorboard.close()

    def _load(self) -> None:
        experiment = experiment_after(self.folder, self.record, self.state.generation)
        self.experiment = experiment
        self.options = experiment.options
        self.method = make_method(experiment)
        self.hall = Hall(champions=(experiment.start,) if experiment.start else ())
        if self.state.generation:
            self.method.restore(self.state.method)
            self.hall = Hall.from_data(self.state.hall, experiment)
        self.league = League.from_data(self.state.league, experiment)
        self.selves = EarlierSelves.from_data(self.state.selves, experiment)
        self.history = HistoryRecorder(
            self.folder, self.state.generation, self.hall, self.state.history
        )
        log = tensorboard_of(experiment)
        self.tensorboard = None if log is None else log(self.folder, self.state.generation)

    def run(self, on_generation: OnGeneration | None) -> None:
        """Trains to the end and closes the run. On any exception it first keeps a checkpoint."""
        try:
            while True:
                try:
                    return self._run_in_place(on_generation)
                except (OSError, InputError):
                    if not self._follow_folder():
                        raise
                cut_tables(self.folder, self.state.generation)
                self._reload()
        except BaseException:
            # With a full disk this fails too, and the checkpoint before it serves.
            with contextlib.suppress(OSError):
                self._follow_folder()
                self._checkpoint()
            raise
        finally:
            self._close_log()

    def _run_in_place(self, on_generation: OnGeneration | None) -> None:
        while not (reason := self.stop_reason()):
            row = self._step()
            if self._checkpoint_is_due():
                self._checkpoint()
            if on_generation:
                on_generation(self._progress(row))
            if any(c["generation"] == self.state.generation for c in self.record["changes"]):
                self._reload()
        if reason == "target_fitness":
            _log.info("The champion is at the target. %s", how_to_drop_target(self.experiment))
        self._checkpoint()
        with saying_if_slow("Choosing the champion, and testing it on fresh games."):
            self._close(reason)

    def _follow_folder(self) -> bool:
        """Whether it had moved."""
        if moved := has_moved(self.folder):
            self.folder = self.history.folder = followed(self.folder)
            clear_partial_files(self.folder)
            _log.warning("The run's folder has moved. It is now %s.", self.folder)
        return moved

    def stop_reason(self) -> str | None:
        """The name of the limit that the run has reached, if any."""
        state = self.state
        options = self.options
        target = self.experiment.target_fitness
        if target is not None and self.hall.fitness is not None and self.hall.fitness >= target:
            return "target_fitness"
        if state.generation >= options.generations:
            return "generations"
        if options.total_games and state.games >= options.total_games:
            return "total_games"
        has_begun = state.seconds > self.record["hours_counted_from"]
        if options.hours and has_begun and self._seconds_allowed() <= self._closing_seconds():
            return "hours"
        return None

    def _seconds_allowed(self) -> float:
        spent = self.state.seconds - self.record["hours_counted_from"]
        return time_left.seconds_allowed(self.options.hours, spent)

    def _closing_seconds(self) -> float:
        games = champions.closing_games(self.hall, self.experiment, self.state.games)
        games += len(self.selves.selves) * self._games_for_each_self()
        return games * self.arena.seconds / self.arena.games if self.arena.games else 0.0

    def _games_for_each_self(self) -> int:
        return round(CLOSING_SHARE * champions.games_for_test(self.experiment, self.state.games))

    def _progress(self, row: dict[str, Any]) -> Progress:
        state = self.state
        options = self.options
        total = time_left.last_generation(
            options.generations, options.total_games or 0, state.generation, state.games
        )
        left = time_left.seconds_left(
            total - state.generation, self.pace, self._seconds_allowed(), self._closing_seconds()
        )
        win_rate = self.hall.win_rate if self.experiment.rules.objective == "win" else None
        by_clock = (total - state.generation) * self.pace > self._seconds_allowed()
        return Progress(self.folder, row, total, self.hall.fitness, left, win_rate, by_clock)

    def _step(self) -> dict[str, Any]:
        experiment = self.experiment
        options = self.options
        arena = self.arena
        number = self.state.generation + 1
        seconds_before = arena.seconds
        games_before = arena.games
        met = Recoveries()
        deals = Deals.of(arena, experiment, "training", number)
        context = Context(experiment, number, deals, self._pool(), met.add)
        began = without_compiling()
        result = self.method.step(number, context)
        if result.games > deals.played:  # it played games of its own, such as by `evaluate`
            elsewhere = without_compiling() - began - (arena.seconds - seconds_before)
            arena.count(result.games - deals.played, elsewhere)
        self.hall = champions.nominate(self.hall, result, options.candidates)
        validating = champions.validation_is_due(number, options.validate_every)
        if validating:
            self.hall = champions.validate(self.hall, arena, experiment, number, result.games)
        if options.league:
            result = self._renew_league(number, result)
        if options.league and validating:
            seconds = self.state.seconds + without_compiling() - self.ticked_at
            moment = Moment(number, self.state.games + result.games, round(seconds, 1))
            self.selves = self.selves.after_validation(
                self.hall.champions[-1], moment, arena, experiment, self.folder
            )
        if validating:
            result = replace(result, metrics={**result.metrics, **self._panel_metrics()})
        self.history.record(number, result, self.hall, validating)
        method_state = self.method.state()

        now = without_compiling()
        seconds = now - self.ticked_at
        self.ticked_at = now
        self.pace += (seconds - self.pace) * min(1, PACE_RECENCY / (number - self.began_at))
        play_seconds = arena.seconds - seconds_before
        species = result.species or {1: len(result.networks)}
        row = {
            "generation": number,
            "games": self.state.games + result.games,
            **_summary(result),
            "species": len(species),
            "champion_fitness": self.hall.fitness if validating else None,
            "champion_win_rate": self.hall.win_rate if validating else None,
            "seconds": round(seconds, 4),
            "play_seconds": round(play_seconds, 4),
            "games_per_second": round((arena.games - games_before) / max(play_seconds, 1e-9)),
        }
        recoveries = self._log_recoveries(number, met)
        append_rows(
            self.folder / SPECIES_FILE,
            ({"generation": number, "species": key, "size": size} for key, size in species.items()),
        )
        append_metrics(self.folder, number, result.metrics)
        append_rows(self.folder / GENERATIONS_FILE, [row])
        if self.tensorboard:
            self.tensorboard.append(row, result.metrics, time.time())
        self.state = State(
            generation=number,
            games=self.state.games + result.games,
            seconds=self.state.seconds + seconds,
            method=method_state,
            hall=self.hall.to_data(),
            recoveries=recoveries,
            history=self.history.state(),
            league=self.league.to_data(),
            selves=self.selves.to_data(),
        )
        return row

    def _pool(self) -> Pool | LeaguePool:
        if self.options.league:
            return self.league.pool(self.experiment)
        past = self.hall.latest(self.options.past_champions)
        return Pool(self.experiment, [network_player(one, "past champion") for one in past])

    def _renew_league(self, number: int, result: Generation) -> Generation:
        """`result` gains the games of any exploiter that is trained."""
        self.league = self.league.after(number, result)
        options = self.options
        if options.exploiter_games and number % options.exploit_every == 0:
            self.league = self.league.with_exploiter(self.experiment, self.arena, number)
            result = replace(result, games=result.games + options.exploiter_games)
        return result

    def _panel_metrics(self) -> dict[str, float]:
        """The champion's validated result against each of the first few opponents."""
        panel = self.experiment.panel
        if len(panel) == 1 and not self.options.league:
            return {}
        objective = objective_of(self.experiment.rules)
        figures = self.hall.win_rates if objective is WIN else self.hall.fitnesses
        logged = list(zip(panel, figures, strict=True))[:MOST_OPPONENTS_LOGGED]
        return {objective.panel_metric + printable(one.name, 60): figure for one, figure in logged}

    def _log_recoveries(self, generation: int, recoveries: Recoveries) -> dict[str, int]:
        counts = dict(self.state.recoveries)
        for message, kind in recoveries.kinds.items():
            append_rows(self.folder / EVENTS_FILE, [{"generation": generation, "message": message}])
            # The file gets every one; the terminal gets the 1st, 2nd, 4th, 8th... of each kind.
            counts[kind] = counts.get(kind, 0) + 1
            if counts[kind].bit_count() == 1:
                _log.warning(
                    "Generation %d: %s", generation, message, extra={"gist": (generation, kind)}
                )
        return counts

    def _checkpoint_is_due(self) -> bool:
        # Powers of two give even a short run something to fall back on.
        waited = time.monotonic() - self.saved_at
        return self.state.generation.bit_count() == 1 or waited >= self.options.checkpoint_seconds

    def _checkpoint(self) -> None:
        state = self.state
        if state.generation > self.saved_generation:
            hall = Hall.from_data(state.hall, self.experiment)
            about = {"generation": state.generation, "validated_fitness": hall.fitness}
            self._save_champion(hall.champions[-1], about)
            sync_tables(self.folder)
            self.history.sync()
            save_checkpoint(self.folder, vars(state))
            self.saved_generation = state.generation
            self.saved_at = time.monotonic()

    def _save_champion(self, network: Network, about: dict[str, Any]) -> None:
        origin = {"experiment": self.experiment.name, "seed": self.experiment.seed}
        save_network(self.folder / CHAMPION_FILE, network, {**origin, **about})

    def _close(self, reason: str) -> None:
        """Changes nothing that a checkpoint holds, so that the run can still be extended."""
        state = self.state
        experiment = self.experiment
        champion = champions.play_off(self.hall, self.arena, experiment, state.games)
        self._save_champion(champion, {"generation": state.generation})
        self.history.close(state.generation, champion)
        front = champions.final_front(self.hall, self.arena, experiment, state.games)
        test = FinalTest(self.folder, self.arena, experiment, state.games)
        outcome = {
            "stop_reason": reason,
            "generations": state.generation,
            **test.results(champion, front),
        }
        if self.options.league:
            cross_table = test.cross_table(self.league.snapshots)
            outcome["league"] = {"panel": outcome["panel"], "cross_table": cross_table}
            now = Moment(state.generation, state.games, round(state.seconds, 1))
            games = self._games_for_each_self()
            self.selves.measure(champion, now, games, self.arena, experiment, self.folder)
        self._log_recoveries(state.generation, test.recoveries)
        write_json(self.folder / RESULT_FILE, stamped("result", FORMAT_VERSION, outcome))


def _summary(generation: Generation) -> dict[str, float]:
    fitnesses: Floats = np.array(generation.fitnesses)
    best = int(fitnesses.argmax())
    nodes = [len(network.nodes) for network in generation.networks]
    links = [sum(link.enabled for link in network.links) for network in generation.networks]
    return {
        "best": float(fitnesses[best]),
        "mean": float(fitnesses.mean()),
        "stdev": float(fitnesses.std()),
        "nodes": nodes[best],
        "links": links[best],
        "mean_nodes": round(statistics.fmean(nodes), 3),
        "mean_links": round(statistics.fmean(links), 3),
    }
