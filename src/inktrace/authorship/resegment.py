"""Give each unit again to the voice that predicts it best, reluctant to change where no turn is."""

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.authorship.decisions import Voices
from inktrace.kernels import kernel
from inktrace.odds import normalised
from inktrace.style.counting import Counts
from inktrace.style.keys import NO_KEYS, number_keys
from inktrace.style.views import views_of

# The views overlap, so their log likelihoods count the same evidence many times over.
_TEMPER = 0.012
_PRIOR_WORDS = 1000.0
_ROUNDS = 3
_FEWEST_UNITS = 24  # with fewer, a voice is too thinly known once a unit is left out of it


def resegment(
    units: Counts, labels: Ints, turns: Floats, view_weights: Floats, fewest: int
) -> Voices:
    """A hidden Markov model over the voices in `labels`. At least `fewest` of them survive.

    The confidence is the model's own, which takes those voices for granted.
    """
    columns, keys = number_keys(units.keys, NO_KEYS)
    weights = (_TEMPER * view_weights)[views_of(keys)]
    for _ in range(_ROUNDS):
        fits = _fits(
            units.bounds, columns, units.counts, units.words, labels, weights, _PRIOR_WORDS
        )
        posterior = _posterior(np.exp(fits - fits.max(axis=1, keepdims=True)) + 1e-9, np.exp(turns))
        kept, relabelled = np.unique(posterior.argmax(axis=1), return_inverse=True)
        if len(kept) < fewest or len(units) < _FEWEST_UNITS or np.array_equal(relabelled, labels):
            break
        labels, posterior = relabelled, posterior[:, kept]
    return Voices(labels, posterior[np.arange(len(labels)), labels])


@kernel
def _fits(
    bounds: Ints,
    columns: Ints,
    counts: Floats,
    words: Ints,
    labels: Ints,
    weights: Floats,
    prior_words: float,
) -> Floats:
    """Each unit's log likelihood under each voice's rates, which are estimated without the unit."""
    voices = labels.max() + 1
    totals, lengths = np.zeros((len(weights), voices + 1), np.float32), np.zeros(voices + 1)
    for unit in range(len(words)):
        for voice in (labels[unit], voices):
            lengths[voice] += words[unit] + 1
            for entry in range(bounds[unit], bounds[unit + 1]):
                totals[columns[entry], voice] += counts[entry]
    fits, scales = np.zeros((len(words), voices)), np.empty(voices)
    for unit in range(len(words)):
        rest = lengths[voices] - words[unit] - 1
        for voice in range(voices):
            scales[voice] = 1 / (
                lengths[voice] - (words[unit] + 1) * (voice == labels[unit]) + prior_words
            )
        for entry in range(bounds[unit], bounds[unit + 1]):
            column, count = columns[entry], counts[entry]
            usual = (totals[column, voices] - count) / rest
            if usual <= 0:
                continue
            for voice in range(voices):
                seen = totals[column, voice] - count * (voice == labels[unit])
                rate = (seen + prior_words * usual) * scales[voice]
                fits[unit, voice] += weights[column] * (
                    count * np.log(rate) - rate * (words[unit] + 1)
                )
    return fits


def _posterior(likelihoods: Floats, odds: Floats) -> Floats:
    return normalised(_beliefs(likelihoods, odds).prod(axis=0) * likelihoods)


@kernel
def _beliefs(likelihoods: Floats, odds: Floats) -> Floats:
    """Forward and backward. A change, at each gap's own odds, leads to any other voice alike."""
    units, voices = likelihoods.shape
    beliefs = np.ones((2, units, voices))
    for direction in range(2):
        for step in range(1, units):
            unit = step if direction == 0 else units - 1 - step
            source = unit - 1 if direction == 0 else unit + 1
            total = 0.0
            for voice in range(voices):
                total += beliefs[direction, source, voice] * likelihoods[source, voice]
            for voice in range(voices):
                stay = beliefs[direction, source, voice] * likelihoods[source, voice] / total
                change = odds[min(unit, source)] / max(voices - 1, 1)
                beliefs[direction, unit, voice] = stay + change * (1 - stay)
    return beliefs
