"""Which attacks are within reach, with the three kinds compared at once in one integer."""

from dragonwood.game.engine.records import EMPTY, KIND_BITS, SCREAM, STOMP, STRIKE
from dragonwood.jit.bits import bit
from dragonwood.jit.decorators import Record, inlined

_EACH_KIND = 1 | 1 << KIND_BITS | 1 << 2 * KIND_BITS
_GUARD = KIND_BITS - 1  # a subtraction borrows this bit exactly when it goes below zero
_GUARDS = _EACH_KIND << _GUARD
_LOW_BYTES, _EACH_BYTE = _EACH_KIND * 0xFF, _EACH_KIND * 0x0101


@inlined
def by_kind(strike: int, stomp: int, scream: int) -> int:
    return strike + stomp * bit(KIND_BITS) + scream * bit(2 * KIND_BITS)


@inlined
def of_kind(packed: int, kind: int) -> int:
    return packed >> kind * KIND_BITS & ((1 << KIND_BITS) - 1)


@inlined
def _lower_bytes(a: int, b: int) -> int:
    """Byte by byte, for six bytes below 128."""
    a_is_higher = (a + (_EACH_BYTE << 7) - b) >> 7 & _EACH_BYTE
    return a ^ (a ^ b) & a_is_higher * 0xFF


@inlined
def note_easiest(rules: Record, state: Record) -> None:
    """Call it whenever a card joins the landscape."""
    easiest = rules.values_by_help[EMPTY]
    for slot in range(rules.slots):
        easiest = _lower_bytes(easiest, rules.values_by_help[state.landscape[slot]])
    state.easiest[0], state.easiest[1] = easiest & _LOW_BYTES, easiest >> 8 & _LOW_BYTES


@inlined
def within_reach(rules: Record, state: Record, strike: int, stomp: int, scream: int) -> int:
    """The set of attacks whose need is at most that given for its kind. See `kind_and_slot`."""
    modifier = state.modifier[state.actor]
    modifiers = by_kind(modifier[STRIKE], modifier[STOMP], modifier[SCREAM])
    reach, attacks = by_kind(strike, stomp, scream) + _GUARDS, 0
    if ((reach - state.easiest[0]) | (reach + modifiers - state.easiest[1])) & _GUARDS:
        for slot in range(rules.slots):
            card = state.landscape[slot]
            spare = reach + (rules.helped[card] * modifiers - rules.values_by_kind[card])
            attacks |= (spare >> _GUARD & _EACH_KIND) << slot
    return attacks


@inlined
def kind_and_slot(attack: int) -> tuple[int, int]:
    return attack // KIND_BITS, attack % KIND_BITS
