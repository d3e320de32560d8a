"""Selection and breeding, with one species for each budget of links.

A small network thus competes only with other small ones. Selection keeps each species' member of
the lowest held-out loss. Each of its children then comes about in one of three ways:

- Mutation: the parent gains links and nodes where the link gradients promise most.
- Crossover: it gains links, and a node from the best of the next larger species.
- Migration: the best of the next larger species is copied. This also founds each smaller species.

Whichever it was, the child is then pruned to the budget.
"""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from neat.species import Species

from dragonwood.arena.backends.threads import ThreadBackend
from dragonwood.jit.decorators import Array
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.methods.guided.decision_batch import DecisionBatch
from dragonwood.learning.methods.guided.individual import Individual
from dragonwood.learning.methods.guided.link_gradients import (
    LinkGradients,
    candidate_nodes,
    find_link_gradients,
)
from dragonwood.learning.methods.guided.losses import Loss
from dragonwood.learning.methods.guided.offspring import Child, Numbering
from dragonwood.learning.methods.guided.pruning import prune
from dragonwood.learning.methods.guided.scaffold import Scaffold
from dragonwood.learning.methods.guided.settings import MOST_LINKS, GuidedSettings
from dragonwood.learning.methods.neat.genomes import genome_from_data
from dragonwood.learning.methods.protocol import Birth
from dragonwood.learning.methods.raw_inputs import FAINT_WEIGHT, founder_genes
from dragonwood.networks.genes import OUTPUT, Link, Node
from dragonwood.networks.network import Network

CANDIDATE_NODES = 96
STAGNANT_AFTER = 6  # rounds of breeding in which no child has won; it then has one child a round
FROZEN_FAN_IN = 12
FIRST_SHARE = 0.8  # of its budget, that a founder may spend on coping with raw inputs
LARGEST_REFITTED = 100  # links; beyond, rough saliences are good enough and far cheaper
PRUNING_TILES = 32
TRIED_LINKS = 4  # more new links for a child that is refitted, since the useless ones go at once
# The leader is measured against its own policy, which no child can match exactly.
LEADER_HANDICAP = 0.002
MIGRATION = 0.15  # the chance that a child comes from the next larger species
CROSSOVER = 0.2  # the chance that any other child mates with that species
TURNOVER = 0.02  # a child's new links, as a share of its budget,
GROWTH = 0.08  # and as a share of what is unspent
NEW_NODES = 0.3  # for a child, on average
NODES_PER_GROWN_LINK = 0.05


class Population:
    """The species. Each one's key is its link budget, and its representative is its best member."""

    def __init__(
        self, experiment: Experiment, settings: GuidedSettings, scaffold: Scaffold, scaling: Array
    ) -> None:
        self.settings = settings
        self.scaffold = scaffold
        self.scaling = scaling
        self.survey = experiment.survey
        self.numbering = Numbering()
        self.numbering.nodes.upcoming = len(scaffold.nodes) + 1
        self.budgets = list(settings.sizes)
        if experiment.start and len(experiment.start.links) > self.budgets[-1]:
            self.budgets.append(len(experiment.start.links) + 1)
        self.species: dict[int, Species] = {}  # the largest first
        self.births: list[Birth] = []
        self._individual = functools.partial(
            Individual, experiment=experiment, scaffold=scaffold, scaling=scaling
        )

    @property
    def leader(self) -> Individual:
        """The best of the largest species. It plays, and smaller species are distilled from it."""
        return self.best(self.budgets[-1])

    def best(self, budget: int) -> Individual:
        """The member that last won selection in that species; in a new one, its first child."""
        return self.species[budget].representative  # type: ignore[no-any-return]

    def members(self) -> Iterator[tuple[int, Individual]]:
        """Every individual, with its species' budget."""
        for budget, species in self.species.items():
            for member in species.members.values():
                yield budget, member

    def _found(self, budget: int, generation: int, members: list[Individual]) -> None:
        self.species[budget] = Species(budget, generation)
        self.species[budget].update(members[0], {member.key: member for member in members})

    def begin(self, start: Network | None, random: np.random.Generator) -> None:
        """Founds the largest species. From scratch with frozen structure, it founds them all."""
        for budget in (
            self.budgets[::-1] if self.settings.frozen and not start else self.budgets[-1:]
        ):
            nodes, links = (
                self._renumbered(start.nodes, start.links)
                if start
                else self._new_genes(budget, random)
            )
            founder = self._individual(self.numbering.genome(nodes, links))
            self._found(budget, 1, [founder])
            self.births.append(Birth(founder.key))

    def grow(self, factor: float) -> None:
        """Multiplies the largest species' budget, up to a limit. Breeding then fills it."""
        old = self.budgets[-1]
        new = self.budgets[-1] = max(old, min(round(factor * old), MOST_LINKS))
        self.species = {new if size == old else size: one for size, one in self.species.items()}

    def _renumbered(
        self, nodes: Sequence[Node], links: Sequence[Link]
    ) -> tuple[list[Node], list[Link]]:
        key = {
            node.key: OUTPUT if node.key == OUTPUT else next(self.numbering.nodes) for node in nodes
        }
        return [node._replace(key=key[node.key]) for node in nodes], [
            Link(key.get(source, source), key[target], weight)
            for source, target, weight, _ in links
        ]

    def _new_genes(self, budget: int, random: np.random.Generator) -> tuple[list[Node], list[Link]]:
        """Inputs wired to the output, and `first_nodes`. Frozen structure fills its budget now."""
        if self.survey and not self.settings.frozen:
            return self._renumbered(*founder_genes(self.survey, int(FIRST_SHARE * budget), random))
        rows, summary = self.scaffold.readable, self.scaffold.summary
        nodes = [Node(OUTPUT)]
        links = [Link(-1 - row, OUTPUT, 0.0) for row in random.permutation(rows)[:budget].tolist()]
        for _ in range(min(self.settings.first_nodes, (budget - len(links)) // (len(summary) + 1))):
            self._add_random_node(nodes, links, summary, random)
        while self.settings.frozen and budget - len(links) > 2:
            fan_in = min(FROZEN_FAN_IN, budget - len(links) - 1)
            self._add_random_node(nodes, links, random.permutation(rows)[:fan_in], random)
        return nodes, links

    def _add_random_node(
        self, nodes: list[Node], links: list[Link], read: Array, random: np.random.Generator
    ) -> None:
        """It sums the rows `read` to a spread of about one, and feeds the output faintly."""
        centres, scales = self.scaling[:, read].astype(float)
        key = next(self.numbering.nodes)
        weights = random.normal(0, 1 / math.sqrt(len(read)), len(read)) * scales
        nodes.append(Node(key, -float(weights @ centres), 1.0, self.settings.activations[0]))
        links += [Link(-1 - int(r), key, float(w)) for r, w in zip(read, weights, strict=True)]
        links.append(Link(key, OUTPUT, float(random.normal(0, FAINT_WEIGHT))))

    def select(self, generation: int) -> None:
        """Leaves each species with its member of the lowest loss."""
        for budget, species in self.species.items():
            parent = species.representative
            losses = {member: member.loss for member in species.members.values()}
            if budget == self.budgets[-1]:
                losses[parent] += LEADER_HANDICAP
            best = min(losses, key=lambda member: np.nan_to_num(losses[member], nan=np.inf))
            if best is not parent:
                species.last_improved = generation
            species.update(best, {best.key: best})

    def breed(
        self,
        generation: int,
        batch: DecisionBatch,
        order: Array,
        losses: Mapping[int, Loss],
        random: np.random.Generator,
        threads: ThreadBackend,
    ) -> None:
        """Gives each species children, and founds the next smaller one if it is missing."""
        self.numbering.innovations.reset_generation()
        candidates = candidate_nodes(
            CANDIDATE_NODES,
            self.settings.activations,
            self.settings.aggregations,
            self.scaffold.readable,
            self.scaling,
            random,
            self.survey.tells_apart if self.survey else None,
        )
        parents = {budget: self.best(budget) for budget in self.species}
        tasks = [(one, candidates, batch, order, losses[budget]) for budget, one in parents.items()]
        gradients = dict(zip(parents, threads.map(find_link_gradients, tasks), strict=True))
        for budget in self.budgets[::-1][: len(parents) + 1]:
            children = [
                self._child(budget, parents, gradients, batch, order, losses[budget], random)
                for _ in range(self._brood(budget, generation))
            ]
            if budget in parents:
                self.species[budget].members.update({child.key: child for child in children})
            else:
                self._found(budget, generation, children)

    def _brood(self, budget: int, generation: int) -> int:
        waited = generation - self.species[budget].last_improved if budget in self.species else 0
        return 1 if waited > STAGNANT_AFTER * self.settings.breed_every else self.settings.children

    def _child(
        self,
        budget: int,
        parents: Mapping[int, Individual],
        gradients: Mapping[int, LinkGradients],
        batch: DecisionBatch,
        order: Array,
        loss: Loss,
        random: np.random.Generator,
    ) -> Individual:
        larger = min((other for other in parents if other > budget), default=None)
        migrates = budget not in parents or random.random() < MIGRATION
        origin = larger if larger and migrates else budget
        child = Child(parents[origin], gradients[origin], self.numbering, random)
        lineage: tuple[int, ...] = (parents[origin].key,)
        refits = budget <= LARGEST_REFITTED and budget != self.budgets[-1]
        if origin == budget:
            room = max(0, budget - len(child.links))
            mates = larger is not None and random.random() < CROSSOVER
            if larger and mates and child.cross(parents[larger], gradients[larger].means):
                lineage += (parents[larger].key,)
            else:
                child.add_nodes(random.poisson(NEW_NODES + NODES_PER_GROWN_LINK * GROWTH * room))
            tried = TRIED_LINKS if refits else 0
            new_links = random.poisson(TURNOVER * budget + GROWTH * room + tried)
            child.add_links(new_links if child.changes else max(new_links, 1))
        if refits and budget < len(child.links) <= 3 * LARGEST_REFITTED:
            overgrown = self._individual(child.genome)
            newborn = child.nodes.keys() - {node.key for node in parents[origin].nodes}
            cuts = prune(overgrown, batch, order[:PRUNING_TILES], loss, budget, newborn, random)
            child.take_over(overgrown, cuts)
        child.prune_by_salience(budget)
        self.births.append(Birth(child.genome.key, lineage, child.mutation()))
        return self._individual(child.genome, moments=child.moments)

    def state(self) -> dict[str, Any]:
        """Every species and its members, for a checkpoint."""
        return {
            "numbering": self.numbering.state(),
            "species": [
                {
                    "size": budget,
                    "created": species.created,
                    "last_improved": species.last_improved,
                    "members": [member.state() for member in species.members.values()],
                }
                for budget, species in self.species.items()
            ],
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        """Takes back what `state` gave, into a population that has not begun."""
        self.numbering.restore(state["numbering"])
        self.budgets[-1] = max(
            (data["size"] for data in state["species"]), default=self.budgets[-1]
        )
        for data in state["species"]:
            members = [self._individual(genome_from_data(one["genome"])) for one in data["members"]]
            for member, one in zip(members, data["members"], strict=True):
                member.restore(one)
            self._found(data["size"], data["created"], members)
            self.species[data["size"]].last_improved = data["last_improved"]
