"""From feature keys to column numbers."""

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.kernels import kernel
from inktrace.style.counting import Counts

NO_KEYS = np.empty(0, np.uint32)


@kernel
def number_keys(keys: Ints, known: Ints) -> tuple[Ints, Ints]:
    """Each key's column, and each column's key. `known` keys come first, then the others."""
    columns = np.empty(len(keys), np.int32)
    distinct = np.empty(len(known) + len(keys), np.uint32)
    size = len(known)
    for column in range(size):
        distinct[column] = known[column]
    table = table_of(distinct[:size])
    for entry in range(len(keys)):
        slot = _slot_of(table, keys[entry])
        if table[slot] < 0:
            table[slot] = size << 32 | keys[entry]
            distinct[size] = keys[entry]
            size += 1
        columns[entry] = table[slot] >> 32
        if 2 * size > len(table):
            table = table_of(distinct[:size])
    return columns, distinct[:size].copy()


def counts_of(counts: Counts, keys: Ints) -> Floats:
    """How often each of `keys` occurs in each text; a row a text."""
    return _spread(counts.bounds, look_up(table_of(keys), counts.keys), counts.counts, len(keys))


@kernel
def _spread(bounds: Ints, columns: Ints, values: Floats, width: int) -> Floats:
    rows = np.zeros((len(bounds) - 1, width), np.float32)
    for row in range(len(rows)):
        for entry in range(bounds[row], bounds[row + 1]):
            if columns[entry] >= 0:
                rows[row, columns[entry]] = values[entry]
    return rows


@kernel
def table_of(distinct: Ints) -> Ints:
    """Open addressing. A slot holds the column beside the key, so a look-up reads one place."""
    capacity = 1 << 16
    while capacity < 2.5 * len(distinct):
        capacity *= 2
    table = np.full(capacity, -1, np.int64)
    for column in range(len(distinct)):
        table[_slot_of(table, distinct[column])] = column << 32 | distinct[column]
    return table


@kernel
def look_up(table: Ints, keys: Ints) -> Ints:
    """Each key's column in a `table_of`, or -1."""
    columns = np.empty(len(keys), np.int32)
    for entry in range(len(keys)):
        columns[entry] = table[_slot_of(table, keys[entry])] >> 32
    return columns


@kernel
def _slot_of(table: Ints, key: int) -> int:
    slot = key & (len(table) - 1)
    while table[slot] >= 0 and table[slot] & 0xFFFFFFFF != key:
        slot = (slot + 1) & (len(table) - 1)
    return slot
