"""What each move is worth: the share of games won after it, with all that is unseen dealt anew."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.backends.threads import ThreadBackend
from dragonwood.arena.player import Player
from dragonwood.arena.seeds import stream_seed
from dragonwood.formatting import listed, printable
from dragonwood.games.dragonwood.game import Game
from dragonwood.games.dragonwood.moves import Move
from dragonwood.games.dragonwood.players.catalog import load_player
from dragonwood.games.dragonwood.players.decider import Decider
from dragonwood.games.dragonwood.players.search.move_values import win_samples
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.games.dragonwood.table.suggested_moves import distinct, sensible_moves, undominated
from dragonwood.jit.decorators import Array
from dragonwood.stats.intervals import Z95, Estimate, Moments, simultaneous_z

BLOCKS = 50  # games within a block may share a guess about the past, so intervals count blocks
LARGEST_CALL = 500  # games a move between chances to notice Ctrl-C
ROUNDS = 4
CAUTION = 0.5  # standard errors more before a move is dropped, since it is tested in each round


@dataclass(frozen=True)
class Verdict:
    """A move's chance to win the game, and how far that is behind the best move's."""

    move: Move
    win: Estimate
    behind: Estimate  # the leading move, on shared deals; these intervals hold all together
    games: int

    @property
    def may_be_best(self) -> bool:
        """Whether the games played leave it open that this move is the best."""
        return self.behind.low <= 0


def across_blocks(means: Array, z: float = Z95) -> Estimate:
    """Student's interval, by a series that is exact enough here and spares importing SciPy."""
    return Moments().add(means).estimate(z * (1 + (z * z + 1) / (4 * (len(means) - 1))))


class Judge:
    """Plays positions out with `adviser` in the seat that is asking.

    `rivals` has a player for each other seat, in turn order, or one for them all. With none, the
    rivals are the adviser's equals.
    """

    def __init__(
        self,
        rules: Rules,
        rivals: Sequence[Player] = (),
        jobs: int | None = None,
        adviser: Player | None = None,
    ) -> None:
        champion = load_player("champion", rules)
        self.adviser = adviser or champion
        # A player that searches, or runs in Python, is too slow to play thousands of games.
        wanted = [self.adviser, *(rivals or [self.adviser])]
        self._replaced = [player for player in wanted if player.looks_ahead or player.function]
        self.playout, *self.rivals = (
            champion if player in self._replaced else player for player in wanted
        )
        self._jobs = Compute(jobs).jobs
        self._chooser = Decider(self.adviser, rules)
        self._scorer = Decider(self.playout, rules)

    @property
    def who_plays(self) -> str:
        """Whose chances of winning these are, in words."""
        own = printable(self.playout.name)
        names = [printable(one.name) for one in self.rivals]
        if all(rival.behaviour == self.playout.behaviour for rival in self.rivals):
            cast = f"you and your opponents are equals, who all play like {own} from here on"
        elif len(set(names)) == 1:
            cast = f"you play like {own} from here on, and every opponent like {names[0]}"
        else:
            others = f"your opponents in turn like {listed(names)}"
            cast = f"you play like {own} from here on, and {others}"
        sentence = f"The chances of winning assume that {cast}."
        if slow := dict.fromkeys(printable(player.name) for player in self._replaced):
            sentence += f" To save time, the shipped `champion` stands in for {listed(slow)}."
        return sentence

    def preferences(self, game: Game) -> list[Move]:
        """The sensible moves, the adviser's favourite first."""
        favourite = self._chooser.choose(game.view())
        options = sorted(self._scorer.options(game), key=lambda option: -option.score)
        if favourite.slot is not None:  # it may have aimed at the second copy of a card
            favourite = replace(
                favourite, slot=game.landscape.index(game.landscape[favourite.slot])
            )
        moves = [favourite, *(option.move for option in options), *sensible_moves(game)]
        return undominated(game, distinct(game, moves))

    def win_rates(
        self, questions: Sequence[tuple[Game, Sequence[Move]]], games: int, seed: int
    ) -> list[Array]:
        """For each position, each move's share of `games` wins. The moves get the same deals."""
        rivals = self.rivals if len(self.rivals) > 1 else self.rivals[0]

        def play(number: int, first: int) -> Array:
            game, moves = questions[number]
            count = min(LARGEST_CALL, games - first)
            key = stream_seed(seed, f"{number} {first}")
            return np.asarray(win_samples(game, moves, self.playout, rivals, count, key).sum(1))

        firsts = range(0, games, LARGEST_CALL)
        tasks = [(number, first) for number in range(len(questions)) for first in firsts]
        with contextlib.ExitStack() as resources:
            wins = iter(ThreadBackend(self._jobs, resources).map(play, tasks))
        return [np.sum([next(wins) for _ in firsts], axis=0) / games for _ in questions]

    def rank(
        self, worlds: Sequence[Game], moves: Sequence[Move], games: int, seed: int
    ) -> list[Verdict]:
        """Best first. The `worlds` look alike to the actor; each gets `games` games a move.

        The games come in rounds, and a move that is far behind after one plays no more.
        """
        rounds = [part for part in map(len, np.array_split(range(games), ROUNDS)) if part]
        z = simultaneous_z(len(moves) - 1)
        wins = np.zeros((len(moves), len(rounds), len(worlds)))  # by move, round and world
        rounds_played = np.zeros(len(moves), int)
        racing = list(range(len(moves)))

        def rates(move: int, until: int) -> Array:
            return np.asarray(wins[move, :until].sum(axis=0) / sum(rounds[:until]))

        def behind(move: int, leader: int, z: float) -> Estimate:
            until = rounds_played[move]
            return across_blocks(rates(leader, until) - rates(move, until), z)

        for number, size in enumerate(rounds):
            questions = [(world, [moves[i] for i in racing]) for world in worlds]
            played = self.win_rates(questions, size, stream_seed(seed, f"round {number}"))
            wins[racing, number] = size * np.transpose(played)
            rounds_played[racing] += 1
            leader = max(racing, key=lambda i: wins[i].sum())
            racing = [i for i in racing if behind(i, leader, z + CAUTION).low <= 0]

        verdicts = [
            Verdict(
                move,
                _win_chance(rates(i, rounds_played[i]), sum(rounds[: rounds_played[i]])),
                behind(i, leader, z),
                sum(rounds[: rounds_played[i]]) * len(worlds),
            )
            for i, move in enumerate(moves)
        ]
        # The leader comes first, then the rest by their chances.
        return sorted(verdicts, key=lambda one: (one.move != moves[leader], -one.win.mean))


def _win_chance(means: Array, games: int) -> Estimate:
    """Never narrower than Wilson's interval, which stays honest when nearly every game is won."""
    blocks = across_blocks(means)
    wilson = Moments(len(means) * games, float(means.sum()) * games).rate()
    low = min(blocks.low, wilson.low)
    high = max(blocks.high, wilson.high)
    return Estimate(blocks.mean, max(0.0, low), min(1.0, high))
