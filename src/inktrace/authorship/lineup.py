"""Known authors side by side, with any reference texts, as each other's background."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import inv, lu_factor, lu_solve

from inktrace.arrays import Floats, Ints
from inktrace.style.counting import Counts
from inktrace.style.model import StyleModel
from inktrace.style.space import StyleSpace
from inktrace.style.usage import Usage

_RIDGE = 0.3
_MANY_PIECES = 150
_REFERENCE_PARTS = 8
# Shares of the cosines of vocabulary, form, grammar and all together. The second ignores topic.
_BLENDS = np.array([[0, 0.2, 0.3, 0.5], [0, 0.4, 0.6, 0]], np.float32)


class Lineup:
    def __init__(
        self, pieces: Counts, author_of: Ints, work_of: Ints, language: str, model: StyleModel
    ) -> None:
        """The authors' pieces come first; any beyond `author_of` are the reference's."""
        background, fewest = model.backgrounds.get(language), 1 + (len(pieces) > _MANY_PIECES)
        self._space = StyleSpace.of(Usage.of(pieces), background, model.trait_weights, fewest)
        self._vectors = self._space.vectors(pieces)
        blends = np.tensordot(_BLENDS, self._vectors.cosines(self._vectors), 1)

        own = np.zeros((len(pieces), author_of.max() + 1), np.float32)
        own[np.arange(len(author_of)), author_of] = 1
        sizes = own.sum(axis=0)
        self.others: Floats = len(pieces) - sizes
        """For each author, how many pieces are other people's."""
        self._to_own, self._to_others = own / sizes, (1 - own) / self.others
        # The penalty makes each author weigh the same, however many pieces they have.
        penalties = np.full(len(pieces), _RIDGE, np.float32)
        penalties[: len(author_of)] *= sizes[author_of] / sizes.mean()
        # Ridge regression finds the mixture of pieces that best tells each author from the rest.
        targets = own - own.mean(axis=0)
        # Unlike NumPy's, these stay in single precision.
        inverse = inv(blends[0] + np.diag(penalties))
        blind = lu_solve(lu_factor(blends[1] + np.diag(penalties)), targets)
        duals = np.array([inverse @ targets, blind])
        # Each mixture has unit length, so that more text does not mean higher scores.
        lengths = np.sqrt(np.abs((duals * (blends @ duals)).sum(axis=1, keepdims=True)) + 1e-6)
        self._duals = duals / lengths
        scores = (targets - _errors_if_unknown(inverse, duals[0], author_of)) / lengths[0]
        self._strangers = _Strangers.of(np.where(own > 0, -np.inf, scores), 1 / penalties)

        self._usual, self._spread = _moments((blends[0] @ self._to_own).T, self._to_others.T)
        standing = self._standing(blends[0], author_of, work_of)
        self._context = [
            len(standing) > 0,
            np.arcsinh(standing.mean()) if len(standing) else 0,
            np.log(sizes),
            np.log(self.others),
            own.shape[1] ** -0.5,
        ]

    def measure(self, pieces: Counts, each: Ints) -> Floats:
        """The last axes are text and author. The first measurement ranks the authors. A text is
        `each` so many pieces, of the known pieces' size, which puts all on one scale."""
        cosines = self._space.vectors(pieces).cosines(self._vectors)
        if len(each) < len(pieces):
            totals = np.add.reduceat(cosines, np.cumsum(each) - each, axis=1)
            cosines = totals / each[:, None].astype(np.float32)
        blends = np.tensordot(_BLENDS, cosines, 1)
        fitted = blends @ self._duals
        to_author, usual = cosines @ self._to_own, cosines @ self._to_others
        spread = np.sqrt(np.maximum(np.square(cosines) @ self._to_others - usual**2, 0) + 1e-4)
        measured = np.broadcast_arrays(
            *np.arcsinh(20 * fitted),
            *(np.arcsinh(20 * _leads(own)) for own in fitted),
            np.arcsinh(fitted[0] / (fitted[0].std(axis=1, keepdims=True) + 0.02)),
            *np.arcsinh((to_author - usual) / spread),
            np.arcsinh((np.tensordot(_BLENDS[0], to_author, 1) - self._usual) / self._spread),
            *self._strangers.beside(fitted[0]),
            *self._context,
        )
        return np.array(measured, np.float32)

    def _standing(self, cosines: Floats, author_of: Ints, work_of: Ints) -> Floats:
        """How far the authors' other works stand out: what to expect of a true match here."""
        found = []
        for author, (usual, spread) in enumerate(zip(self._usual, self._spread, strict=True)):
            own = np.flatnonzero(author_of == author)
            if (apart := work_of[own, None] != work_of[own]).any():
                found.append((cosines[np.ix_(own, own)][apart].mean() - usual) / spread)
        return np.array(found)


@dataclass(frozen=True)
class _Strangers:
    """How well a stranger's text scores here, judged by each known piece as if it were one."""

    best: float
    spread: float
    """The mean and the spread of a piece's best score."""
    highest: Floats
    """For each author, the most that someone else's piece scored."""

    @classmethod
    def of(cls, scores: Floats, weights: Floats) -> "_Strangers":
        """`scores` has a row a piece, with minus infinity for its own author."""
        best = scores.max(axis=1)
        usable = np.isfinite(best)
        mean, spread = _moments(best[None, usable], weights[usable] / weights[usable].sum(), 1e-5)
        return cls(float(mean[0]), float(spread[0]), scores.max(axis=0))

    def beside(self, scores: Floats) -> list[Floats]:
        distances = (scores - self.best) / self.spread, 20 * (scores - self.highest), 20 * self.best
        return [np.arcsinh(distance) for distance in distances]


def _errors_if_unknown(inverse: Floats, duals: Floats, author_of: Ints) -> Floats:
    """The regression's error on each piece, had it seen nothing by that piece's author. Ridge
    regression gives this without a refit. The reference is left out a part at a time."""
    reference = np.arange(len(duals) - len(author_of))
    groups = np.append(author_of, -1 - reference * _REFERENCE_PARTS // max(len(reference), 1))
    errors = np.empty_like(duals)
    for group in np.unique(groups):
        own = np.flatnonzero(groups == group)
        errors[own] = np.linalg.solve(inverse[np.ix_(own, own)], duals[own])
    return errors


def _leads(scores: Floats) -> Floats:
    """Each score less its best rival's, where someone unknown scores 0."""
    ranked = np.sort(np.column_stack([scores, np.zeros(len(scores))]), axis=1)
    return np.asarray(scores - np.where(scores < ranked[:, -1:], ranked[:, -1:], ranked[:, -2:-1]))


def _moments(values: Floats, weights: Floats, floor: float = 1e-4) -> tuple[Floats, Floats]:
    mean = (values * weights).sum(axis=1)
    return mean, np.sqrt(((values - mean[:, None]) ** 2 * weights).sum(axis=1) + floor)
