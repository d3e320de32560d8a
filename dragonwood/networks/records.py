"""A network as compiled code sees it."""

from dragonwood.jit.decorators import record_dtype

NODE = record_dtype(
    bias="f8",
    response="f8",
    row="i4",
    first_link="i4",
    end_link="i4",
    activation="i2",
    aggregation="i2",
)
LINK = record_dtype(weight="f8", source="i8")  # `source` is a row of the work table
