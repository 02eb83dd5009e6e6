"""Groups' class shares. Counting labels would pull every group towards the classifier's bias."""

from collections.abc import Sequence

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.content.sentiment.scales import Labels, choose
from inktrace.odds import normalised

_ROUNDS = 200
# How much a prior weighs beside the texts' own evidence, which weighs 1. Texts on one topic share
# their errors, which then do not average out, so a topic moves its prior little.
_ALWAYS, _FOR_ONE_TEXT, _FOR_ONE_TOPIC = 0.05, 10.0, 4.0


def estimate_shares(
    probabilities: Floats,
    topics: Sequence[str],
    groups: Sequence[Ints],
    labels: Labels,
    usual: Floats | None,
) -> list[Floats]:
    """The shares among each group's rows, whose `probabilities` assume equally common classes.

    The whole input's prior is estimated starting from the `usual` shares, and each group's
    starting from that. With no `usual` the probabilities are not calibrated, so labels are counted.
    """
    if usual is None:
        chosen = np.eye(len(labels))[choose(probabilities, labels)]
        return [chosen[rows].mean(axis=0) for rows in groups]
    if not groups:
        return []

    def prior_of(rows: Ints, start: Floats) -> Floats:
        about = {topics[row] for row in rows}
        caution = _ALWAYS + _FOR_ONE_TEXT / len(rows) + all(about) * _FOR_ONE_TOPIC / len(about)
        return _maximise(probabilities[rows], start, caution)

    pooled = prior_of(np.concatenate(groups), _on_scale(usual, len(labels)))
    priors = [pooled] if len(groups) == 1 else [prior_of(rows, pooled) for rows in groups]
    return [_shares(probabilities[rows], p) for rows, p in zip(groups, priors, strict=True)]


def _maximise(probabilities: Floats, start: Floats, caution: float) -> Floats:
    """Expectation maximisation, after Saerens, Latinne and Decaestecker, held near `start`."""
    prior = start
    for _ in range(_ROUNDS):
        prior, before = (_shares(probabilities, prior) + caution * start) / (1 + caution), prior
        if np.abs(prior - before).max() < 1e-6:
            break
    return prior


def _shares(probabilities: Floats, prior: Floats) -> Floats:
    return np.asarray(normalised(probabilities * prior).mean(axis=0))


def _on_scale(shares: Floats, classes: int) -> Floats:
    if len(shares) == 5 and classes < 5:
        shares = np.add.reduceat(shares, [0, 2, 3])
    if len(shares) > classes:
        shares = shares[[0, 2]]
    return np.asarray(shares / shares.sum())
