"""A person's game against the computer. It does no I/O: the terminal and browser are its skins."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from dragonwood.arena.saved_games import PERSON, SavedGame
from dragonwood.arena.seeds import stream_seed
from dragonwood.errors import InputError, check_choice, check_whole
from dragonwood.files import check_stamp, stamped
from dragonwood.games.dragonwood.game import Game
from dragonwood.games.dragonwood.moves import Adventurer, Move
from dragonwood.games.dragonwood.players.catalog import PlayerSpec, load_player
from dragonwood.games.dragonwood.players.decider import Decider
from dragonwood.games.dragonwood.players.levels import LEVELS
from dragonwood.games.dragonwood.rules.rule_set import Rules, check_seats, dragonwood_rules
from dragonwood.games.dragonwood.table import advice, review
from dragonwood.games.dragonwood.table.move_judge import Judge
from dragonwood.games.dragonwood.table.move_terms import MoveTerms, move_from_data
from dragonwood.games.dragonwood.table.narration import Event, Narrator
from dragonwood.games.dragonwood.table.parse_adventurers import parse_adventurers
from dragonwood.games.dragonwood.table.parse_moves import parse_move
from dragonwood.games.dragonwood.table.suggested_moves import moves_with, short_menu
from dragonwood.games.dragonwood.table.view import View, view_of
from dragonwood.learning.own_tables import table_for
from dragonwood.plugins.specs import approve_plugins_in
from dragonwood.runs.game_records import SESSION_VERSION, add_record
from dragonwood.runs.run_folder import Run

RIVAL_NAMES = ("Ash", "Briar", "Clover")
RANDOM_SEEDS = 1_000_000  # short enough to type again
Rival = PlayerSpec | Run


class _Step(NamedTuple):
    before: Game
    turn: int
    move: Move
    event: Event


class Session:
    """The options are those of `play`. Between calls it is your move, or the game is over."""

    def __init__(
        self,
        rules: str | Path | Rules | None = None,
        *,
        level: str | None = None,
        against: Rival | Sequence[Rival] = (),
        players: int | None = None,
        seat: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
    ) -> None:
        is_one = isinstance(against, str) or not isinstance(against, Sequence)
        named: list[Any] = [against] if is_one else list(against)  # type: ignore[arg-type]
        for rival in named:
            approve_plugins_in(rival)
        if players is None and len(named) > 1:
            players = len(named) + 1
        game, players = table_for(named, rules, players, "official")
        self._deal(dragonwood_rules(game), _rival_specs(level, named, players), seat, seed, jobs)
        self._play_rivals()

    def _deal(
        self,
        rules: str | Path | Rules,
        specs: Sequence[Rival],
        seat: int | None,
        seed: int | None,
        jobs: int | None,
    ) -> None:
        self.seed = secrets.randbelow(RANDOM_SEEDS) if seed is None else seed
        self._game = Game(rules, len(specs) + 1, self.seed)
        self.rules = self._game.rules
        players = self._game.players
        seat = self.seed % players + 1 if seat is None else seat
        check_whole("The seat", seat, 1, players)
        self._seat = seat - 1
        rivals = [load_player(s.path if isinstance(s, Run) else s, self.rules) for s in specs]
        self.against = [rival.name for rival in rivals]  # in turn order, after you
        self.practice = False
        self._rivals = [Decider(rival, self.rules) for rival in rivals]
        self._judge = Judge(self.rules, rivals, jobs)
        self._names = [("You", *RIVAL_NAMES)[(s - self._seat) % players] for s in range(players)]
        self._steps: list[_Step] = []
        self._turns_taken = 0

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._game.over

    @property
    def who_plays(self) -> str:
        """Whom hints and the review imagine in each seat, in words."""
        return self._judge.who_plays

    @property
    def events(self) -> list[Event]:
        """Every move so far, as you saw it."""
        return [step.event for step in self._steps]

    @property
    def game(self) -> Game:
        """A copy in which all that you cannot see is dealt afresh: fit to hand to any player."""
        return self._game.view(self._seat)

    def view(self) -> View:
        """The table as you may see it now."""
        return view_of(self._game, self._names, self._seat, self._turn)

    @property
    def _turn(self) -> int:
        is_due = self._game.actor == self._seat and self._game.phase == "turn"
        return max(1, self._turns_taken + is_due)

    def moves(
        self, cards: str | Iterable[Adventurer] | None = None, one_use: Iterable[str] = ()
    ) -> list[MoveTerms]:
        """The likely moves; or, given cards, every move that uses exactly those."""
        if self.over:
            return []
        if cards is None:
            moves = short_menu(self._game)
        else:
            chosen = parse_adventurers(cards) if isinstance(cards, str) else tuple(cards)
            moves = moves_with(self._game, chosen, tuple(one_use))
        return [MoveTerms.of(self._game, move) for move in moves]

    def play(self, move: Move | str) -> list[Event]:
        """Makes your move, which may be in words, and then your rivals' moves."""
        self._check_not_over()
        chosen = parse_move(move, self._game) if isinstance(move, str) else move
        if isinstance(chosen, list):
            raise InputError("Name the cards to attack with, too.")
        first = len(self._steps)
        self._step(chosen)
        self._play_rivals()
        return self.events[first:]

    def hint(self) -> list[advice.RatedMove]:
        """The most promising moves, best first, judged on what you can see."""
        self._check_not_over()
        seed = stream_seed(self.seed, f"hint {len(self._steps)}")
        return advice.hint(self._judge, self._game, seed)

    def undo(self) -> None:
        """Takes back your last move. You have seen what it led to, so the game is now practice."""
        own = [number for number, step in enumerate(self._steps) if step.event.seat == self._seat]
        if not own:
            raise InputError("You have made no move to take back.")
        step = self._steps[own[-1]]
        self._game = step.before
        self.practice = True
        self._turns_taken -= step.before.phase == "turn"
        del self._steps[own[-1] :]

    def review(self) -> list[review.Mistake]:
        """Up to three of your moves that surely cost something, the dearest first."""
        if not self.over:
            raise InputError("The review comes when the game is over.")
        decisions = [
            review.Decision(step.turn, step.before, step.move)
            for step in self._steps
            if step.event.seat == self._seat
        ]
        return review.review(self._judge, decisions, self.seed)

    def save(self, folder: str | Path) -> Path:
        """Adds the game so far to `folder` as a new file, for `evolve imitate` to learn from."""
        names = [PERSON, *self.against]
        players = [names[(seat - self._seat) % len(names)] for seat in range(len(names))]
        moves = [step.move.to_data() for step in self._steps]
        game = SavedGame(self.seed, 0, players, self._seat, moves)
        return add_record(Path(folder), self.rules, game)

    def to_data(self) -> dict[str, Any]:
        """All that `from_data` needs. Its seed gives every card away."""
        data = {
            "rules": self.rules.to_data(),
            "against": self.against,
            "seat": self._seat + 1,
            "seed": self.seed,
            "practice": self.practice,
            "moves": [step.move.to_data() for step in self._steps],
        }
        return stamped("session", SESSION_VERSION, data)

    @classmethod
    def from_data(
        cls, data: Mapping[str, Any], *, against: Sequence[Rival] = (), jobs: int | None = None
    ) -> Self:
        """The game as it stood. `against` gives again any rivals that have no name or path."""
        check_stamp(Path("The saved game"), data, "session", SESSION_VERSION)
        session = object.__new__(cls)
        try:
            rules = Rules.from_data(data["rules"])
            session._deal(rules, against or data["against"], data["seat"], data["seed"], jobs)
            session.practice = bool(data["practice"])
            for move in data["moves"]:
                session._step(move_from_data(move))
        except (KeyError, TypeError) as error:
            raise InputError(f"The saved game is damaged ({error!r}).") from None
        session._play_rivals()
        return session

    def _check_not_over(self) -> None:
        if self.over:
            raise InputError("The game is over.")

    def _step(self, move: Move) -> None:
        game = self._game
        turn = self._turn
        before = game.copy()
        outcome = game.play(move)
        self._turns_taken += before.actor == self._seat and before.phase == "turn"
        lines = tuple(Narrator(self._names, self._seat).tell(before, move, outcome, game))
        event = Event(before.actor, move.action, move.slot, outcome, lines, self.view())
        self._steps.append(_Step(before, turn, move, event))

    def _play_rivals(self) -> None:
        game = self._game
        while not game.over and game.actor != self._seat:
            rival = self._rivals[(game.actor - self._seat) % game.players - 1]
            # Its whims hang on the move's number alone, so an undo or a restore repeats them.
            view = game.view(seed=stream_seed(self.seed, f"move {len(self._steps)}"))
            self._step(rival.choose(view))


def _rival_specs(level: str | None, named: list[Rival], players: int) -> list[Rival]:
    if level is not None and named:
        raise InputError("Give a level or players to play against, not both.")
    level = "normal" if level is None else level.lower()
    check_choice("level", level, LEVELS)
    check_seats(players)
    if len(named) not in (0, 1, players - 1):
        raise InputError(
            f"A table of {players} needs one opponent for all its other seats, or one for each."
        )
    return named if len(named) > 1 else (named or [LEVELS[level].rival]) * (players - 1)
