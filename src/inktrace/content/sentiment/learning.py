"""Fitting a recipe to labelled texts. The default's head and the papers' methods are recipes."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from inktrace.arrays import Floats, Ints
from inktrace.content.layers import forward, layers_of
from inktrace.content.sentiment.scales import chances

Bag: TypeAlias = Mapping[str, float]


@dataclass(frozen=True)
class Described:
    """What a recipe sees in some texts, each on its own."""

    bags: Sequence[Bag]
    numbers: Floats

    def __getitem__(self, rows: Ints) -> "Described":
        return Described([self.bags[row] for row in rows], self.numbers[rows])


@dataclass(frozen=True)
class Fitted:
    vocabulary: list[str]
    arrays: Mapping[str, Floats]


def in_two_texts(bags: Sequence[Bag], classes: Ints) -> list[str]:
    seen, counts = np.unique(
        np.array([word for bag in bags for word in bag], object), return_counts=True
    )
    return list(seen[counts > 1])


@dataclass(frozen=True)
class Recipe:
    describe: Callable[[Sequence[str], Sequence[str]], Described]
    learner: Callable[[], Any]
    """Makes a scikit-learn classifier, or a regressor whose output is rounded to a class."""
    vocabulary: Callable[[Sequence[Bag], Ints], list[str]] = in_two_texts
    with_tf_idf: bool = False
    """Whether TF-IDF weights stand beside the counts."""

    def fit(self, described: Described, classes: Ints) -> Fitted:
        from sklearn.exceptions import ConvergenceWarning

        vocabulary = self.vocabulary(described.bags, classes)
        arrays: dict[str, Floats] = {}
        if self.with_tf_idf:
            holding = (_counts(described.bags, vocabulary) != 0).sum(axis=0)
            arrays["idf"] = np.log((1 + len(classes)) / (1 + holding)) + 1
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            estimator = self.learner().fit(_matrix(described, Fitted(vocabulary, arrays)), classes)
        return Fitted(vocabulary, arrays | layers_of(estimator))


def probabilities_of(described: Described, fitted: Fitted, classes: int) -> Floats:
    values = forward(fitted.arrays, _matrix(described, fitted), lambda x: np.maximum(x, 0))
    if values.shape[1] == classes:
        return chances(values)
    if classes == 2:
        return chances(np.hstack([-values, values]) / 2)
    # A regressor: so narrow a bell that its median is the nearest point.
    return chances(-8 * (np.arange(classes) - values) ** 2)


def _matrix(described: Described, fitted: Fitted) -> Any:
    if not fitted.vocabulary and described.numbers.shape[1]:
        return described.numbers
    blocks = [_counts(described.bags, fitted.vocabulary)]
    if "idf" in fitted.arrays:
        weighted = blocks[0] * fitted.arrays["idf"]
        lengths = np.sqrt((weighted * weighted).sum(axis=1))
        blocks.append(weighted * (1 / np.maximum(lengths, 1e-9))[:, None])
    # The constant keeps a matrix with no word in it fit for any learner.
    rest = np.hstack([described.numbers, np.full((len(described.bags), 1), 1e-3)])
    matrix = sparse.hstack([*blocks, sparse.csr_array(rest)], format="csr", dtype=np.float32)
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    return matrix


def _counts(bags: Sequence[Bag], vocabulary: Sequence[str]) -> Any:
    columns = {word: column for column, word in enumerate(vocabulary)}
    cells = [
        (row, columns[word], count)
        for row, bag in enumerate(bags)
        for word, count in bag.items()
        if word in columns
    ]
    rows, places, counts = np.array(cells).reshape(-1, 3).T
    return sparse.csr_array(
        (counts, (rows.astype(int), places.astype(int))), shape=(len(bags), len(vocabulary))
    )
