"""Model B: fixed features, a transformation trained to make authors cluster, and k-means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import truncnorm

from inktrace.arrays import Floats, Ints
from inktrace.authorship.diarization import Question
from inktrace.papers.grubisic import contexts
from inktrace.papers.k_means import k_means
from inktrace.papers.tagger import Tagged
from inktrace.progress import track

Arrays = Mapping[str, NDArray[Any]]
Example = tuple[Tagged, Ints]
"""A document's tokens, and each one's author."""

_CONTEXT = 60
_TRIGRAMS = _WORDS = 120
_DIMENSIONS = 40
_LINEAR_EPOCHS, _WEIGHTING_EPOCHS = 40, 20
_COMPACTNESS_SHARE = 0.5
_LEARNING_RATE, _DECAY = 5e-4, 0.9


@dataclass(frozen=True)
class Groups:
    """All that the loss needs of one document, so that no step has to visit its tokens."""

    scatter: Floats
    """The sum of the authors' covariance matrices; only its diagonal for the weighting."""
    gaps: Floats
    """The difference between each two authors' centroids."""
    count: int

    @classmethod
    def of(cls, features: Floats, authors: Ints, *, linear: bool) -> "Groups":
        members = [features[authors == author] for author in np.unique(authors)]
        centroids = np.array([own.mean(axis=0) for own in members])
        spread = np.vstack([(own - own.mean(axis=0)) / len(own) ** 0.5 for own in members])
        first, second = np.triu_indices(len(members), 1)
        scatter = spread.T @ spread if linear else np.square(spread).sum(axis=0)
        return cls(scatter, centroids[first] - centroids[second], len(members))


def fit(examples: Sequence[Example], *, linear: bool) -> Arrays:
    """Minimise the paper's loss by RMSProp, one document a step."""
    every_trigram = chain.from_iterable(contexts.trigrams(tokens) for tokens, _ in examples)
    every_word = chain.from_iterable(contexts.words(tokens) for tokens, _ in examples)
    vocabulary = {
        "trigrams": np.array(contexts.commonest(every_trigram, _TRIGRAMS)),
        "stop_words": np.array(contexts.stop_list()),
        "words": np.array(contexts.commonest(every_word, _WORDS)),
    }
    documents = [Groups.of(_features(t, vocabulary), a, linear=linear) for t, a in examples]

    random = np.random.default_rng(0)
    width = documents[0].gaps.shape[1]
    shape = (_DIMENSIONS, width) if linear else (width,)
    weights = truncnorm.rvs(-2, 2, scale=0.1, size=shape, random_state=random).astype(np.float32)
    mean_square = np.ones_like(weights)
    for _ in track(range(_LINEAR_EPOCHS if linear else _WEIGHTING_EPOCHS), "Training"):
        for index in random.permutation(len(documents)):
            slope = gradient(weights, documents[index])
            mean_square = _DECAY * mean_square + (1 - _DECAY) * np.square(slope)
            weights -= _LEARNING_RATE * slope / np.sqrt(mean_square + 1e-10)
    return {**vocabulary, "weights": weights}


def gradient(weights: Floats, groups: Groups) -> Floats:
    """Of the compactness loss (the authors' variances) plus the segregation loss (repulsion)."""
    gaps = transform(groups.gaps, weights)
    repulsion = gaps / (np.square(gaps).sum(axis=1, keepdims=True) + 1e-8) ** 2
    if weights.ndim == 2:
        compactness, segregation = weights @ groups.scatter, repulsion.T @ groups.gaps
    else:
        compactness, segregation = weights * groups.scatter, (repulsion * groups.gaps).sum(axis=0)
    share = _COMPACTNESS_SHARE
    slope: Floats = 2 * (share * compactness - (1 - share) * 2 / groups.count * segregation)
    return slope


def transform(features: Floats, weights: Floats) -> Floats:
    return features @ weights.T if weights.ndim == 2 else features * weights


def label(tokens: Tagged, question: Question, model: Arrays) -> Ints:
    """Where the number of authors is unknown, the paper's figures come from always saying two."""
    clusters = max(question.authors.fewest, 2)
    return k_means(transform(_features(tokens, model), model["weights"]), clusters)


def _features(tokens: Tagged, vocabulary: Arrays) -> Floats:
    """Counts in the window and the mean token length, beside their squares."""
    words = contexts.words(tokens)
    counts = [
        contexts.count(contexts.trigrams(tokens), vocabulary["trigrams"].tolist()),
        contexts.count(words, vocabulary["stop_words"].tolist()),
        contexts.count(words, vocabulary["words"].tolist()),
    ]
    basic = np.hstack(
        [
            contexts.context_means(np.hstack(counts), _CONTEXT) * (2 * _CONTEXT),
            contexts.context_means(contexts.lengths(tokens), _CONTEXT),
        ]
    )
    return np.hstack([basic, np.square(basic)])
