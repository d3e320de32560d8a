"""Encoders: lists of named features that turn an option into a network's inputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dragonwood.errors import InputError, check_choice
from dragonwood.games.dragonwood.features import catalog as rows
from dragonwood.games.dragonwood.features.card_scaffold import card_scaffold
from dragonwood.games.dragonwood.features.catalog import NAMES
from dragonwood.games.dragonwood.rules.rule_set import FEWEST_SEATS, MOST_SEATS, Rules
from dragonwood.networks.encoder import Encoder, FixedNodes
from dragonwood.networks.network import Network
from dragonwood.plugins.loading import load_plugin

_TABLE = NAMES[rows.SCORES : rows.HAND_CARDS]
LANDSCAPE_FEATURES = NAMES[rows.LANDSCAPE_CARDS : rows.FIRST_RICH]
ENCODERS = {
    "compact": NAMES[: rows.HAND_CARDS],
    "full": (*NAMES[rows.HAND_CARDS : rows.FIRST_RICH], *_TABLE),
    "rich": (*NAMES[rows.FIRST_RICH : rows.FIRST_HABIT], "size", "value", "points", "dragons_left"),
}
# The words that stand for a whole list in the setting `features`.
_LISTS = ENCODERS | {
    "race.*": NAMES[rows.FIRST_RACE : rows.KEPT_POTENTIAL],
    "hand.*": NAMES[rows.KEPT_POTENTIAL :],
}


@dataclass(frozen=True)
class OptionEncoder(Encoder):
    """`name` says what the network decides; `features` say what it sees.

    compact: the target, kind and size. full: the exact cards too. rich: every decision.
    """

    threshold: float = 0.33  # it reloads unless a score is above this; `rich` scores the reload
    winnable_only: bool = True  # it is offered only attacks that some roll would win

    @property
    def has_fixed_option(self) -> bool:
        """Whether the reload scores the threshold, and is not scored by the network."""
        return self.name != "rich"

    @property
    def critic_inputs(self) -> tuple[str, ...]:
        """The inputs that a critic sees besides the network's own."""
        wanted = dict.fromkeys((*ENCODERS["rich"], *ENCODERS["compact"]))
        return tuple(name for name in wanted if name not in self.features)

    @property
    def noisy_inputs(self) -> tuple[str, ...]:
        """The inputs that stand for single cards."""
        return NAMES[rows.HAND_CARDS : rows.FIRST_RICH]  # the rich features describe the hand

    @property
    def fixed_nodes(self) -> FixedNodes:
        """Ready-made hidden nodes over the inputs for single cards."""
        return card_scaffold(self.features)

    @property
    def seats_input(self) -> tuple[str, Mapping[int, float]]:
        """The feature that tells the size of the table, and its value at each size."""
        sizes = range(FEWEST_SEATS, MOST_SEATS + 1)
        return NAMES[rows.EMPTY_SEATS], {seats: (MOST_SEATS - seats) / 2 for seats in sizes}

    @property
    def how_to_play(self) -> str:
        """How scores become a move, in words for an exported network."""
        return (
            'The best option is played. Unless ENCODER is "rich", which scores the reload too, the '
            "network\nreloads when no score is above THRESHOLD. With WINNABLE_ONLY, hopeless "
            "attacks are not options."
        )

    def meaning(self, feature: str) -> str:
        """What an input stands for, or "" if it is not one of ours."""
        return rows.MEANINGS.get(feature, "")

    def settings(self) -> dict[str, Any]:
        """What a network's file must keep besides its inputs."""
        return {"threshold": float(self.threshold), "winnable_only": bool(self.winnable_only)}

    def check(self, rules: Rules) -> None:
        """Raises InputError if these features cannot describe `rules`."""
        if set(self.features).isdisjoint(LANDSCAPE_FEATURES):
            return
        for card in rules.cards:
            if card.copies and card.kind != "event" and card.name not in rows.NAMED_CARDS:
                raise InputError(
                    f"The {self.name} encoder cannot describe the rule set '{rules.name}': it has "
                    f"no input for the card '{card.name}'. Use the compact or the rich encoder."
                )

    @property
    def rows(self) -> list[int]:
        """Where the engine puts each feature."""
        own = own_features(self.plugin) if self.plugin else ()
        known = rows.ROWS | {name: rows.FIRST_USER + i for i, name in enumerate(own)}
        for name in self.features:
            if name not in known:
                check_choice("feature", name, known)
        return [known[name] for name in self.features]


def make_encoder(
    name: str,
    features: Sequence[str] = (),
    plugin: Path | None = None,
    own: Sequence[str] | None = None,
) -> OptionEncoder:
    """In `features`, an encoder's name or `race.*` stands for a list, and `-name` drops one.

    With no `features`, the encoder has its usual list, then any that the plugin defines.
    The plugin is run, as one that the user named, unless `own` says which features it has.
    """
    check_choice("encoder", name, ENCODERS)
    if own is None:
        own = own_features(plugin, chosen=True) if plugin else ()
    if all(word.startswith("-") for word in features):
        features = (name, *own, *features)
    chosen: list[str] = []
    for word in features:
        if word.startswith("-"):
            check_choice("feature to drop", word[1:], chosen)
            chosen.remove(word[1:])
        else:
            check_choice("feature", word, (*_LISTS, *NAMES, *own))
            chosen += [feature for feature in _LISTS.get(word, [word]) if feature not in chosen]
    if not chosen:
        raise InputError("The list of features is empty.")
    uses_plugin = not set(own).isdisjoint(chosen)
    return OptionEncoder(name, tuple(chosen), plugin.resolve() if plugin and uses_plugin else None)


def own_features(plugin: Path, chosen: bool = False) -> tuple[str, ...]:
    """The features that a plugin defines. It runs the plugin."""
    loaded = load_plugin(plugin, chosen)
    if len(loaded.features) > rows.MOST_USER_FEATURES:
        raise InputError(
            f"{loaded.file_name} defines over {rows.MOST_USER_FEATURES} features, the limit."
        )
    for name in loaded.features:
        if name in rows.ROWS or name in ENCODERS:
            raise InputError(
                f"{loaded.file_name}: '{name}' is a built-in name. Rename your feature."
            )
    return loaded.features


def encoder_of(network: Network) -> OptionEncoder:
    """The encoder of a network that is to play Dragonwood."""
    if not isinstance(network.encoder, OptionEncoder):
        raise InputError(f"This network plays {network.encoder.name}, not Dragonwood.")
    return network.encoder
