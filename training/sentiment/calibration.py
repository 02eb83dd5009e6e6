"""Fine-tuning leaves the logits too sure, and leaning as its labellers did."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from inktrace.arrays import Floats
from inktrace.content.sentiment.encoding import as_pairs
from inktrace.content.sentiment.scales import chances, coarsened
from inktrace.neural.encoders import Classifier
from training.sentiment.examples import Example


def calibrate(adapter: Path, examples: Sequence[Example]) -> dict[str, object]:
    """The temperature, and a bias for each side, that best fit equally common polarities."""
    pairs = as_pairs([one.text for one in examples], [one.topic for one in examples])
    logits = Classifier(adapter).logits(*pairs).astype(float)
    polarities = np.array([np.sign(one.points[0]) + 1 for one in examples])
    weights = 1 / np.bincount(polarities)[polarities]

    def biases(values: Floats) -> Floats:
        return np.repeat([values[1], 0, values[2]], [2, 1, 2])

    def loss(values: Floats) -> float:
        found = coarsened(chances(logits / values[0] + biases(values)), 3)
        return float(-weights @ np.log(found[np.arange(len(found)), polarities]))

    best = minimize(loss, [1.0, 0, 0]).x.round(2)
    return {"temperature": float(best[0]), "biases": biases(best).tolist()}
