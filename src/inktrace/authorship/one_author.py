"""A close look at questioned texts beside one author's, where there is nobody else to compare.

Whether two texts are alike enough depends on their kind: two reviews by strangers can be nearer
than two novels by one hand. So the author's own texts show how much such writing varies anyway.
"""

from collections.abc import Sequence

import numpy as np

from inktrace.arrays import Floats, Ints, row_blocks
from inktrace.authorship.pieces import cut_into
from inktrace.style.counting import Counts, count_features
from inktrace.style.kinds import kinds_of
from inktrace.style.lexicon import Lexicon
from inktrace.style.model import StyleModel
from inktrace.style.overlap import overlap, overlap_sums
from inktrace.style.pairs import compare
from inktrace.style.views import FAMILIES, FAMILY_OF_VIEW, FORM, GRAMMAR

ALONE = "known alone"

_MOST_WORKS_COMPARED = 6
_QUESTIONS_AT_ONCE = 32
_ONE_PAIR = np.array([[0], [1]])


class OneAuthor:
    def __init__(
        self, works: Sequence[str], language: str, model: StyleModel, lexicon: Lexicon
    ) -> None:
        self._model, self._language = model, language
        self._background = model.backgrounds.get(language)
        self._several = len(works) > 1
        longest_first = sorted(works, key=len, reverse=True)
        parts = count_features(longest_first if self._several else cut_into(works[0], 2), lexicon)
        everything = np.arange(len(parts))
        self._whole = parts.pooled([everything])
        self._works = parts.selected(everything[:_MOST_WORKS_COMPARED])
        halves = parts.pooled([everything[::2], everything[1::2]])
        self._variation = self._own_variation(halves)
        if self._background is not None:
            kinds = kinds_of(halves, _ONE_PAIR, self._background, model.view_weights)
            self._variation_beyond_kind = kinds[-len(FAMILIES) :, 0]

    def measure(self, texts: Counts) -> Floats:
        """What the network weighs; a column a text."""
        blocks = row_blocks(len(texts), _QUESTIONS_AT_ONCE)
        return np.hstack([self._measure(texts.selected(range(len(texts))[at])) for at in blocks])

    def _measure(self, texts: Counts) -> Floats:
        counts = Counts.joined([self._whole, texts])
        pairs = np.array([np.zeros(len(texts), np.int64), 1 + np.arange(len(texts))])
        ratios, evidence, overlaps = self._compared(counts, pairs)
        measured = [ratios, *evidence, *overlaps, *self._variation, self._to_works(texts, ratios)]
        if self._background is not None:
            kinds = kinds_of(counts, pairs, self._background, self._model.view_weights)
            measured += [*kinds, *self._variation_beyond_kind]
        return np.array(np.broadcast_arrays(*measured), np.float32)

    def _compared(self, counts: Counts, pairs: Ints) -> tuple[Floats, Floats, Floats]:
        """The engine's ratio, what it rests on, and the overlap of form and of grammar. That of
        vocabulary is left out, since a network learns from it to take a topic for an author."""
        first, second = pairs
        sums, weights = compare(counts, first, second, self._background), self._model.view_weights
        evidence = sums.evidence(weights)
        shared = sums.sums if self._background is None else overlap_sums(counts, pairs)
        blind = [overlap(shared, weights * (own == FAMILY_OF_VIEW)) for own in (FORM, GRAMMAR)]
        return self._model.networks[sums.network](evidence), evidence, np.vstack(blind)

    def _own_variation(self, halves: Counts) -> list[float]:
        """The author's text against itself: half the works against the rest, or one work's first
        half against its second; and each work against each."""
        among, evidence, overlaps = self._compared(halves, _ONE_PAIR)
        if len(self._works) > 2:
            pairs = np.triu_indices(len(self._works), 1)
            among = self._model.log_ratios(self._works, *pairs, self._language)
        return [self._several, float(among.mean()), *evidence[2:6, 0], *overlaps[:, 0]]

    def _to_works(self, texts: Counts, to_whole: Floats) -> Floats:
        """Each text's mean ratio to the separate works, on the scale of theirs to each other."""
        if not self._several:
            return to_whole
        text, work = np.indices((len(texts), len(self._works))).reshape(2, -1)
        counts = Counts.joined([texts, self._works])
        ratios = self._model.log_ratios(counts, text, len(texts) + work, self._language)
        return np.asarray(ratios.reshape(len(texts), -1).mean(axis=1))


def network_for(language: str, model: StyleModel) -> str:
    """The one that weighs `OneAuthor.measure`."""
    return ALONE if language in model.backgrounds else f"{ALONE} without background"
