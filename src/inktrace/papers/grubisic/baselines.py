"""The paper's three baselines."""

import zlib
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np
from sklearn.preprocessing import scale

from inktrace.arrays import Ints
from inktrace.authorship.diarization import Question
from inktrace.corpus.sentences import sentence_spans
from inktrace.papers.grubisic import contexts
from inktrace.papers.grubisic.model_b import Arrays, Example
from inktrace.papers.k_means import k_means
from inktrace.papers.tagger import UNIVERSAL_TAGS, Tagged

_WORDS = 100
_AUTHORS_PER_CHARACTER = 0.0003


def single(tokens: Tagged, question: Question) -> Ints:
    """One author wrote everything."""
    return np.zeros(len(tokens.words), int)


def fit_stochastic(examples: Sequence[Example]) -> Arrays:
    """The mean share of a document's longest author, its second and so on, and a turn's length."""
    ranked = [np.sort(np.bincount(authors))[::-1] / len(authors) for _, authors in examples]
    most = max(map(len, ranked))
    shares = np.mean([np.pad(own, (0, most - len(own))) for own in ranked], axis=0)
    turns = sum(1 + np.count_nonzero(np.diff(authors)) for _, authors in examples)
    tokens = sum(len(authors) for _, authors in examples)
    return {"shares": shares, "turn_length": np.array(tokens / turns)}


def stochastic(tokens: Tagged, question: Question, model: Arrays) -> Ints:
    """A Markov chain that ignores the text: now and then it draws an author by those shares."""
    random = _random(tokens)
    shares = model["shares"][: question.authors.most]
    draws = np.cumsum(random.random(len(tokens.words)) < 1 / model["turn_length"])
    labels: Ints = random.choice(len(shares), draws[-1] + 1, p=shares / shares.sum())[draws]
    return labels


def simple(tokens: Tagged, question: Question) -> Ints:
    """k-means on scaled sentence features. An unknown number of authors is drawn at random."""
    starts = [start for start, _ in sentence_spans(tokens.text, "en")]
    firsts = np.unique([0, *np.searchsorted(tokens.starts, starts), len(tokens.words)])
    sizes = np.diff(firsts)
    words, tags = contexts.words(tokens), contexts.tags(tokens)
    counts = [
        contexts.count(
            [list(chain.from_iterable(terms[a:b])) for a, b in pairwise(firsts)], vocabulary
        )
        for terms, vocabulary in (
            (tags, UNIVERSAL_TAGS),
            (words, contexts.commonest(words, _WORDS)),
        )
    ]
    mean_lengths = np.add.reduceat(contexts.lengths(tokens)[:, 0], firsts[:-1]) / sizes
    drawn = int(_random(tokens).uniform(0, _AUTHORS_PER_CHARACTER * len(tokens.text)))
    wanted = 2 if question.intrusions else min(drawn, question.authors.most or drawn)
    features = scale(np.column_stack([mean_lengths, sizes, *counts]))
    return np.repeat(k_means(features, max(wanted, question.authors.fewest)), sizes)


def _random(tokens: Tagged) -> np.random.Generator:
    """Seeded by the text, so that the same text gets the same answer in any batch."""
    return np.random.default_rng(zlib.crc32(tokens.text.encode(errors="replace")))
