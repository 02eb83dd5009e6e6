"""Each word's curve over the years, from Google Books' counts by decade."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from inktrace.arrays import Floats
from inktrace.authorship.dating.model import interpolation
from inktrace.authorship.dating.phrases import Kind, find_phrases, key_of, rows_in
from inktrace.style.keys import table_of
from inktrace.style.tokens import tokenize
from training.corpora import read
from training.dated_corpora import Passage

_RAREST = 5e-8
_COMMON = 1.5e-4
"""Commoner words follow genre more than period, so they count less."""
_WEIGHT = 6
_PASSAGE_WORDS = 260
_BEFORE_ONSET = 0.7
"""The extra weight of a word's near absence before its peak. Words die slowly but are born."""
_GENRE_CORRECTION = 1.3
"""More than the regression's own, as affinities are measured with noise."""
_BACKWARD_TREND = 0.3


class Books:
    def __init__(self, data: Path) -> None:
        lines = read(data / "google-1grams-by-decade" / "google1grams.derived.tsv").splitlines()
        header, *rows = (line.split("\t") for line in lines)
        self._decades = np.array(header[1:], int)
        rates = np.array([row[1:] for row in rows], float)
        rates /= rates.sum(axis=0)
        words = np.array([row[0] for row in rows])
        # The long s was read as f, so early counts of these words are wrong.
        misread = np.array([bool(re.search("s.|f", word)) for word in words])
        rates[misread, :3] = rates[misread, 3:4]
        is_word = (np.char.str_len(words) > 1) | np.isin(words, ["a", "i"])
        kept = (rates.max(axis=1) > _RAREST) & is_word
        tokens = tokenize(words[kept].tolist())
        keys = key_of(Kind.WORD, tokens.hashes[tokens.bounds[:-1]])
        self.keys, first = np.unique(keys, return_index=True)
        self._rates = rates[kept][first]
        self._presence = -np.expm1(-_PASSAGE_WORDS * self._rates)
        self._trust = 1 / (1 + self._rates.mean(axis=1, keepdims=True) / _COMMON)

    def affinity(self, passages: Sequence[Passage]) -> Floats:
        """The log of how much more a genre uses each word than the books of the same years do."""
        whole = [p for p in passages if p.year >= self._decades[0] and len(p.text.split()) > 180]
        rows = rows_in(table_of(self.keys), find_phrases(tokenize([p.text for p in whole])).keys)[1]
        decades = np.searchsorted(self._decades, [p.year for p in whole], "right") - 1
        expected = self._presence @ np.bincount(decades, minlength=len(self._decades))
        return np.log((np.bincount(rows, minlength=len(self.keys)) + 3) / (expected + 3))

    def curves(self, affinities: Sequence[Floats], knots: Floats) -> Floats:
        curves = self._single_peaked(self._without_genres(self._log_ratios(), affinities))
        trend = curves[:, :3].mean(axis=1) - curves[:, 4:9].mean(axis=1)
        earlier = _BACKWARD_TREND * np.outer(trend, np.maximum(1800 - knots, 0) / 100)
        return _WEIGHT * (curves @ interpolation(self._decades + 5, knots) + earlier)

    def _log_ratios(self) -> Floats:
        """The log of a word's rate in a decade over its mean rate."""
        smoothed = self._rates + 0.01 * self._rates.mean(axis=1, keepdims=True) + 1e-8
        # Later books use more distinct words in a passage, which must not make each look late.
        variety = (self._trust * self._presence).sum(axis=0)
        ratios = np.log(smoothed / smoothed.mean(axis=1, keepdims=True) * variety.mean() / variety)
        before_peak = np.arange(len(self._decades)) < ratios.argmax(axis=1, keepdims=True)
        return self._trust * (ratios + _BEFORE_ONSET * np.minimum(ratios + 1, 0) * before_peak)

    def _without_genres(self, curves: Floats, affinities: Sequence[Floats]) -> Floats:
        """The share of fiction or politics among the books shifts, and moves all their words."""
        weights = self._presence.mean(axis=1) * self._trust[:, 0]
        centred = np.column_stack(affinities)
        centred -= np.average(centred, axis=0, weights=weights)
        shifts = np.linalg.solve(centred.T * weights @ centred, centred.T * weights @ curves)
        return curves - _GENRE_CORRECTION * self._trust * (centred @ shifts)

    def _single_peaked(self, curves: Floats) -> Floats:
        """Words seldom return, so a dip between two peaks is the library's doing. It is filled."""
        rising = np.maximum.accumulate(curves, axis=1)
        falling = np.maximum.accumulate(curves[:, ::-1], axis=1)[:, ::-1]
        filled = np.minimum(rising, falling)
        return filled - np.average(filled - curves, axis=0, weights=self._presence + 1e-12)
