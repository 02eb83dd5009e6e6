"""What the commands that describe a writer share."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from inktrace.content import english
from inktrace.corpus.collection_language import language_of
from inktrace.corpus.language import UNDETERMINED
from inktrace.errors import name_some
from inktrace.progress import track
from inktrace.style.counting import text_batches

T = TypeVar("T")

_BATCH_CHARACTERS = 1_000_000
_BATCH_TEXTS = 2000
_SAMPLED_TEXTS, _MOST_FOREIGN = 200, 0.05


def in_batches(
    work: Callable[[Sequence[str]], Sequence[T]], texts: Sequence[str], description: str
) -> list[T]:
    """One value a text, from batches small enough to bound the memory."""
    batches = list(text_batches(texts, _BATCH_CHARACTERS, _BATCH_TEXTS)) if texts else []
    return [value for batch in track(batches, description) for value in work(batch)]


def language_status(text: str, language: str) -> str:
    """`ok`, `doubtful_language` or `unsupported_language`, for a model of this language."""
    if language == UNDETERMINED:
        return "ok"
    if language == "en":
        return english.english_status(text)
    return "ok" if language_of(text, language) == language else "unsupported_language"


def model_language(texts: Sequence[str], main: str) -> str:
    """The one language of a model trained on `texts`. With a mixture, it refuses none."""
    sample = texts[:: 1 + len(texts) // _SAMPLED_TEXTS]
    foreign = sum(language_status(text, main) != "ok" for text in sample)
    return main if foreign <= _MOST_FOREIGN * len(sample) else UNDETERMINED


def language_warnings(statuses: Mapping[str, str], language: str) -> list[str]:
    if language == "en":
        return english.language_warnings(statuses)
    foreign = [id_ for id_, status in statuses.items() if status == "unsupported_language"]
    named = name_some(foreign, len(foreign))
    return [f"Not in the model's language, '{language}', so not answered: {named}."] * bool(foreign)
