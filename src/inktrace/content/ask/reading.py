"""Rerank the retrieved passages, read the best for a span, and weigh each span."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np

from inktrace.arrays import Floats
from inktrace.content.ask.answers import Lead, pool_votes
from inktrace.content.ask.index import Passage
from inktrace.neural.encoders import Classifier, SpanReader, TokenValues
from inktrace.odds import sigmoid

RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
READER = "deepset/tinyroberta-squad2"
SHIPPED = Path(__file__).parents[2] / "weights" / "ask"
KIND, FORMAT_VERSION = "ask calibration", 1
MOST_RERANKED = 40
# Budgets of characters, so that a question costs the same however long the passages are.
_RERANKED, _READ = 6000, 2000
# A passage this far below the best, in the reranker's log odds, is not read.
_REACH = 5.0
_REFUSAL = -6.0
_LONGEST_ANSWER = 30
_SPACES = str.maketrans("\r\n\t\xa0", "    ")


@dataclass(frozen=True, slots=True)
class Reading:
    passage: Passage
    relevance: float
    span: tuple[int, int] | None = None
    margin: float = 0.0
    """How far the reader prefers the span to giving no answer, in log odds."""

    @property
    def evidence(self) -> tuple[float, float, float]:
        return self.relevance, float(np.clip(self.margin, -15, 15)), 1.0

    def confidence(self, weights: Floats) -> float:
        """However relevant the passage, it fades where the reader is sure of no answer."""
        if self.span is None:
            return 0.0
        fitted = sigmoid(weights @ self.evidence)
        return float(fitted * (1 + np.tanh((self.margin - _REFUSAL) / 4)) / 2)


class Readers:
    def __init__(self, reader: str | os.PathLike[str] = READER) -> None:
        self.reranker, self.reader = Classifier(RERANKER), SpanReader(reader)

    def read(
        self, questions: Sequence[str], retrieved: Sequence[Sequence[Passage]]
    ) -> list[list[Reading]]:
        """For each question, the most relevant first. No result depends on the other questions."""
        shortlists = [_within_budget(passages, _RERANKED) for passages in retrieved]
        logits = iter(self.reranker.logits(*_pairs(questions, shortlists))[:, 0].tolist())
        ranked = [
            sorted((Reading(one, next(logits)) for one in own), key=lambda one: -one.relevance)
            for own in shortlists
        ]
        chosen = [
            _within_budget(
                [r.passage for r in own if r.relevance > own[0].relevance - _REACH], _READ
            )
            for own in ranked
        ]
        windows = iter(self.reader.logits(*_pairs(questions, chosen)))
        for own, read in zip(ranked, chosen, strict=True):
            for place, passage in enumerate(read):
                margin, span = best_span(passage.text, next(windows))
                own[place] = Reading(passage, own[place].relevance, span, margin)
        return ranked


def weigh(readings: Sequence[Reading], weights: Floats) -> list[Lead]:
    """The likeliest answer first; then the passages that were not read, by relevance."""
    leads = [Lead(one.passage, one.span, one.confidence(weights)) for one in readings]
    return sorted(pool_votes(leads), key=lambda lead: -lead.confidence)


def best_span(text: str, windows: Sequence[TokenValues]) -> tuple[float, tuple[int, int] | None]:
    """The reader's margin over giving no answer, and the span."""
    return max(_spans(text, windows), default=(0.0, None))


def _within_budget(passages: Sequence[Passage], characters: int) -> Sequence[Passage]:
    totals = accumulate(len(passage.text) for passage in passages)
    return passages[: sum(total <= characters for total in totals)]


def _pairs(
    questions: Sequence[str], passages: Sequence[Sequence[Passage]]
) -> tuple[list[str], list[str]]:
    """Line ends become spaces, one for one, so that offsets hold."""
    asked = [question for question, own in zip(questions, passages, strict=True) for _ in own]
    return asked, [one.text.translate(_SPACES) for own in passages for one in own]


def _spans(text: str, windows: Sequence[TokenValues]) -> Iterator[tuple[float, tuple[int, int]]]:
    """Each window's best span of whole words, and its margin over no answer."""
    for window in windows:
        offsets = window.offsets.tolist()
        inked = np.array([bool(text[start:end].strip()) for start, end in offsets], bool)
        opens = inked & [not _inside_word(text, start) for start, _ in offsets]
        closes = inked & [not _inside_word(text, end) for _, end in offsets]
        lengths = np.arange(len(offsets)) - np.arange(len(offsets))[:, None]
        allowed = opens[:, None] & closes & (lengths >= 0) & (lengths < _LONGEST_ANSWER)
        if allowed.any():
            sums = np.where(allowed, window.values[:, :1] + window.values[:, 1], -np.inf)
            first, last = np.unravel_index(sums.argmax(), sums.shape)
            start, end = offsets[first][0], offsets[last][1]
            start = end - len(text[start:end].lstrip())
            yield float(sums.max() - window.first.sum()), (start, end)


def _inside_word(text: str, place: int) -> bool:
    return 0 < place < len(text) and text[place - 1 : place + 1].isalnum()
