"""The whole system: either retrieval model, followed by either extractor."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from inktrace.arrays import Bools, Floats
from inktrace.content.ask.answers import Lead
from inktrace.content.ask.index import Passage
from inktrace.content.ask.passages import sentence_units
from inktrace.corpus.paragraphs import paragraph_spans
from inktrace.corpus.tables import PathLike
from inktrace.odds import sigmoid
from inktrace.papers.bratulic.question_types import Entity, rule_type
from inktrace.papers.bratulic.retrieval import Sentences, distances
from inktrace.papers.resources import Resources, check_trained_with
from inktrace.saved import load_saved

KIND, FORMAT_VERSION = "ask --method bratulic", 1
MOST_CHARACTERS = 40_000_000
WITH_SVM = ("bratulic", "bratulic:first-entity")
_WITH_VOTES = ("bratulic", "bratulic:sent2vec")
# The paper's SVM ranks about 120 sentences a question; here the cosine chooses them.
_CANDIDATES, _RETRIEVED = 200, 20


class System:
    threshold = 0.0

    def __init__(
        self,
        method: str,
        texts: Mapping[str, str],
        questions: Sequence[str],
        resources: Resources,
        model: PathLike | None,
    ) -> None:
        self._method, self._weights, self.digests = method, None, resources.digests()
        if model is not None:
            saved = load_saved(model, KIND, FORMAT_VERSION)
            check_trained_with(model, saved.settings["resources"], self.digests)
            self._weights, self.digests["bratulic"] = saved.arrays["weights"], saved.digest
        found = [
            (number, Passage(source, start, text[start:end]))
            for number, (source, text) in enumerate(texts.items())
            for paragraph in paragraph_spans(text)
            for start, end in sentence_units(text, paragraph)
        ]
        self._documents = np.array([number for number, _ in found])
        self._passages = [passage for _, passage in found]
        self._sentences = Sentences([one.text for one in self._passages], questions, resources)

    def answer(self, questions: Sequence[str], within: Sequence[Bools | None]) -> list[list[Lead]]:
        return [self._answer(*asked) for asked in zip(questions, within, strict=True)]

    def _answer(self, question: str, allowed: Bools | None) -> list[Lead]:
        sentences = self._sentences
        cosines = sentences.vectors @ sentences.sent2vec(question)
        rows = np.argsort(-cosines, kind="stable")
        rows = (rows if allowed is None else rows[allowed[self._documents[rows]]])[:_CANDIDATES]
        if not len(rows):
            return []
        if self._weights is None:
            scores = cosines[rows].clip(1e-6)
        else:
            # Squashed, since a negative distance would make a mention a vote against.
            scores = sigmoid(distances(sentences.features(question, rows), self._weights))
        best = np.argsort(-scores, kind="stable")[:_RETRIEVED]
        passages, entities = (
            [self._passages[row] for row in rows[best]],
            sentences.entities(rows[best]),
        )
        if self._method in _WITH_VOTES:
            return voted_entity(passages, entities, scores[best], sentences.question_type(question))
        return first_entity(passages, entities, scores[best], rule_type(question))


def first_entity(
    passages: Sequence[Passage], entities: Sequence[list[Entity]], scores: Floats, kind: str
) -> list[Lead]:
    """The first entity of the question's type; failing that, the whole first sentence."""
    typed = ((at, e.start, e.end) for at, own in enumerate(entities) for e in own if e.kind == kind)
    at, start, end = next(typed, (0, 0, len(passages[0].text)))
    return _leads(passages, at, (start, end), float(scores[at] / scores.sum()))


def voted_entity(
    passages: Sequence[Passage], entities: Sequence[list[Entity]], scores: Floats, kind: str
) -> list[Lead]:
    """The entity of the question's type whose mentions have the highest sum of scores."""
    mentions = defaultdict(list)
    for at, own in enumerate(entities):
        for entity in own:
            if entity.kind == kind:
                mentions[passages[at].text[entity.start : entity.end].lower()].append((at, entity))
    if not mentions:
        return first_entity(passages, entities, scores, kind)
    votes = {name: sum(scores[at] for at, _ in own) for name, own in mentions.items()}
    winner = max(votes, key=votes.__getitem__)
    at, entity = mentions[winner][0]
    return _leads(passages, at, entity[1:], float(votes[winner] / sum(votes.values())))


def _leads(passages: Sequence[Passage], at: int, span: tuple[int, int], share: float) -> list[Lead]:
    """The sentences keep their ranks, and only the one with the answer has a span."""
    leads = [Lead(passage) for passage in passages]
    leads[at] = replace(leads[at], span=span, confidence=share)
    return leads
