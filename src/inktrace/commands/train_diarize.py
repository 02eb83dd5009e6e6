"""`train diarize`: fit one of the papers' methods to documents whose authors are known."""

import os
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean

from inktrace import __version__
from inktrace.authorship.caveats import some
from inktrace.authorship.decisions import AuthorRange
from inktrace.authorship.diarization import Question
from inktrace.commands.methods import DEFAULT, check_method
from inktrace.commands.score_diarize import as_table, read_truth
from inktrace.corpus.segments import Segment, Segmentation
from inktrace.corpus.tables import PathLike
from inktrace.errors import InputError
from inktrace.metrics.diarization import character_bcubed
from inktrace.output.listings import ScoreResult, ScoreRow
from inktrace.output.provenance import Provenance
from inktrace.papers.grubisic import variants
from inktrace.papers.grubisic.model_b import Arrays
from inktrace.progress import track
from inktrace.saved import check_destination, kind_for, save_model

MOST_DOCUMENTS = 1000
_FOLDS = 3
_BASELINE = "grubisic:single"


def train_diarize(data: PathLike, *, save: PathLike, method: str = DEFAULT) -> ScoreResult:
    """`data` is a PAN folder, or a table of passages with `id`, `text` and `author`."""
    check_method("diarize", method)
    learners = {name: one.fit for name, one in variants.VARIANTS.items() if one.fit}
    if method not in learners:
        raise InputError(
            f"The method {method} needs no training. Give --method with one that does: "
            f"{', '.join(learners)}."
        )
    check_destination(save)
    documents = _read(data, variants.VARIANTS[method].most_characters)
    # Sorted by text, so that the model depends on neither the order of the rows nor their ids.
    ordered = sorted(documents.values(), key=lambda one: (one.text, one.segments))
    examples = [variants.example(document) for document in ordered]

    scores = []
    folds = min(_FOLDS, len(ordered))
    for fold in track(range(folds), "Cross-validating"):
        arrays = learners[method]([e for index, e in enumerate(examples) if index % folds != fold])
        scores += [_bcubed_f(method, document, arrays) for document in ordered[fold::folds]]
    measures = {
        "bcubed_f": fmean(scores),
        "one_author_bcubed_f": fmean(_bcubed_f(_BASELINE, one, None) for one in ordered),
    }
    save_model(
        save,
        kind_for("diarize", method),
        variants.FORMAT_VERSION,
        settings={"documents": len(ordered), "cross_validated": measures},
        arrays=learners[method](examples),
        card=_card(method, len(ordered), folds, measures),
    )
    return ScoreResult(
        rows=tuple(ScoreRow(name, value) for name, value in measures.items()),
        warnings=(),
        provenance=Provenance.of(
            "train",
            options={"task": "diarize", "method": method},
            inputs={"data": as_table(documents, Path(data))},
        ),
    )


def _read(data: PathLike, longest: int) -> dict[str, Segmentation]:
    if not os.path.exists(data):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise InputError(f"{data}: no such file or folder. Check the path.")
    documents = read_truth(Path(data))
    if not all(document.names_authors for document in documents.values()):
        raise InputError(f"{data}: it marks changes but not authors. Use PAN 2016 or 2022 data.")
    if blank := [id_ for id_, one in documents.items() if not (one.text or "").strip()]:
        raise InputError(f"{data}: no text for {some(blank)}. Give it in a `text` column.")
    if long := [id_ for id_, one in documents.items() if len(one.text or "") > longest]:
        raise InputError(f"{data}: over {longest:,} characters in {some(long)}. Split them.")
    several = sum(document.author_count > 1 for document in documents.values())
    if several < 2 or len(documents) > MOST_DOCUMENTS:
        raise InputError(
            f"{data}: it has {len(documents):,} documents, {several:,} with several authors. Give "
            f"at least two such, and at most {MOST_DOCUMENTS:,} in all. Rows of a table that share "
            "an `id` are one document."
        )
    return documents


def _bcubed_f(method: str, truth: Segmentation, arrays: Arrays | None) -> float:
    authors = AuthorRange(truth.author_count, truth.author_count)
    question = Question(truth.text or "", authors, unit="token", language="en")
    found = variants.answer(method, question, arrays=arrays)
    placed = zip(found.units, found.authors, strict=True)
    segments = [Segment(unit.start, unit.end, str(author)) for unit, author in placed]
    return character_bcubed(segments, truth.segments).f


def _card(method: str, documents: int, folds: int, measures: Mapping[str, float]) -> str:
    return (
        f"# A model for `inktrace diarize --method {method}`\n\n"
        f"Trained by inktrace {__version__} on {documents:,} documents. It may hold their "
        "commonest words and character trigrams, but no passages.\n\n"
        f"In {folds}-fold cross-validation by document, with the number of authors given, "
        f"character BCubed F was {measures['bcubed_f']:.3f}. Always answering one author gives "
        f"{measures['one_author_bcubed_f']:.3f}. Expect less on text of another kind.\n"
    )
