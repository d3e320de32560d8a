"""Chances in words for people at the table."""

from collections.abc import Sequence


def chance_text(chance: float, decimals: int = 1) -> str:
    """A percentage that reads 0% or 100% only when it is so."""
    step = 10.0 ** -(decimals + 2)
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < step / 2:
        return f"<{step:.{decimals}%}"
    if chance >= 1 - step / 2:
        return f">{1 - step:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def estimate_text(mean: float, interval: Sequence[float]) -> str:
    return f"{mean:.1%} ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})"
