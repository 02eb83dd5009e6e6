"""Whether one text repeats another, whole or as an excerpt. Each pair is judged by itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Ints
from inktrace.style.counting import text_batches
from inktrace.style.tokens import tokenize
from inktrace.workers import in_parallel

_RUN_WORDS = 5
_SHARED = 0.5
_FEWEST_SHARED = 4
_KEPT_BELOW = np.uint64(2**62)  # a quarter of the runs stand for them all


@dataclass(frozen=True, slots=True)
class Fingerprint:
    words: int
    runs: Ints
    """Distinct hashes of runs of words, blind to case and punctuation."""


def fingerprints(texts: Iterable[str]) -> dict[str, Fingerprint]:
    distinct = list(dict.fromkeys(texts))
    found = in_parallel(_measure, text_batches(distinct))
    return dict(zip(distinct, (one for batch in found for one in batch), strict=True))


class Originals:
    """Texts that others may repeat."""

    def __init__(self, texts: Sequence[Fingerprint]) -> None:
        self._sizes = np.array([len(text.runs) for text in texts], np.int64)
        runs = np.concatenate([np.empty(0, np.uint64), *(text.runs for text in texts)])
        order = np.argsort(runs)
        self._runs, self._owners = runs[order], np.repeat(np.arange(len(texts)), self._sizes)[order]

    def repeated_by(self, text: Fingerprint) -> list[int]:
        """The places of those for which half of the shorter text's runs are in the longer."""
        starts = np.searchsorted(self._runs, text.runs)
        counts = np.searchsorted(self._runs, text.runs, "right") - starts
        matches = np.repeat(starts + counts - np.cumsum(counts), counts) + np.arange(counts.sum())
        shared = np.bincount(self._owners[matches], minlength=len(self._sizes))
        needed = np.maximum(_SHARED * np.minimum(self._sizes, len(text.runs)), _FEWEST_SHARED)
        return list(np.flatnonzero(shared >= needed).tolist())


def _measure(texts: Sequence[str]) -> list[Fingerprint]:
    tokens = tokenize(texts)
    runs, bounds = tokens.word_runs(_RUN_WORDS)
    return [
        Fingerprint(words, np.unique(own[own < _KEPT_BELOW]))
        for words, own in zip(
            tokens.word_counts.tolist(), np.split(runs, bounds[1:])[:-1], strict=True
        )
    ]
