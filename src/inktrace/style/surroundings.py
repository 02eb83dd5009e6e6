"""Each text's nearest others in a large collection: the measure of how near is remarkable.

The more strangers there are, the nearer the nearest of them comes. But its lead over the next few
does not grow with their number, so a link judged by that lead is as safe at any size.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.style.circles import circles_of
from inktrace.style.likeness import best_others

NEAREST = 12
_LEADERS = 3
_CIRCLE_LINKS = 5


@dataclass(frozen=True)
class Surroundings:
    nearest: Ints
    """A row a text: the others that are most like it, best first."""
    nearness: Floats
    """Their relative likeness to it, behind a first axis as in `relative_likeness`."""

    @classmethod
    def of(cls, relative: Floats) -> "Surroundings":
        nearest = best_others(relative[-1], np.arange(relative.shape[1]), NEAREST)
        return cls(nearest, np.take_along_axis(relative, nearest[None], axis=2))

    def margins(self, relative: Floats, first: Ints, second: Ints) -> Floats:
        """Each pair's likeness, less that of its two texts' ordinary neighbours."""
        return np.asarray(relative - (self._levels[:, first] + self._levels[:, second]) / 2)

    def measure(self, relative: Floats, first: Ints, second: Ints) -> list[Floats]:
        """How far each pair stands out among its two texts' other neighbours."""
        levels, likeness, leads = self._levels[-1], relative[-1], []
        for texts in (first, second):
            best, next_best = self.nearness[-1, texts, 0], self.nearness[-1, texts, 1]
            # The best is the rival, unless it is this very pair.
            leads.append(likeness - best - next_best + np.clip(likeness, next_best, best))
        gap = np.abs(levels[first] - levels[second])
        return [*self.margins(relative, first, second), np.minimum(*leads), np.maximum(*leads), gap]

    @cached_property
    def summary(self) -> Floats:
        """How far texts' best neighbours stand out, in vocabulary and in the topic-blind views."""
        vocabulary, form, grammar, _ = self.nearness[:, :, 0] - self._levels
        return np.arcsinh([vocabulary.mean(), *np.quantile(form + grammar, [0.5, 0.97])])

    @cached_property
    def best_links(self) -> tuple[Ints, Ints, Floats]:
        """Each text's best few: the pairs' first and second texts, and their relative likeness."""
        first = np.repeat(np.arange(len(self.nearest)), _CIRCLE_LINKS)
        relative = self.nearness[:, :, :_CIRCLE_LINKS].reshape(len(self.nearness), -1)
        return first, self.nearest[:, :_CIRCLE_LINKS].ravel(), relative

    def circles(self) -> list[Ints]:
        """Neighbours are only sought within one."""
        first, second, relative = self.best_links
        strengths = relative[-1] + self.margins(relative, first, second)[-1]
        return circles_of(len(self.nearest), first, second, strengths)

    @cached_property
    def _levels(self) -> Floats:
        """For each text, the likeness of the neighbours that follow the leaders."""
        return np.asarray(self.nearness[:, :, _LEADERS:].mean(axis=2))
