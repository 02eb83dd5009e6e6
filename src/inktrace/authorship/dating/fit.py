"""Fitting the phrases' curves to dated texts.

The learner is told when each text's genre was collected, so it gains nothing by recognising the
genre. What is left to learn is how language changes within one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inktrace.arrays import Bools, Floats, Ints
from inktrace.authorship.dating.anchors import Anchor, find_anchors, fit_lags
from inktrace.authorship.dating.estimate import COVERAGE, quantiles
from inktrace.authorship.dating.model import DatingModel, interpolation, quantised
from inktrace.authorship.dating.phrases import Phrases, find_phrases, rows_in
from inktrace.authorship.dating.reading import Reading
from inktrace.kernels import kernel
from inktrace.style.keys import table_of
from inktrace.style.tokens import tokenize

_FEWEST_PASSAGES, _FEWEST_YEARS = 3, 2
_MOST_NEW_PHRASES = 60_000
_EPOCHS = 3
_FEWEST_STEPS = 3000
_DROPOUT = 0.5
_OTHER_GENRES_SHARE = 0.5
_SMOOTHING_KNOTS = (1.3, 6.0)
_SHARPNESSES = np.geomspace(6, 0.1, 55)


@dataclass(frozen=True)
class DatedTexts:
    years: Ints
    genres: Ints
    phrases: Phrases
    anchors: Sequence[Sequence[Anchor]]

    @classmethod
    def of(cls, texts: Sequence[str], years: Sequence[int], genres: Sequence[str]) -> "DatedTexts":
        return cls(
            np.array(years),
            np.unique(genres, return_inverse=True)[1],
            find_phrases(tokenize(texts)),
            [find_anchors(text, max(years)) for text in texts],
        )


def blank_model(language: str, first: int, last: int, start: DatingModel | None) -> DatingModel:
    """A model of these years that knows what `start` knows of them, or nothing."""
    knots = np.linspace(first, last, min(34, last - first + 1))
    keys: Ints = np.empty(0, np.uint32)
    curves: Floats = np.empty((0, len(knots)), np.float32)
    terms: Ints = np.empty((0, 4), np.int64)
    if start is not None:
        keys, terms = start.keys, start.terms
        curves = start.curves(np.arange(len(keys))) @ interpolation(start.knots, knots)
    return DatingModel(
        language, first, last, keys, *quantised(curves), terms, np.empty(0), np.zeros(len(knots))
    )


def fit_dating(
    texts: DatedTexts, chosen: Bools, start: DatingModel, *, rate: float | Floats, flat_prior: bool
) -> DatingModel:
    """Go on from the curves of `start`. `rate` is how far they may move, in all periods or each."""
    phrases, knots = texts.phrases, start.knots
    grid = np.linspace(start.first, start.last, 2 * len(knots) - 1)
    spacing = knots[1] - knots[0]
    targets = _bells(texts.years, grid, 0.4 * spacing)
    weights, log_priors = _balance(targets, texts.genres, chosen, _bells(grid, grid, spacing))

    keys = np.union1d(start.keys, _recurring(texts, chosen))
    curves = np.zeros((len(keys), len(knots)), np.float32)
    curves[np.searchsorted(keys, start.keys)] = start.curves(np.arange(len(start.keys)))
    found, rows = rows_in(table_of(keys), phrases.keys)
    passages = np.flatnonzero(chosen[phrases.texts])
    generator = np.random.default_rng(0)
    epochs = min(max(_EPOCHS, _FEWEST_STEPS // len(passages)), 10 * _EPOCHS)
    distances = np.subtract.outer(knots, knots) / spacing
    smoothing = np.mean([np.exp(-((distances / n) ** 2) / 2) for n in _SMOOTHING_KNOTS], axis=0)
    to_grid = interpolation(knots, grid)
    squares = np.ones(len(keys), np.float32)
    for _ in range(epochs):
        kept = generator.random(len(rows)) >= _DROPOUT
        _descend(
            curves,
            np.searchsorted(phrases.passages[found][kept], np.arange(len(phrases.texts) + 1)),
            rows[kept],
            generator.permutation(passages),
            phrases.texts,
            phrases.scales / (1 - _DROPOUT),
            weights / np.sqrt(np.bincount(phrases.texts)),
            targets,
            log_priors[texts.genres],
            to_grid,
            (smoothing @ to_grid).astype(np.float32),
            squares,
            np.full(len(knots), rate, np.float32),
        )

    use = curves.var(axis=1) * np.bincount(rows, minlength=len(keys))
    use[np.searchsorted(keys, start.keys)] = np.inf
    strongest = np.sort(np.argsort(-use, kind="stable")[: len(start.keys) + _MOST_NEW_PHRASES])
    levels, steps = quantised(curves[strongest])
    density = _bells(texts.years[chosen], knots, spacing).mean(axis=0) + 0.2 / len(knots)
    return replace(
        start,
        keys=keys[strongest],
        levels=levels,
        steps=steps,
        lags=fit_lags(texts.anchors, texts.years, weights),
        log_prior=np.zeros(len(knots)) if flat_prior else np.log(density),
    )


def answers(readings: Sequence[Reading], sharpness: float) -> Ints:
    """One row a text: the earliest year, the estimate and the latest year."""
    return np.array([quantiles(r.probabilities(sharpness), r.model.years) for r in readings])


def honest_sharpness(held_out: Sequence[Reading], years: Ints, weights: Floats) -> float:
    """The greatest sharpness at which the intervals cover their share of the true years."""
    for sharpness in _SHARPNESSES:
        earliest, _, latest = answers(held_out, sharpness).T
        if np.average((earliest <= years) & (years <= latest), weights=weights) >= COVERAGE:
            break
    return round(float(sharpness), 3)


def _bells(centres: Floats | Ints, places: Floats, width: float) -> Floats:
    bells = np.exp(-((np.subtract.outer(centres, places) / width) ** 2) / 2) + 1e-12
    shares: Floats = (bells / bells.sum(axis=1, keepdims=True)).astype(np.float32)
    return shares


def _balance(targets: Floats, genres: Ints, chosen: Bools, blur: Floats) -> tuple[Floats, Floats]:
    """Weights that partly even out each genre's years, and each genre's log prior after that."""
    member = (genres == np.arange(genres.max() + 1)[:, None]) & chosen
    crowding = np.sum(targets * (member @ targets @ blur @ blur)[genres], axis=1)
    weights = chosen / np.sqrt(crowding + 10)
    weights /= weights[chosen].mean()
    spread = (member * weights) @ targets @ blur + 1e-9
    own, pooled = spread / spread.sum(axis=1, keepdims=True), spread.sum(axis=0) / spread.sum()
    mixed = (1 - _OTHER_GENRES_SHARE) * own + _OTHER_GENRES_SHARE * pooled
    return weights, np.log(mixed).astype(np.float32)


def _recurring(texts: DatedTexts, chosen: Bools) -> Ints:
    """A phrase found in one year alone may belong to one work, not to its time."""
    owners = texts.phrases.texts[texts.phrases.passages]
    kept = chosen[owners]
    keys, key, uses = np.unique(texts.phrases.keys[kept], return_inverse=True, return_counts=True)
    dated = np.unique(key << 16 | (texts.years[owners[kept]] - texts.years.min()))
    years = np.bincount(dated >> 16)
    recurring: Ints = keys[(uses >= _FEWEST_PASSAGES) & (years >= _FEWEST_YEARS)]
    return recurring


@kernel
def _descend(
    curves: Floats,
    bounds: Ints,
    rows: Ints,
    order: Ints,
    texts: Ints,
    scales: Floats,
    weights: Floats,
    targets: Floats,
    log_priors: Floats,
    to_grid: Floats,
    to_step: Floats,
    squares: Floats,
    rates: Floats,
) -> None:
    """One pass of Adagrad on the cross-entropy of the year. Steps are smooth over the years."""
    knots = curves.shape[1]
    for passage in order:
        text, own = texts[passage], rows[bounds[passage] : bounds[passage + 1]]
        total = np.zeros(knots, np.float32)
        for row in own:
            for knot in range(knots):
                total[knot] += curves[row, knot]
        scores = (total * np.float32(scales[passage])) @ to_grid + log_priors[text]
        odds = np.exp(scores - scores.max())
        error = odds / odds.sum() - targets[text]
        step = (to_step @ error) * np.float32(weights[text] * scales[passage])
        square = step @ step
        step *= rates
        for row in own:
            squares[row] += square
            size = 1 / np.sqrt(squares[row])
            for knot in range(knots):
                curves[row, knot] -= size * step[knot]
