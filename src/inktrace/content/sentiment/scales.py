"""The two, three and five-point scales, and going from a finer one to a coarser."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.odds import normalised, softmax

Label: TypeAlias = str | int
Labels: TypeAlias = tuple[Label, ...]

SCALES: dict[int, Labels] = {
    2: ("negative", "positive"),
    3: ("negative", "neutral", "positive"),
    5: (-2, -1, 0, 1, 2),
}
WITHIN_POLARITY = np.array([0.1, 0.9, 1.0, 0.9, 0.1])
"""Each point's share of the negative, the neutral or the positive tweets."""


def parse_label(typed: str) -> Label:
    """A scale's label in its own spelling; any other as typed."""
    for label in (*SCALES[3], *SCALES[5]):
        if typed.strip().lower().removeprefix("+") == str(label):
            return label
    return typed.strip()


def labels_among(typed: Sequence[str]) -> tuple[Labels, list[Label]]:
    """The distinct labels in order, and each row's: a scale's if they make one, else as typed."""
    parsed = [parse_label(label) for label in typed]
    for labels in SCALES.values():
        if set(parsed) == set(labels):
            return labels, parsed
    return tuple(sorted(set(typed))), list(typed)


def scales_within(labels: Labels) -> list[int]:
    """The scales that a model with these labels can answer on."""
    return [scale for scale in SCALES if scale <= len(labels)] if labels in SCALES.values() else []


def coarsened(probabilities: Floats, scale: int) -> Floats:
    """Probabilities under equally common classes, on a scale with no more points."""
    if probabilities.shape[1] == scale:
        return probabilities
    if probabilities.shape[1] == 5:
        probabilities = np.add.reduceat(probabilities * WITHIN_POLARITY, [0, 2, 3], axis=1)
    return normalised(probabilities[:, [0, 2]] if scale == 2 else probabilities)


def choose(probabilities: Floats, labels: Labels) -> Ints:
    """The likeliest class, or on five points the median, which has the least absolute error."""
    if labels == SCALES[5]:
        return np.asarray((probabilities.cumsum(axis=1) < 0.5).sum(axis=1))
    return np.asarray(probabilities.argmax(axis=1))


def chances(logits: Floats) -> Floats:
    """None is quite 0, so that any two can be compared."""
    return normalised(softmax(logits.astype(np.float64)) + 1e-12)
