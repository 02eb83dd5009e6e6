"""Count every view's features in many texts at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.kernels import kernel
from inktrace.style.lexicon import Lexicon
from inktrace.style.tokens import tokenize
from inktrace.style.views import (
    MOST_PER_CHARACTER,
    MOST_PER_TOKEN,
    emit_characters,
    emit_marks,
    emit_words,
)
from inktrace.workers import in_parallel


@dataclass(frozen=True)
class Counts:
    """How often each feature occurs in each text. A text's keys are distinct, in no set order."""

    bounds: Ints
    """Text `i` has the entries `bounds[i]` to `bounds[i + 1]`."""
    keys: Ints
    counts: Floats
    words: Ints
    """The number of words in each text."""

    def __len__(self) -> int:
        return len(self.words)

    @classmethod
    def joined(cls, parts: Sequence["Counts"]) -> "Counts":
        """The texts of all parts, in order."""
        return cls(
            np.cumsum(np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])),
            np.concatenate([part.keys for part in parts]),
            np.concatenate([part.counts for part in parts]),
            np.concatenate([part.words for part in parts]),
        )

    def pooled(self, groups: Sequence[Sequence[int] | Ints]) -> "Counts":
        """One text for each group of text numbers, as if the group's texts were joined."""
        members = np.concatenate([np.empty(0, np.int64), *groups]).astype(np.int64)
        group_bounds = np.cumsum([0, *map(len, groups)])
        words = np.diff(np.cumsum(np.append(0, self.words[members]))[group_bounds])
        return Counts(*_pool(self.bounds, self.keys, self.counts, members, group_bounds), words)

    def selected(self, texts: Sequence[int] | Ints) -> "Counts":
        return self.pooled(list(np.asarray(texts, np.int64)[:, None]))


def count_features(texts: Sequence[str], lexicon: Lexicon) -> Counts:
    return Counts.joined(in_parallel(partial(_count_batch, lexicon), text_batches(texts)))


def text_batches(
    texts: Sequence[str], characters: int = 150_000, most_texts: int | None = None
) -> Iterator[Sequence[str]]:
    """By default, batches small enough for their arrays to stay in the processor's cache."""
    start = size = 0
    for index, text in enumerate(texts):
        if size >= characters or index - start == most_texts:
            yield texts[start:index]
            start, size = index, 0
        size += len(text)
    yield texts[start:]


def _count_batch(lexicon: Lexicon, texts: Sequence[str]) -> Counts:
    tokens = tokenize(texts)
    bounds, keys, counts = _count(
        tokens.source.codes,
        tokens.source.bounds,
        tokens.character_kinds,
        tokens.bounds,
        tokens.kinds,
        tokens.cases,
        tokens.hashes,
        lexicon.bands(tokens.hashes),
        tokens.firsts,
        tokens.lasts,
    )
    return Counts(bounds, keys, counts, tokens.word_counts)


@kernel
def _count(
    codes: Ints,
    code_bounds: Ints,
    character_kinds: Ints,
    token_bounds: Ints,
    kinds: Ints,
    cases: Ints,
    hashes: Ints,
    bands: Ints,
    firsts: Ints,
    lasts: Ints,
) -> tuple[Ints, Ints, Floats]:
    keys = np.empty(MOST_PER_CHARACTER * len(codes) + MOST_PER_TOKEN * len(kinds), np.uint32)
    counts = np.empty(len(keys), np.float32)
    bounds = np.zeros(len(code_bounds), np.int64)
    for text in range(len(bounds) - 1):
        start = bounds[text]
        at = slice(token_bounds[text], token_bounds[text + 1])
        characters = codes[code_bounds[text] : code_bounds[text + 1]]
        end = emit_characters(keys, start, characters, character_kinds)
        end = emit_marks(keys, end, codes, kinds[at], cases[at], firsts[at], lasts[at])
        end = emit_words(
            keys, end, codes, kinds[at], cases[at], hashes[at], bands[at], firsts[at], lasts[at]
        )
        counts[start:end] = 1
        bounds[text + 1] = start + _tally(keys[start:end], counts[start:end])
    return bounds, keys[: bounds[-1]].copy(), counts[: bounds[-1]].copy()


@kernel
def _pool(
    bounds: Ints, keys: Ints, counts: Floats, members: Ints, group_bounds: Ints
) -> tuple[Ints, Ints, Floats]:
    capacity = 0
    for member in members:
        capacity += bounds[member + 1] - bounds[member]
    out_keys, out_counts = np.empty(capacity, np.uint32), np.empty(capacity, np.float32)
    out_bounds = np.zeros(len(group_bounds), np.int64)
    for group in range(len(group_bounds) - 1):
        start = end = out_bounds[group]
        for member in members[group_bounds[group] : group_bounds[group + 1]]:
            for entry in range(bounds[member], bounds[member + 1]):
                out_keys[end], out_counts[end] = keys[entry], counts[entry]
                end += 1
        if group_bounds[group + 1] - group_bounds[group] > 1:
            end = start + _tally(out_keys[start:end], out_counts[start:end])
        out_bounds[group + 1] = end
    return out_bounds, out_keys[: out_bounds[-1]], out_counts[: out_bounds[-1]]


@kernel
def _tally(keys: Ints, counts: Floats) -> int:
    """Add up the counts of equal keys, in place; return how many distinct keys now lead."""
    capacity = 16
    while capacity < 2 * len(keys):
        capacity *= 2
    places = np.full(capacity, -1, np.int32)
    size = 0
    for entry in range(len(keys)):
        key = keys[entry]
        slot = key & (capacity - 1)
        while places[slot] >= 0 and keys[places[slot]] != key:
            slot = (slot + 1) & (capacity - 1)
        if places[slot] >= 0:
            counts[places[slot]] += counts[entry]
        else:
            places[slot] = size
            keys[size], counts[size] = key, counts[entry]
            size += 1
    return size
