"""What each set of weights may see, and the conditions that it is trained under."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from inktrace.style.background import Background, Cohort, fit_background
from inktrace.style.lexicon import lexicon_for
from inktrace.style.model import StyleModel
from training.corpora import Corpus, Work, training_corpora

FOLDS = Path(__file__).parents[2] / "build" / "style"
SHIPPED_FOLD = "shipped"
LEFT_OUT = {
    "a": {"en-articles", "nl-reviews", "es-articles", "novels-en", "tweets-it"},
    "b": {"en-reviews", "el-articles", "nl-essays", "novels-de", "reuters", "tweets-es"},
    "c": {"nl-articles", "el-reviews", "en-essays", "novels-fr", "peps"},
    SHIPPED_FOLD: set(),
}
"""The kinds of text that each fold never sees. Benchmarks score each kind with its fold."""
UNMARKED_AUTHORS = ("pan14-el-articles", "pan14-es-articles")
"""A few authors recur unmarked across these problems, so their different authors often are not."""

_FEWEST_AUTHORS_TO_HALVE = 30


@dataclass(frozen=True)
class Setting:
    """Texts to learn from, and a background that has not seen their authors."""

    corpus: Corpus
    background: Background | None
    weight: float

    def applied_to(self, model: StyleModel) -> StyleModel:
        own = {} if self.background is None else {self.corpus.language: self.background}
        return replace(model, backgrounds=own)


def fold_without(kind: str) -> str:
    """A fold that never saw this kind of text."""
    return next((fold for fold, kinds in LEFT_OUT.items() if kind in kinds), SHIPPED_FOLD)


def has_aliases(corpus: Corpus) -> bool:
    """Whether some authors recur unmarked: harmless in a random pair, but not among the nearest."""
    return corpus.name.startswith("pan14") or corpus.kind == "nl-reviews"


def corpora_of(data: Path, fold: str) -> list[Corpus]:
    return [c for c in training_corpora(data).values() if c.kind not in LEFT_OUT[fold]]


def backgrounds_of(data: Path, fold: str) -> dict[str, Background]:
    corpora = corpora_of(data, fold)
    languages = sorted({corpus.language for corpus in corpora})
    return {code: fit_background(_cohorts(data, corpora, code)) for code in languages}


@cache
def settings_of(data: Path, fold: str) -> list[Setting]:
    """Users' texts may be of a kind that the background knows, near one, far from all, or in a
    language without one. Training meets each case, so the networks learn how far to trust it."""
    corpora = corpora_of(data, fold)
    return [setting for corpus in corpora for setting in _settings(data, corpus, corpora)]


def draw(settings: list[Setting], count: int, random: np.random.Generator) -> list[Setting]:
    weights = np.array([setting.weight for setting in settings])
    return [settings[i] for i in random.choice(len(settings), count, p=weights / weights.sum())]


def _settings(data: Path, corpus: Corpus, corpora: list[Corpus]) -> Iterator[Setting]:
    if all(len(works) == 1 for works in corpus.by_author):
        return
    weight = 0.4 if corpus.genre in ("tweets", "sotu") else 1.0
    others = _cohorts(data, [c for c in corpora if c.kind != corpus.kind], corpus.language)
    yield Setting(corpus, fit_background(others) if others else None, weight)
    if others:
        yield Setting(corpus, None, 0.2 * weight)
    if len(others) > 2:
        stranger = others[len(corpus.works) % len(others)]
        yield Setting(corpus, fit_background([stranger]), 0.3 * weight)
    if len(corpus.by_author) >= _FEWEST_AUTHORS_TO_HALVE and _gives_cohort(corpus):
        # Authors of several works are the scarce ones, so two in three of them stay for training.
        ranked = sorted(corpus.by_author, key=len, reverse=True)
        seen = [work for works in ranked[2::3] for work in works]
        unseen = [work for n, works in enumerate(ranked) if n % 3 != 2 for work in works]
        background = fit_background([*others, _cohort(seen, corpus.language)])
        yield Setting(replace(corpus, works=unseen), background, 0.5 * weight)


def _gives_cohort(corpus: Corpus) -> bool:
    return not corpus.name.startswith("pan17")  # paragraphs cut from the 2016 texts


def _cohorts(data: Path, corpora: list[Corpus], language: str) -> list[Cohort]:
    chosen = [c for c in corpora if c.language == language and _gives_cohort(c)]
    return [_whole_cohort(data, corpus.name) for corpus in chosen]


@cache
def _whole_cohort(data: Path, name: str) -> Cohort:
    corpus = training_corpora(data)[name]
    return _cohort(corpus.works, corpus.language)


def _cohort(works: list[Work], language: str) -> Cohort:
    texts, authors = [work.text for work in works], [work.author for work in works]
    return Cohort.of(texts, authors, lexicon_for(language, texts))
