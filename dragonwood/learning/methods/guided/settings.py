"""Guided NEAT's section of an experiment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from dragonwood.errors import InputError
from dragonwood.networks.genes import ACTIVATIONS, AGGREGATIONS
from dragonwood.networks.graph import DIFFERENTIABLE_ACTIVATIONS, DIFFERENTIABLE_AGGREGATIONS
from dragonwood.settings import AT_START, Setting, choice, flag, number, share, whole, words

SECTION = "guided_neat"
MOST_SIZES = 16
MOST_LINKS = 8000


def _sizes(text: str) -> list[int]:
    sizes = sorted({whole(0, 2, MOST_LINKS).parse(word) for word in words(text) or [""]})
    if len(sizes) > MOST_SIZES:
        raise InputError(f"may list at most {MOST_SIZES} sizes.")
    return sizes


def _functions(default: str, known: Sequence[str], differentiable: Sequence[str]) -> Setting:
    def parse(text: str) -> list[str]:
        for name in words(text.lower()):
            if name in known and name not in differentiable:
                accepted = ", ".join(differentiable)
                raise InputError(f"cannot have '{name}': gradients pass only through {accepted}.")
        return [choice(default, differentiable).parse(word) for word in words(text) or [""]]

    return Setting(default, parse)


@dataclass(frozen=True)
class GuidedSettings:
    """The section [guided_neat]. docs/guided-neat.md explains each key."""

    # Each species' budget of links.
    sizes: Annotated[
        Sequence[int], Setting("8 15 30 60 120 250", _sizes).fixed("each size is a species")
    ]
    children: Annotated[int, whole(2, 1, 50)]
    breed_every: Annotated[int, whole(4, 1, 10**6)]
    frozen: Annotated[bool, flag(False).fixed(AT_START)]
    # Hidden nodes that the first network has, as far as its budget allows.
    first_nodes: Annotated[int, whole(0, 0, 100).fixed(AT_START)]
    scaffold: Annotated[str, choice("given", ("given", "found", "none")).fixed(AT_START)]
    # Whether the critic is told what only the game knows: more features, and each roll's luck.
    informed_critic: Annotated[bool, flag(True).fixed(AT_START)]
    activations: Annotated[
        Sequence[str], _functions("relu", ACTIVATIONS, DIFFERENTIABLE_ACTIVATIONS)
    ]
    aggregations: Annotated[
        Sequence[str], _functions("sum product", AGGREGATIONS, DIFFERENTIABLE_AGGREGATIONS)
    ]
    learning_rate: Annotated[float, number(0.01, 1e-9, 1)]
    # Whether the largest species steps as if its inputs were whitened (../whitening.py).
    whitening: Annotated[bool, flag(False).fixed(AT_START)]
    anneal_generations: Annotated[int | None, whole("auto", 1, 10**7).optional("auto")]
    restarts: Annotated[bool, flag(False)]
    # By which each restart multiplies the largest size.
    restart_growth: Annotated[float, number(1.0, 1, 4)]
    # Of Adam, in a generation.
    least_steps: Annotated[int, whole(1, 1, 1000)]
    trace_decay: Annotated[float, share(0.8)]
    # Of the best score. Only options within it are tried, and of those at most the best eight.
    within: Annotated[float, number(8.0, 1, 1000)]
    entropy: Annotated[float, number(0.003, 0, 10)]
    charge_ties: Annotated[bool, flag(False)]
    early_bonus: Annotated[float, number(0.0, 0)]
    early_entropy: Annotated[float, number(0.0, 0, 10)]
    # How far the leader's target lies along the policy gradient (losses.py). It is no rate.
    step_size: Annotated[float, number(4.0, 0.01, 100)]
