"""A person's game against the computer."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from dragonwood.arena.environment import check_seats
from dragonwood.arena.saved_games import PERSON, SavedGame
from dragonwood.arena.seeds import LARGEST_SEED
from dragonwood.errors import InputError, check_choice, check_whole
from dragonwood.formatting import counted
from dragonwood.games.plain.batch import by_seat
from dragonwood.games.plain.chance import chance_of
from dragonwood.games.plain.narration import Narrator
from dragonwood.games.plain.players import as_bot
from dragonwood.games.plain.replaying import SteppedGame, Turn
from dragonwood.games.plain.rules import PythonRules
from dragonwood.games.plain.saved_decisions import saved_move
from dragonwood.games.plain.trial import checked_choice
from dragonwood.runs.game_records import add_record

LEVELS = ("easy", "normal", "hard")
USUAL_SEEDS = 10**6  # short enough to type again


class Sitting:
    """One game with a person in `seat`, which counts from 1 as given and from 0 afterwards."""

    def __init__(
        self,
        rules: PythonRules,
        level: str | None,
        against: Sequence[Any],
        players: int | None,
        seat: int | None,
        seed: int | None,
    ) -> None:
        check_seats(rules, rules.seats if players is None else players)
        self.rules, self.seed = rules, secrets.randbelow(USUAL_SEEDS) if seed is None else seed
        check_whole("The seed", self.seed, 0, LARGEST_SEED)
        if seat is not None:
            check_whole("The seat", seat, 1, rules.seats)
        self.seat = self.seed % rules.seats if seat is None else seat - 1
        environment = rules.environment
        self._definition = environment.definition
        self.narrator = Narrator(self._definition)
        named = [environment.player(spec) for spec in self._rival_specs(level, against)]
        self.rivals = named * (rules.seats - 1) if len(named) == 1 else named
        self.names = by_seat(["You", *(rival.name for rival in self.rivals)], self.seat)
        advisers = [*named, environment.player(environment.usual_opponent)]
        self.adviser = next((one for one in advisers if one.name != "random"), None)
        self.scores: list[float] = []  # once it is over
        self._moves: list[dict[str, int]] = []

    def _rival_specs(self, level: str | None, against: Sequence[Any]) -> Sequence[Any]:
        if level and against:
            raise InputError("Give --level or --against, not both.")
        if len(against) > 1 and len(against) != self.rules.seats - 1:
            raise InputError(
                f"{self.rules.name} has room for {counted(self.rules.seats - 1, 'opponent')}, "
                f"not {len(against)}. Give one for every seat, or one for each."
            )
        check_choice("level", level or "normal", LEVELS)
        by_level = {"easy": "random", "hard": "rollout"}
        return against or [by_level.get(level or "", self.rules.environment.usual_opponent)]

    def turns(self, choose: Callable[[Any], Any]) -> Iterator[Turn]:
        """Each turn, just before it is played. `choose` gives the person's move in a game."""
        rivals = [as_bot(rival, self._definition) for rival in self.rivals]
        bots = by_seat([lambda game, rng: choose(game), *rivals], self.seat)
        stepped = SteppedGame(self._definition, bots, self.seed, 0)
        for turn in stepped.turns():
            self._moves.append(saved_move(turn))
            yield turn
        self.scores = stepped.scores

    def save(self, folder: Path) -> Path:
        """Adds the game so far to `folder` as a new file, for `evolve imitate` to learn from."""
        players = by_seat([PERSON, *(rival.name for rival in self.rivals)], self.seat)
        game = SavedGame(self.seed, 0, players, self.seat, self._moves)
        return add_record(folder, self.rules, game)

    def hint(self, game: Any) -> Any:
        """The `adviser`'s move. It has a generator of its own, so asking changes nothing."""
        assert self.adviser is not None
        bot, rng = as_bot(self.adviser, self._definition), chance_of(self.seed, 1)
        return checked_choice(bot, game, game.legal_moves(), rng)
