"""A sentiment model: the shipped adapter, or a classifier from the hub."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inktrace.arrays import Floats
from inktrace.content.sentiment.encoding import as_pairs
from inktrace.content.sentiment.scales import SCALES, Labels, chances, labels_among
from inktrace.errors import InputError
from inktrace.neural.encoders import Classifier

SHIPPED = Path(__file__).parents[2] / "weights" / "sentiment"
# Roughly those of the training tweets.
_USUAL_SHARES = np.array([0.015, 0.135, 0.42, 0.39, 0.04])


@dataclass(frozen=True)
class SentimentModel:
    labels: Labels
    judge: Callable[[Sequence[str], Sequence[str]], Floats]
    """From texts and their topics, which may be empty, to each label's probability."""
    digests: Mapping[str, str]
    reads_topics: bool = True
    english_only: bool = True
    usual_shares: Floats | None = None
    """The shares that a group is expected to have; None if its labels can only be counted."""


def load_encoder(model: str | os.PathLike[str] = SHIPPED) -> SentimentModel:
    classifier = Classifier(model)
    if classifier.adapter is None:
        return _from_hub(classifier)
    if classifier.settings.get("task") != "sentiment":
        raise InputError(f"{model}: this adapter is not for sentiment. Give one that is.")
    temperature = classifier.settings.get("temperature", 1)
    biases = classifier.settings.get("biases", 0)

    def judge(texts: Sequence[str], topics: Sequence[str]) -> Floats:
        return chances(classifier.logits(*as_pairs(texts, topics)) / temperature + biases)

    return SentimentModel(SCALES[5], judge, classifier.digests, usual_shares=_USUAL_SHARES)


def _from_hub(classifier: Classifier) -> SentimentModel:
    named = classifier.backbone.config.get("id2label") or {"0": "LABEL_0", "1": "LABEL_1"}
    names = [str(named[key]) for key in sorted(named, key=int)]
    labels, outputs = labels_among(names)
    if len(labels) < max(2, len(names)):
        raise InputError(
            f"{classifier.backbone.name}: its outputs are {', '.join(names)}. "
            "Give a classifier with two or more distinct labels."
        )
    order = [outputs.index(label) for label in labels]
    return SentimentModel(
        labels,
        lambda texts, _: chances(classifier.logits(texts)[:, order]),
        classifier.digests,
        reads_topics=False,
        english_only=False,
    )
