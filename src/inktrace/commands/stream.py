"""`stream`: a row-by-row command on input of any size, on this machine or a Dask cluster.

The batch function is the command itself, called on a collection that was already read.
"""

import inspect
import os
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO
from uuid import uuid4

from inktrace import progress, runs
from inktrace.commands.resuming import Continuation, digest_of, facts_of
from inktrace.commands.streamable import Plan, plan_for
from inktrace.corpus.batches import BatchSize, characters_in, read_batches
from inktrace.corpus.files import list_files
from inktrace.corpus.inquiries import InquiryReader
from inktrace.corpus.metadata import MetadataJoin
from inktrace.corpus.read import Collection, Inputs, Reader, has_rows
from inktrace.corpus.short_texts import named_paths
from inktrace.corpus.tables import PathLike, read_table
from inktrace.corpus.task_input import read_task_files
from inktrace.errors import InputError
from inktrace.output.journal import Part, open_journal, pack
from inktrace.output.result import Result
from inktrace.output.rows import check_rows_output
from inktrace.output.stream import StreamResult, finish
from inktrace.workers import InTurn, workers_at

BATCH = BatchSize(documents=2000, characters=1_000_000)
# Known and reference texts are measured again for each batch, so it must be much larger than they.
_BATCH_TO_SHARED = 8
_MODEL_OPTIONS = ("model", "vectors", "lexicon", "wordnet", "tagger")


def stream(
    command: str,
    inputs: Inputs | None = None,
    *,
    out: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
    json_to: TextIO | None = None,
    **options: Any,
) -> StreamResult:
    """Run `command` with its usual `options` a batch at a time, and write its rows in order.

    `out` is a table's name, or with no ending a folder of Parquet files; `json_to` is an open file
    for the object that `--json` prints. `resume` continues an interrupted run that had the same
    input, options and `out`. `scheduler` is the address of a Dask cluster, which is sent the texts.
    """
    command = command.replace("_", "-")
    if isinstance(options.get("exclude"), str):
        options["exclude"] = [options["exclude"]]
    if isinstance(inputs, Iterable) and not (isinstance(inputs, str | Mapping) or has_rows(inputs)):
        inputs = list(inputs)
    plan = plan_for(command, inputs, options)
    if plan.obstacle:
        raise InputError(
            f"With {plan.obstacle}, {command} needs the whole input at once, so it cannot stream. "
            "Run it without --resume and --scheduler."
        )
    if out is None and (resume or json_to is None):
        raise InputError("A streamed run keeps its rows on disk. Say where with --out.")
    asked = inspect.signature(_function(command)).bind(**options)
    asked.apply_defaults()
    options = {name: value for name, value in asked.arguments.items() if name != "inputs"}

    target = None if out is None else Path(out)
    batches, files = _read(command, plan, inputs, options)
    if target:
        check_rows_output(target, files)
    job = _Job(command, _absolute(options), plan, uuid4().hex)
    with (
        closing(batches),
        workers_at(scheduler, InTurn()) as workers,
        open_journal(target) as journal,
    ):
        if not resume:
            journal.clear()
        run = Continuation(journal, target)
        try:
            with progress.counter("Documents answered") as show, progress.hidden():
                done = resumed = run.begin(facts_of(command, job.options, files), batches)
                with run.mendable():
                    for part, packed in workers.map(_answer, job, batches):
                        run.add(part, packed)
                        show(done := done + part.documents)
        finally:
            runs.forget_models()
        return finish(journal, target, json_to, resumed)


@dataclass(frozen=True)
class _Job:
    command: str
    options: Mapping[str, object]
    plan: Plan
    run: str


def _answer(job: _Job, batch: Collection) -> tuple[Part, bytes]:
    with runs.part_of(job.run):
        result = _function(job.command)(batch, **job.options)
    records = result.records()
    tallies = {
        column: dict(Counter(str(one[column]) for one in records if one[column] is not None))
        for column in (*job.plan.tallied, "status")
    }
    part = Part(
        digest_of(batch),
        len(batch.documents),
        len(records),
        tallies,
        list(result.warnings),
        result.provenance.published(),
        result.specimens(records),
    )
    return part, pack(records)


def _function(command: str) -> Callable[..., Result[Any]]:
    name = command.replace("-", "_")
    function: Callable[..., Result[Any]] = getattr(import_module(f"inktrace.commands.{name}"), name)
    return function


def _read(
    command: str, plan: Plan, inputs: Inputs | None, options: dict[str, Any]
) -> tuple[Generator[Collection], list[Path]]:
    """The batches, and every file behind them. What `options` name is read into them, or taken
    out of them, so that a worker needs none of those files."""
    texts, source = options.pop("texts"), options.pop("metadata")
    metadata = None if source is None else read_table(source, ["id"])
    shared = _read_shared(command, options)
    files = [file for read in (*shared, metadata) if read for file in read.files]

    column = plan.usual_column if options["text_column"] == "text" else options["text_column"]
    reader = Reader(column, (*options["exclude"], *plan.exclude), in_pieces=True)
    if task := read_task_files(plan.read_task, inputs, texts):
        inputs = task
        files += task.files
    else:
        listing = list_files(map(str, named_paths(inputs)), reader.exclude)
        files += [file.path for file in listing.files]
    documents = [document for read in shared for document in read.documents]
    size = BatchSize(
        max(BATCH.documents, _BATCH_TO_SHARED * len(documents)),
        max(BATCH.characters, _BATCH_TO_SHARED * sum(map(characters_in, documents))),
    )
    join = None
    if metadata:
        join = MetadataJoin(metadata)
        reader.notes += metadata.warnings
        reader.files += metadata.files
        if known := options.get("known"):
            options["known"] = replace(known, documents=tuple(map(join.joined, known.documents)))
    return read_batches(reader, inputs, texts, join, size, by_author=plan.by_author), files


def _read_shared(command: str, options: dict[str, Any]) -> list[Collection]:
    """The known and reference texts, which every batch is set beside."""
    reader = InquiryReader(options["text_column"], options["exclude"])
    known, known_texts = options.get("known"), options.pop("known_texts", None)
    if command == "attribute" and isinstance(known, Mapping):
        options["known"] = reader.by_key(known)
    elif known is not None or known_texts is not None:
        options["known"] = reader.read("known", known, known_texts)
    if options.get("reference") is not None:
        options["reference"] = reader.read("reference", options["reference"], None)
    return [value for value in options.values() if isinstance(value, Collection)]


def _absolute(options: Mapping[str, Any]) -> dict[str, object]:
    """A worker opens models itself, from a working directory of its own."""
    paths = {name: options[name] for name in _MODEL_OPTIONS if options.get(name) is not None}
    found = {name: Path(path).absolute() for name, path in paths.items() if os.path.exists(path)}  # noqa: PTH110
    return {**options, **{name: str(path) for name, path in found.items()}}
