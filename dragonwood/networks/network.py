"""A feed-forward network as plain data, numbered as neat-python numbers it."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from dragonwood.errors import InputError
from dragonwood.networks.encoders import Encoder

OUTPUT = 0
ACTIVATIONS = (
    *("identity", "relu", "sigmoid", "tanh", "clamped", "abs", "lelu", "hat", "square", "cube"),
    *("gauss", "exp", "sin", "elu", "selu", "softplus", "inv", "log"),
)
AGGREGATIONS = ("sum", "mean", "product", "max", "min", "maxabs", "median")


class Node(NamedTuple):
    key: int
    bias: float = 0.0
    response: float = 1.0
    activation: str = "identity"
    aggregation: str = "sum"


class Link(NamedTuple):
    source: int
    target: int
    weight: float
    enabled: bool = True


@dataclass(frozen=True)
class Network:
    """Input i of the encoder has key -1 - i, the output has key 0, and hidden nodes the rest."""

    encoder: Encoder
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]
    threshold: float = 0.33  # it reloads unless a score is above this; `rich` scores the reload
    winnable_only: bool = True

    def input_name(self, key: int) -> str:
        return self.encoder.features[-1 - key]

    def pruned(self) -> "Network":
        """Only what can reach the output, with the nodes in an order fit for evaluation."""
        sources: dict[int, list[int]] = {node.key: [] for node in self.nodes}
        for link in self.links:
            if link.enabled and link.source >= 0:
                sources[link.target].append(link.source)
        live: dict[int, list[int]] = {}
        waiting = [OUTPUT]
        while waiting:
            key = waiting.pop()
            if key not in live:
                live[key] = sources[key]
                waiting += sources[key]
        try:
            order = list(TopologicalSorter(live).static_order())
        except CycleError:
            raise InputError("The network has a cycle; only feed-forward ones can play.") from None
        by_key = {node.key: node for node in self.nodes}
        return Network(
            self.encoder,
            tuple(by_key[key] for key in order),
            tuple(link for link in self.links if link.enabled and link.target in live),
            self.threshold,
            self.winnable_only,
        )
