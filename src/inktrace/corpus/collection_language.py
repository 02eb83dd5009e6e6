"""The language of each text in a collection, where most texts share one."""

import re
from collections import Counter
from collections.abc import Sequence

from inktrace.corpus.language import (
    MOSTLY_ENGLISH,
    PARTLY_ENGLISH,
    UNDETERMINED,
    detect_language,
    english_share,
)
from inktrace.errors import InputError

_FEWEST_BYTES = 120
_SAMPLED_TEXTS = 100


def parse_language(language: str | None) -> str | None:
    """Check `--language`. A region, as in `en-GB`, is dropped."""
    if language is None:
        return None
    if match := re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", language.lower()):
        return match[1]
    raise InputError(f"--language {language} is not a language code. Give one such as en or de.")


def languages_of(texts: Sequence[str]) -> list[str]:
    """Each text's language. A short or doubtful text follows the collection's."""
    main = main_language(texts)
    return [language_of(text, main) for text in texts]


def main_language(texts: Sequence[str]) -> str:
    """The language of most of an even sample of the texts."""
    sample = texts[:: 1 + len(texts) // _SAMPLED_TEXTS]
    voters = [(text, min(len(text), 10 * _FEWEST_BYTES)) for text in sample]
    if sum(n if english_share(text) >= MOSTLY_ENGLISH else -n for text, n in voters) > 0:
        return "en"
    votes: Counter[str] = Counter()
    for text, weight in voters:
        if (language := detect_language(text)) != UNDETERMINED:
            votes[language] += weight
    return max(sorted(votes), key=votes.__getitem__, default=UNDETERMINED)


def language_of(text: str, expected: str) -> str:
    """The expected language, unless the text is certainly in another."""
    # Bytes, since a character of a dense script says more than a Latin letter.
    if len(text[:_FEWEST_BYTES].encode(errors="replace")) < _FEWEST_BYTES:
        return expected
    if expected == "en" and english_share(text) >= PARTLY_ENGLISH:
        return expected
    language, middle = detect_language(text), len(text) // 2
    if language in (expected, UNDETERMINED):
        return expected
    halves = detect_language(text[:middle]), detect_language(text[middle:])
    return language if halves == (language, language) else expected
