"""Exact and near copies, found in near-linear time by MinHash over runs of three words."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from inktrace.arrays import Ints
from inktrace.style.tokens import Tokens

NEAR_COPY = 0.6
"""The least Jaccard overlap of a near copy: about one word in twelve may differ."""

_FEWEST_RUNS = 15
_BANDS, _BAND_BINS = 32, 4
_BINS = _BANDS * _BAND_BINS
_EMPTY = np.uint64(2**64 - 1)


def find_originals(texts: Sequence[str], tokens: Tokens) -> Ints:
    """For each text, the one that stands for it and its copies: the longest, then the first."""
    runs, bounds = tokens.word_runs(3)

    @cache
    def distinct_runs(text: int) -> set[int]:
        return set(runs[bounds[text] : bounds[text + 1]].tolist())

    first_seen: dict[str, int] = {}
    parents = [first_seen.setdefault(text, index) for index, text in enumerate(texts)]

    def root(text: int) -> int:
        while parents[text] != text:
            parents[text] = parents[parents[text]]
            text = parents[text]
        return text

    for a, b in _candidates(runs, bounds):
        longer, shorter = sorted((root(a), root(b)), key=lambda text: (-len(texts[text]), text))
        if longer != shorter:
            shared = len(distinct_runs(a) & distinct_runs(b))
            if shared >= NEAR_COPY * (len(distinct_runs(a)) + len(distinct_runs(b)) - shared):
                parents[shorter] = longer
    return np.array([root(text) for text in range(len(texts))])


def _candidates(runs: Ints, bounds: Ints) -> list[list[int]]:
    """Pairs of texts whose sketches agree in a whole band, and in a good share of all bins."""
    sizes = np.diff(bounds)
    sketches = np.full((len(sizes), _BINS), _EMPTY)
    bins = (runs // np.uint64(2**64 // _BINS)).astype(np.int64)
    np.minimum.at(sketches.ravel(), np.repeat(np.arange(len(sizes)) * _BINS, sizes) + bins, runs)

    pairs = []
    for band in np.split(sketches, _BANDS, axis=1):
        texts = np.flatnonzero((sizes >= _FEWEST_RUNS) & (band != _EMPTY).any(axis=1))
        keys = band[texts].sum(axis=1)
        order = np.argsort(keys, kind="stable")
        # Chaining the neighbours in a bucket keeps a thousand copies to a thousand pairs.
        neighbours = np.stack((texts[order[:-1]], texts[order[1:]]), axis=1)
        pairs.append(neighbours[np.diff(keys[order]) == 0])
    distinct = np.unique(np.concatenate(pairs), axis=0)
    a, b = sketches[distinct[:, 0]], sketches[distinct[:, 1]]
    filled = (a != _EMPTY) | (b != _EMPTY)
    alike = ((a == b) & filled).sum(axis=1) >= NEAR_COPY / 2 * filled.sum(axis=1)
    return list(distinct[alike].tolist())
