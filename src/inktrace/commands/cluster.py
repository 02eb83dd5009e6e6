"""`cluster`: which documents share an author."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from inktrace.authorship.author_range import parse_authors
from inktrace.authorship.caveats import (
    short_warnings,
    some,
    status_of,
)
from inktrace.authorship.delta import DELTAS, WordChoice
from inktrace.authorship.links import list_links
from inktrace.authorship.problems import Problem, solve
from inktrace.commands.cluster_methods import delta_decider, engine_decider, sari_decider
from inktrace.commands.cluster_warnings import method_warnings, problem_warnings, scheduler_warnings
from inktrace.commands.methods import DEFAULT, check_method
from inktrace.corpus import pan_clustering
from inktrace.corpus.collection_language import parse_language
from inktrace.corpus.document import Document
from inktrace.corpus.read import Inputs, read_collection
from inktrace.corpus.samples import cut_samples
from inktrace.corpus.tables import PathLike, TableSource
from inktrace.errors import InputError
from inktrace.output.cluster import ClusterResult, ClusterRow, Link, SampleRow
from inktrace.output.provenance import Provenance
from inktrace.progress import track
from inktrace.style.model import StyleModel, load_model
from inktrace.workers import Threads, workers_at

_MOST_DOCUMENTS = {DEFAULT: 300_000, **dict.fromkeys(DELTAS, 20_000)}
_MOST_FOR_K_MEANS = 1_000
_MOST_CHARACTERS = 400_000_000


def cluster(
    inputs: Inputs | None = None,
    *,
    texts: Iterable[str] | None = None,
    authors: int | str | None = None,
    group_by: str | None = None,
    language: str | None = None,
    sample_words: int | None = None,
    method: str = DEFAULT,
    model: PathLike | None = None,
    mfw: int | None = None,
    culling: float | None = None,
    vectors: PathLike | None = None,
    scheduler: str | None = None,
    text_column: str = "text",
    exclude: Sequence[str] = (),
    metadata: TableSource | None = None,
) -> ClusterResult:
    """Group documents by author, and give each link between two of them a probability.

    `authors` is a number or a range such as `"2-10"`; by default the number is found. Each
    value of the column `group_by` is a problem of its own. `sample_words` groups samples of
    that length instead of whole works. `mfw` and `culling` belong to the Delta methods,
    `vectors` to `sari:vectors`, and `model` to the default. `scheduler` is the address of a Dask
    cluster, which is sent the texts of a large problem, to measure them and find candidates.
    """
    allowed, language = parse_authors(authors), parse_language(language)
    _check_options(
        method, model=model, mfw=mfw, culling=culling, vectors=vectors, scheduler=scheduler
    )
    choice = WordChoice(WordChoice.mfw if mfw is None else mfw, culling or 0)
    pan = pan_clustering.problem_languages(inputs)
    collection = read_collection(
        inputs,
        texts=texts,
        text_column=text_column,
        exclude=pan_clustering.excluding_truth(exclude) if pan else exclude,
        metadata=metadata,
    )
    documents, samples = collection.documents, None
    if sample_words is not None:
        samples = [sample for work in documents for sample in cut_samples(work, sample_words)]
        documents = tuple(sample.document for sample in samples)
    names = _problem_names(documents, group_by, bool(pan))
    readable = _readable_by_problem(documents, names, method)

    engine, weights = None, {}
    with workers_at(scheduler, Threads()) as workers:
        if method == DEFAULT:
            engine = load_model(None if model is None else Path(model))
            decide, weights["style"] = engine_decider(engine, workers), engine.digest
        elif method in DELTAS:
            decide = delta_decider(DELTAS[method], choice)
        else:
            decide = sari_decider(method, vectors)
        problems = tuple(
            solve(name, members, language or (pan or {}).get(name or ""), allowed, decide)
            for name, members in track(readable.items(), "Grouping")
        )
    if vectors is not None:
        with Path(vectors).open("rb") as file:
            weights["vectors"] = hashlib.file_digest(file, "sha256").hexdigest()

    answered = _rows(problems, engine)
    rows = [
        answered.get(document.id) or ClusterRow(document.id, None, document.status, name)
        for document, name in zip(documents, names, strict=True)
    ]
    if samples:
        rows = [
            SampleRow(**asdict(row), work=sample.work, start=sample.start, end=sample.end)
            for row, sample in zip(rows, samples, strict=True)
        ]
    options = {
        "method": method,
        "authors": authors,
        "group_by": group_by,
        "language": language,
        "sample_words": sample_words,
        **(asdict(choice) if method in DELTAS else {}),
        "text_column": text_column,
        "exclude": exclude,
    }
    provenance = Provenance.of(
        "cluster", options=options, inputs={"documents": collection}, weights=weights
    )
    if vectors is not None:
        provenance = replace(provenance, files=(*provenance.files, Path(vectors)))
    return ClusterResult(
        rows=tuple(rows),
        links=_links(problems),
        warnings=(
            *method_warnings(method, problems, engine),
            *scheduler_warnings(scheduler, problems),
            *(warning for problem in problems for warning in problem_warnings(problem, allowed)),
            *short_warnings([row.id for row in rows if row.status == "short"]),
            *collection.warnings,
        ),
        provenance=provenance,
        documents=documents,
        problems=problems,
        method=method,
        calibrated=engine is not None,
        word_choice=choice,
    )


def _check_options(method: str, **given: object) -> None:
    check_method("cluster", method)
    owners = {
        "model": [DEFAULT],
        "scheduler": [DEFAULT],
        "mfw": [*DELTAS],
        "culling": [*DELTAS],
        "vectors": ["sari:vectors"],
    }
    for option, methods in owners.items():
        if given[option] is not None and method not in methods:
            raise InputError(
                f"--{option} does nothing for the method {method}. "
                f"Leave it out, or use --method {' or '.join(methods)}."
            )


def _problem_names(
    documents: Sequence[Document], group_by: str | None, is_pan: bool
) -> list[str | None]:
    if group_by is None:
        return [(d.id.rpartition("/")[0] or None) if is_pan else None for d in documents]
    columns = sorted({column for document in documents for column in document.metadata})
    if group_by not in columns:
        advice = f"Use one of: {some(columns)}" if columns else "Add columns with --metadata"
        raise InputError(f"--group-by {group_by}: there is no such column. {advice}.")
    cells = [document.metadata.get(group_by) for document in documents]
    names = [None if cell is None else str(cell) or None for cell in cells]
    if blank := [d.id for d, name in zip(documents, names, strict=True) if not (name or d.problem)]:
        raise InputError(f"--group-by {group_by}: it is blank for {some(blank)}. Fill it in.")
    return names


def _readable_by_problem(
    documents: Sequence[Document], names: Sequence[str | None], method: str
) -> dict[str | None, list[Document]]:
    readable = defaultdict(list)
    for document, name in zip(documents, names, strict=True):
        if not document.problem:
            readable[name].append(document)
    if not readable:
        raise InputError(
            f"No document has any text to compare. {documents[0].id}: {documents[0].problem}. "
            "`inktrace read` shows what is read from each."
        )
    for name, members in readable.items():
        for count, noun, limit in (
            (len(members), "documents", _MOST_DOCUMENTS.get(method, _MOST_FOR_K_MEANS)),
            (sum(len(member.text) for member in members), "characters", _MOST_CHARACTERS),
        ):
            if count > limit:
                raise InputError(
                    f"{name or 'The collection'} has {count:,} {noun}, and the method {method} "
                    f"takes at most {limit:,} in one problem. Split it with --group-by."
                )
    return {name: readable[name] for name in sorted(readable, key=lambda name: name or "")}


def _rows(problems: Sequence[Problem], engine: StyleModel | None) -> Mapping[str, ClusterRow]:
    """Clusters are numbered on from one problem to the next, so that no number is used twice."""
    rows, first_number = {}, 1
    for problem in problems:
        for place, document in enumerate(problem.documents):
            language, words = problem.languages[place], int(problem.words[place])
            row = ClusterRow(
                document.id,
                first_number + int(problem.labels[place]),
                status_of(words, engine is None or language in engine.measured_languages),
                problem.name,
                language,
                words,
            )
            if (original := problem.documents[problem.originals[place]]) is not document:
                kind = "exact" if original.text == document.text else "near"
                row = replace(row, copy_of=original.id, copy=kind)
            rows[document.id] = row
        first_number += int(problem.labels.max()) + 1
    return rows


def _links(problems: Sequence[Problem]) -> tuple[Link, ...]:
    ranked = []
    for problem in problems:
        ids = [document.id for document in problem.documents]
        for (a, b), probability in list_links(problem.comparisons, problem.originals).items():
            ranked.append((-probability, min(ids[a], ids[b]), max(ids[a], ids[b])))
    return tuple(Link(a, b, -negated) for negated, a, b in sorted(ranked))
