"""How common each word is in its language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, islice

import numpy as np

from inktrace.arrays import Ints
from inktrace.corpus.word_lists import frequency_bands
from inktrace.style.tokens import WORD, Tokens, tokenize

BAND_LIMITS = (50, 200, 800, 3000, 12_000)
"""A word's band is the number of these that its frequency rank reaches."""

_SLOT_BITS = 22
_SAMPLED_CHARACTERS = 4_000_000


@dataclass(frozen=True)
class Lexicon:
    """A language's commonest words, as short hashes."""

    slots: Ints
    """The commonest word first."""

    def bands(self, hashes: Ints) -> Ints:
        """The frequency band of each token hash."""
        return self._table[_slots(hashes)]

    @cached_property
    def _table(self) -> Ints:
        table = np.full(1 << _SLOT_BITS, len(BAND_LIMITS), np.uint8)
        bands = np.searchsorted(BAND_LIMITS, np.arange(len(self.slots)), side="right")
        np.minimum.at(table, self.slots, bands.astype(np.uint8))
        return table


def common_words(language: str, count: int) -> list[str]:
    """The language's commonest words in lower case; none where wordfreq has no list for it."""
    words = chain.from_iterable(frequency_bands(language))
    return list(islice((word for word in words if word[0].isalpha()), count))


def lexicon_for(language: str, texts: Sequence[str]) -> Lexicon:
    """The language's lexicon or, where it has no word list, one ranked from `texts`."""
    if (listed := _listed_lexicon(language)) is not None:
        return listed
    share = max(_SAMPLED_CHARACTERS // max(len(texts), 1), 200)
    tokens = tokenize([text[:share] for text in texts])
    return Lexicon(_slots(recurring_words(tokens)[: BAND_LIMITS[-1]]))


def recurring_words(tokens: Tokens) -> Ints:
    """The hashes of the words that occur three times or more, the commonest first."""
    hashes, counts = np.unique(tokens.hashes[tokens.kinds == WORD], return_counts=True)
    commonest = np.argsort(-counts, kind="stable")
    return hashes[commonest[counts[commonest] > 2]]


@cache
def _listed_lexicon(language: str) -> Lexicon | None:
    tokens = tokenize(common_words(language, BAND_LIMITS[-1]))
    words = tokens.hashes[tokens.kinds == WORD]
    firsts = np.sort(np.unique(words, return_index=True)[1])
    return Lexicon(_slots(words[firsts])) if len(words) else None


def _slots(hashes: Ints) -> Ints:
    mixed = hashes * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(64 - _SLOT_BITS)).astype(np.int32)
