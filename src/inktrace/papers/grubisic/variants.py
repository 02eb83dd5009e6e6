"""The paper's systems by name: training them, and turning their token labels into an answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from inktrace.arrays import Ints
from inktrace.authorship.decisions import Voices
from inktrace.authorship.diarization import Diarization, Question, spread_voices
from inktrace.authorship.units import Unit, cut_units
from inktrace.corpus.language import detect_language
from inktrace.corpus.segments import Segmentation
from inktrace.corpus.tables import PathLike
from inktrace.errors import InputError
from inktrace.papers.grubisic import baselines, model_a, model_b
from inktrace.papers.grubisic.model_b import Arrays, Example
from inktrace.papers.tagger import DEFAULT_PIPELINE, Tagged, load_tagger, tag
from inktrace.saved import kind_for, load_saved

FORMAT_VERSION = 1
_AGREEMENT_CONTEXT = 50


@dataclass(frozen=True)
class Variant:
    label: Callable[..., Ints]
    """Takes the tokens, the question and, if the variant learns, its arrays."""
    fit: Callable[[Sequence[Example]], Arrays] | None = None
    tagged: bool = False
    most_characters: int = 500_000


VARIANTS = {
    # Model A holds the distance between every two tokens.
    "grubisic": Variant(model_a.label, tagged=True, most_characters=75_000),
    "grubisic:linear": Variant(model_b.label, partial(model_b.fit, linear=True)),
    "grubisic:weighting": Variant(model_b.label, partial(model_b.fit, linear=False)),
    "grubisic:single": Variant(baselines.single),
    "grubisic:stochastic": Variant(baselines.stochastic, baselines.fit_stochastic),
    "grubisic:simple": Variant(baselines.simple, tagged=True),
}


def load(
    method: str, model: PathLike | None, tagger: str | None
) -> tuple[Callable[[Question], Diarization], dict[str, str]]:
    """The method ready to answer, and the names or hashes of its weights."""
    variant = VARIANTS[method]
    if variant.fit and model is None:
        raise InputError(
            f"The method {method} must be trained first. Run: inktrace train diarize DATA "
            f"--method {method} --save DIR. Then add --model DIR."
        )
    for option, value, used in (("model", model, variant.fit), ("tagger", tagger, variant.tagged)):
        if value is not None and not used:
            raise InputError(f"--{option} does nothing for the method {method}. Leave it out.")
    if model is not None:
        saved = load_saved(model, kind_for("diarize", method), FORMAT_VERSION)
        return partial(answer, method, arrays=saved.arrays), {method: saved.digest}
    if not variant.tagged:
        return partial(answer, method), {}
    tagger = tagger or DEFAULT_PIPELINE
    version = load_tagger(tagger).meta["version"]
    return partial(answer, method, tagger=tagger), {"tagger": f"{tagger} {version}"}


def example(document: Segmentation) -> Example:
    """A labelled document's tokens, with authors numbered from 0."""
    tokens = tag(document.text or "", None)
    starts = [segment.start for segment in document.segments]
    within = np.maximum(np.searchsorted(starts, tokens.starts, side="right") - 1, 0)
    names = np.array([segment.author for segment in document.segments])
    return tokens, np.unique(names[within], return_inverse=True)[1]


def answer(
    method: str, question: Question, *, arrays: Arrays | None = None, tagger: str | None = None
) -> Diarization:
    tokens = tag(question.text, tagger)
    if len(tokens.words) < 2 or question.authors.most == 1:
        labels = baselines.single(tokens, question)
    else:
        labels = VARIANTS[method].label(tokens, question, *([arrays] if arrays else []))
    language = question.language or detect_language(question.text)
    units = _units(tokens, labels, question, language)

    firsts = np.searchsorted(tokens.starts, [unit.start for unit in units])
    own = np.split(np.arange(len(labels)), firsts[1:])
    # A unit that begins inside a token, such as a web address, has that token alone.
    own = [
        run if len(run) else np.array([first - 1]) for run, first in zip(own, firsts, strict=True)
    ]
    winners = np.array([np.bincount(labels[run]).argmax() for run in own])
    agreement = [
        np.mean(
            labels[max(run[0] - _AGREEMENT_CONTEXT, 0) : run[-1] + _AGREEMENT_CONTEXT + 1] == won
        )
        for run, won in zip(own, winners, strict=True)
    ]
    found = spread_voices(units, Voices(winners, np.array(agreement)), language)
    # Asked for intrusions, this baseline calls the whole document one.
    return replace(found, main_author=None) if method == "grubisic:single" else found


def _units(tokens: Tagged, labels: Ints, question: Question, language: str) -> list[Unit]:
    """Runs of tokens with one label, or the sentences or paragraphs if those were asked for."""
    text = question.text
    if question.unit == "token":
        starts = [0, *tokens.starts[np.flatnonzero(np.diff(labels)) + 1].tolist()]
    else:
        cut = cut_units(text, language, question.unit, paragraphs=question.paragraphs)
        starts = [unit.start for unit in cut]
    spans = zip(starts, [*starts[1:], len(text)], strict=True)
    return [Unit(start, end, None, False, text[start:end].strip()) for start, end in spans]
