"""The learning methods, by the name that an experiment's `method` gives."""

from dragonwood.learning.methods.cma_es import Cma
from dragonwood.learning.methods.guided.method import GuidedNeat
from dragonwood.learning.methods.imitation.method import Imitation
from dragonwood.learning.methods.neat.method import Neat
from dragonwood.learning.methods.ppo import PolicyGradient
from dragonwood.learning.methods.protocol import Method
from dragonwood.learning.methods.q_learning import QLearning

METHODS: dict[str, type[Method]] = {
    "neat": Neat,
    "cma": Cma,
    "qlearning": QLearning,
    "policy_gradient": PolicyGradient,
    "guided_neat": GuidedNeat,
    "imitation": Imitation,
}
