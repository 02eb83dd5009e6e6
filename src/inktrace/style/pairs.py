"""What two texts have in common, judged against a shipped background and nothing else."""

from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats, Ints, row_blocks
from inktrace.style.background import Background, standard_scores
from inktrace.style.counting import Counts
from inktrace.style.keys import counts_of
from inktrace.style.overlap import overlap, overlap_sums
from inktrace.style.views import VIEWS

_PAIRS_AT_ONCE, _PAIRS_IN_CACHE = 256, 8


@dataclass(frozen=True)
class PairSums:
    words: Ints
    """The lengths of the first and of the second texts."""
    sums: Floats
    """Over each view's features; the last axes are pair and view. With a background, products of
    standard scores: first by second, first by first, second by second, one by one. Without one,
    `overlap_sums`."""
    mismatch: Floats | None
    """How unlike the two texts' kinds are; None without a background."""

    def evidence(self, view_weights: Floats) -> Floats:
        """The measurements that a network turns into a likelihood ratio; a column a pair."""
        lengths = np.log(np.sort(self.words, axis=0) + 1)
        if self.mismatch is None:
            return np.array([*lengths, *overlap(self.sums, view_weights)], np.float32)
        across, first, second, ones = self.sums @ view_weights + 1e-3
        measurements = [
            across / np.sqrt(first * second),
            # Texts of a kind that no cohort knows are all far from it, and so look alike.
            np.log(first * second / ones**2),
            np.abs(np.log(first / second)),
            np.log(np.abs(first + second - 2 * across) / ones + 1e-3),
            self.mismatch,
        ]
        return np.array([*lengths, *measurements], np.float32)

    @property
    def network(self) -> str:
        return "pair without background" if self.mismatch is None else "pair"


def compare(counts: Counts, first: Ints, second: Ints, background: Background | None) -> PairSums:
    """Compare text `first[i]` with text `second[i]`. No pair depends on any other text."""
    sums, mismatch = np.empty((4, len(first), VIEWS), np.float32), np.empty(len(first), np.float32)
    for at in row_blocks(len(first), _PAIRS_AT_ONCE):
        texts, pairs = np.unique([first[at], second[at]], return_inverse=True)
        if background is None:
            sums[:, at] = overlap_sums(counts.selected(texts), pairs)
        else:
            sums[:, at], mismatch[at] = _products(counts.selected(texts), pairs, background)
    words = counts.words[np.array([first, second], np.int64)]
    return PairSums(words, sums, None if background is None else mismatch)


def paired_scores(table: Floats, words: Ints, nearness: Floats, background: Background) -> Floats:
    """Standard scores around what is usual for each pair. The first axis runs over its texts."""
    return standard_scores(table, words, *background.usual_for(nearness.mean(axis=0)))


def _products(counts: Counts, pairs: Ints, background: Background) -> tuple[Floats, Floats]:
    table = counts_of(counts, background.keys)
    nearness = background.nearness(table)[pairs]
    sums = np.empty((4, pairs.shape[1], VIEWS), np.float32)
    sums[3] = background.in_view.sum(axis=0)
    for at in row_blocks(pairs.shape[1], _PAIRS_IN_CACHE):
        own = pairs[:, at]
        scores = paired_scores(table[own], counts.words[own], nearness[:, at], background)
        a, b = scores - background.nuisance_in(scores)
        sums[:3, at] = np.array([a * b, a * a, b * b]) @ background.in_view
    return sums, background.mismatch(*nearness)
