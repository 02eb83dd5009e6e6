"""The probabilities of links within a collection of more texts than a circle holds."""

from pathlib import Path

import numpy as np

from inktrace.arrays import Ints
from inktrace.style.circles import LARGEST_CIRCLE
from inktrace.style.likeness import likeness_of
from inktrace.style.linking import Linker
from inktrace.style.model import StyleModel
from training.corpora import Corpus, Work, forums
from training.style.folds import Setting, draw, has_aliases
from training.style.link_steps import Sampled, fit_steps
from training.style.sampling import collection, log_uniform, on_set_topics, shuffled

_CROWDS, _LARGEST, _MOST_WORDS = 1000, 3500, 300_000
_FORUM_CHANCE, _NOISE_CHANCE = 0.35, 0.25


def fit_crowds(model: StyleModel, settings: list[Setting], data: Path) -> StyleModel:
    random, crowds = np.random.default_rng(4), []
    settings = [setting for setting in settings if not has_aliases(setting.corpus)]
    while len(crowds) < _CROWDS:
        (setting,) = draw(settings, 1, random)
        own, language = setting.corpus, setting.corpus.language
        others = {s.corpus.kind: s.corpus for s in settings if s.corpus.language == language}
        sources = [own, *shuffled([c for c in others.values() if c.kind != own.kind], random)]
        if language == "en" and random.random() < _FORUM_CHANCE:
            sources.insert(random.integers(2), shuffled(forums(data), random)[0])
        works = _crowd(sources[: random.choice([1, 1, 2, 3, 8])], random)
        works = _altered(works, own, random)
        authors = np.unique([work.author for work in works], return_inverse=True)[1]
        if len(works) > LARGEST_CIRCLE and authors.max() > 0:
            counts = model.count([work.text for work in works], language)
            likeness = likeness_of(counts, language, setting.applied_to(model))
            linker = Linker.of(likeness, model)
            weight = _weight(authors, likeness.relative[-1].argmax(axis=1))
            crowds.append(Sampled.of(linker, likeness.relative, authors, weight, random))
    return fit_steps(model, crowds, random)


def _weight(authors: Ints, nearest: Ints) -> float:
    """A prior that leans toward the safer mistake. It favours crowds of strangers, and slights
    those whose links leave no trace, which would teach that anything may hide links."""
    partners = np.bincount(authors)[authors] - 1
    share = partners.mean() / (len(authors) - 1)
    missed = np.mean((partners > 0) & (authors[nearest] != authors)) / (1 - share)
    favour = 2.5 if partners.mean() < 0.3 else 1
    return float(max(1 - missed, 0.05) ** 2 * favour / (1 + 5 * share))


def _crowd(sources: list[Corpus], random: np.random.Generator) -> list[Work]:
    """Accounts, of which few or many have a second; posts, several an author; or the many texts
    of a few authors. Each source gives what it can, until there are enough."""
    size = log_uniform(LARGEST_CIRCLE + 1, _LARGEST, random)
    words = min(log_uniform(40, 800, random), _MOST_WORDS // size)
    each = {
        "accounts": 1 + random.choice([0, 0.01, 0.03, 0.1, 0.3, 1]),
        "posts": log_uniform(2, 20, random),
        "few": log_uniform(20, size // 2, random),
    }[random.choice(["accounts", "posts", "few"], p=[0.5, 0.3, 0.2])]
    works: list[Work] = []
    for corpus in sources:
        authors = min(max(int((size - len(works)) / each), 2), len(corpus.by_author))
        own = collection(corpus, int(authors * each), authors, random, words=words, cut=True)
        works += [Work(corpus.name + work.author, work.text) for work in own]
        if len(works) > 0.9 * size:
            break
    return list({work.text: work for work in works}.values())


def _altered(works: list[Work], corpus: Corpus, random: np.random.Generator) -> list[Work]:
    """What crowds have and the corpora lack, since a network knows only what it has seen: strangers
    with nothing in common, or with a subject or a dialect; and authors as distinct as bots are."""
    excerpts = (work.excerpt(200, random) for work in shuffled(corpus.works, random)[:40])
    pool = " ".join(excerpts).split()
    pool = sorted(set(pool)) if random.random() < 0.5 else pool
    authors = sorted({work.author for work in works})
    if is_noise := random.random() < _NOISE_CHANCE:
        works = _with_words(works, dict.fromkeys(authors, pool), 1, random)
    if random.random() < (0.6 if is_noise else 0.05):
        works = on_set_topics(works, corpus, random, most_on_one=80)
    if len(authors) > 100 and random.random() < (0.6 if is_noise else 0.1):
        dialects = [random.choice(pool, 60).tolist() for _ in range(log_uniform(3, 30, random))]
        spoken = {author: dialects[random.integers(len(dialects))] for author in authors}
        works = _with_words(works, spoken, random.uniform(0.03, 0.2), random)
    if random.random() < (1 if is_noise else 0.12):
        drawn = random.integers(len(pool), size=(len(authors), log_uniform(8, 300, random)))
        habits = {a: [pool[at] for at in own] for a, own in zip(authors, drawn, strict=True)}
        works = _with_words(works, habits, random.uniform(0.3, 1) ** 2, random)
    return works


def _with_words(
    works: list[Work], stocks: dict[str, list[str]], rate: float, random: np.random.Generator
) -> list[Work]:
    """That share of each work's words is replaced from its author's stock."""
    changed = []
    for work in works:
        words, stock = work.text.split(), stocks[work.author]
        places = np.flatnonzero(random.random(len(words)) < rate).tolist()
        for at, drawn in zip(
            places, random.integers(len(stock), size=len(places)).tolist(), strict=True
        ):
            words[at] = stock[drawn]
        changed.append(Work(work.author, " ".join(words)))
    return changed
