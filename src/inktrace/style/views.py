"""The views of a text: each turns it into a stream of hashed features of one kind.

A feature's key is 32 bits: its view's number, then a hash. Saved models hold such keys, so any
change to what is emitted here needs a new `inktrace.style.model.FEATURES_VERSION`.
"""

import numpy as np

from inktrace.arrays import Ints
from inktrace.kernels import kernel, subroutine
from inktrace.style.tokens import DIGIT, MARK, NUMBER, SPACE, SYMBOL, WORD

HASH_BITS = 26

# Families. Only VOCABULARY sees what a text is about.
VOCABULARY, FORM, GRAMMAR = FAMILIES = range(3)

_VIEW_FAMILIES = {
    # 1 to 4 characters, each size inside a word, across a space, and with a mark or digit.
    "characters": (VOCABULARY, VOCABULARY, FORM) * 4,
    # One view a frequency band.
    "words": (GRAMMAR, GRAMMAR, VOCABULARY, VOCABULARY, VOCABULARY, VOCABULARY),
    "names": (VOCABULARY,),
    "capitalised words": (GRAMMAR,),
    "stems": (VOCABULARY,),
    # Two common words; one and a mark; with a middling word; with a rare word.
    "word pairs": (GRAMMAR, GRAMMAR, VOCABULARY, VOCABULARY),
    "masked pairs": (GRAMMAR,),
    # By how many of the three are masked: none, one, more.
    "masked triples": (GRAMMAR,) * 3,
    "ending pairs": (GRAMMAR,),
    "common word order": (GRAMMAR,),
    "marks in context": (FORM,),
    "mark sequences": (FORM,) * 2,
    "shape pairs": (FORM,),
    "band pairs": (FORM,),
    "clause and sentence lengths": (FORM,),
}
FAMILY_OF_VIEW = np.concatenate(list(_VIEW_FAMILIES.values()))
VIEWS = len(FAMILY_OF_VIEW)
(
    _CHARACTERS,
    _WORDS,
    _NAMES,
    _CAPITALISED,
    _STEMS,
    _WORD_PAIRS,
    _MASKED_PAIRS,
    _MASKED_TRIPLES,
    _ENDING_PAIRS,
    _COMMON_ORDER,
    _MARK_CONTEXTS,
    _MARK_SEQUENCES,
    _SHAPE_PAIRS,
    _BAND_PAIRS,
    _LENGTHS,
) = np.cumsum([0, *map(len, _VIEW_FAMILIES.values())])[:-1].tolist()

MOST_PER_CHARACTER = 4
MOST_PER_TOKEN = 11

_FIRST_MASKED_BAND = 2
_STEM_LENGTH = 5
_SENTENCE_ENDS = tuple(map(ord, ".!?。।؟"))
_INSIDE_WORDS = tuple(map(ord, "'-"))
_U = np.uint64


def views_of(keys: Ints) -> Ints:
    return keys >> HASH_BITS


@subroutine
def _mix(left: int, right: int) -> int:
    mixed = (_U(left) * _U(0x9E3779B97F4A7C15) + _U(right)) * _U(0xD6E8FEB86659FD93)
    return mixed ^ (mixed >> _U(29))  # type: ignore[return-value]


@subroutine
def _emit(out: Ints, size: int, view: int, left: int, right: int) -> int:
    out[size] = (_U(view) << _U(HASH_BITS)) | (_U(_mix(left, right)) >> _U(64 - HASH_BITS))
    return size + 1


@kernel
def emit_characters(out: Ints, size: int, codes: Ints, character_kinds: Ints) -> int:
    """Append one text's character n-grams to `out[:size]`; return the new size."""
    for start in range(len(codes)):
        before, variety = _mix(0, 7), 0
        for length in range(min(MOST_PER_CHARACTER, len(codes) - start)):
            code = codes[start + length]
            kind = character_kinds[code]
            variety = max(variety, 2 if kind in (SYMBOL, DIGIT) else 1 if kind == SPACE else 0)
            code = 0 if kind == DIGIT else code
            size = _emit(out, size, _CHARACTERS + 3 * length + variety, before, code)
            before = _mix(before, code)
    return size


@kernel
def emit_words(
    out: Ints,
    size: int,
    codes: Ints,
    kinds: Ints,
    cases: Ints,
    hashes: Ints,
    bands: Ints,
    firsts: Ints,
    lasts: Ints,
) -> int:
    """Append the views of one text's words and token sequences. Masking hides uncommon words."""
    last_token = last_mask = older_masks = last_ending = last_shape = last_common = _mix(0, 0)
    last_band = last_class = masked_lately = 0
    last_kind, opens_sentence = MARK, True
    for at in range(len(kinds)):
        kind, case, first, last = kinds[at], cases[at], firsts[at], lasts[at]
        band = bands[at] if kind == WORD else 0
        length = last - first + 1
        masked = band >= _FIRST_MASKED_BAND
        token = mask = ending = shape = _mix(1, 0) if kind == NUMBER else hashes[at]
        if kind == WORD:
            is_name = masked and case > 0 and not opens_sentence
            size = _emit(out, size, _NAMES if is_name else _WORDS + band, token, 0)
            if case > 0 and band <= _FIRST_MASKED_BAND and not is_name:
                size = _emit(out, size, _CAPITALISED, token, case)
            if not masked:
                size = _emit(out, size, _COMMON_ORDER, last_common, token)
                last_common = token
            elif is_name:
                mask = ending = _mix(2, 1)
            else:
                mask = _mix(2, min(case, 1))
                ending = _mix(codes[last], codes[last - 1] if length > 3 else 0)
                if length > _STEM_LENGTH:
                    stem = _mix(3, 0)
                    for inside in range(first, first + _STEM_LENGTH):
                        stem = _mix(stem, codes[inside])
                    size = _emit(out, size, _STEMS, stem, 0)
            shape = _mix(4 + min(length // 4, 2), case)
            opens_sentence = False
        elif codes[first] in _SENTENCE_ENDS:
            opens_sentence = True
        band_class = band + 6 * kind
        masked_lately = (masked_lately << 1 | masked) & 0b111
        if at > 0:
            rarer = max(band, last_band)
            with_mark = int(kind == MARK or last_kind == MARK)
            variety = with_mark if rarer < _FIRST_MASKED_BAND else 2 if rarer < 4 else 3
            size = _emit(out, size, _WORD_PAIRS + variety, last_token, token)
            size = _emit(out, size, _SHAPE_PAIRS, last_shape, shape)
            size = _emit(out, size, _BAND_PAIRS, last_class, band_class)
            if masked_lately & 0b11:
                size = _emit(out, size, _MASKED_PAIRS, last_mask, mask)
                size = _emit(out, size, _ENDING_PAIRS, last_ending, ending)
        if at > 1:
            hidden = (masked_lately & 1) + (masked_lately >> 1 & 1) + (masked_lately >> 2)
            size = _emit(out, size, _MASKED_TRIPLES + min(hidden, 2), older_masks, mask)
        older_masks = _mix(last_mask, mask)
        last_token, last_mask, last_ending, last_shape = token, mask, ending, shape
        last_band, last_class, last_kind = band, band_class, kind
    return size


@kernel
def emit_marks(
    out: Ints,
    size: int,
    codes: Ints,
    kinds: Ints,
    cases: Ints,
    firsts: Ints,
    lasts: Ints,
) -> int:
    """Append the views of one text's punctuation, and the lengths of what it marks off."""
    previous = earlier = 0
    clause = sentence = 0
    for at in range(len(kinds)):
        if kinds[at] != MARK:
            clause += 1
            sentence += 1
            continue
        mark = int(codes[firsts[at]])
        # A text's edges count as a spaced mark and a spaced capital: the usual sentence break.
        before, after = 2 * MARK + 1, 2 * (3 * WORD + 1) + 1
        if at > 0:
            before = 2 * kinds[at - 1] + (firsts[at] - lasts[at - 1] > 1)
        if at + 1 < len(kinds):
            after = 2 * (3 * kinds[at + 1] + cases[at + 1]) + (firsts[at + 1] - lasts[at] > 1)
        size = _emit(out, size, _MARK_CONTEXTS, mark, 32 * before + after)
        size = _emit(out, size, _MARK_SEQUENCES, previous, mark)
        size = _emit(out, size, _MARK_SEQUENCES + 1, _mix(earlier, previous), mark)
        earlier, previous = previous, mark
        if clause > 0 and mark not in _INSIDE_WORDS:
            size = _emit(out, size, _LENGTHS, 0, int(2 * np.log2(clause)))
            clause = 0
        if mark in _SENTENCE_ENDS:
            if sentence > 1:
                size = _emit(out, size, _LENGTHS, 1, int(2 * np.log2(sentence)))
            sentence = 0
    return size
