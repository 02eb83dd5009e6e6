"""A linear model of single lines that can be learned from labels on their authors.

A flagged author wrote at least one bad line and any other author wrote none. So the chance of an
author being flagged is one minus the product of each line's chance of being harmless.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from inktrace.arrays import Bools, Floats, Ints
from inktrace.content.screening.samples import batches, closeness, count_chat, lowest_draws
from inktrace.corpus.chats import ChatLog
from inktrace.kernels import kernel
from inktrace.metrics.resampling import FOLDS
from inktrace.progress import track
from inktrace.style.counting import Counts
from inktrace.style.keys import NO_KEYS, number_keys
from inktrace.style.sparse import Rows
from inktrace.workers import in_parallel

_EPOCHS, _FEWEST_FLAGGED_STEPS = 4, 1000
_RATE, _L1 = 0.15, 2.0


@dataclass(frozen=True)
class LineModel:
    keys: Ints
    weights: Floats
    biases: Floats
    """One column of weights and one bias for each of several models."""

    def logits(self, log: ChatLog, lines: Ints, models: Ints) -> Floats:
        """The log-odds that each of these lines is bad, by the model given for it."""
        logits = np.empty(len(lines))
        for batch in track(batches(log.lengths[lines]), "Scoring lines"):
            counts = count_chat(log.texts(lines[batch]))
            logits[batch] = self.logits_of(
                Rows.of(counts, self.keys), _scales(counts), models[batch]
            )
        return logits

    def logits_of(self, rows: Rows, scales: Floats, models: Ints) -> Floats:
        rows.values[:] = 1
        return rows.times(self.weights)[np.arange(len(rows)), models] * scales + self.biases[models]

    def arrays(self) -> dict[str, Any]:
        return vars(self)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "LineModel":
        return cls(arrays["keys"], arrays["weights"], arrays["biases"])


def fit_lines(log: ChatLog, flagged: Bools, folds: Ints) -> tuple[LineModel, Floats]:
    """The model, and each line's log-odds with its author held out. Labels are by author."""
    sampled = _sample(log, flagged)
    lines = np.flatnonzero(sampled)
    lines = lines[np.argsort(log.author[lines], kind="stable")]
    counts = count_chat(log.texts(lines))
    columns, keys = number_keys(counts.keys, NO_KEYS)
    scales, authors = _scales(counts), log.author[lines]

    # A bag is a run of lines with one label: an author's, or one line's if it has its own.
    has_line_labels = np.bincount(log.author, log.flagged, len(flagged)) > 0
    starts = np.flatnonzero(
        (np.diff(authors, prepend=-1) > 0) | has_line_labels[authors] | ~flagged[authors]
    )
    bags = np.append(starts, len(lines))
    owners = authors[starts]
    bad = np.where(has_line_labels[owners], log.flagged[lines[starts]], flagged[owners])
    # Naive Bayes counts authors, except that a labelled line stands for itself.
    units = np.where(has_line_labels[owners] & bad, len(flagged) + np.arange(len(bad)), owners)

    def fit(left_out: int) -> tuple[Floats, float]:
        chosen = np.flatnonzero(folds[owners] != left_out)
        rates = _rates(counts.bounds[bags], columns, units, bad, chosen, len(keys))
        return _descend(counts.bounds, columns, scales, bags, bad, _order(chosen, bad), rates)

    fitted = in_parallel(fit, range(FOLDS + 1))
    weights = np.column_stack([weights for weights, _ in fitted])
    every = LineModel(keys, weights, np.array([bias for _, bias in fitted]))
    logits = np.empty(len(log))
    logits[lines] = every.logits_of(
        Rows(counts.bounds, columns, counts.counts), scales, folds[authors]
    )
    rest = np.flatnonzero(~sampled)
    logits[rest] = _pruned(every, slice(FOLDS)).logits(log, rest, folds[log.author[rest]])
    return _pruned(every, slice(FOLDS, None)), logits


def _pruned(model: LineModel, columns: slice) -> LineModel:
    used = model.weights[:, columns].any(axis=1)
    return LineModel(model.keys[used], model.weights[used, columns], model.biases[columns])


def _scales(counts: Counts) -> Floats:
    return (1 + np.diff(counts.bounds) / 30) ** -0.3


def _sample(log: ChatLog, flagged: Bools) -> Bools:
    """The lines to learn from: whole flagged authors, and single lines of the others."""
    generator = np.random.default_rng(0)
    is_flagged = flagged[log.author]
    others = generator.random(len(log)) / closeness(log, flagged)[log.author]
    draws = np.where(is_flagged, generator.random(len(flagged))[log.author], others)
    return lowest_draws(draws, log.lengths, is_flagged)


def _order(chosen: Ints, bad: Bools) -> Ints:
    """Shuffled passes. Rare flagged bags are repeated, so that they are learned at all."""
    generator = np.random.default_rng(0)
    flagged = chosen[bad[chosen]]
    repeats = _FEWEST_FLAGGED_STEPS // (_EPOCHS * max(len(flagged), 1))
    epoch = np.concatenate([chosen, np.tile(flagged, repeats)])
    return np.concatenate([generator.permutation(epoch) for _ in range(_EPOCHS)])


@kernel
def _rates(
    bag_entries: Ints, columns: Ints, units: Ints, bad: Bools, chosen: Ints, features: int
) -> Floats:
    """A feature learns as fast as its naive Bayes log ratio is large."""
    users = np.ones((features, 2), np.float32)
    last_user = np.full(features, -1)
    for bag in chosen:
        for column in columns[bag_entries[bag] : bag_entries[bag + 1]]:
            users[column, int(bad[bag])] += last_user[column] != units[bag]
            last_user[column] = units[bag]
    ratios = users[:, 1] / users[:, 0] * (users[:, 0].sum() / users[:, 1].sum())
    rates: Floats = np.abs(np.log(ratios)) * np.float32(_RATE)
    return rates


@kernel
def _descend(
    bounds: Ints, columns: Ints, scales: Floats, bags: Ints, bad: Bools, order: Ints, rates: Floats
) -> tuple[Floats, float]:
    """Adagrad by dual averaging, whose L1 penalty leaves most weights at zero."""
    weights, sums, squares = np.zeros_like(rates), np.zeros_like(rates), np.ones_like(rates)
    logits = np.empty(len(scales))
    bias, bias_squares = -3.0, 1.0
    for bag in order:
        surprise = 1e-9
        for line in range(bags[bag], bags[bag + 1]):
            total = 0.0
            for entry in range(bounds[line], bounds[line + 1]):
                total += weights[columns[entry]]
            logits[line] = min(total * scales[line] + bias, 30.0)
            surprise += np.log1p(np.exp(logits[line]))
        pull = -1 / np.expm1(min(surprise, 50.0)) if bad[bag] else 1.0
        for line in range(bags[bag], bags[bag + 1]):
            gradient = pull / (1 + np.exp(-logits[line]))
            if abs(gradient) < 1e-3:
                continue
            bias_squares += gradient**2
            bias -= 0.5 * gradient / np.sqrt(bias_squares)
            gradient *= scales[line]
            for entry in range(bounds[line], bounds[line + 1]):
                column = columns[entry]
                squares[column] += gradient**2
                sums[column] -= gradient
                shrunk = sums[column] - min(max(sums[column], -_L1), _L1)
                weights[column] = rates[column] * shrunk / np.sqrt(squares[column])
    return weights, bias
