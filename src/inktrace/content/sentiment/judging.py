"""The one batch function of `sentiment`: texts in, probabilities out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats
from inktrace.content.english import english_status
from inktrace.content.sentiment.models import SentimentModel
from inktrace.content.sentiment.moods import spell_moods
from inktrace.content.sentiment.scales import coarsened
from inktrace.content.sentiment.tweets import MENTION, URL
from inktrace.odds import normalised

# The power that flattens the probabilities of a text that cannot be trusted.
_WEAKENED = 0.25


@dataclass(frozen=True)
class Judgements:
    statuses: list[str]
    probabilities: Floats
    """One row a text, under equally common classes; NaN for a text in another language."""


def judge_texts(
    texts: Sequence[str], topics: Sequence[str], model: SentimentModel, classes: int
) -> Judgements:
    statuses = [_status(text, model) for text in texts]
    read = [at for at, status in enumerate(statuses) if status != "unsupported_language"]
    probabilities = np.full((len(texts), classes), np.nan)
    if read:
        found = model.judge([texts[at] for at in read], [topics[at] for at in read])
        powers = [[1 if statuses[at] == "ok" else _WEAKENED] for at in read]
        probabilities[read] = normalised(coarsened(found, classes) ** np.array(powers))
    return Judgements(statuses, probabilities)


def _status(text: str, model: SentimentModel) -> str:
    said = MENTION.sub("", URL.sub("", text))
    if not any(map(str.isalpha, said)) and not any(map(str.isalpha, spell_moods(said))):
        return "short"
    return english_status(text) if model.english_only else "ok"
