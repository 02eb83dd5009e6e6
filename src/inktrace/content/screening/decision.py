"""From evidence to probabilities, and from those to who is flagged."""

from dataclasses import dataclass

import numpy as np

from inktrace.arrays import Bools, Floats, Ints
from inktrace.errors import InputError
from inktrace.metrics.screening import f_score
from inktrace.odds import sigmoid

_NEWTON_STEPS = 25
_MOST_POINTS = 400


@dataclass(frozen=True)
class Goal:
    """What the threshold should give. With neither, the best F0.5."""

    precision: float | None = None
    recall: float | None = None

    def __post_init__(self) -> None:
        if self.precision is not None and self.recall is not None:
            raise InputError("--precision and --recall each set the threshold. Give one of them.")
        for name, value in vars(self).items():
            if value is not None and not 0 < value <= 1:
                raise InputError(f"--{name} {value:g} is not a share. Give one such as 0.9.")

    def __bool__(self) -> bool:
        return bool(self.precision or self.recall)


@dataclass(frozen=True)
class Point:
    threshold: float
    precision: float
    recall: float


@dataclass(frozen=True)
class Curve:
    """The precision and recall of held-out probabilities, from the highest threshold down."""

    thresholds: Floats
    precisions: Floats
    recalls: Floats

    @classmethod
    def of(cls, probabilities: Floats, truth: Bools) -> "Curve":
        values, group = np.unique(-probabilities, return_inverse=True)
        gained = np.bincount(group, truth)
        hits, flags = gained.cumsum(), np.bincount(group).cumsum()
        # Each cut lies midway to the next lower probability, and only a gain is worth a cut.
        cuts = -(values + np.append(values[1:], 0)) / 2
        useful = np.flatnonzero(gained)
        kept = useful[np.unique(np.linspace(0, len(useful) - 1, _MOST_POINTS).astype(int))]
        return cls(cuts[kept], (hits / flags)[kept], hits[kept] / hits[-1])

    def point(self, goal: Goal, beta: float = 0.5) -> Point:
        """If no threshold has the precision asked for, the one that comes nearest."""
        if goal.precision:
            enough = self.precisions >= min(goal.precision, self.precisions.max())
            index = np.flatnonzero(enough)[-1]
        elif goal.recall:
            index = np.argmax(self.recalls >= goal.recall)
        else:
            index = np.argmax(f_score(self.precisions, self.recalls, beta))
        return Point(*(float(part[index]) for part in vars(self).values()))

    def goal_warnings(self, goal: Goal) -> list[str]:
        if goal.precision and (best := self.precisions.max()) < goal.precision:
            return [
                f"No threshold reached a precision of {goal.precision:g} in cross-validation. "
                f"The best, {best:.2f}, is used."
            ]
        return []


def fit_calibration(evidence: Floats, truth: Bools) -> Floats:
    """Logistic regression's weights, then its intercept, with Platt's softened labels."""
    positives, negatives = truth.sum(), np.sum(~truth)
    targets = np.where(truth, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    mean, spread = evidence.mean(axis=0), evidence.std(axis=0) + 1e-6
    design = np.column_stack([(evidence - mean) / spread, np.ones(len(truth))])
    penalty = np.diag([*np.full(len(mean), 0.3), 1e-6])
    weights = np.append(np.zeros(len(mean)), np.log((positives + 1) / (negatives + 1)))
    for _ in range(_NEWTON_STEPS):
        chances = sigmoid(design @ weights)
        curvature = (design.T * chances * (1 - chances)) @ design + penalty
        step = np.linalg.solve(curvature, design.T @ (chances - targets) + penalty @ weights)
        # With rare positives a full step overshoots.
        weights -= step / max(1, np.abs(design @ step).max() / 4)
        if np.abs(step).max() < 1e-4:
            break
    slopes = weights[:-1] / spread
    return np.append(slopes, weights[-1] - slopes @ mean)


def probabilities_of(evidence: Floats, calibration: Floats) -> Floats:
    return sigmoid((evidence * calibration[:-1]).sum(axis=1) + calibration[-1])


def lines_to_show(
    chances: Floats, authors: Ints, probabilities: Floats, flagged: Bools, cut: float
) -> Bools:
    """The lines likely enough to be bad. A flagged author's worst are shown in any case."""
    worst = np.zeros(len(flagged))
    np.maximum.at(worst, authors, chances)
    shown: Bools = (chances * probabilities[authors] >= cut) | (
        flagged[authors] & (chances > worst[authors] / 2)
    )
    return shown
