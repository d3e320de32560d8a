"""The parts in which features are computed. A player pays only for the parts that it reads."""

from collections.abc import Iterable

from dragonwood.games.dragonwood.features import catalog as row

TARGETS, SCORES, CARDS, RICH = (1 << n for n in range(4))
OWN, RIVALS, HABITS, LANDSCAPE, THREATS, LEADS, GAINS = (1 << n for n in range(4, 11))
SHAPES, PAIRS, OUTS, PROSPECTS = (1 << n for n in range(11, 15))
HANDS = SHAPES | PAIRS | OUTS | PROSPECTS  # these measure the cards that an option keeps
SUMMED_CARDS = 1 << 15  # in place of CARDS; see networks.card_sums
RACE, POTENTIAL = 1 << 16, 1 << 17  # only for a network that names their features
EXACT_CARDS = CARDS | SUMMED_CARDS | HANDS  # without these, only the number of cards played matters
ALL_BUT_CARDS = SUMMED_CARDS - 1 & ~CARDS


def _kept(*measures: str) -> tuple[str, ...]:
    return tuple(f"{state}_{measure}" for state in ("kept", "lost") for measure in measures)


def _span(first: int, last: int) -> tuple[str, ...]:
    return row.NAMES[first : last + 1]


_NEEDED = {
    TARGETS: _span(row.SIZE, row.SCORES - 1),
    SCORES: _span(row.SCORES, row.DRAGONS_LEFT - 1),
    CARDS: _span(row.HAND_CARDS, row.FIRST_RICH - 1),
    RICH: row.NAMES[row.FIRST_RICH :],
    OWN: _span(row.OWN_MODIFIER, row.OWN_REROLL),
    RIVALS: ("rival_hands", "rival_modifiers", "second_lead"),
    HABITS: _span(row.FIRST_HABIT, row.RIVAL_ATTACK_SIZE),
    LANDSCAPE: (
        *_span(row.DRAGONWOOD_LEFT, row.LANDSCAPE_BONUS),
        "dragons_showing",
        "dragon_next",
    ),
    THREATS: ("threat", "expected_denial", "landscape_threat", "dragon_threat"),
    LEADS: ("expected_race", "expected_lead", "lead", "creature_lead"),
    GAINS: (
        "is_spell",
        *_span(row.SPENDS, row.CHANCE - 1),
        *_span(row.EXPECTED_CREATURE, row.EXPECTED_RACE - 1),
    ),
    SHAPES: _kept("run", "same", "colour", "power"),
    PAIRS: _kept("pairs"),
    SHAPES | OUTS: _kept("outs"),
    SHAPES | OUTS | PROSPECTS: ("haste", *_kept("dragon")),
    SHAPES | OUTS | PROSPECTS | THREATS: ("reload_gain", *_kept("riches", "prospect")),
    RACE | THREATS: _span(row.FIRST_RACE, row.KEPT_POTENTIAL - 1),
    POTENTIAL | SHAPES | OUTS | THREATS: _span(row.KEPT_POTENTIAL, row.FIRST_USER - 1),
}
_BY_ROW = [0] * row.FIRST_USER + [ALL_BUT_CARDS] * row.MOST_USER_FEATURES
for _parts, _names in _NEEDED.items():
    for _name in _names:
        _BY_ROW[row.ROWS[_name]] |= _parts


def parts_for(rows: Iterable[int]) -> int:
    """A user's feature is shown every one that has a plain name, so it needs them all."""
    parts = 0
    for feature in rows:
        parts |= _BY_ROW[feature]
    return parts
