"""A rule set judged by playing it: fairness, skill, the course of a game, and every card.

Rows hold ordinary 95% intervals. Their `clear_sign` is 1 or -1 only where an effect survives a
wider interval, one that allows for every comparison in the whole playtest; else it is 0.
"""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from dragonwood.analysis.game_arrays import in_blocks, watch
from dragonwood.analysis.playtest.card_worth import Worth, without_card, worth_of_cards, worth_row
from dragonwood.analysis.playtest.compare_rules import Differences
from dragonwood.analysis.playtest.game_flow import (
    AMOUNTS,
    SHARES,
    CardFates,
    Course,
    Flow,
    card_counts,
    course_of,
)
from dragonwood.analysis.playtest.skill_ladder import climb_ladder, ladder_work
from dragonwood.analysis.tallies import Meter, Row, figure
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.batch import one_against
from dragonwood.arena.seeds import stream_seed
from dragonwood.errors import InputError, check_whole
from dragonwood.game.game import LARGEST_SEED
from dragonwood.game.rules import FEWEST_SEATS, MOST_SEATS, Rules, check_seats
from dragonwood.jit.decorators import Array
from dragonwood.players.catalog import load_player
from dragonwood.players.player import Player
from dragonwood.stats.intervals import simultaneous_z

TABLES = range(FEWEST_SEATS, MOST_SEATS + 1)
LADDER = ("random", "plain", "tuned", "retuned", "greedy", "utility", "champion")
DEEP_RUNG, YARDSTICK = "master", "tuned"
USUAL_GAMES, FEWEST_GAMES, MOST_GAMES = 20_000, 200, 1_000_000
CARD_BUDGET = 10  # times `games`, shared among the cards however many there are
EVENT_MEASURES = {"turns": "turns", "points": "points", "dragon_endings": "dragons"}
FAR_OUT = 3  # Tukey's fence: this many times the middle half's spread above the upper quartile
SLIGHT = 0.1  # of a fair share of the wins: a card worth less is not overpowered in any deck


@dataclass(frozen=True)
class Playtest:
    rules: Rules
    compared_with: Rules | None
    player: str
    yardstick: str
    players: int
    seed: int
    games: int  # at each size of table
    games_per_card: int
    comparisons: int
    seats: list[Row]
    flow: list[Row]
    lengths: list[Row]
    ladder: list[Row]
    luck: Row
    cards: list[Row]
    events: list[Row]
    comparison: list[Row]

    def to_data(self) -> dict[str, Any]:
        other = self.compared_with and self.compared_with.name
        return {**asdict(self), "rules": self.rules.name, "compared_with": other}


def standouts(worths: dict[str, Worth], rules: Rules, seats: int, z: float) -> set[str]:
    """The cards that are surely worth far more, copy for copy, than the run of the deck."""
    copies = {card.name: card.copies for card in rules.cards}
    each = [worth.win.mean / copies[name] for name, worth in worths.items()]
    lower, upper = np.percentile(each, [25, 75]).tolist()
    fence = max(SLIGHT / seats, upper + FAR_OUT * (upper - lower))
    return {name for name, w in worths.items() if w.win.estimate(z).low / copies[name] > fence}


class _Session:
    """What the parts of one playtest share."""

    def __init__(
        self,
        variants: Sequence[tuple[Rules, Player]],
        seats: int,
        games: int,
        seed: int,
        compute: Compute,
        z: float,
        meter: Meter,
    ) -> None:
        self.variants, (self.rules, self.tester) = variants, variants[0]
        self.seats, self.games, self.seed, self.compute = seats, games, seed, compute
        self.z, self.meter = z, meter
        self.fates = CardFates(self.rules)

    def watch_table(self, seats: int) -> tuple[Flow, list[Row]]:
        """The tester in every seat, under each rule set. Watched games are played locally."""
        seed, local = stream_seed(self.seed, "seats"), Compute(self.compute.jobs)

        def summarise(first: int, count: int) -> tuple[list[Course], dict[str, Array] | None]:
            blocks = [
                watch(arena, (player,) * seats, seed, first, count) for arena, player in tables
            ]
            counts = card_counts(blocks[0]) if seats == self.seats else None
            return [course_of(block) for block in blocks], counts

        flow, differences = Flow(seats), Differences()
        with contextlib.ExitStack() as stack:
            tables = [(stack.enter_context(Arena(r, seats, local)), p) for r, p in self.variants]
            longest = max((arena for arena, _ in tables), key=lambda a: a.rules.deck_passes)
            for courses, counts in in_blocks(summarise, self.games, longest, slow=False):
                flow.add(courses[0])
                if counts:
                    self.fates.add(counts)
                if len(courses) > 1:
                    differences.add_courses(*courses)
                self.meter(sum(len(course.measures["turns"]) for course in courses))
        return flow, [{"players": seats, **row} for row in differences.rows(self.z)]

    def _outcomes(self, rules: Rules, lineup: Sequence[Player], games: int, purpose: str) -> Array:
        with Arena(rules, self.seats, self.compute) as arena:
            outcomes: Array = arena.play([lineup], stream_seed(self.seed, purpose), games)[0]
        self.meter(games)
        return outcomes

    def skill_difference(self) -> Row:
        """The tester against a table of the yardstick, under each rule set."""
        wins = []
        for rules, player in self.variants:
            lineup = one_against(player, load_player(YARDSTICK, rules), self.seats)
            wins.append(self._outcomes(rules, lineup, self.games // 2, "skill")["win"])
        differences = Differences()
        differences.add("skill", *wins)
        return {"players": self.seats, **differences.rows(self.z)[0]}

    def event_rows(self, names: Sequence[str], games: int) -> list[Row]:
        """Nobody can ignore an event, so it is taken out: the game with it, less that without."""
        lineup, rows = (self.tester,) * self.seats, []
        whole = self._outcomes(self.rules, lineup, games, "events") if names else None
        for name in names:
            fewer = without_card(self.rules, name)
            if fewer and whole is not None:
                without, differences = self._outcomes(fewer, lineup, games, "events"), Differences()
                for measure, field in EVENT_MEASURES.items():
                    differences.add(measure, without[field], whole[field])
                rows += [
                    {"card": name, "games": games, **_difference_only(row)}
                    for row in differences.rows(self.z)
                ]
        return rows

    def card_rows(self, worths: dict[str, Worth]) -> list[Row]:
        rows, outliers = [], standouts(worths, self.rules, self.seats, self.z)
        for index, card in enumerate(self.rules.cards):
            if card.copies:
                about = {"kind": card.kind, "copies": card.copies, "points": card.points}
                fate = self.fates.row(index)
                if card.kind == "event":
                    fate |= figure("captured", None)
                rows.append(
                    {
                        **{"card": card.name, **about, **fate},
                        **worth_row(worths.get(card.name), self.z),
                        "overpowered": card.name in outliers,
                    }
                )
        return rows


def _difference_only(row: Row) -> Row:
    return {key: row[key] for key in ("measure", "difference", "difference_ci95", "clear_sign")}


def _load_tester(player: str | Player, rules: Rules) -> Player:
    tester = load_player(player, rules)
    if tester.searches or tester.function:
        raise InputError(
            f"'{tester.name}' is too slow to play every seat of a playtest. Choose a bot or a "
            f"network; --deep puts {DEEP_RUNG} on the ladder."
        )
    return tester


def run_playtest(
    rules: Rules,
    player: str | Player = "champion",
    seats: int = 4,
    games: int | None = None,
    seed: int = 0,
    compute: Compute | None = None,
    compare: Rules | None = None,
    ladder: Sequence[str | Player] = LADDER,
    progress: Callable[[float], None] | None = None,
) -> Playtest:
    """`player` fills the tables, and joins the ladder. `games` is for each size of table."""
    check_seats(seats)
    check_whole("The seed", seed, 0, LARGEST_SEED)
    variants = [(each, _load_tester(player, each)) for each in (rules, compare) if each]
    if games is None:  # longer games get fewer, so that the time stays the same
        games = USUAL_GAMES * 2 // max(2, *(each.deck_passes for each, _ in variants))
    check_whole("The number of games", games, FEWEST_GAMES, MOST_GAMES)
    tester, compute = variants[0][1], compute or Compute()
    climbers = [load_player(spec, rules) for spec in ladder]
    climbers += [tester] * all(tester.behaviour != other.behaviour for other in climbers)

    targets = [card.name for card in rules.cards if card.copies and card.kind != "event"]
    events = [card.name for card in rules.cards if card.copies and card.kind == "event"]
    per_card = min(games, CARD_BUDGET * games // (len(targets) + 1))
    per_event = max(FEWEST_GAMES // 2, games // (len(events) + 1)) if events else 0
    comparisons = sum(TABLES) + len(climbers) - 1 + len(targets) + len(EVENT_MEASURES) * len(events)
    work = games * len(TABLES) * len(variants) + ladder_work(climbers, games // 2)
    work += per_card * (len(targets) + 1) + per_event * (len(events) + 1)
    if compare:
        comparisons += sum(TABLES) + len(TABLES) * len(SHARES + AMOUNTS) + 1
        work += games
    z, meter = simultaneous_z(comparisons), Meter(work, progress)

    session = _Session(variants, seats, games, seed, compute, z, meter)
    tables = [session.watch_table(size) for size in TABLES]
    comparison = [row for _, rows in tables for row in rows]
    comparison += [session.skill_difference()] if compare else []
    yardstick = load_player(YARDSTICK, rules)
    with Arena(rules, seats, compute) as arena:
        climbed = climb_ladder(arena, climbers, yardstick, games // 2, seed, z, meter)
        worths = worth_of_cards(
            arena, (tester,) * seats, targets, per_card, stream_seed(seed, "worth"), meter
        )
    return Playtest(
        rules=rules,
        compared_with=compare,
        player=tester.name,
        yardstick=yardstick.name,
        players=seats,
        seed=seed,
        games=games,
        games_per_card=per_card,
        comparisons=comparisons,
        seats=[row for flow, _ in tables for row in flow.seat_rows(z)],
        flow=[flow.row() for flow, _ in tables],
        lengths=[
            {"players": flow.seats, "turns": turns, "games": count}
            for flow, _ in tables
            for turns, count in sorted(flow.lengths.items())
        ],
        ladder=climbed.rungs,
        luck=climbed.luck,
        cards=session.card_rows(worths),
        events=session.event_rows(events, per_event),
        comparison=comparison,
    )
