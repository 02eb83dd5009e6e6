"""Counting a log's texts in batches, and choosing those to learn from, in bounded memory."""

from collections.abc import Sequence

import numpy as np

from inktrace.arrays import Bools, Floats, Ints, blocks_by_size
from inktrace.corpus.chats import ChatLog
from inktrace.style.counting import Counts, count_features
from inktrace.style.lexicon import Lexicon

MOST_TRAINING_BYTES = 3_000_000
"""Of the flagged authors, and again of the others. The rest still set the threshold."""
_NO_WORD_LIST = Lexicon(np.empty(0, np.int32))
_BATCH_BYTES = 1_000_000
_TEXT_OVERHEAD = 4
_PARTNERS_WEIGHT = 8


def count_chat(texts: Sequence[str]) -> Counts:
    # The bars make a line's first and last words look like any others.
    return count_features([f"| {text.lower()} |" for text in texts], _NO_WORD_LIST)


def batches(lengths: Ints) -> list[slice]:
    return blocks_by_size(lengths + _TEXT_OVERHEAD, _BATCH_BYTES)


def closeness(log: ChatLog, flagged: Bools) -> Floats:
    """Each author's weight in a sample. Those who talk with a flagged one are easily mistaken."""
    is_suspicious = np.bincount(log.conversation, flagged[log.author]) > 0
    is_partner = np.bincount(log.author, is_suspicious[log.conversation]) > 0
    return np.where(is_partner, _PARTNERS_WEIGHT, 1.0)


def lowest_draws(draws: Floats, lengths: Ints, flagged: Bools) -> Bools:
    """As many of the flagged texts as fit the limit, and as many of the others."""
    sampled = np.zeros(len(draws), bool)
    for side in (flagged, ~flagged):
        texts = np.flatnonzero(side)[np.argsort(draws[side], kind="stable")]
        sampled[texts[np.cumsum(lengths[texts] + _TEXT_OVERHEAD) <= MOST_TRAINING_BYTES]] = True
    return sampled
