"""`train hard-words`: fit a reader to words that people marked or rated."""

import zlib
from pathlib import Path

import numpy as np

from inktrace.arrays import Floats, Ints
from inktrace.commands.method_options import refuse_unused
from inktrace.commands.methods import DEFAULT, check_method
from inktrace.commands.score_hard_words import measure
from inktrace.commands.trained import Fitted, save_trained
from inktrace.content.hard_words import head as heads
from inktrace.content.hard_words.lexicon import load_lexicon
from inktrace.content.hard_words.reader import Examples
from inktrace.content.hard_words.words import key_of
from inktrace.corpus.tables import PathLike
from inktrace.corpus.word_ratings import as_table, read_rated_words, read_shared_task
from inktrace.errors import InputError
from inktrace.metrics.flags import best_threshold
from inktrace.output.listings import ScoreResult
from inktrace.saved import check_destination, kind_for

FEWEST_WORDS, MOST_WORDS = 20, 200_000
_FOLDS = 5


def train_hard_words(
    data: PathLike,
    *,
    save: PathLike,
    method: str = DEFAULT,
    vectors: PathLike | None = None,
    tagger: str | None = None,
    word_list: PathLike | None = None,
    medical_words: PathLike | None = None,
) -> ScoreResult:
    """`data` is a CWI or LCP file, or a table of `text`, `word`, and `label` or `difficulty`."""
    check_method("hard-words", method)
    check_destination(save)
    rated = read_rated_words(Path(data))
    examples = Examples.of(sorted(rated, key=lambda one: (one.text, one.start, one.difficulty)))
    folds = _folds(examples, data)
    warnings = []
    if passed := len(rated) - len(examples.rated):
        warnings.append(f"{passed:,} rows that are not one word, such as phrases, were left out.")
    if method == DEFAULT:
        refuse_unused(
            method, vectors=vectors, tagger=tagger, word_list=word_list, medical_words=medical_words
        )
        fitted = _fit_reader(examples, folds)
        if read_shared_task(Path(data)):
            warnings.append(
                "The shipped lexicon was made from the shared tasks' training sets. On those, "
                "these cross-validated scores are too high."
            )
    else:
        from inktrace.papers.alic import features, voters

        sources = features.Sources.read(vectors, tagger, word_list, medical_words)
        trained, held_out = voters.train_voters(method, examples, folds, sources)
        measures = _measures(held_out, trained.threshold, examples)
        kind, version = kind_for("hard-words", method), voters.FORMAT_VERSION
        fitted = Fitted(kind, version, trained.settings(), trained.arrays(), measures)
    table, trained_on = as_table(rated, Path(data)), f"{len(examples.rated):,} words"
    return save_trained(save, "hard-words", method, fitted, table, trained_on, "text", warnings)


def _folds(examples: Examples, data: PathLike) -> Ints:
    """A text's words stay together."""
    if not FEWEST_WORDS <= len(examples.rated) <= MOST_WORDS:
        raise InputError(
            f"{data}: it rates {len(examples.rated):,} single words that are in a `text`. Give "
            f"from {FEWEST_WORDS} to {MOST_WORDS:,}."
        )
    texts = sorted({one.text for one in examples.rated}, key=lambda t: zlib.crc32(t.encode()))
    if len(texts) < 2 or len({one.difficulty for one in examples.rated}) < 2:
        raise InputError(
            f"{data}: there is too little to learn from. Give several texts, with both hard "
            "and easy words."
        )
    fold_of = {text: number % _FOLDS for number, text in enumerate(texts)}
    return np.array([fold_of[one.text] for one in examples.rated])


def _fit_reader(examples: Examples, folds: Ints) -> Fitted:
    lexicon, rated = load_lexicon(), examples.rated
    features, keys = examples.features(lexicon), np.array([key_of(one.word) for one in rated])
    hard = np.array([one.hard for one in rated], float)
    is_graded = rated[0].marks is None
    targets = np.array([one.difficulty for one in rated]) if is_graded else hard

    def fit(rows: Ints) -> heads.Head:
        head = heads.Head.spanning(features[rows]).fitted(features[rows], targets[rows])
        return head.remembering(features[rows], keys[rows].tolist(), targets[rows])

    held_out = np.zeros(len(rated))
    for fold in np.unique(folds):
        head, inside = fit(np.flatnonzero(folds != fold)), folds == fold
        held_out[inside] = head.estimate(features[inside]) + head.correction(keys[inside].tolist())
    held_out = held_out.clip(0, 1)
    threshold = 0.5 if is_graded else max(best_threshold(held_out, hard), 0.01)
    return Fitted(
        heads.KIND,
        heads.FORMAT_VERSION,
        {"lexicon": lexicon.digest, "threshold": threshold},
        fit(np.arange(len(rated))).arrays(),
        _measures(held_out, threshold, examples),
    )


def _measures(held_out: Floats, threshold: float, examples: Examples) -> dict[str, float | None]:
    """Beside those of a reader who goes by a word's length alone."""
    rated = examples.rated
    lengths = np.array([one.end - one.start for one in rated], float)
    if rated[0].marks is None:
        baseline = measure(lengths, rated)["pearson"]
        return {**measure(held_out, rated), "word_length_pearson": baseline}
    longest_easy = best_threshold(lengths, np.array([one.hard for one in rated], float))
    baseline = measure(np.where(lengths >= longest_easy, 1, np.nan), rated)["macro_f1"]
    flagged = np.where(held_out >= threshold, 1, np.nan)
    return {**measure(flagged, rated), "word_length_macro_f1": baseline}
