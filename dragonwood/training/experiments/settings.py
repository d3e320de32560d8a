"""What a setting is, and the settings that every method shares."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from typing import Any

from dragonwood.errors import InputError, suggest
from dragonwood.game.rules import FEWEST_SEATS, MOST_SEATS
from dragonwood.networks.network import ACTIVATIONS

MOST_GAMES = 10**8
MOST_GENERATIONS = 10**7
MOST_POPULATION = 100_000
LARGEST_NUMBER = 10**6
LARGEST_SEED = 2**63 - 1
_TRUTH = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@dataclass(frozen=True)
class Setting:
    default: str
    parse: Callable[[str], Any]  # raises InputError with the rest of a sentence about the key
    fixed_because: str = ""  # why `resume` cannot change it, if it cannot
    blank: str = ""  # the word that stands for None, if it may be None
    former: str = ""  # its value in runs stored before it existed, if not the default

    def read(self, text: str) -> Any:
        if self.blank and text.lower() in ("", self.blank):
            return None
        return self.parse(text)

    def tidy(self, text: str) -> str:
        """The one spelling in which a value is stored and compared."""
        value = self.read(text)
        return self.blank if value is None else to_text(value)

    def fixed(self, because: str) -> "Setting":
        return replace(self, fixed_because=because)

    def formerly(self, text: str) -> "Setting":
        return replace(self, former=text)

    def optional(self, blank: str = "none") -> "Setting":
        return replace(self, blank=blank)


Schema = Mapping[str, Mapping[str, Setting]]  # by section, then key


def to_text(value: object) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return ", ".join(map(to_text, value))
    return str(value)


def split_list(text: str) -> list[str]:
    """Splits at commas, but not at those inside a player such as `ev:a=0.25,b=0`."""
    parts = re.findall(r'(?:="[^"]*"|[^,]|,(?=\s*\w+\s*=))+', text)
    return [part.strip() for part in parts if part.strip()]


def _decimal(text: str) -> Decimal | None:
    try:
        value = Decimal(text.replace("\N{MINUS SIGN}", "-"))
    except InvalidOperation:
        return None
    return value if value.is_finite() else None


def whole(default: int | str, low: int, high: int) -> Setting:
    def parse(text: str) -> int:
        if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
            raise InputError(f"is ambiguous as '{text}'. Write digits only.")
        grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text)
        value = _decimal(text.replace(",", "") if grouped else text)
        if value is None or not low <= value <= high or value != int(value):
            raise InputError(f"must be a whole number from {low:,} to {high:,}, not '{text}'.")
        return int(value)

    return Setting(str(default), parse)


def number(
    default: float | str, low: float = -LARGEST_NUMBER, high: float = LARGEST_NUMBER
) -> Setting:
    def parse(text: str) -> float:
        value = _decimal(text)
        if value is None or not low <= float(value) <= high:
            hint = " Write decimals with a point." if "," in text else ""
            raise InputError(f"must be a number from {low:,} to {high:,}, not '{text}'.{hint}")
        return float(value)

    return Setting(str(default), parse)


def share(default: float) -> Setting:
    return number(default, 0, 1)


def flag(default: bool) -> Setting:
    def parse(text: str) -> bool:
        if text.lower() not in _TRUTH:
            raise InputError(f"cannot be '{text}'. {suggest(text, ('true', 'false'))}")
        return _TRUTH[text.lower()]

    return Setting(to_text(default), parse)


def choice(default: str, choices: Iterable[str]) -> Setting:
    """One of `choices`, which is read each time, so that it may be a table that grows."""

    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise InputError(f"cannot be '{text}'. {suggest(text, choices)}")
        return text.lower()

    return Setting(default, parse)


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def free_text(default: str) -> Setting:
    return Setting(default, str)


_SAME_MEASURE = "fitness before and after could not be compared"
_SAME_INPUTS = "the networks so far were bred for the old value"
AT_START = "it only shapes the first generation"
# These say when to stop, and have no effect on what a generation does.
LIMITS = ("generations", "total_games", "hours", "target_fitness")
OUR_SETTINGS = {
    "method": Setting("neat", str.lower).fixed("each method keeps its own kind of state"),
    "seed": whole(0, 0, LARGEST_SEED).fixed("it identifies the run"),
    "generations": whole(100, 1, MOST_GENERATIONS),
    "total_games": whole("none", 1, 10**15).optional(),
    "hours": number("none", 1e-9, 100_000).optional(),
    "target_fitness": number("none").optional(),
    "games": whole(1000, 1, MOST_GAMES),
    "rules": free_text("simple").fixed(_SAME_MEASURE),
    "players": whole(4, FEWEST_SEATS, MOST_SEATS).fixed(_SAME_MEASURE),
    "opponents": free_text("tuned").fixed(_SAME_MEASURE),
    "past_champions": whole(0, 0, 100),
    "past_champion_share": share(0.25),
    "league": flag(False).fixed(_SAME_MEASURE),
    "bot_table_share": share(0.4),
    "small_table_share": share(0.0),
    "exploit_every": whole(500, 1, MOST_GENERATIONS),
    "exploiter_games": whole(40_000, 0, MOST_GAMES),
    "racing_rounds": whole(1, 1, 10),
    "encoder": Setting("compact", str.lower).fixed(_SAME_INPUTS),
    "features": Setting("", words).fixed(_SAME_INPUTS),
    "plugin": free_text("none").optional().fixed(_SAME_INPUTS),
    "threshold": number(0.33).fixed(_SAME_INPUTS),
    "winnable_only": flag(True).fixed(_SAME_INPUTS),
    "output_activation": choice("none", ACTIVATIONS).optional().fixed(_SAME_INPUTS),
    "reward_points": number(1.0).fixed(_SAME_MEASURE),
    "reward_win": number(10.0).fixed(_SAME_MEASURE),
    "reward_unwinnable": number(0.0).fixed(_SAME_MEASURE),
    "reward_full_reload": number(0.0).fixed(_SAME_MEASURE),
    "reward_points_per_card": number(0.0).fixed(_SAME_MEASURE),
    "reward_lead": number(0.0).fixed(_SAME_MEASURE),
    "reward_custom": free_text("none").optional().fixed(_SAME_MEASURE),
    "validate_every": whole(5, 1, MOST_GENERATIONS),
    "candidates": whole(7, 1, 1000),
    "finalists": whole(8, 1, 100),
    "validation_games": whole("auto", 1, MOST_GAMES).optional("auto"),
    "playoff_games": whole("auto", 1, MOST_GAMES).optional("auto"),
    "test_games": whole("auto", 2, MOST_GAMES).optional("auto"),
    "checkpoint_seconds": number(15.0, 0, 86_400),
    "tensorboard": flag(False),
}
