"""Asking a player about one position of a `Game`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dragonwood.arena.player import Player, network_player
from dragonwood.arena.seeds import LARGEST_SEED
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.engine.legal_moves import legal_choices
from dragonwood.games.dragonwood.engine.records import SPELL, TURN, Choice
from dragonwood.games.dragonwood.features.encoders import encoder_of
from dragonwood.games.dragonwood.features.records import new_work
from dragonwood.games.dragonwood.features.user_features import with_plugins
from dragonwood.games.dragonwood.game import Game, records_of
from dragonwood.games.dragonwood.moves import Move, to_choice, to_move
from dragonwood.games.dragonwood.players.dispatch import able_to_play
from dragonwood.games.dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.games.dragonwood.players.read_options import list_options, score_listed
from dragonwood.games.dragonwood.players.records import EVERYTHING, Table
from dragonwood.games.dragonwood.players.roster import Roster, pack_players
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.jit.decorators import Array, Record
from dragonwood.jit.simd import LANES
from dragonwood.networks.encoder import Encoder
from dragonwood.networks.genes import OUTPUT, Node
from dragonwood.networks.network import Network


@dataclass(frozen=True)
class ScoredOption:
    """A move, with the score that a network gave it and the inputs that it saw."""

    move: Move
    score: float
    inputs: dict[str, float]


class Decider:
    """One player, packed once for many questions."""

    def __init__(self, player: Player, rules: Rules) -> None:
        self.player = player
        self._rules = rules
        self._work = new_work()
        self._rosters: dict[int, Roster] = {}  # by seats

    def _packed(self, game: Game) -> tuple[Roster, tuple[Record, Table, Record]]:
        """The roster for this game's table, and the last arguments of compiled code."""
        if game.players not in self._rosters:
            player = self.player
            if player.network:  # its inputs are shown, read or not
                settings = dict(player.settings, reads_everything=True)
                player = replace(player, settings=tuple(settings.items()))
            self._rosters[game.players] = pack_players([player], self._rules, game.players)
        roster = self._rosters[game.players]
        return roster, (roster.table.players[0], roster.table, self._work)

    def choose(self, game: Game) -> Move:
        """The move it would make in a match. This steps its private random stream, as there."""
        if game.over:
            raise InputError("The game is over.")
        rules, state = records_of(game)
        if self.player.function:
            seed = int(state.choice_stream[game.actor]) + int(state.turns.sum())
            move: Move = self.player.function(game.view(seed=seed % LARGEST_SEED))
            return move
        roster, context = self._packed(game)
        return to_move(able_to_play(reflex_move, roster)(rules, state, *context))

    def options(self, game: Game) -> list[ScoredOption]:
        """What a network weighs here, in its own order. Empty if no network decides this."""
        if self.player.network is None or game.over:
            return []
        rules, state = records_of(game.copy())
        record, _, work = self._packed(game)[1]
        if state.phase != TURN and (record.menu != EVERYTHING or rules.narrow_menu):
            return []
        choices: list[Choice] = []
        start = 0
        while start >= 0:
            start = list_options(rules, state, record, work, start)
            choices += listed_choices(work)
        options = self._score(game, choices)
        best = to_choice(self.choose(game.copy()))
        if record.menu == EVERYTHING and best.action <= SPELL:
            others = [
                choice
                for choice in legal_choices(rules, state)
                if choice[:3] == best[:3] and choice.cards.bit_count() == best.cards.bit_count()
            ]
            options += self._score(game, [choice for choice in others if choice not in choices])
        return options

    def score(self, game: Game, moves: Sequence[Move]) -> list[ScoredOption]:
        """The network's inputs and score for any legal moves."""
        for move in moves:
            game.chance(move)  # refuses an illegal one
        return self._score(game, [to_choice(move) for move in moves])

    def _score(self, game: Game, choices: Sequence[Choice]) -> list[ScoredOption]:
        if self.player.network is None:
            raise InputError(f"The player '{self.player.name}' has no network to score moves with.")
        encoder, work = encoder_of(self.player.network), self._work
        roster, context = self._packed(game)
        score, rows = with_plugins(score_listed, roster.plugins), encoder.rows
        options = []
        for first in range(0, len(choices), LANES):
            batch = choices[first : first + LANES]
            set_choices(work, batch)
            score(*records_of(game.copy()), *context)
            for lane, choice in enumerate(batch):
                inputs = dict(zip(encoder.features, work.values[rows, lane].tolist(), strict=True))
                options.append(ScoredOption(to_move(choice), float(work.score[lane]), inputs))
        return options


def listed_choices(work: Record) -> list[Choice]:
    """The options that compiled code has listed in `work`."""
    fields = (work[name][: work.count].tolist() for name in Choice._fields)
    return [Choice(*row) for row in zip(*fields, strict=True)]


def set_choices(work: Record, choices: Sequence[Choice]) -> None:
    """Makes `choices` the options that are listed in `work`."""
    work.count = len(choices)
    for index, choice in enumerate(choices):
        work.action[index], work.slot[index], work.one_use[index], work.cards[index] = choice
        work.card_count[index] = choice.cards.bit_count()


def encode_moves(game: Game, moves: Sequence[Move], encoder: Encoder) -> Array:
    """One row of inputs for each legal move given."""
    blank = network_player(Network(encoder, (Node(OUTPUT),), ()))
    options = Decider(blank, game.rules).score(game, moves)
    rows = [list(option.inputs.values()) for option in options]
    return np.array(rows).reshape(len(moves), len(encoder.features))
