"""Group texts by author."""

from collections.abc import Sequence

import numpy as np

from inktrace.arrays import Ints
from inktrace.authorship.decisions import AuthorRange, Grouping
from inktrace.authorship.merging import merge
from inktrace.blas import serial_blas
from inktrace.odds import sigmoid
from inktrace.style.crowd import Crowd
from inktrace.style.likeness import Likeness, likeness_of, sample_of
from inktrace.style.linking import Linker, one_author_probability
from inktrace.style.model import StyleModel
from inktrace.workers import Threads, Workers

ALL_PAIRS_UP_TO = 5000
# No link is surer than this: training saw too few pairs to support more.
_SUREST = 0.999
_WORTH_TESTING = 0.2
_SAMPLED_TEXTS = 350


@serial_blas()
def cluster_texts(
    texts: Sequence[str],
    language: str,
    authors: AuthorRange,
    model: StyleModel,
    workers: Workers | None = None,
    all_pairs_up_to: int = ALL_PAIRS_UP_TO,
) -> Grouping:
    """Group two or more texts of one language. `workers` measure a collection past the limit."""
    size = len(texts)
    several = AuthorRange(max(authors.fewest, 2), authors.most and max(authors.most, 2))
    if size <= all_pairs_up_to:
        likeness = likeness_of(model.count(texts, language), language, model)
        linker = Linker.of(likeness, model)
        least = joining_probability(linker, likeness, np.arange(size))
        probabilities = links = sigmoid(linker.all_odds(likeness.relative))
        labels = merge(links, np.ones(size), least, AuthorRange(several.fewest))
        if several.most is not None and labels.max() >= several.most:
            # Among unlikely links, probabilities follow a few close pairs; likeness hears them all.
            scores = likeness.relative[-1] + links / 10
            labels = merge(scores, np.ones(size), 0, AuthorRange(several.most, several.most))
    else:
        from inktrace.authorship.cluster_crowd import group_crowd  # SciPy is slow to import

        crowd = Crowd.of(texts, language, model, workers or Threads())
        likeness = crowd.sample
        linker = Linker.of_crowd(likeness, crowd.log_words, crowd.surroundings, model)
        least = joining_probability(linker, likeness, sample_of(size))
        labels, links = group_crowd(crowd, linker, least, several)
        probabilities = links.data
    one = one_author_probability(likeness, size, model) if authors.fewest == 1 else 0.0
    probabilities *= _SUREST * (1 - one)
    probabilities += _SUREST * one
    # The groups are one after all if, with that chance counted in, the links between them are high.
    united = one > _WORTH_TESTING and links[np.nonzero(labels[:, None] != labels)].mean() > least
    return Grouping(labels * (not united and authors.most != 1), links)


def joining_probability(linker: Linker, sample: Likeness, texts: Ints) -> float:
    """Groups join above this mean link. Beyond a handful of texts it is under a half, since a
    mean hides a group's best links, and splitting an author is as wrong as joining two."""
    least = 0.31 + 0.4 / linker.size
    if linker.surroundings is None:
        return least
    # In a crowd of a few authors any two texts may well share one, so a link must beat that.
    step = -(-len(texts) // _SAMPLED_TEXTS)
    odds = linker.first_odds(sample.relative[:, ::step, ::step], texts[::step])
    return min(least + (1 - least) * float(sigmoid(odds).mean()), 0.5)
