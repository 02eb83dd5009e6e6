"""From likeness to the probability that two texts share an author.

Two cases are weighed. If one author wrote everything, a collection has nothing to measure
against, and only the shipped background can tell. Otherwise the collection's structure gives the
share of same-author pairs, each pair's likeness moves it, and then the pair's neighbours do:
two texts that are both linked to a third are likelier linked themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats, Ints, row_blocks
from inktrace.odds import sigmoid
from inktrace.style.circles import LARGEST_CIRCLE
from inktrace.style.likeness import Likeness
from inktrace.style.model import StyleModel
from inktrace.style.surroundings import Surroundings
from inktrace.workers import in_parallel

LINK, NEIGHBOUR_ROUNDS = "link", ("neighbours 1", "neighbours 2")
_CELLS_AT_ONCE = 16_384


def one_author_probability(likeness: Likeness, size: int, model: StyleModel) -> float:
    """`likeness` is that of the `size` texts, or of a sample of them."""
    prior = 0.7 / size + min(0.06, 2 / size)
    log_ratio = model.networks["one author"](likeness.closeness[:, None])
    return float(sigmoid(log_ratio + np.log(prior / (1 - prior)))[0])


@dataclass(frozen=True)
class Linker:
    """Log odds of links in one collection, on the condition that it has several authors."""

    model: StyleModel
    log_words: Floats
    context: Floats
    """What is known of the whole collection. First, the log odds of a link."""
    surroundings: Surroundings | None
    """In a crowd: a collection of more texts than a circle holds."""
    alone: Floats | None = None
    """As in `Likeness`."""

    @classmethod
    def of(cls, likeness: Likeness, model: StyleModel) -> "Linker":
        if len(likeness) > LARGEST_CIRCLE:
            surroundings = Surroundings.of(likeness.relative)
            return cls.of_crowd(likeness, likeness.log_words, surroundings, model)
        context = np.array([_prior(likeness, model), len(likeness) ** -0.5])
        return cls(model, likeness.log_words, context, None, likeness.alone)

    @classmethod
    def of_crowd(
        cls, sample: Likeness, log_words: Floats, surroundings: Surroundings, model: StyleModel
    ) -> "Linker":
        """`sample` is the likeness of all the texts, or of some."""
        whole = [_prior(sample, model), len(log_words) ** -0.5, sample.agreement, sample.breadth]
        return cls(model, log_words, np.array([*whole, *surroundings.summary]), surroundings)

    @property
    def size(self) -> int:
        return len(self.log_words)

    def network(self, step: str) -> str:
        """The one that takes `LINK` or one of the `NEIGHBOUR_ROUNDS` here."""
        return step if self.surroundings is None else f"{step} in a crowd"

    def circles(self) -> list[Ints]:
        """Neighbours are only sought within one. A text may be in none."""
        if self.surroundings is None:
            return [np.arange(self.size)]
        return [circle for circle in self.surroundings.circles() if len(circle) > 1]

    def all_odds(self, relative: Floats) -> Floats:
        """Square, from the relative likeness of all the texts."""
        odds = self.first_odds(relative, np.arange(self.size))

        def refine(circle: Ints) -> None:
            cells = np.ix_(circle, circle)
            odds[cells] = self.with_neighbours(odds[cells], relative[-1][cells])

        in_parallel(refine, self.circles())
        return odds

    def first_odds(self, relative: Floats, texts: Ints) -> Floats:
        """Square, for these texts: from each pair by itself."""
        size = len(texts)
        odds = np.empty((size, size), np.float32)

        def fill(rows: slice) -> None:
            later = slice(rows.start, size)
            pairs = texts[rows, None], texts[None, later]
            odds[rows, later] = self.pair_odds(relative[:, rows, later], *pairs)
            odds[later, rows] = odds[rows, later].T

        in_parallel(fill, row_blocks(size, max(_CELLS_AT_ONCE // size, 4)))
        return odds

    def pair_odds(self, relative: Floats, first: Ints, second: Ints) -> Floats:
        return self.model.networks[self.network(LINK)](self.pair_inputs(relative, first, second))

    def with_neighbours(self, odds: Floats, likeness: Floats) -> Floats:
        for step in NEIGHBOUR_ROUNDS:
            odds = self.model.networks[self.network(step)](self.neighbour_inputs(odds, likeness))
        return odds

    def pair_inputs(self, relative: Floats, first: Ints, second: Ints) -> Floats:
        own, other = self.log_words[first], self.log_words[second]
        beside: Sequence[Floats | float] = [0 if self.alone is None else self.alone[first, second]]
        if self.surroundings is not None:
            beside = self.surroundings.measure(relative, first, second)
        lengths = np.minimum(own, other), np.maximum(own, other)
        return self._with_context(*relative, *beside, *lengths)

    def neighbour_inputs(self, odds: Floats, likeness: Floats) -> Floats:
        links = sigmoid(odds)
        np.fill_diagonal(links, 0)
        others = links.sum(axis=1, keepdims=True) - links  # of the row's text, besides the column's
        shared = links @ links
        unshared = np.maximum(others + others.T - 2 * shared, 0)
        like_neighbours = links @ likeness / (others + 0.5)
        weighted = links * likeness
        own_neighbours = (weighted.sum(axis=1, keepdims=True) - weighted) / (others + 0.5)
        return self._with_context(
            odds,
            likeness,
            np.log(shared + 0.01),
            np.log(unshared + 0.05),
            shared / (shared + unshared + 0.3),
            np.minimum(like_neighbours, like_neighbours.T),
            np.maximum(like_neighbours, like_neighbours.T),
            own_neighbours + own_neighbours.T,
        )

    def _with_context(self, *measurements: Floats | float) -> Floats:
        shape = len(measurements) + len(self.context), *np.shape(measurements[0])
        inputs = np.empty(shape, np.float32)
        for place, measurement in enumerate((*measurements, *self.context)):
            inputs[place] = measurement
        return inputs


def _prior(likeness: Likeness, model: StyleModel) -> float:
    return float(model.networks["share"](likeness.structure[:, None])[0])
