"""Eight support vector machines: voter k says whether at least k of 20 people marked the word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.metrics import f1_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from inktrace.arrays import Bools, Floats, Ints
from inktrace.content.hard_words.reader import Examples, Judgement
from inktrace.content.hard_words.words import find_words
from inktrace.corpus.tables import PathLike
from inktrace.errors import InputError
from inktrace.papers.alic.features import WRITTEN_FEATURES, Describer, Sources
from inktrace.papers.resources import Resources, check_trained_with
from inktrace.progress import track
from inktrace.saved import kind_for, load_saved

FORMAT_VERSION = 1
VOTERS = {"alic": 8, "alic:svm": 1}
MOST_WORDS = 10_000
_ANNOTATORS = 20
_GAMMAS, _PENALTIES = (0.003, 0.02), (0.3, 3.0, 30.0)
_ROWS_AT_ONCE = 2000
_ARRAYS = ("mean", "scale", "support", "gammas", "weights", "offsets")


def skill_weighted(votes: Bools) -> Floats:
    """The share of the weight that says "complex", for one row of votes a word.

    From the first voter to the last, a "complex" counts from 1 up to 5, a "simple" from 5 down.
    """
    weights = np.linspace(1, 5, votes.shape[1])
    complex_, simple = votes @ weights, ~votes @ weights[::-1]
    return np.asarray(complex_ / (complex_ + simple)).round(3)


@dataclass(frozen=True)
class Voters:
    sources: Sources
    mean: Floats
    scale: Floats
    support: Floats
    gammas: Floats
    weights: Floats
    """One column a voter, one row a support vector."""
    offsets: Floats
    digests: dict[str, str] = field(default_factory=dict)
    threshold = 0.5

    def judge(self, texts: Sequence[str]) -> Judgement:
        words = find_words(texts)
        votes = np.zeros((len(words), len(self.gammas)), bool)
        if len(words):
            described = Describer(texts, words, np.arange(len(words)), self.sources)
            for start in range(0, len(words), _ROWS_AT_ONCE):
                rows = slice(start, start + _ROWS_AT_ONCE)
                votes[rows] = self.vote(described[rows])
        return Judgement(words, skill_weighted(votes), np.zeros(len(words), bool))

    def vote(self, features: Floats) -> Bools:
        standard = ((features - self.mean) / self.scale).astype(np.float32)
        margins = np.tile(self.offsets, (len(features), 1))
        for gamma in np.unique(self.gammas):
            own = self.gammas == gamma
            margins[:, own] += rbf_kernel(standard, self.support, gamma) @ self.weights[:, own]
        return margins > 0

    def settings(self) -> Mapping[str, object]:
        return {
            "tagger": self.sources.tagger,
            "resources": Resources(self.sources.vectors).digests(),
        }

    def arrays(self) -> Mapping[str, Any]:
        lists = {"ranked": self.sources.ranked, "medical": self.sources.medical}
        return {**{name: getattr(self, name) for name in _ARRAYS}, **lists}


def load_voters(folder: PathLike, method: str, vectors: PathLike | None) -> Voters:
    saved = load_saved(folder, kind_for("hard-words", method), FORMAT_VERSION)
    arrays, settings = saved.arrays, saved.settings
    given = Resources.of(None, vectors=vectors)
    check_trained_with(folder, settings["resources"], given.digests())
    sources = Sources(given.vectors, settings["tagger"], arrays["ranked"], arrays["medical"])
    fitted = {name: arrays[name] for name in _ARRAYS}
    return Voters(sources, **fitted, digests={method: saved.digest})


def train_voters(
    method: str, examples: Examples, folds: Ints, sources: Sources
) -> tuple[Voters, Floats]:
    """The voters, each with its own best settings, and each example's difficulty when held out."""
    if len(folds) > MOST_WORDS:
        raise InputError(
            f"{method} trains on at most {MOST_WORDS:,} words, and these are {len(folds):,}. "
            "Give a sample, or use the default method."
        )
    features = Describer(examples.texts, examples.words, np.array(examples.places), sources)[:]
    mean, scale = features.mean(0), np.maximum(features.std(0), 0.1)
    # A vector is scaled as a whole, to weigh as much as the other features together.
    spread = features[:, WRITTEN_FEATURES:].var(0).sum() / WRITTEN_FEATURES
    scale[WRITTEN_FEATURES:] = max(spread**0.5, 1e-6)
    standard = ((features - mean) / scale).astype(np.float32)
    kernels = {gamma: rbf_kernel(standard, gamma=gamma) for gamma in _GAMMAS}
    marks = np.array([round(one.difficulty * _ANNOTATORS) for one in examples.rated])

    gammas, weights, offsets, held_out = [], [], [], []
    for least in track(range(1, VOTERS[method] + 1), "Training voters"):
        labels = marks >= least
        tried = {
            (gamma, penalty): _held_out(kernel, labels, penalty, folds)
            for gamma, kernel in kernels.items()
            for penalty in _PENALTIES
        }
        scores = {key: f1_score(labels, votes, zero_division=0) for key, votes in tried.items()}
        gamma, penalty = max(scores, key=scores.__getitem__)
        dual, offset = _fit(kernels[gamma], labels, penalty)
        gammas.append(gamma)
        weights.append(dual)
        offsets.append(offset)
        held_out.append(tried[gamma, penalty])
    columns = np.column_stack(weights)
    used = columns.any(axis=1) | (np.arange(len(columns)) == 0)
    voters = Voters(
        sources, mean, scale, standard[used], np.array(gammas), columns[used], np.array(offsets)
    )
    return voters, skill_weighted(np.column_stack(held_out))


def _fit(kernel: Floats, labels: Bools, penalty: float) -> tuple[Floats, float]:
    dual = np.zeros(len(labels))
    if labels.all() or not labels.any():
        return dual, 1.0 if labels[0] else -1.0
    machine = SVC(C=penalty, kernel="precomputed", class_weight="balanced").fit(kernel, labels)
    dual[machine.support_] = machine.dual_coef_[0]
    return dual, float(machine.intercept_[0])


def _held_out(kernel: Floats, labels: Bools, penalty: float, folds: Ints) -> Bools:
    votes = np.zeros(len(labels), bool)
    for fold in np.unique(folds):
        out = folds == fold
        dual, offset = _fit(kernel[~out][:, ~out], labels[~out], penalty)
        votes[out] = kernel[out][:, ~out] @ dual + offset > 0
    return votes
