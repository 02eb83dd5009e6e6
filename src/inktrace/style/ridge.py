"""Ridge regression on sparse rows, solved for every fold and every output in the same passes."""

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.kernels import kernel
from inktrace.metrics.resampling import FOLDS
from inktrace.style.sparse import Rows

_MOST_PASSES = 30
_TOLERANCE = 0.02


def strength_for(words: Ints) -> float:
    """Short texts are noisier, and need more shrinking."""
    return float(np.clip(60 / max(np.median(words), 1), 0.05, 2))


def fit_folds(
    rows: Rows, features: int, targets: Floats, folds: Ints, strength: float
) -> tuple[Floats, Floats]:
    """One block of columns for each fold left out, and a last one that leaves out nothing.

    A score of zero stands for the mean target.
    """
    blocks = np.hstack([np.where((folds == n)[:, None], np.nan, targets) for n in range(FOLDS + 1)])
    weights, intercepts = fit_ridge(rows, features, blocks, strength)
    return weights, intercepts - np.nanmean(blocks, axis=0)


def fit_ridge(rows: Rows, features: int, targets: Floats, strength: float) -> tuple[Floats, Floats]:
    """Weights and intercepts for each column of `targets`, from the rows where it is not NaN.

    `strength` is the penalty as a share of a row's mean squared distance from the mean row.
    """
    mean = (np.bincount(rows.columns, rows.values, features) / len(rows)).astype(np.float32)
    likeness = rows.times(mean[:, None])[:, 0]
    levels = np.nanmean(targets, axis=0)
    residuals = targets - levels
    generator = np.random.default_rng(0)
    orders = np.array([generator.permutation(len(rows)) for _ in range(_MOST_PASSES)])
    weights = np.zeros((features, targets.shape[1]), np.float32)
    duals = _ascend(
        rows.bounds,
        rows.columns,
        rows.values,
        likeness,
        float(mean @ mean),
        residuals,
        strength,
        orders,
        weights,
    )
    weights -= np.outer(mean, duals.sum(axis=0).astype(np.float32))
    return weights, levels - mean @ weights


@kernel
def _ascend(
    bounds: Ints,
    columns: Ints,
    values: Floats,
    likeness: Floats,
    mean_square: float,
    targets: Floats,
    strength: float,
    orders: Ints,
    weights: Floats,
) -> Floats:
    """Dual coordinate ascent. The rows are centred by arithmetic, so that they stay sparse."""
    spreads = (
        np.array([np.sum(values[bounds[r] : bounds[r + 1]] ** 2) for r in range(len(targets))])
        - 2 * likeness
        + mean_square
    )
    penalty = strength * spreads.mean() + 1e-3
    outputs = targets.shape[1]
    duals = np.zeros(targets.shape)
    dual_sums, likeness_sums = np.zeros(outputs), np.zeros(outputs)
    products = np.zeros(outputs, np.float32)
    for order in orders:
        moved = 0.0
        for row in order:
            products[:] = 0
            for entry in range(bounds[row], bounds[row + 1]):
                value, own = values[entry], weights[columns[entry]]
                for output in range(outputs):
                    products[output] += value * own[output]
            predicted = products - likeness_sums + dual_sums * (mean_square - likeness[row])
            gaps = (targets[row] - predicted - penalty * duals[row]) / (spreads[row] + penalty)
            steps = np.where(np.isnan(gaps), 0, gaps).astype(np.float32)
            duals[row] += steps
            dual_sums += steps
            likeness_sums += steps * likeness[row]
            moved += float(np.sum(steps**2))
            for entry in range(bounds[row], bounds[row + 1]):
                value, own = values[entry], weights[columns[entry]]
                for output in range(outputs):
                    own[output] += value * steps[output]
        if moved <= _TOLERANCE**2 * np.sum(duals**2):
            break
    return duals
