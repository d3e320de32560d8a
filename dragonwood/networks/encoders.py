"""Encoders: lists of named features that turn an option into a network's inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dragonwood.errors import InputError, check_choice
from dragonwood.features import catalog as rows
from dragonwood.features.catalog import NAMES
from dragonwood.game.rules import Rules
from dragonwood.plugins.loading import load_plugin

_TABLE = NAMES[rows.SCORES : rows.HAND_CARDS]
LANDSCAPE_FEATURES = NAMES[rows.LANDSCAPE_CARDS : rows.FIRST_RICH]
ENCODERS = {
    "compact": NAMES[: rows.HAND_CARDS],
    "full": (*NAMES[rows.HAND_CARDS : rows.FIRST_RICH], *_TABLE),
    "rich": (*NAMES[rows.FIRST_RICH : rows.FIRST_HABIT], "size", "value", "points", "dragons_left"),
}


@dataclass(frozen=True)
class Encoder:
    """`name` says what the network decides; `features` say what it sees.

    compact: the target, kind and size. full: the exact cards too. rich: every decision.
    """

    name: str
    features: tuple[str, ...]
    plugin: Path | None = None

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
        own = load_plugin(self.plugin).features if self.plugin else ()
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
) -> Encoder:
    """In `features`, an encoder's name stands for its whole list, and `-name` drops a feature.

    With no `features`, the encoder has its usual list, then any that the plugin defines.
    The plugin is run, as one that the user named, unless `own` says which features it has.
    """
    check_choice("encoder", name, ENCODERS)
    if own is None:
        own = load_plugin(plugin, chosen=True).features if plugin else ()
    if all(word.startswith("-") for word in features):
        features = (name, *own, *features)
    chosen: list[str] = []
    for word in features:
        if word.startswith("-"):
            check_choice("feature to drop", word[1:], chosen)
            chosen.remove(word[1:])
        else:
            check_choice("feature", word, (*ENCODERS, *NAMES, *own))
            chosen += [feature for feature in ENCODERS.get(word, [word]) if feature not in chosen]
    if not chosen:
        raise InputError("The list of features is empty.")
    uses_plugin = not set(own).isdisjoint(chosen)
    return Encoder(name, tuple(chosen), plugin.resolve() if plugin and uses_plugin else None)
