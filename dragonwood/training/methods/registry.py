"""The learning methods, by the name that an experiment's `method` gives."""

from dragonwood.training.methods.cma_es import Cma
from dragonwood.training.methods.guided.method import GuidedNeat
from dragonwood.training.methods.neat.method import Neat
from dragonwood.training.methods.ppo import PolicyGradient
from dragonwood.training.methods.protocol import Method
from dragonwood.training.methods.q_learning import QLearning

METHODS: dict[str, type[Method]] = {
    "neat": Neat,
    "cma": Cma,
    "qlearning": QLearning,
    "policy_gradient": PolicyGradient,
    "guided_neat": GuidedNeat,
}
