"""Names, events and words that belong to a known period."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.authorship.dating.phrases import Kind, key_of, rows_in
from inktrace.style.keys import table_of
from inktrace.style.tokens import LOWER, Tokens, tokenize

ALWAYS, STILL = 0, 9999
"""The first year of a term that is as old as any text, and the last of one still in use."""
MOST_TOKENS = 4
_MOST_TERMS = 6
# In nats a year, and at most: what a term says against a year before it, and after its time.
_EARLY, _MOST_EARLY = 0.7, 6.0
_LATE, _MOST_LATE = 0.15, 2.0


@dataclass(frozen=True)
class Term:
    key: int
    first: int
    last: int
    start: int
    end: int


def term_table(spellings: Sequence[str], periods: Sequence[tuple[int, int]]) -> Ints:
    """One row a term, by key: the key, a bit for each token that needs a capital, its period."""
    tokens = tokenize(spellings)
    starts, sizes = tokens.bounds[:-1], np.diff(tokens.bounds)
    table = np.column_stack([np.zeros((len(sizes), 2), np.int64), np.reshape(periods, (-1, 2))])
    for size, keys, capitals in _runs(tokens):
        own = starts[sizes == size]
        table[sizes == size, :2] = np.column_stack([keys[own], capitals[own]])
    return table[np.unique(table[:, 0], return_index=True)[1]].astype(np.int64)


def find_terms(tokens: Tokens, table: Ints) -> list[list[Term]]:
    """Each text's uses of the terms."""
    found: list[list[Term]] = [[] for _ in tokens.bounds[1:]]
    starts, ends, known = tokens.starts, tokens.ends, table_of(table[:, 0].astype(np.uint32))
    for size, keys, capitals in _runs(tokens):
        listed, rows = rows_in(known, keys)
        firsts = np.flatnonzero(listed)
        lasts, texts = firsts + size - 1, np.searchsorted(tokens.bounds, firsts, "right") - 1
        kept = (table[rows, 1] & ~capitals[firsts] == 0) & (lasts < tokens.bounds[texts + 1])
        uses = np.column_stack(
            [texts, table[rows, 0], table[rows, 2:], starts[firsts], ends[lasts]]
        )
        for text, *term in uses[kept].tolist():
            found[text].append(Term(*term))
    return found


def newest_terms(uses: Iterable[Term]) -> list[Term]:
    """A few different ones. One that was past by the newest adds nothing: the text looks back."""
    kept: list[Term] = []
    for term in sorted(uses, key=lambda use: (-use.first, -use.last, use.start, -use.end)):
        if (not kept or term.last >= kept[0].first) and all(
            term.key != other.key and (term.end <= other.start or other.end <= term.start)
            for other in kept
        ):
            kept.append(term)
        if len(kept) == _MOST_TERMS:
            break
    return kept


def term_evidence(terms: Sequence[Term], years: Ints) -> Floats:
    """The log likelihood of each year. One text's terms are not independent."""
    if not terms:
        return np.zeros(len(years))
    firsts, lasts = np.array([[[term.first], [term.last]] for term in terms]).swapaxes(0, 1)
    early = np.clip(_EARLY * (firsts - years), 0, _MOST_EARLY)
    late = np.clip(_LATE * (years - lasts), 0, _MOST_LATE)
    evidence: Floats = -np.linalg.norm(early, axis=0) - np.linalg.norm(late, axis=0)
    return evidence


def _runs(tokens: Tokens) -> Iterator[tuple[int, Ints, Ints]]:
    """For each size, the key and the capitals of the run of tokens that starts at each token."""
    is_capital = (tokens.cases != LOWER).astype(np.int64)
    for size in range(1, min(MOST_TOKENS, len(is_capital)) + 1):
        places = [slice(n, len(is_capital) - size + 1 + n) for n in range(size)]
        capitals = np.sum([is_capital[at] << n for n, at in enumerate(places)], axis=0)
        yield size, key_of(Kind.TERM, *(tokens.hashes[at] for at in places)), capitals
