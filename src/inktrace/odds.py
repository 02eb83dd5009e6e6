"""From log odds to probabilities. SciPy has these too, but is slow to import."""

import numpy as np

from inktrace.arrays import Floats

_FARTHEST = 80  # beyond it, single precision overflows


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(-log_odds, _FARTHEST))))


def softmax(logits: Floats) -> Floats:
    """Along the last axis."""
    return normalised(np.exp(logits - logits.max(axis=-1, keepdims=True)))


def normalised(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
