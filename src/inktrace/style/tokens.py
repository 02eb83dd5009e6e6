"""Words, numbers and punctuation marks as arrays, with their places in the original text."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from inktrace.arrays import Ints
from inktrace.corpus.normalise import Normalised, is_unspaced, normalise
from inktrace.kernels import kernel

WORD, NUMBER, MARK = 0, 1, 2
LOWER, CAPITALISED, UPPER = 0, 1, 2
SMALL_LETTER, CAPITAL_LETTER, ACCENT, SYLLABLE, DIGIT, SYMBOL, SPACE = range(7)

_APOSTROPHE = ord("'")
# An apostrophe before a consonant is inside one word (don't); before a vowel it elides (l'eau).
_CONSONANTS = tuple(map(ord, "bcdfgjklmnpqrstvwxz"))
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FNV_OFFSET = np.uint64(0xCBF29CE484222325)
_FNV_PRIME = np.uint64(0x100000001B3)


@dataclass(frozen=True)
class Tokens:
    """The tokens of several texts, end to end. In an unspaced script each character is a word."""

    bounds: Ints
    """Text `i` has the tokens `bounds[i]` to `bounds[i + 1]`."""
    kinds: Ints
    """WORD, NUMBER or MARK."""
    cases: Ints
    """LOWER, CAPITALISED or UPPER."""
    hashes: Ints
    """64 bits of the normalised, lower-case spelling."""
    firsts: Ints
    lasts: Ints
    """A token is `source.codes[first:last + 1]`."""
    source: Normalised
    character_kinds: Ints
    """SMALL_LETTER, CAPITAL_LETTER and so on, indexed by code point."""

    @property
    def starts(self) -> Ints:
        """Where each token starts in its original text."""
        return self.source.origins[self.firsts]

    @property
    def ends(self) -> Ints:
        """Where each token ends in its original text; `--` ends after its first half."""
        return self.source.origins[self.lasts] + 1

    @property
    def word_counts(self) -> Ints:
        """The number of words in each text."""
        return np.diff(np.concatenate(([0], np.cumsum(self.kinds == WORD)))[self.bounds])

    def word_runs(self, length: int) -> tuple[Ints, Ints]:
        """A hash of each run of that many words, blind to case and punctuation, and each text's
        bounds among them."""
        kept = np.flatnonzero(self.kinds != MARK)
        words, bounds = self.hashes[kept], np.searchsorted(kept, self.bounds)
        runs = np.zeros(max(len(words) - length + 1, 0), np.uint64)
        for offset in range(length):
            runs = (runs + words[offset : offset + len(runs)]) * _MIXER
        straddling = (bounds[:, None] - np.arange(1, length)).ravel()
        runs = np.delete(runs, straddling[(straddling >= 0) & (straddling < len(runs))])
        return runs, np.append(0, np.cumsum(np.maximum(np.diff(bounds) - length + 1, 0)))


def tokenize(texts: Sequence[str]) -> Tokens:
    source = normalise(texts)
    occurrences = np.bincount(source.codes, minlength=128)
    character_kinds = np.zeros(len(occurrences), np.uint8)
    lower = np.zeros(len(occurrences), np.uint32)
    for code in np.flatnonzero(occurrences).tolist():
        character_kinds[code], lower[code] = _describe(chr(code))
    arrays = _split(source.codes, source.bounds, character_kinds, lower)
    return Tokens(*arrays, source, character_kinds)


@cache
def _describe(character: str) -> tuple[int, int]:
    category = unicodedata.category(character)
    if character == " ":
        kind = SPACE
    elif category[0] == "M":
        kind = ACCENT
    elif category[0] == "N":
        kind = DIGIT
    elif category[0] != "L":
        kind = SYMBOL
    elif is_unspaced(character):
        kind = SYLLABLE
    else:
        kind = CAPITAL_LETTER if character.isupper() else SMALL_LETTER
    folded = character.casefold()
    return kind, ord(folded if len(folded) == 1 else character.lower()[0])


@kernel
def _split(
    codes: Ints, text_bounds: Ints, character_kinds: Ints, lower: Ints
) -> tuple[Ints, Ints, Ints, Ints, Ints, Ints]:
    bounds = np.zeros(len(text_bounds), np.int64)
    kinds = np.empty(len(codes), np.uint8)
    cases = np.empty(len(codes), np.uint8)
    hashes = np.empty(len(codes), np.uint64)
    firsts = np.empty(len(codes), np.int32)
    lasts = np.empty(len(codes), np.int32)
    size = 0
    for text in range(len(text_bounds) - 1):
        position, stop = text_bounds[text], text_bounds[text + 1]
        while position < stop:
            first = position
            opening = character_kinds[codes[first]]
            position += 1
            if opening == SPACE:
                continue
            capitals = int(opening == CAPITAL_LETTER)
            while position < stop:
                following = character_kinds[codes[position]]
                if opening <= CAPITAL_LETTER:
                    inner_apostrophe = (
                        codes[position] == _APOSTROPHE
                        and position + 1 < stop
                        and lower[codes[position + 1]] in _CONSONANTS
                    )
                    continues = following <= ACCENT or inner_apostrophe
                else:
                    continues = following == ACCENT or following == opening == DIGIT
                if not continues:
                    break
                capitals += following == CAPITAL_LETTER
                position += 1
            spelling = _FNV_OFFSET
            for inside in range(first, position):
                spelling = (spelling ^ np.uint64(lower[codes[inside]])) * _FNV_PRIME
            is_word = opening <= CAPITAL_LETTER or opening == SYLLABLE
            kinds[size] = WORD if is_word else NUMBER if opening == DIGIT else MARK
            cases[size] = min(capitals, UPPER)
            hashes[size], firsts[size], lasts[size] = spelling, first, position - 1
            size += 1
        bounds[text + 1] = size
    return (
        bounds,
        kinds[:size].copy(),
        cases[:size].copy(),
        hashes[:size].copy(),
        firsts[:size].copy(),
        lasts[:size].copy(),
    )
