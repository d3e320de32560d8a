"""What a player sees and does."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from dragonwood.api.arguments import PlayerLike, as_player
from dragonwood.game.game import Game
from dragonwood.game.moves import Move
from dragonwood.game.rules import Rules
from dragonwood.networks.encoders import make_encoder
from dragonwood.players.decider import Decider, encode_moves


def policy(player: PlayerLike) -> Callable[[Game], Move]:
    """Any player as a function from a game to the move that it would make there."""

    @functools.lru_cache(maxsize=8)
    def decider(rules: Rules) -> Decider:
        return Decider(as_player(player, rules), rules)

    def choose(game: Game) -> Move:
        return decider(game.rules).choose(game)

    choose.__name__ = player if isinstance(player, str) else "policy"
    return choose


def encode(
    game: Game, moves: Move | Sequence[Move], encoder: str = "compact"
) -> NDArray[np.float64]:
    """A network's inputs: a vector for one legal move, or a row for each of several."""
    if isinstance(moves, Move):
        return encode(game, [moves], encoder).ravel()
    return encode_moves(game, moves, make_encoder(encoder))


def input_names(encoder: str = "compact") -> tuple[str, ...]:
    """What each number from `encode` stands for."""
    return make_encoder(encoder).features
