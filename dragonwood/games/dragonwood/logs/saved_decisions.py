"""The decisions of one seat in saved games, for a network to learn from."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from dragonwood.arena.player import Player, network_player
from dragonwood.arena.saved_games import Lesson, Likeness, Menu, SavedGame
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.engine.legal_moves import legal_choices
from dragonwood.games.dragonwood.game import Game, records_of
from dragonwood.games.dragonwood.moves import Move, to_choice, to_move
from dragonwood.games.dragonwood.players.decider import Decider, ScoredOption
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.games.dragonwood.table.move_terms import move_from_data
from dragonwood.networks.encoder import Encoder
from dragonwood.networks.genes import OUTPUT, Node
from dragonwood.networks.network import Network

RELOAD = Move("reload")


class SeatDecisions:
    """Dragonwood's `SavedDecisions`. Making one replays the games, and refuses an illegal move."""

    similar_means = "whichever cards it plays or discards"

    def __init__(self, rules: Rules, games: Sequence[SavedGame]) -> None:
        self._rules = rules
        by_game = [list(_decisions(rules, game)) for game in games]
        self._decisions = list(itertools.chain.from_iterable(by_game))
        self.games = np.repeat(np.arange(len(games)), list(map(len, by_game)))

    def lessons(self, encoder: Encoder) -> list[Lesson]:
        """Each decision as the menus that `players/network_player.py` goes through."""
        # All its scores tie, so it prefers no attack, and lists no further cards for one.
        blank = Decider(network_player(Network(encoder, (Node(OUTPUT),), ())), self._rules)
        lesson = _attack_or_reload if encoder.has_fixed_option else _sort_then_cards
        return [lesson(blank, game, move) for game, move in self._decisions]

    def likeness(self, player: Player) -> Likeness:
        """A similar move has the same action, target, number of cards and one-use cards."""
        decider = Decider(player, self._rules)
        same = []
        similar = []
        for game, saved in self._decisions:
            move = decider.choose(game.copy())
            same.append(move == saved)
            similar.append(_gist(game, move) == _gist(game, saved))
        return Likeness(np.array(same), np.array(similar))


def _decisions(rules: Rules, saved: SavedGame) -> Iterator[tuple[Game, Move]]:
    game = Game(rules, len(saved.players), saved.seed, saved.number)
    for count, data in enumerate(saved.moves, 1):
        before = game.copy()
        try:
            move = move_from_data(data)
            game.play(move)
        except (InputError, KeyError, TypeError, ValueError):
            raise saved.damaged(count, "it is not a legal move.") from None
        if before.actor == saved.seat and _has_a_choice(before):
            yield before, move


def _has_a_choice(game: Game) -> bool:
    return len(list(itertools.islice(legal_choices(*records_of(game)), 2))) > 1


def _sort(move: Move) -> object:
    """An attack without its exact cards. Any other move is a sort of its own."""
    return (move.action, move.slot, move.one_use, len(move.cards)) if move.is_attack else move


def _gist(game: Game, move: Move) -> tuple[object, ...]:
    target = None if move.slot is None else game.landscape[move.slot]
    return move.action, target, move.one_use, len(move.cards)


def _rows(options: Sequence[ScoredOption]) -> list[list[float]]:
    return [list(option.inputs.values()) for option in options]


def _sort_then_cards(blank: Decider, game: Game, move: Move) -> Lesson:
    """For the rich encoder. A move that it leaves out is added, since it shows a taste too."""
    options = blank.options(game)
    if not options:  # under the study's rules, the network does not pick spare cards
        return Lesson([], blank.choose(game.copy()) == move)
    sorts = [_sort(option.move) for option in options]
    is_offered = _sort(move) in sorts
    if not is_offered:
        options += blank.score(game, [move])
        sorts.append(_sort(move))
    chosen = sorts.index(_sort(move))
    menus = [Menu(np.array(_rows(options)), chosen)]
    if move.is_attack:
        attacks = list(dict.fromkeys([options[chosen].move, *_with_any_cards(game, move)]))
        menus.append(Menu(np.array(_rows(blank.score(game, attacks))), attacks.index(move)))
    return Lesson(menus, is_offered)


def _with_any_cards(game: Game, attack: Move) -> Iterator[Move]:
    made = to_choice(attack)
    for choice in legal_choices(*records_of(game)):
        if choice[:3] == made[:3] and choice.cards.bit_count() == len(attack.cards):
            yield to_move(choice)


def _attack_or_reload(blank: Decider, game: Game, move: Move) -> Lesson:
    """For the encoders that score only attacks, and reload unless one beats the threshold."""
    if game.phase != "turn":
        return Lesson([], blank.choose(game.copy()) == move)
    options = [*blank.score(game, [RELOAD]), *blank.options(game)]
    moves = [option.move for option in options]
    sorts = list(map(_sort, moves))
    if move in moves:
        chosen = moves.index(move)
    elif _sort(move) in sorts:
        chosen = sorts.index(_sort(move))
    else:
        chosen = len(options)
        options += blank.score(game, [move])
    return Lesson([Menu(np.array(_rows(options)), chosen, fixed=0)], move in moves)
