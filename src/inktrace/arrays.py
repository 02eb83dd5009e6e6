"""Names for the array types used throughout, and walking an array in blocks."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def row_blocks(rows: int, size: int = 128) -> Iterator[slice]:
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def blocks_by_size(sizes: Ints, usual: int) -> list[slice]:
    """Runs of rows whose sizes add up to about `usual`."""
    starts = np.flatnonzero(np.diff(np.cumsum(sizes) // usual, prepend=-1)).tolist()
    return list(map(slice, starts, [*starts[1:], len(sizes)]))
