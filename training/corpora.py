"""The public corpora, as works with known authors."""

import csv
import html
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from lxml import etree
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from inktrace.arrays import Floats, Ints
from inktrace.corpus.formats.plain import decode

_PAN_LANGUAGES = {"en": "en", "nl": "nl", "du": "nl", "gr": "el", "sp": "es"}
_TWEET_LANGUAGES = {"english": "en", "spanish": "es", "italian": "it", "dutch": "nl"}
_FRONT_MATTER = 3000  # characters of a novel that may hold its title, contents or dedication
_SUBJECT_CHARACTERS = 30_000
_SPEECH_PERIODS = (range(1790, 1841), range(1841, 1923), range(1923, 2030))


@dataclass(frozen=True)
class Work:
    author: str
    text: str

    @cached_property
    def _word_starts(self) -> Ints:
        return np.array([word.start() for word in re.finditer(r"\S+", self.text)], np.int32)

    @property
    def words(self) -> int:
        return len(self._word_starts)

    def excerpt(
        self, words: int, random: np.random.Generator, part: int = 0, parts: int = 1
    ) -> str:
        """That many words from a random place in one of its equal parts, or all that it has."""
        if self.words <= words and parts == 1:
            return self.text
        room = (self.words - 1) // parts
        words = min(words, room)
        first = part * room + random.integers(room - words + 1)
        return self.text[self._word_starts[first] : self._word_starts[first + words]]


@dataclass(frozen=True)
class Corpus:
    """Works of one language and kind. An author's works are separate pieces of writing."""

    name: str
    language: str
    works: list[Work]

    @property
    def kind(self) -> str:
        """The PAN sets of one language and genre share passages, so they count as one kind."""
        return re.sub(r"^pan\d\d-", "", self.name)

    @property
    def genre(self) -> str:
        genre = re.sub(r"\b([a-z]{2}|\d{4})\b", "", self.kind).strip("-")
        return {"litbank": "novels", "reviews": "articles"}.get(genre, genre)

    @cached_property
    def by_author(self) -> list[list[Work]]:
        works: dict[str, list[Work]] = {}
        for work in self.works:
            works.setdefault(work.author, []).append(work)
        return list(works.values())

    @cached_property
    def shared_subjects(self) -> Floats:
        """Square: how far each two works use the same uncommon words."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        vectors = TfidfVectorizer(max_df=0.6, sublinear_tf=True, dtype=np.float32).fit_transform(
            work.text[:_SUBJECT_CHARACTERS] for work in self.works
        )
        return (vectors @ vectors.T).toarray()


@dataclass(frozen=True)
class Problem:
    """One of PAN's clustering problems."""

    language: str
    genre: str
    works: list[Work]


@dataclass(frozen=True)
class Case:
    """One of PAN's verification problems."""

    known: list[str]
    questioned: str
    same: bool


def read(path: Path) -> str:
    return decode(path.read_bytes())


@cache
def pan_clustering(data: Path, year: int) -> list[Problem]:
    root = data / f"pan{year}-clustering" / "train"
    problems = []
    for entry in json.loads(read(root / "info.json")):
        groups = json.loads(read(root / "truth" / entry["folder"] / "clustering.json"))
        authors = {item["document"]: str(n) for n, group in enumerate(groups) for item in group}
        works = [
            Work(authors[name], read(root / entry["folder"] / name)) for name in sorted(authors)
        ]
        problems.append(Problem(_PAN_LANGUAGES[entry["language"]], entry["genre"], works))
    return problems


@cache
def pan_verification(data: Path) -> dict[str, list[Case]]:
    """PAN 2014's corpora, named like `nl-essays`."""
    corpora = {}
    for root in sorted((data / "pan14-verification").glob("*/train")):
        language, genre = root.parent.name.split("_")
        corpora[f"{_PAN_LANGUAGES[language]}-{genre}"] = [
            Case(
                [read(path) for path in sorted((root / name).glob("known*.txt"))],
                read(root / name / "unknown.txt"),
                answer == "Y",
            )
            for name, answer in map(str.split, read(root / "truth.txt").strip().splitlines())
        ]
    return corpora


def _joined(groups: list[list[str]]) -> list[Work]:
    """Works from same-author groups of texts; groups that share a text share their author."""
    texts = sorted({text for group in groups for text in group})
    number = {text: n for n, text in enumerate(texts)}
    pairs = np.array([(number[group[0]], number[text]) for group in groups for text in group])
    graph = coo_array((np.ones(len(pairs)), pairs.T), shape=(len(texts), len(texts)))
    authors = connected_components(graph, directed=False)[1]
    return [Work(str(author), text) for author, text in zip(authors, texts, strict=True)]


def _pan_corpora(data: Path) -> Iterator[Corpus]:
    for year in (16, 17):
        kinds: dict[tuple[str, str], list[list[str]]] = {}
        for problem in pan_clustering(data, year):
            groups: dict[str, list[str]] = {}
            for work in problem.works:
                groups.setdefault(work.author, []).append(work.text)
            kinds.setdefault((problem.language, problem.genre), []).extend(groups.values())
        for (language, genre), found in kinds.items():
            yield Corpus(f"pan{year}-{language}-{genre}", language, _joined(found))
    for name, cases in pan_verification(data).items():
        found = [[*case.known, case.questioned] if case.same else case.known for case in cases]
        found += [[case.questioned] for case in cases]
        yield Corpus(f"pan14-{name}", name[:2], _joined(found))


def _files(root: Path, pattern: str, author: Callable[[Path], str], skip: int = 0) -> list[Work]:
    return [Work(author(path), read(path)[skip:]) for path in sorted(root.glob(pattern))]


def _novels(root: Path) -> list[Work]:
    return _files(root, "*.txt", lambda path: path.stem.split("_")[0], _FRONT_MATTER)


def _other_novels(data: Path, excluded: set[str]) -> list[Work]:
    """LitBank and ELTeC, without the authors of the 100 English Novels."""
    rows = csv.DictReader(read(data / "litbank" / "years.derived.tsv").splitlines(), delimiter="\t")
    authors = {row["gutenberg_id"]: row["author"] for row in rows}
    works = _files(
        data / "litbank" / "texts", "*.txt", lambda p: authors[p.stem.split("_")[0]], _FRONT_MATTER
    )
    seen = {work.author.split(",")[0] for work in works}
    for path in sorted((data / "eltec-eng" / "level1").glob("*.xml")):
        paragraphs = etree.parse(path).iterfind(".//{*}body//{*}p")
        text = "\n\n".join(" ".join("".join(p.itertext()).split()) for p in paragraphs)
        if (surname := path.stem.split("_")[1]) not in seen:
            works.append(Work(surname, text[:140_000]))
    return [work for work in works if work.author.split(",")[0] not in excluded]


def _tweets(root: Path) -> list[Work]:
    """Each account's tweets, as an earlier and a later half."""
    works = []
    for path in sorted(root.rglob("*.xml")):
        tweets = [(tweet.text or "").strip() for tweet in etree.parse(path).iter("document")]
        tweets = [re.sub(r"https?://\S+|@username", "", tweet) for tweet in dict.fromkeys(tweets)]
        half = len(tweets) // 2
        works += [Work(path.stem, "\n".join(part)) for part in (tweets[:half], tweets[half:])]
    return works


def _speeches(root: Path, years: range) -> Corpus:
    """A corpus for each period, or else what a period's writers share would pass for a style."""
    works = [
        Work("_".join(path.stem.split("_")[1:-1]), read(path))
        for path in sorted(root.glob("*.txt"))
        if int(path.stem[:4]) in years
    ]
    return Corpus(f"sotu-{years.start}", "en", works)


def _posts(name: str, root: Path, pattern: str) -> Corpus:
    """Forum threads. They show how people write there, but not who wrote what."""
    return Corpus(name, "en", _files(root, pattern, str))


@cache
def forums(data: Path) -> list[Corpus]:
    """Many people, with little text each. Those who share a sentence are one person."""
    root, users = data / "pan18-style-change" / "train", []
    for path in sorted(root.glob("problem-*.txt")):
        if not json.loads(read(path.with_suffix(".truth")))["changes"]:
            users.append(read(path))
    sentences = [[one for one in user.split(". ") if len(one) > 40] or [user] for user in users]
    author_of = {work.text: work.author for work in _joined(sentences)}
    by_author = {author_of[own[0]]: user for own, user in zip(sentences, users, strict=True)}

    root, answers = data / "pan22-style-change" / "dataset1" / "train", {}
    for path in sorted(root.glob("problem-*.txt")):
        authors = json.loads(read(root / f"truth-{path.stem}.json"))["paragraph-authors"]
        paragraphs = read(path).split("\n")
        for part in (paragraphs[: authors.count(1)], paragraphs[authors.count(1) :]):
            answers[max(part, key=len)] = "\n".join(part)

    threads = (data / "pan24-multi-author").glob("*/train/problem-[1-7]??.txt")
    comments = sorted({max(read(path).split("\n"), key=len) for path in threads})
    found = {
        "users": by_author.values(),
        "two answers a question": answers.values(),
        "one answer a question": list(answers.values())[::2],
        "comments": comments,
    }
    return [
        Corpus(name, "en", [Work(str(n), text) for n, text in enumerate(texts)])
        for name, texts in found.items()
    ]


@cache
def blogs(data: Path, count: int = 400) -> Corpus:
    """For evaluation only. A work is a run of consecutive posts of at least 500 words."""
    works = []
    for path in sorted((data / "blog-authorship" / "blogs").glob("*.txt"))[:count]:
        text = html.unescape(read(path)).replace("urlLink", "")
        pending = ""
        for post in re.split(r"(?m)^\d\d,\w+,\d{4}\s*$", text):
            pending += post.strip() + "\n\n"
            if len(pending.split()) >= 500:
                works.append(Work(path.stem, pending.strip()))
                pending = ""
    return Corpus("blogs", "en", works)


def reuters(data: Path, half: str) -> Corpus:
    works = _files(data / "reuters-c50" / f"C50{half}", "*/*.txt", lambda path: path.parent.name)
    return Corpus("reuters", "en", works)


@cache
def training_corpora(data: Path) -> dict[str, Corpus]:
    """Everything that the shipped weights may be fitted on."""
    novels = _novels(data / "100-english-novels" / "corpus")
    tweets = data / "pan15-author-profiling" / "Training"
    corpora = [
        *_pan_corpora(data),
        Corpus("novels-en", "en", novels),
        Corpus("litbank", "en", _other_novels(data, {work.author for work in novels})),
        Corpus("novels-de", "de", _novels(data / "refcor" / "German")),
        Corpus("novels-fr", "fr", _novels(data / "refcor" / "French")),
        reuters(data, "train"),
        Corpus("peps", "en", _files(data / "python-peps", "*/*.txt", lambda p: p.parent.name)),
        *(_speeches(data / "sotu" / "data", years) for years in _SPEECH_PERIODS),
        _posts("reddit", data / "pan24-multi-author", "*/train/problem-1??.txt"),
        _posts("stack-exchange", data / "pan18-style-change", "train/problem-1??.txt"),
        *(Corpus(f"tweets-{c}", c, _tweets(tweets / name)) for name, c in _TWEET_LANGUAGES.items()),
    ]
    return {corpus.name: corpus for corpus in corpora}
