"""Two learners that train one fixed network by gradient, over the rich option features."""

import abc
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from threadpoolctl import ThreadpoolController

from dragonwood.arena.experience import Experience, Explorer, explore, joined
from dragonwood.arena.seeds import stream_seed
from dragonwood.jit.decorators import Array
from dragonwood.networks.network import Network
from dragonwood.training.experiments.experiment import Experiment
from dragonwood.training.experiments.settings import AT_START, Schema, Setting, number, share, whole
from dragonwood.training.fitness import Context
from dragonwood.training.methods.mlp import Perceptron
from dragonwood.training.methods.protocol import Generation
from dragonwood.training.storage.array_codec import array_from_text, array_to_text

MOST_GAMES_A_STEP = 20_000  # every decision of a step is held in memory
DECISIONS_PER_UPDATE = 4096
SMALLEST_SPREAD = 0.1  # a feature that hardly varies at first is not blown up
FINAL_RATE = 0.03  # of the learning rate, once annealed
PRUNING = (0.15, 0.6)  # the part of the annealing in which links are cut
CLIP = 0.2
CRITIC_LAYERS = (48, 16)


def _shared_settings(rate: float, trace: float) -> dict[str, Setting]:
    return {
        "hidden": whole(16, 0, 512).fixed(AT_START),
        "second_hidden": whole(0, 0, 256).fixed(AT_START),
        "links": whole("none", 1, 10**6).optional(),
        "learning_rate": number(rate, 1e-9, 1),
        "anneal_generations": whole(100, 1, 10**7),
        "trace_decay": share(trace),
    }


def lambda_returns(games: Array, values: Array, rewards: Array, decay: float) -> Array:
    """For each decision, its game's reward blended with the `values` of the decisions after it."""
    returns = rewards[games].astype(np.float32)
    is_last = np.append(games[1:] != games[:-1], True)
    later = np.flatnonzero(is_last)
    while (later := later[(later > 0) & ~is_last[later - 1]]).size:
        returns[later - 1] = decay * returns[later] + (1 - decay) * values[later]
        later -= 1
    return returns


class _Learner(abc.ABC):
    SETTINGS: ClassVar[Schema]
    POPULATION: ClassVar[str | None] = None

    def __init__(self, experiment: Experiment) -> None:
        (section,) = self.SETTINGS
        self.experiment, self.settings = experiment, experiment.section(section)
        if experiment.encoder.name != "rich":
            raise experiment.refusal(f"{section} needs encoder = rich.", "dragonwood.encoder")
        if experiment.start:
            raise experiment.refusal(f"{section} cannot start from a network; neat and cma can.")
        if any(opponent.looks_ahead for opponent in experiment.opponents):
            raise experiment.refusal(f"{section} cannot train against search players.")
        if experiment.options.games > MOST_GAMES_A_STEP:
            raise experiment.refusal(
                f"{section} takes at most {MOST_GAMES_A_STEP:,} games a generation.",
                "dragonwood.games",
            )
        inputs = len(experiment.encoder.features)
        random = np.random.default_rng(stream_seed(experiment.seed, "first network"))
        hidden = [size for size in (self.settings.hidden, self.settings.second_hidden) if size]
        self.scorer = Perceptron(inputs, hidden, random)
        self.critic = Perceptron(inputs, CRITIC_LAYERS, random)
        # Rows: the centre and the scale of the inputs, set by the first generation's games.
        self.scaling = np.array([[0.0] * inputs, [1.0] * inputs], np.float32)
        self._threads = ThreadpoolController()

    @abc.abstractmethod
    def _temperature(self, annealed: float) -> float: ...

    @abc.abstractmethod
    def _learn(self, seen: Experience, rewards: Array, rate: float, context: Context) -> None: ...

    def _network(self) -> Network:
        return self.experiment.network(*self.scorer.genes(*self.scaling))

    def step(self, generation: int, context: Context) -> Generation:
        annealed = min(1.0, generation / self.settings.anneal_generations)
        deals, games, reward = context.deals, self.experiment.options.games, self.experiment.reward
        # The last bits of a matrix product depend on how many threads share it.
        with self._threads.limit(limits=1, user_api="blas"):
            explorer, tables = (
                Explorer(self._network(), self._temperature(annealed)),
                [context.table()],
            )
            seen = joined(
                explore(deals.arena, explorer, tables, deals.seed, games, deals.take(games))
            )
            rewards = np.array(context.finite(reward.of(seen.outcomes).tolist()))
            if len(seen.decisions):
                self._standardise(seen.inputs, generation == 1)
                rate = self.settings.learning_rate * (1 - annealed * (1 - FINAL_RATE))
                usual_size = abs(reward.points) * 20 + abs(reward.win) + abs(reward.lead) or 1.0
                self._learn(seen, rewards / usual_size, rate, context)
                self._prune(annealed)
            return Generation([self._network()], [float(rewards.mean())], games)

    def _standardise(self, inputs: Array, first_time: bool) -> None:
        if first_time:
            self.scaling[:] = (
                inputs.mean(axis=0),
                1 / np.maximum(inputs.std(axis=0), SMALLEST_SPREAD),
            )
        inputs -= self.scaling[0]
        inputs *= self.scaling[1]

    def _prune(self, annealed: float) -> None:
        begin, end = PRUNING
        if self.settings.links and annealed > begin:
            spare = max(0, self.scorer.links - self.settings.links)
            left = max(0.0, (end - annealed) / (end - begin))
            self.scorer.prune(self.settings.links + int(spare * left**3))

    def state(self) -> dict[str, Any]:
        parts = {"scorer": self.scorer.state(), "critic": self.critic.state()}
        return {**parts, "scaling": array_to_text(self.scaling)}

    def restore(self, state: Mapping[str, Any]) -> None:
        self.scorer.restore(state["scorer"])
        self.critic.restore(state["critic"])
        self.scaling = array_from_text(state["scaling"])


def _starts(counts: Array) -> Array:
    return np.asarray(np.cumsum(counts) - counts)


def _regress(
    model: Perceptron, inputs: Array, targets: Array, rate: float, context: Context
) -> None:
    order = context.random.permutation(len(inputs))
    for batch in np.array_split(order, max(1, len(order) // DECISIONS_PER_UPDATE)):
        outputs, fed = model.forward(inputs[batch])
        model.descend(model.gradient(fed, (outputs - targets[batch]) / len(batch)), rate)


def _softmax(scores: Array, counts: Array) -> Array:
    starts = _starts(counts)
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), counts))
    return np.asarray(weights / np.repeat(np.add.reduceat(weights, starts), counts))


class QLearning(_Learner):
    """Peng's Q(lambda), exploring by softmax. An option's score is the reward it expects."""

    SETTINGS: ClassVar[Schema] = {
        "qlearning": {**_shared_settings(0.003, 0.7), "temperature": number(0.003, 1e-6, 10)}
    }

    def _temperature(self, annealed: float) -> float:
        return float(self.settings.temperature * (1 - 0.8 * annealed))

    def _learn(self, seen: Experience, rewards: Array, rate: float, context: Context) -> None:
        decisions, best = seen.decisions, _starts(seen.decisions["contenders"])
        decay = self.settings.trace_decay
        targets = lambda_returns(decisions["episode"], seen.scores[best], rewards, decay)
        _regress(self.scorer, seen.inputs[best + decisions["chosen"]], targets, rate, context)


class PolicyGradient(_Learner):
    """Proximal policy optimisation. Only the critic, which is not kept, must predict the reward."""

    SETTINGS: ClassVar[Schema] = {
        "policy_gradient": {**_shared_settings(0.003, 0.7), "entropy": number(0.01, 0, 10)}
    }

    def _temperature(self, annealed: float) -> float:
        return 1.0

    def _learn(self, seen: Experience, rewards: Array, rate: float, context: Context) -> None:
        from scipy.sparse import csr_array

        decisions, counts = seen.decisions, seen.decisions["contenders"]
        starts, chances = _starts(counts), _softmax(seen.scores, counts)
        # The critic sees a position as the mean of its options, weighted as the policy weighs them.
        edges = np.append(starts, len(chances))
        positions = csr_array((chances, np.arange(len(chances)), edges)) @ seen.inputs
        values = self.critic.forward(positions)[0]
        returns = lambda_returns(decisions["episode"], values, rewards, self.settings.trace_decay)
        _regress(self.critic, positions, returns, rate / 2, context)
        advantages = returns - values
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-9)
        order = context.random.permutation(np.flatnonzero(counts > 1))
        batches = np.array_split(order, max(1, len(order) // DECISIONS_PER_UPDATE))
        for batch in filter(len, batches):
            sizes = counts[batch]
            rows = np.repeat(starts[batch] - _starts(sizes), sizes) + np.arange(sizes.sum())
            chosen = _starts(sizes) + decisions["chosen"][batch]
            scores, fed = self.scorer.forward(seen.inputs[rows])
            slopes = self._slopes(scores, sizes, chosen, chances[rows[chosen]], advantages[batch])
            self.scorer.descend(self.scorer.gradient(fed, slopes / len(batch)), rate)

    def _slopes(
        self, scores: Array, sizes: Array, chosen: Array, before: Array, advantages: Array
    ) -> Array:
        chances = _softmax(scores, sizes)
        ratios = chances[chosen] / before
        clipped = np.where(advantages > 0, ratios > 1 + CLIP, ratios < 1 - CLIP)
        pulls = np.where(clipped, 0, advantages * ratios)
        slopes = chances * np.repeat(pulls, sizes)
        slopes[chosen] -= pulls
        surprise = -np.log(chances + 1e-12)
        entropy = np.repeat(np.add.reduceat(chances * surprise, _starts(sizes)), sizes)
        return np.asarray(slopes - self.settings.entropy * chances * (surprise - entropy))
