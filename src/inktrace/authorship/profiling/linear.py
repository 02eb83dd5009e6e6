"""The default profiler: ridge regression on every view of the style engine, then calibration."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.authorship.profiling.calibration import Calibration, calibrate
from inktrace.authorship.profiling.traits import Guesses, Trait
from inktrace.metrics.resampling import FOLDS
from inktrace.style.counting import count_features
from inktrace.style.lexicon import Lexicon, lexicon_for
from inktrace.style.ridge import fit_folds, strength_for
from inktrace.style.sparse import Rows
from inktrace.style.weighting import Weighting
from inktrace.workers import in_parallel


@dataclass(frozen=True)
class _Head:
    """One trait's weights. Two classes need only one column."""

    weights: Floats
    intercepts: Floats
    calibration: Calibration

    def guesses(self, rows: Rows, trust: Floats) -> Guesses:
        scores = rows.times(self.weights) + self.intercepts
        return self.calibration.guesses(_per_class(scores, len(self.calibration.offsets)), trust)


@dataclass(frozen=True)
class LinearProfiler:
    lexicon: Lexicon
    weighting: Weighting
    heads: Sequence[_Head]
    enough_words: float
    """Below this length, which most training authors reach, the answers are less sure."""

    @classmethod
    def train(
        cls, texts: Sequence[str], language: str, traits: Sequence[Trait], folds: Sequence[Ints]
    ) -> tuple["LinearProfiler", list[Guesses]]:
        """The profiler, and its guesses for each author when held out. Each trait has its folds."""
        lexicon = lexicon_for(language, texts)
        counts = count_features(texts, lexicon)
        weighting = Weighting.fit(counts)
        rows = weighting.rows(counts)
        enough = float(np.quantile(counts.words, 0.1))
        strength = strength_for(counts.words)
        trust = _trust(counts.words, enough)
        fitted = in_parallel(
            lambda pair: _fit_head(rows, len(weighting.keys), *pair, strength, trust),
            list(zip(traits, folds, strict=True)),
        )
        return cls(lexicon, weighting, [head for head, _ in fitted], enough), [
            held for _, held in fitted
        ]

    def guess(self, texts: Sequence[str]) -> list[Guesses]:
        """For each trait, the guesses for a batch of authors, each judged alone."""
        counts = count_features(texts, self.lexicon)
        rows, trust = self.weighting.rows(counts), _trust(counts.words, self.enough_words)
        return [head.guesses(rows, trust) for head in self.heads]

    def arrays(self) -> dict[str, Any]:
        arrays = {
            "slots": self.lexicon.slots,
            "enough_words": self.enough_words,
            **vars(self.weighting),
        }
        for number, head in enumerate(self.heads):
            parts = {
                "weights": head.weights,
                "intercepts": head.intercepts,
                **vars(head.calibration),
            }
            arrays |= {f"{number}_{name}": part for name, part in parts.items()}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any], traits: int) -> "LinearProfiler":
        heads = [
            _Head(
                arrays[f"{n}_weights"],
                arrays[f"{n}_intercepts"],
                Calibration(
                    float(arrays[f"{n}_slope"]), arrays[f"{n}_offsets"], arrays[f"{n}_typical"]
                ),
            )
            for n in range(traits)
        ]
        weighting = Weighting(arrays["keys"], arrays["rarities"], arrays["view_weights"])
        return cls(Lexicon(arrays["slots"]), weighting, heads, float(arrays["enough_words"]))


def _fit_head(
    rows: Rows, features: int, trait: Trait, folds: Ints, strength: float, trust: Floats
) -> tuple[_Head, Guesses]:
    known, classes = trait.known, max(len(trait.classes), 1)
    targets = trait.values[:, None]
    if classes > 2:
        targets = np.where(known[:, None], targets == np.arange(classes), np.nan)
    weights, intercepts = fit_folds(rows, features, targets, folds, strength)
    by_block = (rows.times(weights) + intercepts).reshape(len(rows), FOLDS + 1, -1)
    scores = _per_class(by_block[np.arange(len(rows)), folds], classes)

    values, probabilities = np.zeros(len(rows)), np.zeros((len(rows), classes))
    for fold in range(FOLDS):
        inside, rest = folds == fold, known & (folds != fold)
        found = calibrate(scores[rest], trait.values[rest]).guesses(scores[inside], trust[inside])
        values[inside] = found.values
        probabilities[inside] = 0 if found.probabilities is None else found.probabilities
    last = slice(-targets.shape[1], None)
    head = _Head(
        weights[:, last].copy(), intercepts[last], calibrate(scores[known], trait.values[known])
    )
    return head, Guesses(values, probabilities if trait.classes else None)


def _per_class(scores: Floats, classes: int) -> Floats:
    return np.hstack([-scores, scores]) if classes == 2 else scores


def _trust(words: Ints, enough: float) -> Floats:
    return np.sqrt(np.minimum(words / max(enough, 1), 1))
