"""The learning methods, by the name that an experiment's `method` gives."""

from dragonwood.training.methods.cma_es import Cma
from dragonwood.training.methods.gradient_base import PolicyGradient, QLearning
from dragonwood.training.methods.guided.method import GuidedNeat
from dragonwood.training.methods.neat.method import Neat
from dragonwood.training.methods.protocol import Method

METHODS: dict[str, type[Method]] = {
    "neat": Neat,
    "cma": Cma,
    "qlearning": QLearning,
    "policy_gradient": PolicyGradient,
    "guided_neat": GuidedNeat,
}
