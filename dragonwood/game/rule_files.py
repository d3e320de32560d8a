"""Finding a rule set by name or file."""

from pathlib import Path

from dragonwood.errors import check_choice
from dragonwood.game.rules import BUILT_IN, Rules


def load_rules(source: str | Path | Rules = "simple") -> Rules:
    """A built-in rule set by name."""
    if isinstance(source, Rules):
        return source
    check_choice("rule set", str(source), BUILT_IN)
    return BUILT_IN[str(source)]
