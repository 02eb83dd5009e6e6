"""How much of two texts' likeness may be owed to their kind: genre, period or subject."""

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.style.background import Background, part_along
from inktrace.style.counting import Counts
from inktrace.style.keys import counts_of
from inktrace.style.pairs import paired_scores
from inktrace.style.views import FAMILIES, FAMILY_OF_VIEW

_USUAL_PRODUCT = 30


def kinds_of(counts: Counts, pairs: Ints, background: Background, view_weights: Floats) -> Floats:
    """A column a pair: how near the texts are to a cohort; what they share and lack along the
    directions that part one author's works, and genres; and with every direction that parts kinds
    taken out, how much is left of each text and, last, their cosine in each family."""
    table = counts_of(counts, background.keys)
    nearness = background.nearness(table)[pairs]
    scores = paired_scores(table[pairs], counts.words[pairs], nearness, background)
    nuisance = background.nuisance_in(scores)
    scores -= nuisance
    measured = [*np.log(1.001 - np.sort(nearness.max(axis=2), axis=0))]
    for sides in (nuisance, scores @ background.genres):
        (first, across), (_, second) = np.einsum("apf,bpf->abp", sides, sides)
        products = np.array([across, first + second - 2 * across, first + second])
        measured += [*np.arcsinh(products / _USUAL_PRODUCT)]

    a, b = scores - part_along(scores, background.kinds)
    in_family = np.eye(len(FAMILIES), dtype=np.float32)[FAMILY_OF_VIEW]
    weights = background.in_view @ (in_family * view_weights[:, None])
    across, first, second = (product @ weights + 1e-3 for product in (a * b, a * a, b * b))
    measured += [np.log(own.sum(axis=1) / weights.sum()) for own in (first, second)]
    return np.array([*measured, *(across / np.sqrt(first * second)).T])
