"""Texts of any length beside one author's, with nobody else to compare.

Long texts are compared a portion with a portion, and the log ratios averaged.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.authorship.one_author import OneAuthor, network_for
from inktrace.authorship.pieces import portions
from inktrace.style.counting import Counts, count_features
from inktrace.style.lexicon import Lexicon
from inktrace.style.model import StyleModel

_WORDS_A_TURN = 500


@dataclass(frozen=True)
class Asked:
    portions: Counts
    each: Ints
    """How many of them each questioned text has."""

    @classmethod
    def of(cls, texts: Sequence[str], lexicon: Lexicon) -> "Asked":
        dealt = [portions([text]) for text in texts]
        counts = count_features([text for own in dealt for (text,) in own], lexicon)
        return cls(counts, np.array([len(own) for own in dealt]))


class AuthorAlone:
    """Nothing is measured until it is needed."""

    def __init__(
        self, works: Sequence[str], language: str, model: StyleModel, lexicon: Lexicon
    ) -> None:
        self._works, self._language, self._model, self._lexicon = works, language, model, lexicon
        self._measured: dict[int, OneAuthor] = {}

    def log_ratios(self, asked: Asked) -> Floats:
        """A short text meets fewer of the known portions, since its own noise drowns theirs."""
        firsts, known = np.cumsum(asked.each) - asked.each, len(self._portions)
        worthwhile = 1 + asked.portions.words[firsts] // _WORDS_A_TURN
        turns = np.maximum(asked.each, np.minimum(worthwhile, known))
        ratios = np.zeros(len(turns), np.float32)
        for turn in range(turns.max()):
            waiting = turn < turns
            texts = asked.portions.selected((firsts + turn % asked.each)[waiting])
            ratios[waiting] += self._beside(turn % known, texts)
        return np.asarray(ratios / turns, np.float32)

    def mean_ratio(self, pieces: Counts) -> float:
        return float(self._beside(0, pieces).mean())

    def _beside(self, portion: int, texts: Counts) -> Floats:
        if portion not in self._measured:
            works = self._portions[portion]
            self._measured[portion] = OneAuthor(works, self._language, self._model, self._lexicon)
        network = self._model.networks[network_for(self._language, self._model)]
        return network(self._measured[portion].measure(texts))

    @cached_property
    def _portions(self) -> list[list[str]]:
        return portions(self._works)
