"""How alike the texts of a collection are, measured against the collection itself."""

from dataclasses import dataclass, replace

import numpy as np

from inktrace.arrays import Bools, Floats, Ints, row_blocks
from inktrace.kernels import kernel
from inktrace.style.background import Background
from inktrace.style.counting import Counts
from inktrace.style.model import StyleModel
from inktrace.style.pairs import compare
from inktrace.style.space import StyleSpace
from inktrace.style.usage import Usage
from inktrace.style.vectors import Vectors
from inktrace.style.views import FAMILIES

_FEWEST_TO_COMPARE = 4  # with fewer texts, taking out each one's mean leaves nothing
_EVERY_PAIR_ALONE_UP_TO = 16
_SAMPLED_PAIRS = 64
_SAMPLE, _SAMPLED_ROWS = 700, 150


@dataclass(frozen=True)
class Likeness:
    relative: Floats
    """See `relative_likeness`."""
    alone: Floats | None
    """Square, in a small collection: each pair's log ratio without the others, less their mean."""
    log_words: Floats
    structure: Floats
    """How strongly the texts fall into groups, which tells how many pairs share an author."""
    closeness: Floats
    """How alike the texts are by the shipped background, which tells whether all do."""

    def __len__(self) -> int:
        return len(self.log_words)

    @property
    def agreement(self) -> float:
        """The correlation of likeness in vocabulary with likeness in form."""
        return float(self.structure[2])

    @property
    def breadth(self) -> float:
        """Of all views together: see `_breadths`."""
        return float(self.structure[-3])


def likeness_of(
    counts: Counts, language: str, model: StyleModel, relative: Floats | None = None
) -> Likeness:
    """`relative` is given for a sample, whose likeness was measured in the whole collection."""
    size, log_words = len(counts), np.log(counts.words + 1, dtype=np.float32)
    if relative is None:
        chosen = sample_of(size)
        vectors = _vectors(counts, model.backgrounds.get(language), model)
        # The counts of all the texts would take as much memory as the matrices to come.
        counts = counts if size <= _SAMPLE else counts.selected(chosen)
        relative = _relative(vectors, size)
        if size > _SAMPLE:
            sample = likeness_of(counts, language, model, relative[:, chosen[:, None], chosen])
            return replace(sample, relative=relative, log_words=log_words)

    order = content_order(counts)
    turns = np.arange(_SAMPLED_PAIRS)
    first, second = order[turns % size], order[(turns + 1 + turns // size) % size]
    if size <= _EVERY_PAIR_ALONE_UP_TO:
        first, second = np.triu_indices(size, 1)
    sums = compare(counts, first, second, model.backgrounds.get(language))
    ratios = model.networks[sums.network](sums.evidence(model.view_weights))
    alone = None
    if size <= _EVERY_PAIR_ALONE_UP_TO:
        alone = np.zeros((size, size), np.float32)
        alone[first, second] = alone[second, first] = ratios - ratios.mean()

    length = log_words.mean()
    structure = [*_tails(relative), *_breadths(relative, order[:_SAMPLED_ROWS])]
    genres = 0 if sums.mismatch is None else np.mean(sums.mismatch**2) ** 0.25
    lower, upper = np.quantile(ratios, [0.2, 0.8])
    closeness = [min(size, 20) ** -0.5, length, ratios.mean(), lower, upper, *structure[:2]]
    return Likeness(
        relative,
        alone,
        log_words,
        np.array([np.log(size), length, *structure, genres, ratios.mean()], np.float32),
        np.array(closeness, np.float32),
    )


def sample_of(size: int) -> Ints:
    """The texts that stand for a whole collection."""
    return np.random.default_rng(0).permutation(size)[:_SAMPLE]


def content_order(counts: Counts) -> Ints:
    """A shuffle by the texts' own content, so that samples survive renaming and re-saving."""
    parts = np.split(counts.keys, counts.bounds[1:-1])
    return np.argsort([keys.sum(dtype=np.uint32) for keys in parts], kind="stable")


def relative_likeness(counts: Counts, background: Background | None, model: StyleModel) -> Floats:
    """Each pair's cosine, in standard deviations above what is usual for its two texts.

    A square matrix for each family of views, then one for all together.
    """
    return _relative(_vectors(counts, background, model), len(counts))


def _vectors(counts: Counts, background: Background | None, model: StyleModel) -> Vectors | None:
    if len(counts) < _FEWEST_TO_COMPARE:
        return None
    return StyleSpace.of(Usage.of(counts), background, model.trait_weights).vectors(counts)


def _relative(vectors: Vectors | None, size: int) -> Floats:
    if vectors is None:
        return np.zeros((len(FAMILIES) + 1, size, size), np.float32)
    cosines = vectors.cosines(vectors)
    for matrix in cosines:
        make_relative(matrix)
    return cosines


def make_relative(cosines: Floats) -> None:
    """Centre and scale in place, so that a text which resembles everything gains nothing."""
    size = len(cosines)
    np.fill_diagonal(cosines, 0)
    means = cosines.sum(axis=1) / (size - 2)
    means -= means.sum() / (size - 1) / 2
    for rows in row_blocks(size, 32):
        cosines[rows] -= means[rows, None] + means
    np.fill_diagonal(cosines, 0)
    scales = scales_of(np.einsum("ij,ij->i", cosines, cosines) / (size - 1))
    for rows in row_blocks(size, 32):
        cosines[rows] /= scales[rows, None] * scales


def scales_of(variances: Floats) -> Floats:
    """A pair's spread is the product of its two texts' scales. The last axis is the texts."""
    return np.asarray(((variances + variances.mean(axis=-1, keepdims=True)) / 2 + 1e-8) ** 0.25)


@kernel
def best_others(scores: Floats, own: Ints, count: int) -> Ints:
    """The columns of each row's highest scores, best first, passing over its `own` column."""
    best = np.zeros((len(scores), count), np.int64)
    for row in range(len(scores)):
        highest = np.full(count, -np.inf, np.float32)
        for other in range(scores.shape[1]):
            score, place = scores[row, other], count - 1
            if score > highest[place] and other != own[row]:
                while place > 0 and score > highest[place - 1]:
                    highest[place], best[row, place] = highest[place - 1], best[row, place - 1]
                    place -= 1
                highest[place], best[row, place] = score, other
    return best


def _breadths(relative: Floats, sampled: Ints) -> list[float]:
    """For each family, how far two texts agree on which others they resemble. It is high where
    a few large groups divide the collection, and does not depend on the collection's size."""
    size = relative.shape[1]
    rows = relative[:, sampled]
    agreement = rows @ rows.transpose(0, 2, 1) / size * (1 - np.eye(len(sampled), dtype=np.float32))
    beyond_chance = (agreement**2).mean(axis=(1, 2)) - 1 / size
    return list(np.log(np.maximum(beyond_chance, 0) + 0.002))


def _tails(rows: Floats) -> list[float]:
    """A topic shows in vocabulary alone; an author also in form and grammar. So beside the
    tails of all views together, this measures how far the families agree."""
    vocabulary, form, grammar, together = rows.reshape(len(rows), -1)
    pairs = rows.shape[1] * (rows.shape[2] - 1)

    def log_share(marked: Bools) -> float:
        return float(np.log((np.count_nonzero(marked) + 1) / (pairs + 2)))

    return [
        vocabulary @ form / pairs,
        form @ grammar / pairs,
        vocabulary @ grammar / pairs,
        np.tanh(np.mean(together * together * together) / 4),
        np.tanh(np.mean(vocabulary * form * grammar) / 2),
        *(log_share(together > level) for level in (1, 2, 3, 4.5)),
        log_share(together < -1.5),
        *(log_share(np.minimum(vocabulary, form) > level) for level in (1, 2)),
        log_share(np.minimum(grammar, form) > 2),
    ]
