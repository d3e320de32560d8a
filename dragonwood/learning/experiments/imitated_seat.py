"""Whom an experiment imitates: the saved games that its settings name, and one seat in each."""

import csv
import json
import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dragonwood.arena.environment import GameRules
from dragonwood.arena.saved_games import PERSON, SavedGame
from dragonwood.errors import InputError
from dragonwood.files import exists, located
from dragonwood.formatting import counted, listed, printable
from dragonwood.runs.game_records import (
    HOW_TO_SAVE,
    MOST_SAVED_GAMES,
    Records,
    browser_folder,
    read_records,
)

SECTION = "imitation"  # also the name of the method
OWN_SEAT = "auto"
FEWEST_DEALS = 10
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ImitatedSeat:
    """Games under one set of rules, in each of which `seat` holds the same player."""

    rules: GameRules
    games: Sequence[SavedGame]

    @property
    def player(self) -> str:
        """Its name."""
        return self.games[0].players[self.games[0].seat]

    @property
    def usual_seats(self) -> int:
        """The size of table that most of the games had."""
        return Counter(len(game.players) for game in self.games).most_common(1)[0][0]


def paths_text(paths: Iterable[object]) -> str:
    """The `saved_games` setting for these paths. One that holds a comma is quoted, as in CSV."""
    texts = map(str, paths)
    return ", ".join('"{}"'.format(t.replace('"', '""')) if "," in t else t for t in texts)


def load_imitated_seat(text: str, folder: Path, seat: str, rules: GameRules | None) -> ImitatedSeat:
    """From the settings `saved_games` and `seat`. With `rules`, other games are left out."""
    rules, games = _under_one_rule_set(list(read_records(_paths(text, folder))), rules)
    games = _distinct(_with_seat(games, seat))
    if len(games) > MOST_SAVED_GAMES:
        raise InputError(f"There are {len(games):,} games. Give at most {MOST_SAVED_GAMES:,}.")
    with_decisions = sorted(set(rules.environment.saved_decisions(games).games.tolist()))
    _note_left_out(len(games) - len(with_decisions), "in which that seat decided nothing")
    games = [games[index] for index in with_decisions]
    deals = len({(game.seed, game.number) for game in games})
    if deals < FEWEST_DEALS:
        raise InputError(
            f"There is too little to learn from: {counted(deals, 'game')} with different deals. "
            f"Fitting and testing need at least {FEWEST_DEALS}, and 50 are much better."
        )
    return ImitatedSeat(rules, games)


def _paths(text: str, folder: Path) -> list[Path]:
    if not text:
        raise InputError(
            "Name the games to learn from, with --saved-games (in Python, saved_games=). "
            f"{HOW_TO_SAVE} The browser's are in {browser_folder()}."
        )
    names = [text]
    if not exists(located(text, folder)):
        rows = csv.reader(text.splitlines(), skipinitialspace=True)
        names = [name for row in rows for name in row]
    return [Path(located(name, folder)) for name in names if name]


def _under_one_rule_set(
    files: Sequence[Records], wanted: GameRules | None
) -> tuple[GameRules, list[SavedGame]]:
    groups: list[tuple[GameRules, list[SavedGame]]] = []
    for rules, games in files:
        if alike := [others for known, others in groups if known.plays_like(rules)]:
            alike[0].extend(games)
        elif games:
            groups.append((rules, list(games)))
    if not groups:
        raise InputError(f"There are no saved games there. {HOW_TO_SAVE}")
    found = listed(
        f"{len(games):,} of {printable(rules.name)} (such as {games[0].place.rstrip(',')})"
        for rules, games in groups
    )
    if wanted is None:
        if len(groups) > 1:
            raise InputError(f"The games have different rules: {found}. Pick one with --rules.")
        return groups[0]
    for rules, games in groups:
        if wanted.plays_like(rules):
            everything = sum(len(file.games) for file in files)
            _note_left_out(everything - len(games), "with other rules")
            return wanted, games
    raise InputError(
        f"No game was played by the rules {wanted.name} as they are now. There are {found}. "
        "Leave --rules out to use the games' own."
    )


def _with_seat(games: Sequence[SavedGame], seat: str) -> list[SavedGame]:
    """The games that have such a seat, with it as their own."""
    picked = []
    for game in games:
        seats = _seats_meant(game, seat)
        if len(seats) > 1:
            raise InputError(
                f"{game.place} has {printable(seat)} in seats {listed(one + 1 for one in seats)}. "
                "Give --seat a number, or leave it out for the person or the measured player."
            )
        picked += [replace(game, seat=one) for one in seats]
    if not picked:
        everyone = dict.fromkeys(printable(name) for game in games for name in game.players)
        raise InputError(
            f"No game has a seat or a player '{printable(seat)}'. Seats count from 1, and the "
            f"players are {listed(everyone)}."
        )
    names = Counter(game.players[game.seat] for game in picked)
    if len(names) > 1:
        held = listed(f"{printable(name)} in {counted(n, 'game')}" for name, n in names.items())
        raise InputError(
            f"That seat holds different players: {held}. Give --seat the name of one. "
            f"A person's is '{PERSON}'."
        )
    _note_left_out(len(games) - len(picked), "without that seat")
    return picked


def _seats_meant(game: SavedGame, seat: str) -> list[int]:
    if seat.lower() == OWN_SEAT:
        return [game.seat]
    return [
        index
        for index, name in enumerate(game.players)
        if seat.casefold() in (str(index + 1), name.casefold())
    ]


def _distinct(games: Sequence[SavedGame]) -> list[SavedGame]:
    """In an order of their own, so that the fit does not depend on the names of the files."""
    by_course = {
        (game.seed, game.number, game.seat, json.dumps(game.moves, sort_keys=True)): game
        for game in games
    }
    _note_left_out(len(games) - len(by_course), "that repeated another")
    return [by_course[course] for course in sorted(by_course)]


def _note_left_out(count: int, which: str) -> None:
    if count:
        _log.warning("Left out %s %s.", counted(count, "game"), which)
