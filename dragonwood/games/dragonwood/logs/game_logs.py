"""The games of a match as records of what each player did: to read, or to analyse elsewhere."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import Lineup, seating
from dragonwood.arena.saved_games import SavedGame
from dragonwood.errors import InputError
from dragonwood.files import write_csv
from dragonwood.games.dragonwood.engine.legal_moves import attack_terms
from dragonwood.games.dragonwood.engine.pack_rules import pack_rules
from dragonwood.games.dragonwood.engine.records import EMPTY, STATE, Choice
from dragonwood.games.dragonwood.game import Game, game_from_state, records_of
from dragonwood.games.dragonwood.kernels.python_players import stepped
from dragonwood.games.dragonwood.kernels.tracing import trace_games
from dragonwood.games.dragonwood.moves import cards_of, to_choice, to_move
from dragonwood.games.dragonwood.players.bots.utility import weights_of
from dragonwood.games.dragonwood.players.decider import Decider, ScoredOption
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.jit.decorators import Array, Record
from dragonwood.outputs import check_outputs, keep_receipts

ROWS_BETWEEN_REPORTS = 4096
GAME_COLUMNS = (
    "game",
    "seat",
    "win",
    "points",
    "rival_points",
    "fitness",
    "creatures",
    "turns",
    "own_turns",
    "attacks",
    "misses",
    "unwinnable",
    "full_reloads",
    "cards_used",
    "dragons",
)
DECISION_COLUMNS = (
    "game",
    "turn",
    "seat",
    "player",
    "measured",
    "points",
    "hand",
    "landscape",
    "action",
    "slot",
    "target",
    "cards",
    "one_use",
    "needed",
    "chance",
    "dice",
    "rerolled",
    "captured",
    "revealed",
    "final_points",
    "win",
)


@dataclass(frozen=True)
class _Played:
    """`choices[i]` was made in `states[i]`; the last state is the finished game."""

    arena: Arena[Rules]
    lineup: Lineup  # this game's seating
    number: int
    states: Array
    choices: Sequence[Choice]

    def place(self, seat: int) -> int:
        """Who sits in a seat, as an index into the lineup."""
        return (seat - self.number) % self.arena.seats

    def game_at(self, index: int) -> Game:
        return game_from_state(self.arena.rules, self.arena.seats, self.states[index])

    def decisions(self) -> Iterator[dict[str, Any]]:
        rules = self.arena.rules
        packed = pack_rules(rules, self.arena.seats)[0]
        names = {EMPTY: None, **{index: card.name for index, card in enumerate(rules.cards)}}
        for index, choice in enumerate(self.choices):
            before = self.states[index]
            after = self.states[index + 1]
            move = to_move(choice)
            seat = int(before["actor"])
            landscape = [names[c] for c in before["landscape"][: rules.landscape_size].tolist()]
            revealed = after["forest"][before["forest_next"] : after["forest_next"]]
            decision = {
                "turn": int(after["turns"].sum()),
                "seat": seat,
                "player": self.lineup[self.place(seat)].name,
                "points": int(before["points"][seat]),
                "hand": _card_names(before["hand"][seat]),
                "landscape": landscape,
                **move.to_data(),
                "revealed": [names[card] for card in revealed.tolist()],
            }
            if move.is_attack:
                dice, needed, chance = attack_terms(packed, before, choice)
                decision |= {
                    "target": landscape[choice.slot],
                    "needed": needed,
                    "chance": chance,
                    "dice": after["dice"][:dice].tolist(),
                    "rerolled": int(after["rerolled"]) if after["rerolled"] >= 0 else None,
                    "captured": bool(after["captured"]),
                }
            yield decision


def _card_names(bits: int) -> list[str]:
    return [str(card) for card in cards_of(bits)]


def _play(
    arena: Arena[Rules], lineup: Lineup, seed: int, games: int, first: int = 0
) -> Iterator[_Played]:
    arena.schedule(seed, games, first)
    if not any(player.function for player in lineup):
        for trace in trace_games(arena.rules, arena.seats, lineup, seed, games, first):
            choices = [Choice(*move) for move in trace.moves.tolist()]
            seated = seating(lineup, arena.seats, trace.number)
            yield _Played(arena, seated, trace.number, trace.states, choices)
        return
    everyone = [Decider(player, arena.rules) for player in lineup]
    for number in range(first, first + games):
        deciders = seating(everyone, arena.seats, number)
        game = Game(arena.rules, arena.seats, seed, number)
        live = records_of(game)[1]
        steps = [(live.tobytes(), move) for move in stepped(game, deciders, number % arena.seats)]
        states = np.frombuffer(bytearray().join([*(s for s, _ in steps), live.tobytes()]), STATE)
        choices = [to_choice(move) for _, move in steps]
        yield _Played(arena, seating(lineup, arena.seats, number), number, states, choices)


def _itemised(option: ScoredOption, weights: dict[str, float] | None) -> dict[str, Any]:
    """The inputs and, where the score is a weighted sum, what each adds to it."""
    terms = {name: weight * option.inputs[name] for name, weight in (weights or {}).items()}
    return {"inputs": option.inputs, **({"terms": terms} if terms else {})}


def replay_game(
    arena: Arena[Rules], lineup: Lineup, seed: int, number: int, with_inputs: bool = False
) -> dict[str, Any]:
    """Game `number` of the match with this seed, with the options that each network scored."""
    (played,) = _play(arena, lineup, seed, 1, number)
    lineup = played.lineup
    deciders = [Decider(player, arena.rules) if player.network else None for player in lineup]
    moves = []
    for index, decision in enumerate(played.decisions()):
        game = played.game_at(index)
        decider = deciders[played.place(decision["seat"])]
        network = decider.player.network if decider else None
        weights = weights_of(network) if network and with_inputs else None
        options = [
            {
                **option.move.to_data(),
                "text": game.describe(option.move),
                "score": option.score if np.isfinite(option.score) else None,
                **(_itemised(option, weights) if with_inputs else {}),
            }
            for option in (decider.options(game) if decider else [])
        ]
        text = game.describe(to_move(played.choices[index]))
        changes = _changes(arena, played.states[index], played.states[index + 1])
        moves.append({**decision, "text": text, "options": options, **changes})
    start = played.game_at(0)
    end = played.game_at(-1)
    dragons_left = played.states["dragons_left"][-1]
    return {
        "rules": arena.rules.name,
        "seed": seed,
        "game": number,
        "seat": number % arena.seats,
        "seats": [
            {
                "player": (player := lineup[played.place(seat)]).name,
                "threshold": player.network.threshold
                if player.network and player.network.encoder.name != "rich"
                else None,
                "opening_hand": [str(card) for card in start.hand(seat)],
                "points": end.scores[seat],
                "bonus": end.scores[seat] - int(played.states[-1]["points"][seat]),
                "creatures": end.creatures[seat],
                "win": end.win_shares[seat],
            }
            for seat in range(arena.seats)
        ],
        "moves": moves,
        "dragon_ending": arena.rules.dragons_end_game and not dragons_left,
    }


def _changes(arena: Arena[Rules], before: Record, after: Record) -> dict[str, Any]:
    """What came into hands during a move, and what became of the adventurer deck."""
    shuffles = int(after["deck_number"] - before["deck_number"])
    ladybugs = int(after["ladybugs_discarded"] - before["ladybugs_discarded"])
    return {
        "received": [_card_names(new) for new in (after["hand"] & ~before["hand"])[: arena.seats]],
        # A deck is shuffled only when all its Ladybugs have been drawn.
        "ladybugs": ladybugs + shuffles * arena.rules.ladybugs,
        "shuffled": shuffles > 0,
        "last_card": bool(before["turns_left"] < 0 <= after["turns_left"]),
    }


def check_log_paths(given: Iterable[str | Path | None], force: bool) -> None:
    """Refuses, before any game, a path that a match's tables or games may not be written to."""
    paths = [Path(path) for path in given if path]
    places = [os.path.realpath(path) for path in paths]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise InputError(f"Two outputs cannot both be saved in {path}. Give each a file.")
    check_outputs(paths, force)


def saved_games(arena: Arena[Rules], lineup: Lineup, seed: int, games: int) -> Iterator[SavedGame]:
    """The games of a match, each with the seat of the lineup's first player."""
    for played in _play(arena, lineup, seed, games):
        players = [played.lineup[played.place(seat)].name for seat in range(arena.seats)]
        moves = [to_move(choice).to_data() for choice in played.choices]
        yield SavedGame(seed, played.number, players, played.number % arena.seats, moves)


def write_tables(
    games_csv: str | Path | None,
    decisions_csv: str | Path | None,
    arena: Arena[Rules],
    lineup: Lineup,
    seed: int,
    games: int,
    progress: Callable[[float], None] = lambda done: None,
) -> None:
    """Writes whichever of a match's two tables has a path."""

    def watched(rows: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        for count, row in enumerate(rows):
            if count % ROWS_BETWEEN_REPORTS == 0:
                progress(row["game"] / games)
            yield row

    if games_csv is not None:
        columns = (*GAME_COLUMNS, "rivals") if len(lineup) > arena.seats else GAME_COLUMNS
        rows = _game_rows(arena, lineup, seed, games)
        write_csv(Path(games_csv), columns, rows if decisions_csv else watched(rows))
    if decisions_csv is not None:
        rows = _decision_rows(arena, lineup, seed, games)
        write_csv(Path(decisions_csv), DECISION_COLUMNS, watched(rows))
    keep_receipts(Path(path) for path in (games_csv, decisions_csv) if path)


def _game_rows(
    arena: Arena[Rules], lineup: Lineup, seed: int, games: int
) -> Iterator[dict[str, Any]]:
    """One row a game, from the side of the lineup's first player."""
    names = [player.name for player in lineup]
    number = 0
    for (outcomes,) in arena.chunks([lineup], seed, games):
        for outcome, fitness in zip(outcomes, arena.environment.reward().of(outcomes), strict=True):
            row = dict(zip(outcomes.dtype.names, outcome.item(), strict=True))
            row["rivals"] = "|".join(seating(names, arena.seats, number)[1:])
            yield row | {"game": number, "fitness": fitness, "dragons": int(row["dragons"])}
            number += 1


def _decision_rows(
    arena: Arena[Rules], lineup: Lineup, seed: int, games: int
) -> Iterator[dict[str, Any]]:
    """One row for every move of every seat."""
    for played in _play(arena, lineup, seed, games):
        end = played.game_at(-1)
        points = end.scores
        wins = end.win_shares
        for decision in played.decisions():
            seat = decision["seat"]
            yield {column: _cell(column, value) for column, value in decision.items()} | {
                "game": played.number,
                "measured": int(played.place(seat) == 0),
                "final_points": points[seat],
                "win": wins[seat],
            }


def _cell(column: str, value: object) -> object:
    if isinstance(value, list):
        separator = "|" if column in ("landscape", "revealed") else " "
        return separator.join("" if part is None else str(part) for part in value)
    return int(value) if isinstance(value, bool) else value
