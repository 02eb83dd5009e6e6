"""The result of `verify`."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text

from inktrace.authorship.caveats import SHORT_WORDS, counted
from inktrace.authorship.evidence import surest_log10
from inktrace.authorship.verdicts import THRESHOLD
from inktrace.corpus import pan_verification
from inktrace.corpus.tables import PathLike
from inktrace.output import terminal
from inktrace.output.inquiry import InquiryResult

_UNOPPOSED = (
    "A colleague on the same subject can score as high: give such people's texts as --reference."
)
_UNJUDGED = {
    "short": f"One side has under {SHORT_WORDS} words, which is too few to tell.",
    "other_language": "It is not in the known texts' language, so style says nothing either way.",
    "empty": "One side has no text.",
    "unreadable": "It could not be read.",
}


@dataclass(frozen=True, slots=True)
class VerifyRow:
    id: str
    log10_lr: float | None
    """How much likelier the text is by the known author than by someone else of the same kind."""
    verdict: str | None
    """`same`, `different` or `inconclusive`."""
    strength: str | None
    status: str
    language: str | None = None
    words: int | None = None
    known_words: int | None = None
    copy_of: str | None = None


@dataclass(frozen=True, kw_only=True)
class VerifyResult(InquiryResult[VerifyRow]):
    @property
    def threshold(self) -> float:
        return THRESHOLD if self.calibrated else 0

    @property
    def headline(self) -> str:
        if len(self.rows) == 1:
            return self.answer(self.rows[0])
        counts = Counter(row.verdict or "not judged" for row in self.rows)
        shares = ", ".join(f"{count:,} {verdict}" for verdict, count in sorted(counts.items()))
        return f"{counted(len(self.rows), self.noun)}: {shares}"

    def answer(self, row: VerifyRow) -> str:
        """Such as `Moderate evidence for the same author`."""
        if row.verdict not in ("same", "different"):
            return (row.verdict or "not judged").capitalize()
        if row.status == "copy":
            return "It repeats a known text"
        if row.strength is None:
            return f"Nearest to a {'known' if row.verdict == 'same' else 'reference'} text"
        whom = "the same" if row.verdict == "same" else "a different"
        return f"{row.strength.capitalize()} evidence for {whom} author"

    def meaning(self, row: VerifyRow) -> str:
        """What the number says, in a sentence."""
        if row.log10_lr is None or row.status in _UNJUDGED:
            return _UNJUDGED[row.status]
        if self.findings.engine is None:
            return (
                f"The nearest reference text is {10**row.log10_lr:.2f} times as far from it as the "
                "nearest known text."
            )
        authors = ["the known author", "someone else of the same kind"]
        likelier, other = authors if row.log10_lr >= 0 else authors[::-1]
        cap = round(surest_log10(self.findings.engine, row.language or ""), 3)
        capped = " That is the most that the calibration can support." * (abs(row.log10_lr) >= cap)
        return (
            f"Writing like this is about {float(f'{10 ** abs(row.log10_lr):.2g}'):g} times as "
            f"likely from {likelier} as from {other}.{capped}"
        ) + f" {_UNOPPOSED}" * self._is_unopposed(row)

    def _is_unopposed(self, row: VerifyRow) -> bool:
        """Whether it is `same` with nobody else's texts to show what such writing shares."""
        comparison = self.findings.weighings[row.id].comparison if row.verdict == "same" else None
        return comparison is not None and not comparison.reference

    def extras(self) -> Mapping[str, object]:
        thresholds = {"same": self.threshold, "different": 0 - self.threshold}
        return {"calibrated": self.calibrated, "thresholds": thresholds}

    def summary(self) -> RenderableType:
        cells = [
            (row.id, row.log10_lr, row.verdict, row.strength, row.words, row.status)
            for row in self.rows
        ]
        columns = ["id", "log10 LR", "verdict", "strength", "words", "status"]
        parts = [Text(self.headline, "bold"), "", *self._listing(columns, cells), ""]
        if len(self.rows) == 1:
            parts.append(self.meaning(self.rows[0]))
        elif any(map(self._is_unopposed, self.rows)):
            parts.append(_UNOPPOSED)
        if self.calibrated:
            parts.append(f"The verdict is same from +{THRESHOLD}, and different from -{THRESHOLD}.")
        return Group(*parts, "Style is evidence, not proof. --report shows the passages behind it.")

    def page(self) -> str:
        from inktrace.output.inquiry_page import verify_page

        return verify_page(self)

    def write_pan(self, folder: PathLike) -> None:
        """Write PAN's answers.jsonl and answers.txt: the chance of one author, from even odds."""
        values = {
            row.id: 0.5
            if row.status in _UNJUDGED
            else round(1 / (1 + 10 ** -(row.log10_lr or 0)), 6)
            for row in self.rows
        }
        as_json, as_text = (Path(folder, name) for name in pan_verification.ANSWERS)
        lines = (json.dumps({"id": id_, "value": value}) for id_, value in values.items())
        self._save(as_json, "".join(f"{line}\n" for line in lines))
        self._save(as_text, "".join(f"{terminal.one_line(i)} {v}\n" for i, v in values.items()))
