"""From held-out scores to probabilities, or to numbers that are not overconfident."""

from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Floats
from inktrace.authorship.profiling.traits import Guesses
from inktrace.odds import softmax

_NEWTON_STEPS = 30
_SLOPE_PENALTY = 0.1
_DOUBT = 1.0


@dataclass(frozen=True)
class Calibration:
    """Scores are centred on zero, which stands for the typical author."""

    slope: float
    offsets: Floats
    """One for a number, else one a class."""
    typical: Floats
    """The mean, or the log of each class's share."""

    def guesses(self, scores: Floats, trust: Floats) -> Guesses:
        """With `trust` below 1, for a short text, the answer is drawn toward the typical one."""
        values = self.typical + trust[:, None] * (self.slope * scores + self.offsets)
        if len(self.offsets) == 1:
            return Guesses(values[:, 0])
        return Guesses(values.argmax(axis=1).astype(float), softmax(values))


def calibrate(scores: Floats, values: Floats) -> Calibration:
    """Held-out scores of an unlearnable trait run against the truth; the slope never follows."""
    if scores.shape[1] == 1:
        centred = scores[:, 0] - scores.mean()
        slope = float(np.clip(centred @ values / max(centred @ centred, 1e-12), 0, 3))
        return Calibration(slope, -slope * scores.mean(axis=0), values.mean(keepdims=True))
    classes = scores.shape[1]
    truth = np.eye(classes)[values.astype(int)]
    typical = np.log((truth.sum(axis=0) + 0.5) / (len(truth) + classes / 2))
    # Softened labels, as a few authors who were all told apart do not justify certainty.
    alike = truth @ truth.sum(axis=0)[:, None]
    truth = (alike * truth + _DOUBT / classes) / (alike + _DOUBT)
    spread = max(float(scores.std()), 1e-9)
    standard = scores / spread
    penalty = np.diag([_SLOPE_PENALTY, *np.ones(classes)])
    fitted = np.zeros(1 + classes)
    for _ in range(_NEWTON_STEPS):
        shares = softmax(typical + fitted[0] * standard + fitted[1:])
        errors = shares - truth
        deviations = standard - np.sum(shares * standard, axis=1, keepdims=True)
        mixed = np.sum(shares * deviations, axis=0)
        curvature = np.block(
            [
                [np.sum(shares * deviations**2).reshape(1, 1), mixed[None]],
                [mixed[:, None], np.diag(shares.sum(axis=0)) - shares.T @ shares],
            ]
        )
        gradient = np.append(np.sum(errors * standard), errors.sum(axis=0)) + penalty @ fitted
        step = np.linalg.solve(curvature + penalty, gradient)
        fitted -= step / max(1, np.abs(step).max())
    if fitted[0] <= 0:
        return Calibration(0.0, np.zeros(classes), typical)
    return Calibration(float(fitted[0] / spread), fitted[1:], typical)
