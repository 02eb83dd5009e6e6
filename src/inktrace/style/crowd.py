"""A collection too large for a matrix of all pairs, measured batch by batch.

What is usual for each text is taken from its cosines with a sample of anchors, not with all others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats, Ints, row_blocks
from inktrace.progress import track
from inktrace.style.candidates import Search
from inktrace.style.counting import count_features, text_batches
from inktrace.style.lexicon import Lexicon
from inktrace.style.likeness import Likeness, likeness_of, sample_of, scales_of
from inktrace.style.model import StyleModel
from inktrace.style.space import StyleSpace
from inktrace.style.surroundings import NEAREST, Surroundings
from inktrace.style.usage import Usage
from inktrace.style.vectors import Vectors
from inktrace.workers import Workers

_SKETCH, _CANDIDATES = 96, 40
_BATCH_CHARACTERS, _SEARCHED_AT_ONCE = 600_000, 500


@dataclass(frozen=True)
class Baselines:
    """A row for each family of views, then one for all together; a column a text."""

    means: Floats
    scales: Floats

    def relative(self, cosines: Floats, first: Ints, second: Ints) -> Floats:
        centred = cosines - self.means[:, first] - self.means[:, second]
        return np.asarray(centred / (self.scales[:, first] * self.scales[:, second]))


@dataclass(frozen=True)
class Crowd:
    vectors: Vectors
    baselines: Baselines
    log_words: Floats
    sample: Likeness
    """Of the anchors, which are the collection's `sample_of`."""
    surroundings: Surroundings

    @classmethod
    def of(
        cls, texts: Sequence[str], language: str, model: StyleModel, workers: Workers
    ) -> "Crowd":
        lexicon, batches = (
            model.lexicon(language, texts),
            list(text_batches(texts, _BATCH_CHARACTERS)),
        )
        usages = track(workers.map(_usage, lexicon, batches), "Counting", len(batches))
        usage = Usage.joined(list(usages))
        space = StyleSpace.of(usage, model.backgrounds.get(language), model.trait_weights)
        words, entries = usage.words, int(usage.holders[usage.holders > 1].sum(dtype=np.int64))
        del usage

        chosen = sample_of(len(texts))
        counts = count_features([texts[text] for text in chosen], lexicon)
        anchors = _Anchors.of(space, lexicon, space.vectors(counts), chosen)
        starts = np.cumsum([0, *map(len, batches[:-1])]).tolist()
        found: list[tuple[Floats, Floats]] = []

        def measured() -> Iterator[Vectors]:
            parts = workers.map(_Anchors.measure, anchors, zip(starts, batches, strict=True))
            for vectors, moments, sketches in track(parts, "Measuring", len(batches)):
                found.append((moments, sketches))
                yield vectors

        vectors = Vectors.joined(measured(), entries)
        means, variances = np.concatenate([moments for moments, _ in found], axis=2)
        baselines = Baselines(means - means.mean(axis=1, keepdims=True) / 2, scales_of(variances))
        search = Search.of(vectors, np.vstack([sketches for _, sketches in found]), chosen)
        blocks = list(row_blocks(len(texts), _SEARCHED_AT_ONCE))
        searched = track(
            workers.map(_nearest, (search, baselines), blocks), "Searching", len(blocks)
        )
        nearest, nearness = (np.concatenate(part, axis=-2) for part in zip(*searched, strict=True))
        sample = likeness_of(counts, language, model, _among(vectors, baselines, chosen))
        log_words = np.log(words + 1, dtype=np.float32)
        return cls(vectors, baselines, log_words, sample, Surroundings(nearest, nearness))

    def among(self, texts: Ints) -> Floats:
        """The relative likeness of every two of these texts."""
        return _among(self.vectors, self.baselines, texts)


@dataclass(frozen=True)
class _Anchors:
    space: StyleSpace
    lexicon: Lexicon
    vectors: Vectors
    numbers: Ints
    means: Floats
    """Each anchor's mean cosine with the others."""
    axes: Floats
    """From cosines with the anchors to a sketch: a place on their principal axes."""

    @classmethod
    def of(cls, space: StyleSpace, lexicon: Lexicon, vectors: Vectors, numbers: Ints) -> "_Anchors":
        cosines = vectors.cosines(vectors)
        variances, axes = np.linalg.eigh(cosines[-1])
        axes = axes[:, -_SKETCH:] / np.sqrt(np.maximum(variances[-_SKETCH:], 1))
        means = (cosines.sum(axis=2) - cosines.diagonal(0, 1, 2)) / (len(numbers) - 1)
        return cls(space, lexicon, vectors, numbers, means - means.mean(axis=1)[:, None], axes)

    def measure(self, batch: tuple[int, Sequence[str]]) -> tuple[Vectors, Floats, Floats]:
        """The texts' vectors; the means and variances of their cosines; and their sketches."""
        start, texts = batch
        vectors = self.space.vectors(count_features(texts, self.lexicon))
        cosines = vectors.cosines(self.vectors)
        sketches = cosines[-1] @ self.axes
        cosines -= self.means[:, None]
        own = np.flatnonzero((self.numbers >= start) & (self.numbers < start + len(texts)))
        cosines[:, self.numbers[own] - start, own] = 0
        return vectors, np.array([cosines.mean(axis=2), cosines.var(axis=2)]), sketches


def _usage(lexicon: Lexicon, texts: Sequence[str]) -> Usage:
    return Usage.of(count_features(texts, lexicon))


def _nearest(shared: tuple[Search, Baselines], rows: slice) -> tuple[Ints, Floats]:
    """Score each text's candidates exactly, and keep the best."""
    (search, baselines), texts = shared, np.arange(rows.start, rows.stop)
    candidates = search.nearest(texts, _CANDIDATES)
    first, second = np.repeat(texts, _CANDIDATES), candidates.ravel()
    relative = baselines.relative(search.vectors.pair_cosines(first, second), first, second)
    relative = relative.reshape(-1, *candidates.shape)
    best = np.argsort(-relative[-1], axis=1, kind="stable")[:, :NEAREST]
    return np.take_along_axis(candidates, best, 1), np.take_along_axis(relative, best[None], 2)


def _among(vectors: Vectors, baselines: Baselines, texts: Ints) -> Floats:
    own = vectors.selected(texts)
    relative = baselines.relative(own.cosines(own), texts[:, None], texts[None])
    return relative * (1 - np.eye(len(texts), dtype=np.float32))
