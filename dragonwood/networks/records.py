"""A network as compiled code sees it."""

from dragonwood.features.catalog import FIRST_RICH
from dragonwood.jit.decorators import record_dtype

# So many relu nodes that do not feed each other can be summed side by side, which hides each
# addition's delay. The links of such a block are interleaved, and padded with zeros. The nodes
# come longest first, and the first two go on alone when the others end.
BLOCK = 4
NODE = record_dtype(
    bias="f8",
    response="f8",
    row="i4",
    first_link="i4",
    end_link="i4",
    activation="i1",
    aggregation="i1",
    in_block="?",
)
LINK = record_dtype(weight="f8", cell="i8")  # `cell` is the source's row times LANES
# What the card inputs add to so many nodes. The tables are by the input's row, then by the node.
SUMS = 8
CARD_SUMS = record_dtype(
    constant=("f8", SUMS),
    shown=("f8", FIRST_RICH * SUMS),  # more, if the card is in the hand or the landscape
    chosen=("f8", FIRST_RICH * SUMS),  # more again, if it is played or attacked
    hand_cards="i8",  # the set of those that matter
    names="i8",  # likewise, of the landscape's inputs
)
