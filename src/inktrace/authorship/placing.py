"""Where the authors are, given that there are several. Every kind of evidence counts, topic too."""

from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.authorship.decisions import AuthorRange, Voices
from inktrace.authorship.merging import merge
from inktrace.authorship.passages import Passages
from inktrace.authorship.resegment import resegment
from inktrace.authorship.turns import Measured, turn_inputs
from inktrace.odds import sigmoid
from inktrace.style.model import StyleModel

_FEWEST_UNITS_TO_JOIN = 24


@dataclass(frozen=True)
class Placing:
    passages: Passages
    links: Floats
    """Square: how likely two passages are to share an author."""
    model: StyleModel

    @classmethod
    def of(cls, document: Measured, fewest: int, model: StyleModel) -> "Placing":
        passages = Passages.cut(
            document, model.networks["turn"](turn_inputs(document, model)), fewest
        )
        odds = model.networks["passage"](passages.inputs(model))
        if len(document.counts) >= _FEWEST_UNITS_TO_JOIN:
            passages = passages.joined(odds, fewest)
            odds = model.networks["passage"](passages.inputs(model))
        return cls(passages, sigmoid(odds), model)

    def grouped(self, authors: AuthorRange) -> Ints:
        """A label for each unit."""
        return merge(self.links, self.passages.counts.words + 1.0, 0.5, authors)[
            self.passages.of_unit
        ]

    def refined(self, labels: Ints, fewest: int) -> Voices:
        counts, turns = self.passages.document.counts, self.passages.turns
        return resegment(counts, labels, turns, self.model.view_weights, fewest)

    def words_by_voice(self, labels: Ints) -> Floats:
        """A row a passage."""
        words = np.zeros((len(self.links), labels.max() + 1))
        np.add.at(words, (self.passages.of_unit, labels), self.passages.document.counts.words + 1)
        return words

    def alarm_level(self, table: str) -> float:
        """The log odds that one author's texts of this length rarely reach."""
        words = self.passages.document.counts.words.sum()
        return float(np.interp(np.log(words + 1), *self.model.tables[table]))

    def confidence_inputs(self, voices: Voices) -> Floats:
        """A column a unit: what tells whether it is with the right voice."""
        of_unit, units = self.passages.of_unit, np.arange(len(voices.labels))
        words, links = self.words_by_voice(voices.labels), self.links.copy()
        np.fill_diagonal(links, 0.8)
        to_voice = (links @ words / words.sum(axis=0))[of_unit]
        own = to_voice[units, voices.labels]
        to_voice[units, voices.labels] = 0
        sizes = words.sum(axis=0)[voices.labels]
        doubt = np.log(1.001 - voices.confidence)
        return np.array([doubt, own, to_voice.max(axis=1), sizes / words.sum(), np.log(sizes)])
