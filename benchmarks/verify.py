"""`verify` and `attribute` on authors and corpora that the weights never saw.

python -m benchmarks.verify --data DATA [--parts ...]

Every figure comes through the public functions, with their defaults.
"""

import csv
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import polars as pl

import inktrace
from benchmarks.held_out import weights_without
from benchmarks.public import print_header, print_row, run_data_parts, scored
from inktrace.authorship.verdicts import THRESHOLD
from inktrace.metrics.attribution import accuracy
from inktrace.metrics.verification import auc, c_at_1, cllr
from training.corpora import Case, Corpus, blogs, pan_verification, read, reuters, training_corpora
from training.style.sampling import gathered, shuffled

_SEED = 2027
_REFERENCE_TEXTS = 30
_MEASURES = ("AUC", "Cllr", "c@1")
_WITH_REFERENCE = ("With a reference: AUC", "Cllr", "c@1")


def log10_ratios(cases: list[Case], kind: str, reference: list[str] | None = None) -> list[float]:
    table = pl.DataFrame([{"known": case.known, "questioned": case.questioned} for case in cases])
    others = reference and {f"other {n}": text for n, text in enumerate(reference)}
    result = inktrace.verify(table, reference=others, model=weights_without(kind))
    return [answer.log10_lr or 0 for answer in result]


def measures(log10_ratios: list[float], cases: list[Case]) -> list[float]:
    """For c@1 every ratio but 0 is an answer, as it is in the files that `--pan` writes."""
    ratios, same = np.log(10) * np.array(log10_ratios), np.array([case.same for case in cases])
    return [measure(ratios, same) for measure in (auc, cllr, c_at_1)]


def pan14(data: Path) -> None:
    """Each quarter of the problems takes its reference from the known texts of the others. As
    with a user's reference, nothing rules out that some are by the known author."""
    print_header("PAN 2014", *_MEASURES, *_WITH_REFERENCE)
    random, rows = np.random.default_rng(_SEED), []
    for kind, cases in pan_verification(data).items():
        quarters, sharpened = [cases[start::4] for start in range(4)], []
        for quarter in quarters:
            rest = {text for case in cases if case not in quarter for text in case.known}
            reference = shuffled(sorted(rest), random)[:_REFERENCE_TEXTS]
            sharpened += log10_ratios(quarter, kind, reference)
        ordered = [case for quarter in quarters for case in quarter]
        rows.append([*measures(log10_ratios(cases, kind), cases), *measures(sharpened, ordered)])
        print_row(kind, *rows[-1])
    print_row("Mean", *np.mean(rows, axis=0).tolist())


def drawn_cases(
    corpus: Corpus, known: int, lengths: tuple[int, ...], random: np.random.Generator
) -> tuple[list[Case], list[str]]:
    """For each of up to 12 authors and each length, another work of theirs and one of the next
    author's; and a reference by authors who have no part in the cases."""
    authors = shuffled([shuffled(own, random) for own in corpus.by_author], random)
    tested = [own for own in authors if len(own) > 1][: min(12, len(authors) * 2 // 3)]
    cases = []
    for own, rival in zip(tested, tested[1:] + tested[:1], strict=True):
        texts = gathered(own[1:], known, random)
        cases += [
            Case(texts, works[0].excerpt(words, random), works is own)
            for words in lengths
            for works in (own, rival)
        ]
    others = shuffled([work for own in authors if own not in tested for work in own], random)
    return cases, [work.excerpt(2000, random) for work in others[:_REFERENCE_TEXTS]]


def _by_length(corpus: Corpus, known: int, lengths: tuple[int, ...], pairs: int) -> None:
    random, cases, plain, sharpened = np.random.default_rng(_SEED), [], [], []
    while len(cases) < pairs * len(lengths):
        drawn, reference = drawn_cases(corpus, known, lengths, random)
        cases += drawn
        plain += log10_ratios(drawn, corpus.kind)
        sharpened += log10_ratios(drawn, corpus.kind, reference)
    for place, words in enumerate(lengths):
        own = [n for n in range(len(cases)) if n // 2 % len(lengths) == place]
        both = (measures([r[n] for n in own], [cases[n] for n in own]) for r in (plain, sharpened))
        print_row(
            corpus.name, known, words, len(own), *(score for three in both for score in three)
        )


def novels(data: Path) -> None:
    print_header("Corpus", "Known words", "Questioned words", "Pairs", *_MEASURES, *_WITH_REFERENCE)
    corpora = training_corpora(data)
    _by_length(corpora["novels-en"], 5000, (200, 1000, 5000), 360)
    for code in ("de", "fr"):
        _by_length(corpora[f"novels-{code}"], 5000, (200, 5000), 80)


def short_works(data: Path) -> None:
    print_header("Corpus", "Known words", "Questioned words", "Pairs", *_MEASURES, *_WITH_REFERENCE)
    for corpus in (blogs(data), training_corpora(data)["peps"], reuters(data, "test")):
        _by_length(corpus, 2000, (30, 100, 500), 144)


def open_set(data: Path) -> None:
    """30 candidates with up to 3,000 words each, and 15 strangers; 500 words of another work."""
    named = ("Candidates' texts: ranked first", "named rightly", "named wrongly")
    print_header(
        "30 candidates", *named, "Strangers' texts named", "Mean probability", "Answers right"
    )
    for corpus in (blogs(data), training_corpora(data)["peps"]):
        random, rates = np.random.default_rng(_SEED), []
        for _ in range(10):
            authors = shuffled([shuffled(own, random) for own in corpus.by_author], random)
            authors.sort(key=lambda own: -min(len(own), 4))
            candidates, strangers = authors[:30], shuffled(authors[30:], random)[:15]
            known = {own[0].author: gathered(own[1:], 3000, random) for own in candidates}
            texts = [own[0].excerpt(500, random) for own in candidates + strangers]
            found = inktrace.attribute(texts=texts, known=known, model=weights_without(corpus.kind))
            answers, truth = [answer.author for answer in found], [*known, *[None] * 15]
            right, gave_name = accuracy(answers[:30], truth[:30]), np.not_equal(answers, None)
            rates.append(
                [
                    accuracy([answer.nearest for answer in found.rows[:30]], truth[:30]),
                    *(right, gave_name[:30].mean() - right, gave_name[30:].mean()),
                    *(np.mean([answer.probability for answer in found]), accuracy(answers, truth)),
                ]
            )
        print_row(corpus.name, *np.mean(rates, axis=0).tolist())


def reuters_closed(data: Path) -> None:
    print_header("Reuters C50", "Accuracy", "Mean probability")
    root = data / "reuters-c50"
    for method in ("default", "delta", "cosine-delta"):
        options = {"model": weights_without("reuters")} if method == "default" else {"mfw": 1000}
        found = inktrace.attribute(
            root / "C50test", known=root / "C50train", closed=True, method=method, **options
        )
        right = accuracy([a.author for a in found], [a.id.partition("/")[0] for a in found])
        print_row(
            method, right, np.mean([a.probability for a in found]) if found.calibrated else ""
        )


def _federalist_papers(data: Path) -> dict[str, dict[str, str]]:
    root, papers = data / "federalist", defaultdict(dict)
    for entry in csv.DictReader(read(root / "labels.csv").splitlines()):
        papers[entry["author"]][entry["number"]] = read(root / entry["file"])
    return papers


def close_rivals(data: Path) -> None:
    """`verify` on Hamilton and Madison, each as the known author of the other's papers and of his
    own. The reference is Jay, and the half of the rival's papers that is not questioned."""
    papers, random = _federalist_papers(data), np.random.default_rng(_SEED)
    hamilton, madison, jay = ([*papers[name].values()] for name in ("HAMILTON", "MADISON", "JAY"))
    verdicts = ("Own papers: same", "Rival's: same", "Rival's: different")
    print_header("Known papers", "Reference", "AUC", "Cllr", *verdicts)
    for count in (1, 7):
        draws = []
        for own, rival in [(hamilton, madison), (madison, hamilton)] * 10:
            own, rival = shuffled(own, random), shuffled(rival, random)
            cases = [Case(own[:count], t, side is own) for side in (own, rival) for t in side[-7:]]
            draws.append((cases, rival[:7] + jay))
        cases = [case for own, _ in draws for case in own]
        same = np.array([case.same for case in cases])
        for given in (False, True):
            found = [log10_ratios(own, "", others if given else None) for own, others in draws]
            ratios = np.ravel(found)
            shares = (
                ratios[same] >= THRESHOLD,
                ratios[~same] >= THRESHOLD,
                -ratios[~same] >= THRESHOLD,
            )
            scores = measures(ratios, cases)[:2]
            print_row(count, "yes" if given else "no", *scores, *map(np.mean, shares))


def federalist(data: Path) -> None:
    """The disputed papers; then each half of the undisputed ones, with the other half known."""
    papers = _federalist_papers(data)
    known = {name: list(papers[name].values()) for name in ("HAMILTON", "JAY", "MADISON")}
    print_header("Disputed paper", "Ranked first", "Probability")
    for answer in inktrace.attribute(papers["DISPUTED"], known=known):
        print_row(answer.id, answer.nearest, answer.ranking[0].probability)
    outcomes = Counter()
    for half in (0, 1):
        asked = [(name, text) for name, own in known.items() for text in own[half::2]]
        rest = {name: own[1 - half :: 2] for name, own in known.items()}
        found = inktrace.attribute(texts=[text for _, text in asked], known=rest)
        outcomes.update((name, one.nearest) for (name, _), one in zip(asked, found, strict=True))
    print_header("Undisputed papers by", *(f"{name} first" for name in known))
    for name in known:
        print_row(name, *(outcomes[name, other] for other in known))


def pan19(data: Path) -> None:
    print_header("PAN 2019", "Language", "Open-set macro F1", "Accuracy")
    root, scores = data / "pan19-attribution", []
    for entry in json.loads(read(root / "collection-info.json")):
        if (folder := root / entry["problem-name"]).is_dir():
            with tempfile.TemporaryDirectory() as scratch:
                found = scored("attribute", inktrace.attribute(folder), folder, Path(scratch))
            scores.append([found["macro_f1"], found["accuracy"]])
            print_row(folder.name, entry["language"], *scores[-1])
    print_row("Mean", "", *np.mean(scores, axis=0).tolist())


if __name__ == "__main__":
    parts = (pan14, novels, short_works, open_set, reuters_closed, federalist, close_rivals, pan19)
    run_data_parts(__doc__, {part.__name__: part for part in parts})
