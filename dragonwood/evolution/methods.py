"""The learning methods, by the name that an experiment's `method` gives."""

from dragonwood.evolution.cma_method import Cma
from dragonwood.evolution.learners import PolicyGradient, QLearning
from dragonwood.evolution.method import Method
from dragonwood.evolution.neat_method import Neat

METHODS: dict[str, type[Method]] = {
    "neat": Neat,
    "cma": Cma,
    "qlearning": QLearning,
    "policy_gradient": PolicyGradient,
}
