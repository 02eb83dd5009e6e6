"""Made-up problems with known answers, drawn from a corpus."""

from collections import Counter
from dataclasses import replace
from typing import TypeVar

import numpy as np

from inktrace.style.circles import LARGEST_CIRCLE
from training.corpora import Corpus, Work

T = TypeVar("T")
_TOPIC_WORD = 6  # letters


def log_uniform(low: float, high: float, random: np.random.Generator) -> int:
    return int(np.exp(random.uniform(np.log(low), np.log(high + 1))))


def shuffled(items: list[T], random: np.random.Generator) -> list[T]:
    return [items[i] for i in random.permutation(len(items))]


def gathered(
    works: list[Work], words: int, random: np.random.Generator, each: int | None = None
) -> list[str]:
    """About that many words of one author, at most `each` of them from one work."""
    texts = []
    for work in works:
        taken = min(words, each or words, work.words)
        texts.append(work.excerpt(taken, random))
        words -= taken
        if words < 20:
            break
    return texts


def pair_lengths(random: np.random.Generator) -> tuple[int, int]:
    """Words of known text, and as many or fewer of questioned text."""
    known = log_uniform(*((8, 200) if random.random() < 0.15 else (200, 10_000)), random)
    return known, known if random.random() < 0.4 else log_uniform(max(known / 40, 4), known, random)


def niche(corpus: Corpus, authors: int, each: int, random: np.random.Generator) -> Corpus:
    """The works nearest in subject to a random one, until so many authors have `each` of them.
    Real suspects are of one school, period and subject, and so far more alike than strangers."""
    works, counts = [], Counter[str]()
    for place in np.argsort(-corpus.shared_subjects[random.integers(len(corpus.works))]):
        works.append(corpus.works[place])
        counts[works[-1].author] += 1
        authors -= counts[works[-1].author] == each
        if not authors:
            break
    return replace(corpus, works=works)


def quartet(
    corpus: Corpus, known: int, questioned: int, random: np.random.Generator, narrow: bool = False
) -> list[list[str]]:
    """Known texts and a questioned one by one author, from different works; then by another.
    With `narrow`, all are from one niche."""
    sides, works, fewest = [], random.choice([1, 1, 1, 2, 4]), 2
    if narrow:
        fewest = min(works + 1, sorted(map(len, corpus.by_author))[-3])
        corpus = niche(corpus, int(random.integers(2, 5)), fewest, random)
    prolific = [own for own in corpus.by_author if len(own) >= fewest]
    for author in random.choice(len(prolific), 2, replace=False):
        first, *others = shuffled(prolific[author], random)
        sides += [
            gathered(others, known, random, known // min(works, len(others))),
            [first.excerpt(questioned, random)],
        ]
    return sides


def collection(
    corpus: Corpus,
    size: int,
    authors: int,
    random: np.random.Generator,
    *,
    words: int = 0,
    cut: bool = False,
) -> list[Work]:
    """Up to `size` excerpts by about that many authors. With `cut`, a work may give several."""
    words = words or _usual_words(size, random)
    spread = random.choice([0.15, 0.4, 0.8])
    shares = random.dirichlet(np.full(authors, random.choice([0.5, 2, 5, 20])))
    wanted = np.sort(1 + random.multinomial(size - authors, shares))[::-1]

    def room(work: Work) -> int:
        return max(work.words // words, 1) if cut else 1

    waiting, chosen = shuffled(corpus.by_author, random), []
    rooms = [sum(map(room, works)) for works in waiting]
    for count in wanted[: len(waiting)]:
        author = next((n for n, own in enumerate(rooms) if own >= count), np.argmax(rooms))
        works, _ = shuffled(waiting.pop(author), random), rooms.pop(author)
        turns = sorted(
            (turn, n) for n, w in enumerate(works) for turn in range(min(room(w), count))
        )
        parts = Counter(n for _, n in turns[:count])
        for turn, n in turns[:count]:
            length = int(words * np.exp(random.normal(0, spread))) + 10
            chosen.append(Work(works[n].author, works[n].excerpt(length, random, turn, parts[n])))
    return chosen


def any_collection(corpus: Corpus, random: np.random.Generator) -> list[Work]:
    """A collection of any size, by anything from one author to one a text. What is drawn here is
    the engine's prior belief about the collections that users bring."""
    sizes = ((2, 10), (10, 100), (100, LARGEST_CIRCLE))[random.choice(3, p=[0.25, 0.66, 0.09])]
    size = log_uniform(*sizes, random)
    shape = random.choice(["one", "all", "few", "any"], p=[0.08, 0.06, 0.36, 0.5])
    authors = {
        "one": 1,
        "all": size,
        "few": log_uniform(2, max(size // 3, 2), random),
        "any": int(random.integers(1, size + 1)),
    }[shape]
    cut = random.random() < (0.08 if size < 5 * authors else 0.4 if size <= 100 else 0.8)
    works = collection(corpus, size, authors, random, cut=cut)
    return works if len(works) > 1 else any_collection(corpus, random)


def mixture(
    corpora: list[Corpus], size: int, authors_a_text: float, random: np.random.Generator
) -> list[Work]:
    """A collection whose broadest divisions are by genre, not by author."""
    words, works = _usual_words(size, random), []
    for corpus, share in zip(corpora, random.dirichlet(np.full(len(corpora), 3)), strict=True):
        count = max(round(size * share), 1)
        own = collection(corpus, count, max(int(count * authors_a_text), 1), random, words=words)
        works += [Work(corpus.name + work.author, work.text) for work in own]
    return works


def on_set_topics(
    works: list[Work], corpus: Corpus, random: np.random.Generator, most_on_one: int = 8
) -> list[Work]:
    """The works as if each were on one of a few topics, whoever wrote it, like reviews of one
    product. In most corpora a topic gives its author away, which teaches trust in vocabulary."""
    topics = []
    for _ in range(max(round(len(works) / log_uniform(2, most_on_one, random)), 1)):
        words = corpus.works[random.integers(len(corpus.works))].excerpt(400, random).split()
        long = [at for at, word in enumerate(words) if len(word) >= _TOPIC_WORD] or [0]
        starts = random.choice(long, log_uniform(4, 40, random))
        topics.append([" ".join(words[at : at + random.choice([1, 1, 1, 2, 3])]) for at in starts])
    rate, moved = random.uniform(0.08, 0.35), []
    for work in works:
        topic, words = topics[random.integers(len(topics))], work.text.split()
        for at in np.flatnonzero(random.random(len(words)) < rate):
            if len(words[at]) >= _TOPIC_WORD and words[at].isalpha():
                words[at] = topic[random.integers(len(topic))]
        moved.append(Work(work.author, " ".join(words)))
    return moved


def _usual_words(size: int, random: np.random.Generator) -> int:
    return min(log_uniform(50, 3000, random), max(55_000 // size, log_uniform(50, 150, random)))
