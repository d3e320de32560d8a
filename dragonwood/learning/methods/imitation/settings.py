"""The section [imitation]. docs/experiments.md explains each key."""

from dataclasses import dataclass
from typing import Annotated

from dragonwood.learning.experiments.imitated_seat import OWN_SEAT
from dragonwood.settings import AT_START, flag, free_text, number, whole

SAME_GAMES = "agreement before and after could not be compared"


@dataclass(frozen=True)
class ImitationSettings:
    """Which decisions to fit, how to hold some out, and how freely to fit the rest."""

    saved_games: Annotated[str, free_text("").fixed(SAME_GAMES)]
    seat: Annotated[str, free_text(OWN_SEAT).fixed(SAME_GAMES)]
    test_share: Annotated[float, number(0.2, 0, 0.5).fixed(SAME_GAMES)]
    folds: Annotated[int, whole(5, 2, 20).fixed(SAME_GAMES)]
    prior: Annotated[bool, flag(True).fixed(AT_START)]
    hidden: Annotated[int, whole(6, 0, 128)]
    penalty: Annotated[float, number(64.0, 0)]
    penalty_decay: Annotated[float, number(0.5, 0, 1)]
