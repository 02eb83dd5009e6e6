"""The commands that work row by row, and what each needs of the reader to be streamed."""

import glob
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from inktrace.corpus import pan_diarization, pan_profiling, pan_verification
from inktrace.corpus.pairs import holds_pairs, sts_table
from inktrace.corpus.read import Inputs
from inktrace.corpus.semeval_dating import is_semeval
from inktrace.corpus.semeval_tweets import tweet_table
from inktrace.corpus.short_texts import named_paths
from inktrace.corpus.tables import Table
from inktrace.corpus.word_ratings import read_sentences
from inktrace.errors import InputError

COMMANDS = (
    "attribute",
    "date",
    "diarize",
    "hard-words",
    "profile",
    "sentiment",
    "similarity",
    "verify",
)


def _no_task(_path: Path) -> None:
    return None


@dataclass(frozen=True)
class Plan:
    read_task: Callable[[Path], Table | None] = _no_task
    """As for `read_task_or_documents`."""
    usual_column: str = "text"
    exclude: tuple[str, ...] = ()
    by_author: bool = False
    tallied: tuple[str, ...] = ()
    obstacle: str | None = None
    """What keeps this call from being answered a batch at a time."""


def plan_for(command: str, inputs: Inputs | None, options: Mapping[str, Any]) -> Plan:
    paths = named_paths(inputs)

    def given(*names: str) -> bool:
        return any(options.get(name) is not None for name in names)

    match command:
        case "sentiment" if given("summary_by"):
            return Plan(obstacle="--summary-by")
        case "sentiment":
            return Plan(tweet_table, tallied=("label",))
        case "similarity" if given("pairs_within"):
            return Plan(obstacle="--pairs-within")
        case "similarity" if not holds_pairs(inputs, options.get("texts")):
            return Plan(obstacle="an input that is no table of pairs")
        case "similarity":
            return Plan(sts_table, "text_a")
        case "date":
            return Plan(obstacle="SemEval's format" if any(map(is_semeval, paths)) else None)
        case "profile":
            exclude = tuple(options.get("exclude", ()))
            return Plan(partial(pan_profiling.read_authors, exclude=exclude), by_author=True)
        case "hard-words":
            return Plan(read_sentences)
        case "diarize" if not given("authors", "authors_column") and any(map(_has_meta, paths)):
            return Plan(obstacle="taking the number of authors from PAN's .meta files")
        case "diarize":
            return Plan(exclude=pan_diarization.COMPANION_FILES)
        case "verify" if given("known", "known_texts"):
            return Plan(tallied=("verdict",))
        case "verify":
            return Plan(pan_verification.read_problems, "questioned", tallied=("verdict",))
        case "attribute":
            return Plan(tallied=("author",), obstacle=None if given("known") else "no --known")
    raise InputError(f"{command} does not work row by row. These do: {', '.join(COMMANDS)}.")


def _has_meta(path: Path) -> bool:
    return any(path.rglob("problem-*.meta")) or any(
        path.parent.glob(f"{glob.escape(path.stem)}.meta")
    )
