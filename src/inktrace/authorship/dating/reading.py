"""What a model finds in a text: the curve of its language, its years and its terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.authorship.dating.anchors import Anchor, anchor_evidence, find_anchors
from inktrace.authorship.dating.model import DatingModel
from inktrace.authorship.dating.phrases import find_phrases, rows_in
from inktrace.authorship.dating.terms import Term, find_terms, newest_terms, term_evidence
from inktrace.kernels import kernel
from inktrace.odds import softmax
from inktrace.style.tokens import tokenize

_MOST_PASSAGES_COUNTED, _PASSAGES_POWER = 8, 0.25
_LONG_CHARACTERS, _EDGE_SHARE = 3000, 0.1
_LATER_EDGES = 0.2
"""The chance that a long text's first and last parts are a later hand's, such as an editor's."""


@dataclass(frozen=True)
class Mentions:
    anchors: Sequence[Anchor] = ()
    terms: Sequence[Term] = ()

    def shares(self, model: DatingModel) -> Floats:
        """The probability of each year, from these alone."""
        evidence = anchor_evidence(self.anchors, model.lags, model.years)
        return softmax(evidence + term_evidence(self.terms, model.years))


@dataclass(frozen=True)
class Reading:
    model: DatingModel
    language: Floats
    """How much the wording favours each period, before the model's sharpness is applied."""
    mentions: Mentions
    inner: Mentions | None = None
    """Of a long text: those outside its first and last parts."""

    def probabilities(self, sharpness: float) -> Floats:
        """One for each of the model's years."""
        scores = (sharpness * self.language + self.model.log_prior) @ self.model.to_years
        return softmax(scores + self._mentioned)

    @cached_property
    def _mentioned(self) -> Floats:
        shares = self.mentions.shares(self.model)
        if self.inner is not None:
            shares += _LATER_EDGES * (self.inner.shares(self.model) - shares)
        return np.log(shares)


@dataclass(frozen=True)
class Quotes:
    """A text's uses of the whole words and pairs that the model knows, one for each passage."""

    rows: Ints
    starts: Ints
    ends: Ints


def read_texts(texts: Sequence[str], model: DatingModel) -> Iterator[tuple[Reading, Quotes]]:
    tokens = tokenize(texts)
    phrases = find_phrases(tokens)
    found, rows = rows_in(model.key_table, phrases.keys)
    passages = phrases.passages[found]
    # One writer's passages err together, so each further one adds little.
    counts = np.bincount(phrases.texts)
    worth = np.minimum(counts, _MOST_PASSAGES_COUNTED) ** _PASSAGES_POWER / counts
    weights = (phrases.scales * worth[phrases.texts])[passages] * model.scales[rows]
    curves = _summed(model.levels, rows, weights, phrases.texts[passages], len(texts))

    quoted = np.flatnonzero(found & phrases.quotable)
    rows = rows[phrases.quotable[found]]
    starts, ends = tokens.starts[phrases.firsts[quoted]], tokens.ends[phrases.lasts[quoted]]
    bounds = np.searchsorted(phrases.texts[phrases.passages[quoted]], np.arange(len(texts) + 1))
    for number, terms in enumerate(find_terms(tokens, model.terms)):
        own = slice(bounds[number], bounds[number + 1])
        reading = Reading(model, curves[number], *_mentions(texts[number], terms, model.last))
        yield reading, Quotes(rows[own], starts[own], ends[own])


def _mentions(text: str, terms: Sequence[Term], last: int) -> tuple[Mentions, Mentions | None]:
    whole = Mentions(find_anchors(text, last), newest_terms(terms))
    if len(text) < _LONG_CHARACTERS:
        return whole, None
    edge = int(_EDGE_SHARE * len(text))
    inside = (term for term in terms if edge <= term.start < len(text) - edge)
    return whole, Mentions(find_anchors(text[edge:-edge], last), newest_terms(inside))


@kernel
def _summed(levels: Ints, rows: Ints, weights: Floats, texts: Ints, count: int) -> Floats:
    curves = np.zeros((count, levels.shape[1]))
    for use in range(len(rows)):
        curve, own = curves[texts[use]], levels[rows[use]]
        for knot in range(len(own)):
            curve[knot] += weights[use] * own[knot]
    return curves
