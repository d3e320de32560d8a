"""Saving the moves of a game in Python, and finding one seat's decisions in them again."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from dragonwood.arena.player import Player
from dragonwood.arena.saved_games import Lesson, Likeness, Menu, SavedGame
from dragonwood.errors import InputError
from dragonwood.games.plain.chance import chance_of
from dragonwood.games.plain.definition import Definition
from dragonwood.games.plain.faults import game_error
from dragonwood.games.plain.players import as_bot
from dragonwood.games.plain.replaying import Turn
from dragonwood.games.plain.trial import checked_choice, is_among
from dragonwood.networks.encoder import Encoder


def saved_move(turn: Turn) -> dict[str, int]:
    """A move may be any object, so its place in the list is saved. The rest checks a replay."""
    return {"seat": int(turn.seat), "choice": _place(turn.move, turn.moves), "of": len(turn.moves)}


def _place(move: Any, moves: Sequence[Any]) -> int:
    return next(place for place, legal in enumerate(moves) if is_among(move, [legal]))


class SeatDecisions:
    """The `SavedDecisions` of such a game. It may not be copied, so each question replays it."""

    similar_means = ""

    def __init__(self, definition: Definition, games: Sequence[SavedGame]) -> None:
        self._definition = definition
        self._saved = games
        counts = [sum(1 for _ in self._decisions(game)) for game in games]
        self.games = np.repeat(np.arange(len(games)), counts)

    def lessons(self, encoder: Encoder) -> list[Lesson]:
        """Each decision as one menu of all the legal moves."""
        lessons = []
        for saved in self._saved:
            for game, moves, choice in self._decisions(saved):
                inputs = np.array([self._definition.inputs(game, move) for move in moves])
                lessons.append(Lesson([Menu(inputs, choice)]))
        return lessons

    def likeness(self, player: Player) -> Likeness:
        """Whether `player` picks the saved move."""
        bot = as_bot(player, self._definition)
        same = []
        for saved in self._saved:
            rng = chance_of(saved.seed, saved.number, of_players=True)
            for game, moves, choice in self._decisions(saved):
                same.append(is_among(checked_choice(bot, game, moves, rng), [moves[choice]]))
        return Likeness(np.array(same))

    def _decisions(self, saved: SavedGame) -> Iterator[tuple[Any, Sequence[Any], int]]:
        """The game, its legal moves and the place of the saved one, before that is played."""
        definition = self._definition
        history: list[Any] = []
        try:
            game = definition.deal(chance_of(saved.seed, saved.number))
            for count, move in enumerate(saved.moves, 1):
                seat = definition.mover(game)
                moves = [] if seat is None else definition.moves(game)
                choice = move.get("choice")
                fits = (move.get("seat"), move.get("of")) == (seat, len(moves))
                if not fits or type(choice) is not int or not 0 <= choice < len(moves):
                    raise saved.damaged(count, "the game does not offer it there.")
                if seat == saved.seat and len(moves) > 1:
                    yield game, moves, choice
                history.append(moves[choice])
                game.apply(moves[choice])
        except InputError:
            raise
        except Exception as error:
            raise game_error(error, definition.file_name, history) from error
