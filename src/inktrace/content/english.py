"""Whether a text, however short, is in English, the one language that the encoders know."""

import re
from collections.abc import Mapping
from functools import cache
from math import log
from typing import Literal, TypeAlias

from inktrace.corpus.language import MOSTLY_ENGLISH, detect_language, english_share
from inktrace.corpus.word_lists import frequency_bands
from inktrace.errors import name_some

Status: TypeAlias = Literal["ok", "doubtful_language", "unsupported_language"]

_NOT_PROSE = re.compile(r"(?:https?://|www\.)\S+|[@#]\w+")
_WORD = re.compile(r"[^\W\d_]+")
_BEYOND_LATIN = re.compile("[\u0370-\u1cff\u1f00-\u1fff\u2e80-\ud7ff]")
_SAMPLE = 2000
# Minus the log of a frequency: of a word that is not listed, and the most that English averages.
_UNLISTED, _ENGLISH_AT_MOST = 16.0, 10.5
# How much likelier the words must be in another language, in nats, in all and for each word.
_DOUBTFUL, _CERTAIN, _EACH = 6.0, 14.0, 1.5


def english_status(text: str) -> Status:
    """Names and slang mislead a language identifier, so word frequencies must bear it out."""
    middle = max(0, (len(text) - _SAMPLE) // 2)
    prose = _NOT_PROSE.sub(" ", text[middle : middle + _SAMPLE]).lower()
    if english_share(prose) >= MOSTLY_ENGLISH:
        return "ok"
    words = _WORD.findall(prose.replace("'", "").replace("’", ""))
    letters = "".join(words)
    if not prose.isascii() and len(beyond := _BEYOND_LATIN.findall(letters)) > 1:
        share = len(beyond) / len(letters)
        if share > 0.3:
            return "unsupported_language" if share > 0.6 else "doubtful_language"
    cost = _total_cost(words, word_costs("en"))
    if len(words) < 2 or cost <= _ENGLISH_AT_MOST * len(words):
        return "ok"
    language = detect_language(prose)
    if language == "en":
        return "ok"
    if not (costs := word_costs(language)):
        unlisted = sum(word not in word_costs("en") for word in words)
        if len(words) < 4 or unlisted < 0.6 * len(words):
            return "ok"
        return "unsupported_language" if unlisted >= 10 else "doubtful_language"
    lead = cost - _total_cost(words, costs)
    if lead < max(_DOUBTFUL, _EACH * len(words)):
        return "ok"
    return "unsupported_language" if lead >= _CERTAIN else "doubtful_language"


def language_warnings(statuses: Mapping[str, str]) -> list[str]:
    """`statuses` are by id. Every row that gets no answer is named."""
    foreign = [id_ for id_, status in statuses.items() if status == "unsupported_language"]
    doubtful = [id_ for id_, status in statuses.items() if status == "doubtful_language"]
    warnings = []
    if foreign:
        named = name_some(foreign, len(foreign))
        warnings.append(f"Not in English, the model's one language, so not answered: {named}.")
    if doubtful:
        warnings.append(f"Perhaps not in English, so the answer is weak: {name_some(doubtful)}.")
    return warnings


@cache
def word_costs(language: str) -> dict[str, float]:
    """Minus the log of each common word's frequency, with apostrophes dropped."""
    costs: dict[str, float] = {}
    # Serbian comes here only in Latin letters, as it is listed.
    for centibels, words in enumerate(frequency_bands("sh" if language == "sr" else language)):
        for word in words:
            costs.setdefault(word.replace("'", ""), centibels * log(10) / 100)
    return costs


def _total_cost(words: list[str], costs: Mapping[str, float]) -> float:
    return sum(costs.get(word, _UNLISTED) for word in words)
