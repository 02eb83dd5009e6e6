"""The result of `hard-words`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from inktrace.authorship.caveats import counted
from inktrace.output.lines import first_lines
from inktrace.output.result import Result

_MOST_LINES = 15


@dataclass(frozen=True, slots=True)
class HardWordRow:
    id: str
    start: int | None
    end: int | None
    word: str | None
    difficulty: float | None
    status: str


@dataclass(frozen=True, slots=True)
class DocumentRow:
    id: str
    words: int | None
    hard_words: int | None
    status: str

    @property
    def share(self) -> str | None:
        return f"{(self.hard_words or 0) / self.words:.1%}" if self.words else None


class Entry(NamedTuple):
    """A distinct hard word, at its hardest."""

    word: str
    difficulty: float
    uses: int


@dataclass(frozen=True, kw_only=True)
class HardWordsResult(Result[HardWordRow]):
    totals: tuple[DocumentRow, ...] = field(repr=False)
    """Every document, also those with no hard word and so no row."""
    reader: str | None
    """None for a trained model."""
    threshold: float

    model_rows = (HardWordRow("", 0, 0, "", 0.0, ""),)

    def extras(self) -> Mapping[str, object]:
        return {"documents": self.totals}

    def headline(self) -> str:
        hard = sum(total.hard_words or 0 for total in self.totals)
        words = sum(total.words or 0 for total in self.totals)
        whom = {"fluent": " for a fluent reader", "learner": " for a learner"}.get(
            self.reader or ""
        )
        return f"{counted(hard, 'hard word')} in {words:,}{whom or ''}"

    def summary(self) -> RenderableType:
        parts: list[RenderableType] = [Text(f"{self.headline()}.", "bold")]
        if entries := glossary(self.rows):
            parts += first_lines(["word", "difficulty", "uses"], entries, _MOST_LINES)
        if len(self.totals) > 1:
            lines = [(t.id, t.words, t.hard_words, t.share, t.status) for t in self.totals]
            columns = ["id", "words", "hard", "share", "status"]
            parts += [Text(), *first_lines(columns, lines, _MOST_LINES)]
        return Group(*parts)

    def page(self) -> str:
        from inktrace.output.hard_words_page import render

        return render(self)


def glossary(rows: Sequence[HardWordRow]) -> list[Entry]:
    """The hardest first."""
    uses = defaultdict(list)
    for row in rows:
        if row.word and row.difficulty is not None:
            uses[row.word.lower()].append((row.difficulty, row.word))
    entries = [Entry(max(found)[1], max(found)[0], len(found)) for found in uses.values()]
    return sorted(entries, key=lambda entry: (-entry.difficulty, entry.word))
