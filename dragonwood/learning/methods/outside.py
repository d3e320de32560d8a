"""A plugin's method, held to the protocol: each slip gets a message, and none spoils a run."""

import contextlib
import dataclasses
import json
import math
import numbers
import random
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np

from dragonwood.arena.seeds import stream_seed
from dragonwood.errors import InputError
from dragonwood.learning.champions import genes_of, network_of
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.fitness import Context
from dragonwood.learning.methods.protocol import Generation
from dragonwood.networks.network import Network
from dragonwood.plugins.loading import placed
from dragonwood.runs.array_codec import array_from_text, array_to_text
from dragonwood.settings import Schema


class OutsideMethod:
    """Wraps an instance of a plugin's class `kind`, and checks all that it returns."""

    SETTINGS: ClassVar[Schema] = {}  # those of `kind` count
    POPULATION: ClassVar[str | None] = None

    def __init__(self, experiment: Experiment, kind: Any, file_name: str) -> None:
        self.experiment = experiment
        self.kind = kind
        self.file_name = file_name
        with self._running(0):
            self.inner = kind(experiment)

    @contextlib.contextmanager
    def _running(self, generation: int) -> Iterator[None]:
        """Seeds the global generators too, so that code that uses them resumes exactly."""
        saved = random.getstate(), np.random.get_state()
        seed = stream_seed(self.experiment.seed, f"global generators {generation}")
        random.seed(seed)
        np.random.seed(divmod(seed, 2**32))
        try:
            yield
        except (OSError, MemoryError):  # the machine's trouble, after which the run can go on
            raise
        except Exception as error:
            raise placed(error, self.file_name) from error
        finally:
            random.setstate(saved[0])
            np.random.set_state(saved[1])

    def _fault(self, problem: str) -> InputError:
        return InputError(f"{self.file_name}, method {self.kind.__name__}: {problem}")

    def step(self, generation: int, context: Context) -> Generation:
        """The plugin's generation, checked. After the first, its state is tried for resuming."""
        with self._running(generation):
            result = self.inner.step(generation, context)
        if not isinstance(result, Generation):
            raise self._fault(f"step must return a Generation, not {type(result).__name__}.")
        try:
            result = self._checked(result, context)
        except TypeError as error:
            raise self._fault(f"step returned a Generation that is not whole: {error}.") from None
        if generation == 1:
            self._try_resuming()
        return result

    def _checked(self, result: Generation, context: Context) -> Generation:
        networks, fitnesses = list(result.networks), list(result.fitnesses)
        if not networks or len(networks) != len(fitnesses):
            raise self._fault(
                f"step gave {len(networks)} networks and {len(fitnesses)} fitnesses. "
                "It needs at least one network, and a fitness for each."
            )
        if not isinstance(result.games, numbers.Integral) or result.games < context.deals.played:
            raise self._fault(
                f"step says that it played {result.games!r} games, but it played "
                f"{context.deals.played:,}. Give context.deals.played."
            )
        chosen = [] if result.champion is None else [result.champion]
        for network in (*networks, *chosen, *result.favourites, *result.front.values()):
            self._check_network(network)
        return dataclasses.replace(
            result,
            networks=networks,
            fitnesses=context.finite(fitnesses),
            games=int(result.games),
            favourites=list(result.favourites),
        )

    def _check_network(self, network: object) -> None:
        """A checkpoint holds only genes, so the rest must be the experiment's."""
        if not isinstance(network, Network):
            raise self._fault(f"step gave a {type(network).__name__} in place of a Network.")
        if network != self.experiment.network_of_genes(network.nodes, network.links):
            raise self._fault(
                "a network has another encoder than the experiment. "
                "Make it from experiment.dense() or experiment.start."
            )

    def _try_resuming(self) -> None:
        """Now, rather than after a night's work."""
        state = self.state()
        other = OutsideMethod(self.experiment, self.kind, self.file_name)
        other.restore(json.loads(json.dumps(state)))
        again = other.state()
        lost = [key for key in state if json.dumps(state[key]) != json.dumps(again.get(key))]
        if lost:
            raise self._fault(f"restore does not bring back {', '.join(map(repr, lost))}.")

    def state(self) -> dict[str, Any]:
        """The plugin's state, packed as JSON data."""
        with self._running(0):
            state = self.inner.state()
        if not isinstance(state, dict) or not all(isinstance(key, str) for key in state):
            raise self._fault("state must return a dict whose keys are strings.")
        return {key: self._packed(value, key) for key, value in state.items()}

    def restore(self, state: Mapping[str, Any]) -> None:
        """Unpacks what `state` gave, and hands it to the plugin."""
        unpacked = {key: self._unpacked(value) for key, value in state.items()}
        with self._running(0):
            self.inner.restore(unpacked)

    def _packed(self, value: Any, name: str) -> Any:
        """A copy in JSON that comes back with the same types. Each object there is a tag."""
        if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
            tag = "array" if isinstance(value, np.ndarray) else "scalar"
            return {tag: array_to_text(np.asarray(value))}
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": repr(value)}
        if value is None or isinstance(value, int | float | str):
            return value
        if isinstance(value, Network):
            self._check_network(value)
            return {"network": genes_of(value)}
        if isinstance(value, dict):
            return {"dict": [self._packed(list(pair), name) for pair in value.items()]}
        if isinstance(value, list | tuple):
            items = [self._packed(item, name) for item in value]
            return items if isinstance(value, list) else {"tuple": items}
        raise self._fault(
            f"the state '{name}' holds a {type(value).__name__}. A checkpoint holds numbers, "
            "strings, NumPy arrays and networks, in lists, tuples and dicts."
        )

    def _unpacked(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._unpacked, value))
        if not isinstance(value, dict):
            return value
        ((tag, inside),) = value.items()
        if tag == "network":
            return network_of(inside, self.experiment)
        if tag in ("array", "scalar"):
            return array_from_text(inside) if tag == "array" else array_from_text(inside)[()]
        makers: dict[str, Any] = {"float": float, "dict": dict, "tuple": tuple}
        return makers[tag](self._unpacked(inside))
