"""The conversation with a person who plays a game in the terminal."""

import difflib
import sys
import time
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from dragonwood.arena.seeds import stream_seed
from dragonwood.cli import screens
from dragonwood.errors import InputError
from dragonwood.game.game import Game
from dragonwood.game.moves import Move
from dragonwood.players.decider import Decider
from dragonwood.players.player import Player
from dragonwood.table.advice import hint
from dragonwood.table.move_judge import Judge
from dragonwood.table.narration import Narrator
from dragonwood.table.parse_cards import words_of
from dragonwood.table.parse_moves import parse_move, terms_of
from dragonwood.table.review import Decision, Mistake, review
from dragonwood.table.suggested_moves import sensible_moves, short_menu

RIVAL_NAMES = ("Ash", "Briar", "Clover")
COMMANDS = ("help", "hint", "more", "table", "reload", "quit")
PROMPTS = {"turn": "Your move", "discard": "Discard a card", "pass": "Pass a card"}
SECONDS_PER_RIVAL_TURN = 0.4


class Sitting:
    """`rivals` sit after the person in turn order. Leaving early raises EOFError."""

    def __init__(
        self,
        game: Game,
        seat: int,
        rivals: Sequence[Player],
        seed: int,
        jobs: int | None,
        console: Console,
    ) -> None:
        self.game, self.seat, self._seed, self._console = game, seat, seed, console
        self._judge = Judge(game.rules, rivals[0], jobs)
        self._deciders = [Decider(rival, game.rules) for rival in rivals]
        self.names = [("You", *RIVAL_NAMES)[(s - seat) % game.players] for s in range(game.players)]
        self._decisions: list[Decision] = []
        self._turn = 0
        self._numbered: list[Move] = []  # it only grows during a decision, so numbers stay true

    def play(self) -> None:
        game, narrator = self.game, Narrator(self.names, self.seat)
        while not game.over:
            before = game.copy()
            if game.actor == self.seat:
                move = self._ask()
                self._decisions.append(Decision(max(1, self._turn), before, move))
            else:
                move = self._deciders[(game.actor - self.seat) % game.players - 1].choose(game)
                if game.phase == "turn" and self._console.is_terminal and sys.stdin.isatty():
                    time.sleep(SECONDS_PER_RIVAL_TURN)
            for line in narrator.tell(before, move, game.play(move), game):
                self._console.print(line)
        self._console.print(screens.result_view(game, self.names, self.seat))

    def review(self) -> list[Mistake]:
        with self._console.status("Reviewing your moves (Ctrl-C skips it)"):
            mistakes = review(self._judge, self._decisions, self._seed)
        self._console.print(screens.review_view(mistakes))
        return mistakes

    def _ask(self) -> Move:
        self._numbered = []
        if self.game.phase == "turn":
            self._turn += 1
            self._show_table()
        self._offer(short_menu(self.game))
        while True:
            text = self._read_line()
            try:
                if move := self._answer(text):
                    return move
            except InputError as error:
                near = difflib.get_close_matches(text.lower(), COMMANDS, n=1, cutoff=0.7)
                wrong = near and near[0] != text.lower() and "ambiguous" not in str(error)
                self._say(f"Did you mean {near[0]}?" if wrong else str(error))

    def _read_line(self) -> str:
        prompt = (PROMPTS[self.game.phase], "bold"), (" (or hint, more, help, quit)", "dim"), " > "
        self._console.print(Text.assemble(*prompt), end="")
        line = sys.stdin.readline()
        if not line:
            self._console.print()
            raise EOFError
        if not sys.stdin.isatty():
            self._console.print(Text("".join(filter(str.isprintable, line))))
        return line.strip()

    def _answer(self, text: str) -> Move | None:
        """The move chosen, or None if the text asked for something else."""
        match words_of(text):
            case ["quit" | "exit"]:
                raise EOFError
            case ["q"]:  # next to 1 on the keyboard
                self._say("Type quit in full to leave the game.")
            case [] if text != "?":
                self._say("Type a number from the list, a move, or help.")
            case [] | ["help"]:
                self._console.print(Text(screens.HELP))
            case ["hint" | "h"]:
                self._hint()
            case ["more" | "moves"]:
                self._offer(sensible_moves(self.game))
            case ["table"]:
                self._show_table()
                self._offer(short_menu(self.game))
            case [number] if number.isdecimal():
                by_number = {str(n): move for n, move in enumerate(self._numbered, 1)}
                if text.strip("[].") not in by_number:
                    raise InputError("The list has no such number. Type more for a longer list.")
                return by_number[number]
            case _:
                return self._typed_move(text)
        return None

    def _typed_move(self, text: str) -> Move | None:
        found = parse_move(text, self.game)
        if isinstance(found, list):
            moves = [move for move in sensible_moves(self.game) if move in found]
            if not moves:
                raise InputError("Your hand has no such attack worth making.")
            self._offer(moves)
        elif found.is_attack and terms_of(self.game, found)[2] == 0:
            self._say(f"That cannot succeed. Type {self._number(found)} to do it anyway.")
        else:
            return found
        return None

    def _hint(self) -> None:
        with self._console.status("Thinking"):
            seed = stream_seed(self._seed, f"hint {len(self._decisions)}")
            verdicts = hint(self._judge, self.game, seed)
        numbered = {self._number(verdict.move): verdict for verdict in verdicts}
        self._console.print(screens.hint_view(self.game, numbered))

    def _number(self, move: Move) -> int:
        if move not in self._numbered:
            self._numbered.append(move)
        return self._numbered.index(move) + 1

    def _offer(self, moves: Iterable[Move]) -> None:
        self._console.print(screens.menu_view(self.game, {self._number(m): m for m in moves}))

    def _show_table(self) -> None:
        self._console.print(screens.table_view(self.game, self.names, self.seat, self._turn))

    def _say(self, message: str) -> None:
        self._console.print(Text(message, "yellow"))
