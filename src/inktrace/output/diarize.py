"""The result of `diarize`."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path, PurePosixPath

from rich.console import Group, RenderableType
from rich.text import Text

from inktrace.authorship.caveats import counted
from inktrace.authorship.decisions import AuthorRange
from inktrace.authorship.diarization import Diarization
from inktrace.corpus import pan_diarization
from inktrace.corpus.document import Document
from inktrace.corpus.segments import Segment, Segmentation
from inktrace.corpus.tables import PathLike
from inktrace.errors import InputError
from inktrace.metrics.diarization import authors_of
from inktrace.output import terminal
from inktrace.output.lines import first_lines
from inktrace.output.result import Result

_MOST_IN_DETAIL = 3
_MOST_LINES = 25
_STATUS_NOTES = {
    "short": " (too short to tell)",
    "mixed_languages": " (mixed languages)",
    "unmeasured_language": " (unmeasured language)",
}


@dataclass(frozen=True, slots=True)
class DiarizeRow:
    id: str
    start: int
    end: int
    author: int | None
    """1, 2, ... by first appearance; None for an empty or unreadable document."""
    confidence: float | None
    set_aside: str | None
    """Why the passage was left out of the evidence. It then keeps the surrounding author."""
    status: str
    language: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class IntrusionRow(DiarizeRow):
    intrusion: bool | None
    """Whether the author is not the main one."""


@dataclass(frozen=True)
class Turn:
    """One author's unbroken stretch, with whatever is set aside in it."""

    start: int
    end: int
    author: int
    confidence: float


@dataclass(frozen=True)
class Finding:
    """One document's answer, as the summary and the report tell it."""

    document: Document
    rows: Sequence[DiarizeRow]
    diarization: Diarization | None
    verdict: str

    @property
    def turns(self) -> list[Turn]:
        turns = []
        for author, members in groupby(self.rows, key=lambda row: row.author):
            if author is not None:
                rows = list(members)
                start, end = rows[0].start, rows[-1].end
                mass = sum((row.confidence or 0) * (row.end - row.start) for row in rows)
                turns.append(Turn(start, end, author, mass / (end - start)))
        return turns

    @property
    def confidence(self) -> float | None:
        """The mean over the document's characters."""
        mass = [turn.confidence * (turn.end - turn.start) for turn in self.turns]
        return sum(mass) / len(self.document.text) if mass else None

    @property
    def set_aside(self) -> dict[str, list[DiarizeRow]]:
        """The passages by reason, the commonest reason first."""
        reasons = Counter(row.set_aside for row in self.rows if row.set_aside)
        return {
            reason: [row for row in self.rows if row.set_aside == reason]
            for reason, _ in reasons.most_common()
        }

    def share(self, passages: Sequence[DiarizeRow | Turn]) -> str:
        """How much of the text the passages are, as a percentage."""
        return percent(sum(p.end - p.start for p in passages) / max(len(self.document.text), 1))

    def opening(self, passage: DiarizeRow | Turn, length: int) -> str:
        words = self.document.text[passage.start : min(passage.end, passage.start + 4 * length)]
        flat = " ".join(words.split())
        return flat if len(flat) <= length else flat[: length - 1].rstrip() + "…"


@dataclass(frozen=True, kw_only=True)
class DiarizeResult(Result[DiarizeRow]):
    diarizations: Mapping[str, Diarization] = field(repr=False, compare=False)
    """Each readable document's units, before they are merged into rows."""
    asked: Mapping[str, AuthorRange] = field(repr=False)
    """How many authors each readable document was allowed."""
    intrusions: bool
    calibrated: bool

    @property
    def author_counts(self) -> dict[str, int]:
        """How many authors each readable document has, by id."""
        return {id_: found.author_count for id_, found in self.diarizations.items()}

    def findings(self) -> list[Finding]:
        rows = {id_: list(own) for id_, own in groupby(self.rows, key=lambda row: row.id)}
        return [
            Finding(d, rows[d.id], self.diarizations.get(d.id), self._verdict(rows[d.id]))
            for d in self.documents
        ]

    def headline(self) -> str:
        several = sum(count > 1 for count in self.author_counts.values())
        if not several:
            return f"No second author in {counted(len(self.documents), 'document')}"
        return f"More than one author in {several:,} of {counted(len(self.documents), 'document')}"

    def summary(self) -> RenderableType:
        findings = self.findings()
        if len(findings) <= _MOST_IN_DETAIL:
            parts = [part for finding in findings for part in (Text(), *_in_detail(finding))]
            return Group(*parts[1:])
        lines = [
            (one.document.id, one.verdict, one.confidence, ", ".join(one.set_aside) or None)
            for one in findings
        ]
        columns = ["id", "finding", "confidence", "set aside"]
        return Group(Text(f"{self.headline()}.", "bold"), *first_lines(columns, lines, _MOST_LINES))

    def page(self) -> str:
        from inktrace.output.diarize_page import render

        return render(self)

    def write_pan(self, folder: PathLike) -> None:
        """Write each document's answers as PAN's evaluators of 2016 to 2024 read them."""
        files: dict[Path, Mapping[str, object]] = {}
        for finding in self.findings():
            id_ = PurePosixPath(finding.document.id)
            if not id_.name or any(len(p.encode(errors="replace")) > 230 for p in id_.parts):
                raise InputError(f"--pan: the id {str(id_)[:60]!r} cannot name a file. Change it.")
            # Only the path below a folder is kept: a typed one could lead anywhere.
            below = not id_.is_absolute() and ".." not in id_.parts and not Path(id_).exists()
            place = Path(folder, id_.parent if below else "")
            segments = tuple(
                Segment(row.start, row.end, str(row.author), bool(getattr(row, "intrusion", False)))
                for row in finding.rows
                if row.author
            )
            lines = pan_diarization.lines_of(finding.document.text)
            answers = pan_diarization.answer_files(
                id_.name.removesuffix(".txt"),
                Segmentation(segments, marks_intrusions=self.intrusions),
                [int(author or 1) for author in authors_of(lines, segments)],
            )
            for name, content in answers.items():
                if place / name in files:
                    raise InputError(f"{id_}: two documents would write {name}. Rename one.")
                if (place / id_.name).exists():
                    raise InputError(f"{folder}: it holds the problems. Choose another folder.")
                files[place / name] = content
        for path, content in files.items():
            self._save(path, json.dumps(content) + "\n")

    def _verdict(self, rows: Sequence[DiarizeRow]) -> str:
        id_, status = rows[0].id, rows[0].status
        if (found := self.diarizations.get(id_)) is None:
            return status.capitalize()
        intruding = sum(row.end - row.start for row in rows if row.author != found.main_author)
        if self.intrusions and intruding:
            verdict = f"{percent(intruding / rows[-1].end)} is not by the main author"
        elif found.author_count == 1:
            verdict = "No intrusions" if self.intrusions else "One author"
            if found.confidence.max() < 0.5:
                verdict = "Too close to call: the style shifts too little to name a second author"
        else:
            verdict = f"{found.author_count} authors"
        asked = self.asked[id_]
        if asked.fewest == asked.most == found.author_count and not self.intrusions:
            verdict += ", as given"
        elif asked.fewest > 1:
            verdict += f" (at least {asked.fewest} authors were given)"
        return verdict + _STATUS_NOTES.get(status, "")


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def _in_detail(finding: Finding) -> list[RenderableType]:
    sureness = "" if finding.confidence is None else f", confidence {finding.confidence:.2f}"
    title = terminal.one_line(finding.document.id)
    parts: list[RenderableType] = [Text.assemble(f"{title}: ", (finding.verdict, "bold"), sureness)]
    if len(turns := finding.turns) > 1:
        lines = [
            (turn.author, turn.start, turn.end, turn.confidence, finding.opening(turn, 42))
            for turn in turns
        ]
        parts += first_lines(["author", "start", "end", "confidence", "begins"], lines, _MOST_LINES)
    if aside := finding.set_aside:
        listed = (
            f"{reason} ({counted(len(rows), 'passage')}, {finding.share(rows)})"
            for reason, rows in aside.items()
        )
        parts.append(Text(f"Set aside: {', '.join(listed)}."))
    return parts
