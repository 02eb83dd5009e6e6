"""Other people's texts in one language, as statistics: what is usual, and what varies anyway."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, zip_longest

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.blas import serial_blas
from inktrace.kernels import kernel, subroutine
from inktrace.odds import softmax
from inktrace.style.counting import Counts, count_features
from inktrace.style.keys import NO_KEYS, counts_of, number_keys
from inktrace.style.lexicon import Lexicon
from inktrace.style.views import VIEWS, views_of

_FEATURES = 7000
_NUISANCE_DIRECTIONS = 24
_PIECES, _PIECE_CHARACTERS = 500, 8000
_PIECES_FOR_KINDS, _MOST_KINDS = 1000, 48
_COHORT_SHARPNESS = 120
_USUAL_WORDS = 2000
_F = np.float32  # a plain constant would make a loop work in double precision, at half the speed
_MOST_SURPRISE = _F(3)


@dataclass(frozen=True)
class Cohort:
    """Pieces of one kind of text by many authors."""

    counts: Counts
    authors: Ints

    @classmethod
    def of(cls, texts: Sequence[str], authors: Sequence[str], lexicon: Lexicon) -> "Cohort":
        """Take pieces evenly from the authors and their works, two or more from each author."""
        works = defaultdict(list)
        for text, author in zip(texts, authors, strict=True):
            works[author].append(text)
        chosen = list(works.values())[: _PIECES // 2]
        each = _PIECES // len(chosen)
        pieces = [_pieces(own, each) for own in chosen]
        counts = count_features([piece for own in pieces for piece in own], lexicon)
        return cls(counts, np.repeat(np.arange(len(pieces)), [len(own) for own in pieces]))


@dataclass(frozen=True)
class Background:
    keys: Ints
    """The language's commonest features."""
    rates: Floats
    """Their occurrences a word; a row a cohort."""
    spreads: Floats
    """How much more than by chance their square roots vary between texts; a row a cohort."""
    nuisance: Floats
    """The directions in which one author's texts differ, such as dialogue against narration; a
    column each. Its squared length is the variance there, beyond that of other directions."""
    kinds: Floats
    """The directions in which all its texts differ most, such as period and subject; unit columns
    at right angles."""

    def nearness(self, counts: Floats) -> Floats:
        """How like each cohort's rates each text's counts are, up to 1."""
        return _unit_roots(counts) @ self._cohort_roots.T

    def usual_for(self, nearness: Floats) -> tuple[Floats, Floats]:
        """Rates and spreads for texts of this nearness, mostly from the nearest cohorts."""
        shares = 0.9 * _shares(nearness) + 0.1 / len(self.rates)
        return shares @ self.rates, shares @ self.spreads

    def mismatch(self, first: Floats, second: Floats) -> Floats:
        """How far apart the kinds of text are that have these two nearnesses."""
        shift = _shares(first) - _shares(second)
        return np.asarray(np.linalg.norm(shift @ self._cohort_roots, axis=-1))

    def nuisance_in(self, scores: Floats) -> Floats:
        return part_along(scores, self._whitener)

    @cached_property
    @serial_blas()
    def genres(self) -> Floats:
        """Unit columns, at right angles, that span the differences between the cohorts."""
        roots = np.sqrt(self.rates)
        variances = self.spreads.mean(axis=0) * self.rates.mean(axis=0)
        shifts = (roots[1:] - roots[0]) / np.sqrt(variances + 0.25 / _USUAL_WORDS)
        shifts -= self.nuisance_in(shifts)
        squares, axes = np.linalg.eigh(shifts @ shifts.T)
        return np.asarray(shifts.T @ (axes / np.sqrt(np.abs(squares) + 1e-3)))

    @cached_property
    def in_view(self) -> Floats:
        """A row a feature, with 1 in its view's column."""
        return np.eye(VIEWS, dtype=np.float32)[views_of(self.keys)]

    @cached_property
    @serial_blas()  # the number of threads changes the last bits, and any caller may come first
    def _whitener(self) -> Floats:
        return whitener_of(self.nuisance)

    @cached_property
    def _cohort_roots(self) -> Floats:
        return _unit_roots(self.rates)


def part_along(scores: Floats, directions: Floats) -> Floats:
    """The part of the scores that lies along the columns."""
    rows = scores.reshape(-1, scores.shape[-1])  # one product is quicker than a stack of them
    return np.asarray(rows @ directions @ directions.T).reshape(scores.shape)


def whitener_of(nuisance: Floats) -> Floats:
    """`W` such that `scores - scores @ W @ W.T` varies alike in every direction."""
    variances, axes = np.linalg.eigh(nuisance.T @ nuisance)
    root = np.sqrt(1 + np.maximum(variances, 0))
    return np.asarray(nuisance @ (axes / np.sqrt(root * (1 + root))))


def standard_scores(counts: Floats, words: Ints, rates: Floats, spreads: Floats) -> Floats:
    """How far each count is from the usual, in standard deviations for a text of its length.
    `rates` and `spreads` have one row, or one for each text on the last axis of `words`."""
    table, usual = counts.reshape(-1, counts.shape[-1]), np.atleast_2d(rates, spreads)
    arrays = (np.ascontiguousarray(own, np.float32) for own in (table, words.ravel(), *usual))
    return _standard_scores(*arrays).reshape(counts.shape)


def fit_background(cohorts: Sequence[Cohort], base: Background | None = None) -> Background:
    """A background of these cohorts, and of those in `base` if one is given."""
    keys = _commonest(cohorts) if base is None else base.keys
    rates, spreads, directions = zip(*(_statistics(c, keys) for c in cohorts), strict=True)
    nuisance = np.hstack(directions) / len(cohorts) ** 0.1
    if base is not None:
        rates, spreads = (*base.rates, *rates), (*base.spreads, *spreads)
        nuisance = np.hstack([base.nuisance, nuisance])
    axes = np.linalg.eigh(nuisance.T @ nuisance)[1][:, ::-1][:, :_NUISANCE_DIRECTIONS]
    kinds = np.empty((len(keys), 0), np.float32) if base is None else base.kinds
    background = Background(keys, np.array(rates), np.array(spreads), nuisance @ axes, kinds)
    return replace(background, kinds=_kinds(cohorts, background)) if base is None else background


def _pieces(works: Sequence[str], wanted: int) -> list[str]:
    """Up to `wanted` pieces, taken from each work in turn and from all along it."""
    cut = []
    for work in works[:wanted]:
        parts = max(len(work) // _PIECE_CHARACTERS, 1 if len(works) > 1 else 2)
        size = min(len(work) // parts, _PIECE_CHARACTERS)
        taken = np.linspace(0, parts - 1, min(parts, -(-wanted // len(works)))).astype(int)
        cut.append([work[part * size : (part + 1) * size] for part in taken])
    return list(islice((p for turn in zip_longest(*cut) for p in turn if p is not None), wanted))


def _commonest(cohorts: Sequence[Cohort]) -> Ints:
    columns, keys = number_keys(np.concatenate([c.counts.keys for c in cohorts]), NO_KEYS)
    votes = np.repeat([1 / len(c.counts) for c in cohorts], [len(c.counts.keys) for c in cohorts])
    return np.sort(keys[np.lexsort((keys, -np.bincount(columns, votes)))[:_FEATURES]])


def _statistics(cohort: Cohort, keys: Ints) -> tuple[Floats, Floats, Floats]:
    counts, words = counts_of(cohort.counts, keys), cohort.counts.words
    rates = (counts.sum(axis=0) + 0.5) / np.float32(words.sum() + 1)
    expected = words[:, None].astype(np.float32) * rates
    residuals = np.sqrt(counts + 0.375) - np.sqrt(expected + 0.375 - _chance_variance(expected))
    excess = np.maximum(residuals.var(axis=0) * len(words) - _chance_variance(expected).sum(0), 0)
    spreads = np.minimum((excess + 0.6) / (expected.sum(axis=0) + 30), 0.4)

    within = standard_scores(counts, words, rates, spreads)
    for author in np.unique(cohort.authors):
        within[cohort.authors == author] -= within[cohort.authors == author].mean(axis=0)
    within /= np.linalg.norm(within, axis=1, keepdims=True) + 1e-6
    variances, axes = np.linalg.eigh(within @ within.T)
    typical = np.median(variances[-max(len(words) - len(np.unique(cohort.authors)), 1) :]) + 1e-6
    variances, axes = variances[-12:] + 1e-6, axes[:, -12:]
    excess_share = np.maximum(variances / typical - 1, 0) / variances
    return rates, spreads, within.T @ axes * np.sqrt(excess_share)


def _kinds(cohorts: Sequence[Cohort], background: Background) -> Floats:
    """The principal axes of some pieces of each cohort. More cohorts give more axes."""
    usual, rows = (background.rates.mean(axis=0), background.spreads.mean(axis=0)), []
    for cohort in cohorts:
        step = max(len(cohort.counts) * len(cohorts) // _PIECES_FOR_KINDS, 1)
        counts = cohort.counts.selected(range(0, len(cohort.counts), step))
        scores = standard_scores(counts_of(counts, background.keys), counts.words, *usual)
        scores -= background.nuisance_in(scores)
        rows.append(scores / np.linalg.norm(scores, axis=1, keepdims=True) / len(scores) ** 0.5)
    table, count = np.vstack(rows), min(4 * len(cohorts) + 4, _MOST_KINDS)
    variances, axes = np.linalg.eigh(table @ table.T)
    return np.asarray(table.T @ axes[:, -count:] / np.sqrt(np.abs(variances[-count:]) + 1e-6))


@kernel
def _standard_scores(counts: Floats, words: Floats, rates: Floats, spreads: Floats) -> Floats:
    scores = np.empty_like(counts)
    for text in range(len(counts)):
        own_rates, own_spreads = rates[text % len(rates)], spreads[text % len(rates)]
        for feature in range(counts.shape[1]):
            expected = words[text] * own_rates[feature]
            chance, beyond = _chance_variance(expected), own_spreads[feature] * expected
            # A square root's mean is the root of the mean less the variance.
            mean = expected * (_F(1) - beyond / (expected + _F(1)))
            off = np.sqrt(counts[text, feature] + _F(0.375)) - np.sqrt(mean + _F(0.375) - chance)
            score = off / np.sqrt(chance + _F(0.01) + beyond)
            scores[text, feature] = min(max(score, -_MOST_SURPRISE), _MOST_SURPRISE)
    return scores


@subroutine
def _chance_variance(expected: Floats) -> Floats:
    """The variance of `sqrt(count + 3/8)` for a Poisson count, to within a few per cent."""
    return _F(0.25) * expected * (_F(1.26) + expected) / (_F(1) + expected * (_F(1.2) + expected))


def _unit_roots(counts: Floats) -> Floats:
    return np.asarray(np.sqrt(counts / (counts.sum(axis=1, keepdims=True) + 1e-9)))


def _shares(nearness: Floats) -> Floats:
    return softmax(_COHORT_SHARPNESS * nearness)
