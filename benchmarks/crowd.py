"""`cluster` on large collections of short posts.

python -m benchmarks.crowd --data DATA [--parts ...]
"""

from pathlib import Path

import numpy as np
import polars as pl

import inktrace
from benchmarks.held_out import weights_without
from benchmarks.public import print_header, print_row, run_parts
from benchmarks.timing import inktrace_cost
from inktrace.authorship.cluster import cluster_texts
from inktrace.authorship.decisions import AuthorRange
from inktrace.metrics.bcubed import bcubed
from inktrace.style.model import load_model
from training.corpora import Work, blogs, reuters, training_corpora

_BLOGGERS, _WORDS = 1200, 100


def _cut(work: Work, words: int) -> list[Work]:
    own = work.text.split()
    starts = range(0, len(own) - words + 1, words)
    return [Work(work.author, " ".join(own[start : start + words])) for start in starts]


def _posts(data: Path, words: int) -> list[list[Work]]:
    """Each blogger's pieces, in a random order."""
    random, authors = np.random.default_rng(2027), []
    for works in blogs(data, _BLOGGERS).by_author:
        pieces = [piece for work in works for piece in _cut(work, words)]
        authors.append([pieces[place] for place in random.permutation(len(pieces))])
    return authors


def _labels(works: list[Work], kind: str = "blogs", **options: int) -> np.ndarray:
    texts = [work.text for work in works]
    model = load_model(weights_without(kind))
    return cluster_texts(texts, "en", AuthorRange(), model, **options).labels


def agreement(data: Path, _scratch: Path) -> None:
    print_header("Collection", "Each alone: F", "All pairs: F", "Sparse: F", "Sparse: precision")
    collections = {"2,500 Reuters articles by 50 reporters": reuters(data, "test").works}
    for each, bloggers, words in ((2, 800, 250), (5, 1200, 250), (10, 600, 100)):
        works = [post for own in _posts(data, words)[:bloggers] for post in own[:each]]
        collections[f"{len(works):,} posts of {words} words, up to {each} a blogger"] = works
    for name, works in collections.items():
        authors = [work.author for work in works]
        kind = "reuters" if "Reuters" in name else "blogs"
        exact, sparse = (
            bcubed(_labels(works, kind, all_pairs_up_to=n), authors) for n in (len(works), 0)
        )
        print_row(name, bcubed(range(len(works)), authors).f, exact.f, sparse.f, sparse.precision)


def strangers(data: Path, _scratch: Path) -> None:
    """One post a blogger, so that every group is a mistake."""
    print_header("Bloggers", "Grouped, with 100 words each", "With 500 words")
    posts = [[own[0] for own in _posts(data, words) if own] for words in (_WORDS, 500)]
    for step in (12, 4, 2, 1):
        labels = (_labels(own[::step]) for own in posts)
        print_row(len(posts[0][::step]), *(np.mean(np.bincount(own)[own] > 1) for own in labels))


def best_links(data: Path, _scratch: Path) -> None:
    accounts = [w for n, own in enumerate(_posts(data, 500)) for w in own[: 1 + (n % 20 == 0)]]
    posts = [post for own in _posts(data, _WORDS) for post in own[:10]]
    for works, counts in ((accounts, (10, 30, 100)), (posts, (100, 1000, 3000))):
        links = inktrace.cluster({str(n): w.text for n, w in enumerate(works)}, language="en").links
        links = [link for link in links if link.probability < 1]  # not those of copies
        people = len({work.author for work in works})
        print_header(f"{len(works):,} texts by {people:,} people", "Mean probability", "Share true")
        for best in (links[:count] for count in counts):
            true = [works[int(x.a)].author == works[int(x.b)].author for x in best]
            print_row(
                f"The best {len(best):,}", np.mean([x.probability for x in best]), np.mean(true)
            )


def speed(data: Path, scratch: Path) -> None:
    """Blog posts first; then other English, since the blogs hold too few words."""
    english = [corpus for corpus in training_corpora(data).values() if corpus.language == "en"]
    others = [work for corpus in (reuters(data, "test"), *english) for work in corpus.works]
    works = [post for own in _posts(data, _WORDS) for post in own]
    works += [piece for work in others for piece in _cut(work, _WORDS)]
    print_header("Documents of 100 words", "Whole process")
    for size in (1600, 16_000, 100_000):
        assert len(works) >= size
        table = scratch / "posts.parquet"
        pl.DataFrame({"text": [work.text for work in works[:size]]}).write_parquet(table)
        print_row(f"{size:,}", inktrace_cost("cluster", table, "--out", scratch / "groups.csv"))


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (agreement, strangers, best_links, speed)})
