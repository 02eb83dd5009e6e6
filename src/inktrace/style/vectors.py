"""Texts in a style space, and their cosines: all against all, or pair by pair."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inktrace.arrays import Floats, Ints, row_blocks
from inktrace.kernels import kernel
from inktrace.style.counting import Counts
from inktrace.style.views import FAMILIES
from inktrace.workers import in_parallel

FAMILY_COUNT = len(FAMILIES)


@dataclass(frozen=True)
class Columns:
    edges: Ints
    """Of each family's frequent features, which come first."""
    centre: Floats
    """Their mean entries."""
    count: int


@dataclass(frozen=True)
class Vectors:
    """Within a family, the product of texts `a` and `b` is that of their entries, the frequent
    ones centred, plus `mixtures[a] @ leanings[b] + leanings[a] @ mixtures[b]`."""

    layout: Columns
    bounds: Ints
    """Of the entries: a row for each text and, within it, each family."""
    columns: Ints
    values: Floats
    mixtures: Floats
    leanings: Floats
    """The axes are text, family and direction."""
    centring: Floats
    """What a text adds to its products in each family if frequent entries are not centred."""
    lengths: Floats
    """A column for each family, then one for all together."""

    def __len__(self) -> int:
        return len(self.lengths)

    @classmethod
    def joined(cls, parts: Iterable["Vectors"], entries: int) -> "Vectors":
        """The texts of all parts, which have that many entries. No two copies are held."""
        columns, values = np.empty(entries, np.uint32), np.empty(entries, np.float32)
        bounds, by_text = [np.zeros(1, np.int64)], []
        for part in parts:
            start = bounds[-1][-1]
            bounds.append(start + part.bounds[1:])
            columns[start : bounds[-1][-1]], values[start : bounds[-1][-1]] = part._entries[1:]
            by_text.append(part._by_text)
        tables = (np.concatenate(table) for table in zip(*by_text, strict=True))
        return cls(part.layout, np.concatenate(bounds), columns, values, *tables)

    def selected(self, texts: Ints) -> "Vectors":
        rows = (FAMILY_COUNT * texts[:, None] + np.arange(FAMILY_COUNT)).ravel()
        own = Counts(*self._entries, np.broadcast_to(0, len(self.bounds) - 1)).selected(rows)
        tables = (table[texts] for table in self._by_text)
        return Vectors(self.layout, own.bounds, own.keys, own.counts, *tables)

    def cosines(self, other: "Vectors") -> Floats:
        """A matrix for each family, then one for all together; a row for each of these texts."""
        table = np.empty((FAMILY_COUNT + 1, len(self), len(other)), np.float32)
        frequent, other_frequent = self._frequent, other._frequent

        def begin(rows: slice) -> None:
            """The dense parts. Among the same texts, one half of them mirrors the other."""
            columns = slice(rows.start if other is self else 0, None)
            for family in FAMILIES:
                span = slice(*self.layout.edges[family : family + 2])
                own = np.hstack([self.mixtures[rows], self.leanings[rows, family]])
                mixed = np.hstack([other.leanings[columns, family], other.mixtures[columns]])
                block = frequent[rows, span] @ other_frequent[columns, span].T + own @ mixed.T
                table[family, rows, columns] = block
                if other is self:
                    table[family, columns, rows] = block.T

        in_parallel(begin, row_blocks(len(self), 256))
        index, other_lengths = other._index, other.lengths.T[:, None].copy()

        def finish(rows: slice) -> None:
            bounds = self.bounds[FAMILY_COUNT * rows.start : FAMILY_COUNT * rows.stop + 1]
            outputs = table.reshape(-1, len(other))
            places = np.arange(rows.start, rows.stop)[:, None] + len(self) * np.arange(FAMILY_COUNT)
            add_products(outputs, places.ravel(), bounds, self.columns, self.values, *index)
            block = table[:, rows]
            block[:-1].sum(axis=0, out=block[-1])
            block /= self.lengths.T[:, rows, None]
            block /= other_lengths

        in_parallel(finish, row_blocks(len(self), 32))
        return table

    def pair_cosines(self, first: Ints, second: Ints) -> Floats:
        """As `cosines`, with a column a pair. It is quickest when equal `first`s are adjacent."""
        products = _pair_products(*self._entries, self.layout.count, first, second)
        for a, b in ((first, second), (second, first)):
            products += np.einsum("pd,pfd->pf", self.mixtures[a], self.leanings[b])
            products += self.centring[a]
        products = np.column_stack([products, products.sum(axis=1)])
        return (products / self.lengths[first] / self.lengths[second]).T.astype(np.float32)

    def inverted(self, most_holders: int) -> tuple[Ints, Ints, Floats]:
        """For each rare feature in up to that many texts: its bounds, those texts, its entries."""
        return _inverted(*self._entries, len(self.layout.centre), self.layout.count, most_holders)

    @property
    def _entries(self) -> tuple[Ints, Ints, Floats]:
        return self.bounds, self.columns, self.values

    @property
    def _by_text(self) -> tuple[Floats, Floats, Floats, Floats]:
        return self.mixtures, self.leanings, self.centring, self.lengths

    @cached_property
    def _index(self) -> tuple[Ints, Ints, Floats]:
        return self.inverted(len(self))

    @cached_property
    def _frequent(self) -> Floats:
        return _centred(*self._entries, self.layout.centre)


@kernel
def add_products(
    table: Floats,
    places: Ints,
    bounds: Ints,
    columns: Ints,
    values: Floats,
    starts: Ints,
    texts: Ints,
    other_values: Floats,
) -> None:
    """Add each row's products with the texts of an inverted index to its place in `table`."""
    for row in range(len(places)):
        output = table[places[row]]
        for entry in range(bounds[row], bounds[row + 1]):
            value, column = values[entry], columns[entry]
            # Unsigned indices spare Numba its check for negative ones.
            for place in range(starts[column], starts[column + np.uint32(1)]):
                output[texts[place]] += value * other_values[place]


@kernel
def _centred(bounds: Ints, columns: Ints, values: Floats, centre: Floats) -> Floats:
    dense = np.empty((len(bounds) // FAMILY_COUNT, len(centre)), np.float32)
    for text in range(len(dense)):
        for column in range(len(centre)):
            dense[text, column] = -centre[column]
        for entry in range(bounds[FAMILY_COUNT * text], bounds[FAMILY_COUNT * (text + 1)]):
            if columns[entry] < len(centre):
                dense[text, columns[entry]] += values[entry]
    return dense


@kernel
def _inverted(
    bounds: Ints, columns: Ints, values: Floats, first: int, width: int, most_holders: int
) -> tuple[Ints, Ints, Floats]:
    holders = np.zeros(width, np.uint32)
    for column in columns:
        holders[column] += 1
    starts = np.zeros(width + 2, np.uint32)
    for column in range(first, width):
        holders[column] *= holders[column] <= most_holders
        starts[column + 2] = starts[column + 1] + holders[column]
    texts, sorted_values = np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.float32)
    for text in range(len(bounds) // FAMILY_COUNT):
        for entry in range(bounds[FAMILY_COUNT * text], bounds[FAMILY_COUNT * (text + 1)]):
            column = columns[entry]
            if column >= first and holders[column]:
                texts[starts[column + 1]], sorted_values[starts[column + 1]] = text, values[entry]
                starts[column + 1] += 1
    return starts, texts, sorted_values


@kernel
def _pair_products(
    bounds: Ints, columns: Ints, values: Floats, width: int, first: Ints, second: Ints
) -> Floats:
    products, spread = np.empty((len(first), FAMILY_COUNT)), np.zeros(width, np.float32)
    held = range(0)
    for pair in range(len(first)):
        if pair == 0 or first[pair] != first[pair - 1]:
            for entry in held:
                spread[columns[entry]] = 0
            held = range(
                bounds[FAMILY_COUNT * first[pair]], bounds[FAMILY_COUNT * (first[pair] + 1)]
            )
            for entry in held:
                spread[columns[entry]] = values[entry]
        for family in range(FAMILY_COUNT):
            row, total = FAMILY_COUNT * second[pair] + family, 0.0
            for entry in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
                total += spread[columns[entry]] * values[entry]
            products[pair, family] = total
    return products
