"""The words, word pairs and endings of each passage: the evidence that language gives.

Saved models hold the keys made here, so they must never change.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from inktrace.arrays import Bools, Floats, Ints
from inktrace.kernels import kernel
from inktrace.style.keys import look_up
from inktrace.style.tokens import CAPITALISED, LOWER, MARK, NUMBER, WORD, Tokens

PASSAGE_WORDS = 300
_DAMPING_WORDS = 30
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Kind(IntEnum):
    WORD = 1
    NAME = 2
    """A word with a capital inside a sentence."""
    PAIR = 3
    BEFORE_CAPITAL = 4
    """Early printers gave most nouns a capital."""
    TERM = 5
    ENDING = 6
    """A word's last letters and its case, which date even a word that was never seen."""


@dataclass(frozen=True)
class Phrases:
    """Each passage's distinct phrases, in order of passage. A repeated phrase counts once."""

    keys: Ints
    passages: Ints
    firsts: Ints
    lasts: Ints
    """The tokens of the phrase's first use in its passage."""
    quotable: Bools
    """Whether it is whole words, which a reader would know as a phrase."""
    texts: Ints
    """For each passage, its text."""
    scales: Floats
    """For each passage, a factor that makes its evidence grow as the root of its length."""


def key_of(kind: Kind, *symbols: Ints) -> Ints:
    """32 bits for each phrase, given the hashes of its first tokens, its second ones and so on."""
    keys: Ints = np.full(len(symbols[0]), kind, np.uint64) * _MULTIPLIER
    for following in symbols:
        keys = (keys ^ (keys >> _HALF) ^ following) * _MULTIPLIER
    return (keys >> _HALF).astype(np.uint32)


def rows_in(table: Ints, keys: Ints) -> tuple[Bools, Ints]:
    """Which keys are in a `table_of`, and the row of each that is."""
    rows = look_up(table, keys)
    found = rows >= 0
    return found, rows[found]


def find_phrases(tokens: Tokens) -> Phrases:
    passage, texts = _passages(tokens)
    is_word = tokens.kinds == WORD
    # A number is an anchor, weighed apart; as language, all numbers are one.
    symbols = np.where(tokens.kinds == NUMBER, np.uint64(0), tokens.hashes)
    seconds = np.flatnonzero(passage[1:] == passage[:-1]) + 1
    names = seconds[(tokens.cases[seconds] != LOWER) & (tokens.kinds[seconds - 1] != MARK)]
    words = np.flatnonzero(is_word)
    long = words[tokens.lasts[words] - tokens.firsts[words] >= 3]
    capitals = np.zeros(len(symbols), np.uint64)
    capitals[names] = tokens.cases[names] == CAPITALISED
    ending = [capitals[long], *(tokens.source.codes[tokens.lasts[long] - n] for n in range(3))]
    found = [
        (key_of(Kind.WORD, symbols[words]), words, words),
        (key_of(Kind.NAME, symbols[names]), names, names),
        (key_of(Kind.PAIR, symbols[seconds - 1], symbols[seconds]), seconds - 1, seconds),
        (key_of(Kind.BEFORE_CAPITAL, symbols[names - 1]), names - 1, names),
        (key_of(Kind.ENDING, *ending[:3]), long, long),
        (key_of(Kind.ENDING, *ending), long, long),
    ]
    keys, firsts, lasts = (np.concatenate(column) for column in zip(*found, strict=True))
    distinct = _first_uses(keys, passage[firsts], len(texts))
    firsts, lasts = firsts[distinct], lasts[distinct]
    whole = is_word.copy()
    whole[seconds] &= tokens.source.codes[tokens.firsts[seconds] - 1] != ord("-")
    quotable = (distinct < len(keys) - 2 * len(long)) & whole[firsts] & is_word[lasts]
    lengths = np.bincount(passage[words], minlength=len(texts))
    scales = 1 / np.sqrt(lengths + _DAMPING_WORDS)
    return Phrases(keys[distinct], passage[firsts], firsts, lasts, quotable, texts, scales)


def _passages(tokens: Tokens) -> tuple[Ints, Ints]:
    """Cut texts into parts of about PASSAGE_WORDS. Each token's part, and each part's text."""
    sizes = np.diff(tokens.bounds)
    parts = np.maximum(1, np.round(tokens.word_counts / PASSAGE_WORDS)).astype(np.int64)
    text = np.repeat(np.arange(len(sizes)), sizes)
    within = (np.arange(len(text)) - tokens.bounds[text]) * parts[text] // sizes[text]
    return (np.cumsum(parts) - parts)[text] + within, np.repeat(np.arange(len(sizes)), parts)


@kernel
def _first_uses(keys: Ints, passages: Ints, count: int) -> Ints:
    """The entries at which a key first occurs in its passage, in order of passage."""
    bounds = np.zeros(count + 1, np.int64)
    for passage in passages:
        bounds[passage + 1] += 1
    bounds = np.cumsum(bounds)
    order, filled = np.empty(len(keys), np.int64), bounds.copy()
    for entry in range(len(keys)):
        order[filled[passages[entry]]] = entry
        filled[passages[entry]] += 1
    size = 0
    for passage in range(count):
        mask = 15
        while mask < 2 * (bounds[passage + 1] - bounds[passage]):
            mask += mask + 1
        seen = np.full(mask + 1, -1, np.int64)
        for at in range(bounds[passage], bounds[passage + 1]):
            key = keys[order[at]]
            slot = key & mask
            while seen[slot] >= 0 and seen[slot] != key:
                slot = (slot + 1) & mask
            if seen[slot] < 0:
                seen[slot], order[size] = key, order[at]
                size += 1
    return order[:size]
