"""Ablation: the same deals are played again with an input or node frozen at its mean."""

import bisect
import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from dragonwood.analysis.explain.results import Explanation, Loss, Pruned, Worth
from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import one_against
from dragonwood.arena.player import Player, network_player
from dragonwood.errors import check_choice, check_range, check_whole
from dragonwood.jit.decorators import Array
from dragonwood.networks.ablation import without
from dragonwood.networks.by_table import for_table
from dragonwood.networks.genes import OUTPUT
from dragonwood.networks.network import Network
from dragonwood.stats.intervals import Moments

FEWEST_GAMES = 12
MOST_GAMES = 10**7
USUAL_GAMES = 10_000
USUAL_MOVES = 15_000_000  # in all, for a game in Python
WIN_TOLERANCE = 0.005
SCORE_TOLERANCE = 0.01  # of the score's standard deviation, as that is of an even chance of a win


class _Ablations:
    def __init__(
        self, arena: Arena, network: Network, against: Player, seed: int, games: int
    ) -> None:
        self.arena = arena
        self.network = network
        self.against = against
        self.seed = seed
        self.games = games
        self.column = "win" if arena.rules.objective == "win" else "points"
        lineup = one_against(network_player(network), against, arena.seats)
        self.decisions = arena.environment.sample_decisions(lineup, arena.seats, seed, games)
        self.means = _means(network, self.decisions.inputs)
        self.outcomes = self._play(network)
        self.usual = self.outcomes[self.column]

    def results(self, network: Network, first: int = 0) -> Array:
        return np.asarray(self._play(network, first)[self.column])

    def _paired(self, usual: Array, altered: Array) -> Loss:
        """No narrower than the rule of three allows: a rare change may just not have come up."""
        widest = 1.0 if self.column == "win" else float(np.ptp([usual, altered]))
        estimate = Moments().add(usual - altered).estimate()
        reach = max(estimate.high - estimate.mean, 3 * widest / len(usual))
        low, high = estimate.mean - reach, estimate.mean + reach
        return Loss(estimate.mean, [max(-widest, low), min(widest, high)])

    def _play(self, network: Network, first: int = 0) -> Array:
        lineup = one_against(network_player(network), self.against, self.arena.seats)
        return self.arena.play([lineup], self.seed, self.games, first).flatten()

    def without(self, keys: Iterable[int]) -> Network:
        return without(self.network, {key: self.means[key] for key in keys})

    def loss(self, keys: Iterable[int]) -> Loss:
        return self._paired(self.usual, self.results(self.without(keys)))

    def worth(self, key: int) -> Worth:
        loss = self.loss([key])
        (share, positions) = self.decisions.changes(self.without([key]))
        incoming = [link for link in self.network.links if link.enabled and link.target == key]
        incoming.sort(key=lambda link: -abs(link.weight))
        return Worth(
            loss.loss,
            loss.loss_ci95,
            key,
            _name(self.network, key),
            used=True,
            mean=self.means[key],
            moves_changed=share,
            reads=[_name(self.network, link.source) for link in incoming],
            positions=positions,
        )

    def prune(self, parts: Sequence[Worth], tolerance: float, step: Callable[[], None]) -> Pruned:
        """Removes as many idle parts as are shown to cost at most `tolerance` all together.

        Two nodes may each be idle only because the other is there, so the cut is played as a whole.
        """
        idle = [part for part in parts if part.used and part.loss_ci95[1] <= tolerance]
        idle.sort(key=lambda part: (part.loss_ci95[1] - part.loss, part.moves_changed))
        keys = [part.key for part in idle]

        def costs_too_much(count: int) -> bool:
            step()
            return self.loss(keys[:count]).loss_ci95[1] > tolerance

        count = bisect.bisect_left(range(1, len(keys) + 1), True, key=costs_too_much)
        pruned = self.without(keys[:count])
        loss = self._paired(
            *(self.results(one, first=self.games) for one in (self.network, pruned))
        )
        had = _used(self.network.pruned()) | {node.key for node in self.network.nodes}
        return Pruned(loss.loss, loss.loss_ci95, pruned, sorted(had - _used(pruned) - {OUTPUT}))


def explain_network(
    arena: Arena,
    network: Network,
    name: str,
    against: Player,
    *,
    games: int | None,
    seed: int,
    only: Sequence[str | int] = (),
    prune: bool = False,
    tolerance: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> Explanation:
    """With `prune`, it also cuts what costs at most `tolerance`, in win rate or in score."""
    by_score = arena.rules.objective == "score"
    if prune and tolerance is not None:
        check_range("The tolerance", tolerance, 0, math.inf if by_score else 1)
    arena.environment.player(network)  # refuses one that cannot play by these rules
    network = for_table(network, arena.seats)
    keys = _chosen_keys(network, only)
    used = _used(network.pruned())
    hidden = [key for key in used if key > 0]
    steps = 2 + len(used.intersection(keys))
    done = 0
    steps += 2 + steps.bit_length() if prune else 0
    if games is None:
        games = arena.environment.affordable_games(
            USUAL_GAMES, USUAL_MOVES // steps, [network_player(network), against]
        )
    check_whole("The number of games", games, FEWEST_GAMES, MOST_GAMES)

    def step() -> None:
        nonlocal done
        done += 1
        if progress:
            progress(done / steps)

    ablations = _Ablations(arena, network, against, seed, games)
    parts = []
    step()
    for key in keys:
        if key in used:
            parts.append(ablations.worth(key))
            step()
        else:
            parts.append(Worth(0.0, [0.0, 0.0], key, _name(network, key)))
    parts.sort(key=lambda part: (not part.used, -part.loss))
    rate = Moments().add(ablations.outcomes["win"]).rate()
    points = Moments().add(ablations.outcomes["points"]).estimate()
    if tolerance is None:
        tolerance = SCORE_TOLERANCE * float(ablations.usual.std()) if by_score else WIN_TOLERANCE
    explanation = Explanation(
        network,
        name,
        against.name,
        arena.rules.name,
        arena.seats,
        seed,
        games,
        rate.mean,
        rate.interval,
        inputs=[part for part in parts if part.key < 0],
        nodes=[part for part in parts if part.key > 0],
        all_hidden=ablations.loss(hidden) if hidden else None,
        pruned=ablations.prune(parts, tolerance, step) if prune else None,
        objective=arena.rules.objective,
        points=points.mean,
        points_ci95=points.interval,
    )
    if progress:
        progress(1.0)
    return explanation


def _means(network: Network, inputs: Array) -> dict[int, float]:
    """By key, each input's and node's mean over the options that the network weighed."""
    values = network.activations(inputs.reshape(-1, len(network.encoder.features)))
    finite = {key: column[np.isfinite(column)] for key, column in values.items()}
    return {key: float((column / len(column)).sum()) for key, column in finite.items()}


def _used(pruned: Network) -> set[int]:
    return {link.source for link in pruned.links}


def _name(network: Network, key: int) -> str:
    return network.input_name(key) if key < 0 else f"node {key}"


def _chosen_keys(network: Network, only: Sequence[str | int]) -> list[int]:
    inputs = {name: -1 - index for index, name in enumerate(network.encoder.features)}
    keys = [*inputs.values(), *sorted(node.key for node in network.nodes if node.key != OUTPUT)]
    known = {str(key): key for key in keys} | inputs
    words = [str(word).removeprefix("node ") for word in only]
    for word in words:
        if word not in known:
            check_choice("input or hidden node", word, (w for w in known if w[0] != "-"))
    return list(dict.fromkeys(known[word] for word in words)) or keys
