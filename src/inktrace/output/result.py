"""The result that every command returns, and the ways to render it."""

import html
import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from inktrace.corpus.document import Document
from inktrace.corpus.tables import PathLike
from inktrace.output import tables
from inktrace.output.files import check_output, write_atomic
from inktrace.output.provenance import Provenance
from inktrace.output.rows import check_rows_output, write_rows
from inktrace.output.tables import Record

if TYPE_CHECKING:
    import polars
    from rich.console import RenderableType

RowT = TypeVar("RowT")


@dataclass(frozen=True, kw_only=True)
class Result(ABC, Generic[RowT]):
    """A command's answer. Subclasses are frozen dataclasses that supply `summary` and `page`."""

    rows: tuple[RowT, ...] = field(repr=False)
    """Frozen dataclasses, whose fields are the output's columns."""
    warnings: tuple[str, ...]
    provenance: Provenance = field(repr=False)
    documents: tuple[Document, ...] = field(default=(), repr=False)
    """What was read. A document's metadata travels with each row that has its `id`."""

    model_rows: ClassVar[tuple[object, ...]] = ()
    """What shows the columns, for a command that may give no rows."""

    @abstractmethod
    def summary(self) -> "RenderableType":
        """The short view for a terminal. Pass users' text through `terminal.one_line`."""

    @abstractmethod
    def page(self) -> str:
        """The report: one self-contained HTML page."""

    def extras(self) -> Mapping[str, object]:
        """Further keys of the JSON object, beside `results`."""
        return {}

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[RowT]:
        return iter(self.rows)

    def records(self) -> list[Record]:
        """The rows as dicts, with metadata. A column named like a row's own gets `input_`."""
        metadata = {document.id: document.metadata for document in self.documents}
        columns = dict.fromkeys(name for cells in metadata.values() for name in cells)
        records: list[Record] = [tables.plain(row) for row in self.rows]
        for record in records:
            cells = metadata.get(record.get("id", ""), {})
            for column in columns:
                name = column
                while name in record:
                    name = f"input_{name}"
                record[name] = tables.plain(cells.get(column))
        return records

    def to_frame(self) -> "polars.DataFrame":
        """The rows as a Polars data frame."""
        records = self.records()
        return tables.to_frame(records or self.specimens(records)).head(len(records))

    def specimens(self, records: Sequence[Record]) -> list[Record]:
        """Records that show every column and its type, even if `records` are none."""
        return tables.specimens_of(records or map(tables.plain, self.model_rows))

    def to_json(self) -> str:
        """The object that `--json` prints."""
        return json.dumps(
            {
                "results": self.records(),
                **tables.plain(self.extras()),
                "warnings": self.warnings,
                "provenance": self.provenance.published(),
            }
        )

    def write(self, path: PathLike) -> None:
        """Write the rows as CSV, TSV, JSON Lines or Parquet, by the ending of `path`.

        A name with no ending becomes a folder of Parquet files.
        """
        check_rows_output(Path(path), self.provenance.files)
        records = self.records()
        write_rows(Path(path), [records], self.specimens(records))

    def report(self, path: PathLike) -> None:
        """Write the report, one self-contained HTML page."""
        self._save(path, self.page())

    def _save(self, path: PathLike, content: str | bytes) -> None:
        """Write a file whole, unless it is an input."""
        check_output(Path(path), self.provenance.files)
        write_atomic(Path(path), content)

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and scripts apart from the notebook's.
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(self.page())}" '
            'title="inktrace report" style="width:100%;height:40rem;border:0"></iframe>'
        )
