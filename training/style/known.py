"""The weight of evidence for a known author, alone or among others."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from inktrace.arrays import Floats
from inktrace.authorship.evidence import MOST_OF_FEW, Known, Reference
from inktrace.authorship.one_author import OneAuthor, network_for
from inktrace.authorship.pieces import cut_into
from inktrace.authorship.refit import rescaled
from inktrace.style.counting import count_features
from inktrace.style.model import StyleModel
from inktrace.style.tokens import tokenize
from training.corpora import Corpus
from training.style.fitting import fit_network, with_network
from training.style.folds import Setting, draw, has_aliases
from training.style.sampling import gathered, log_uniform, niche, pair_lengths, quartet, shuffled

_QUARTETS, _LINEUPS, _MEASURED_QUARTETS = 2000, 1300, 75
_STRANGERS, _OPTIONS = 8, 8
_SIZES = (0.3, 0.2, 0.5)  # one author, a few, many
# No corpus shows one author in two genres, so such pairs are taught as saying next to nothing.
_MISMATCHED_SHARE, _MISMATCHED_CHANCE = 0.45, 0.3
_NICHE_CHANCE = 0.4
# Users give one work's chapters as if they were works, and those hardly vary.
_CHAPTERS_CHANCE = 0.15
# Only novels show how far one author's long works lie apart. Snippets are many and all alike.
_NOVELS_EMPHASIS, _SNIPPETS_EMPHASIS = 4, 0.5
# A network is surer than it should be on kinds of text that it was not fitted on.
_CAUTION = 0.9


def fit_known(model: StyleModel, settings: list[Setting]) -> StyleModel:
    return fit_among_others(fit_alone(model, settings), settings)


def fit_alone(model: StyleModel, settings: list[Setting]) -> StyleModel:
    random, cases = np.random.default_rng(2), defaultdict(list)
    for setting in draw([_emphasised(one) for one in settings], _QUARTETS, random):
        applied, language = setting.applied_to(model), setting.corpus.language
        narrow = random.random() < _NICHE_CHANCE
        sides = quartet(setting.corpus, *pair_lengths(random), random, narrow)
        if random.random() < _CHAPTERS_CHANCE:
            parts = random.integers(2, 6)
            sides[::2] = [cut_into(works[0], parts) for works in sides[::2]]
        # The beginnings are further cases at little cost.
        share, whole = random.uniform(0.05, 0.6), sides[1] + sides[3]
        texts = [*whole, *(text[: int(share * len(text))] for text in whole)]
        texts += _mismatched(setting.corpus, settings, len(whole[0].split()), random)
        lexicon = applied.lexicon(language, texts)
        counts = count_features(texts, lexicon)
        for own in (0, 1):
            inputs = OneAuthor(sides[2 * own], language, applied, lexicon).measure(counts)
            truth = [1 - own, own, 1 - own, own, _MISMATCHED_SHARE][: len(texts)]
            cases[network_for(language, applied)].append((inputs, truth))
    for name, found in cases.items():
        inputs, truth = map(np.hstack, zip(*found, strict=True))
        network = fit_network(inputs, truth, hidden=10, noise=0.1, steps=500, members=4)
        model = with_network(model, name, rescaled(network, _CAUTION, 0))
    return model


def fit_among_others(model: StyleModel, settings: list[Setting]) -> StyleModel:
    random, cases = np.random.default_rng(2), defaultdict(list)
    marked = [_emphasised(one, 2) for one in settings if not has_aliases(one.corpus)]
    for setting in draw(marked, _LINEUPS, random):
        known, questioned, truth = _lineup(setting.corpus, setting.applied_to(model), random)
        if known.has_background:
            cases[known.network].append(_as_choices(known.inputs(questioned), truth))
    for name, found in cases.items():
        inputs, truth, priors = (np.concatenate(own, axis=-2) for own in zip(*found, strict=True))
        network = fit_network(
            inputs, truth, priors=priors, hidden=8, noise=0.1, steps=600, members=3
        )
        model = with_network(model, name, network)
    return model


def held_out_scores(model: StyleModel, corpus: Corpus) -> Floats:
    """In the form of `StyleModel.held_out`."""
    random = np.random.default_rng(3)
    quartets = (quartet(corpus, *pair_lengths(random), random) for _ in range(_MEASURED_QUARTETS))
    columns = [own for sides in quartets for own in _measured(model, corpus.language, sides)]
    return np.hstack(columns).astype(np.float32)


def _measured(model: StyleModel, language: str, sides: list[list[str]]) -> Iterator[Floats]:
    words = tokenize(["\n".join(side) for side in sides]).word_counts
    for own in (0, 1):
        ratios = Known([sides[2 * own]], language, model).log_ratios(sides[1] + sides[3])
        yield np.array([ratios[:, 0], np.arange(2) == own, np.minimum(words[2 * own], words[1::2])])


def _emphasised(setting: Setting, novels: float = _NOVELS_EMPHASIS) -> Setting:
    corpus, background = setting.corpus, setting.background
    if corpus.name.startswith(("tweets", "pan17")):
        return replace(setting, weight=_SNIPPETS_EMPHASIS * setting.weight)
    if corpus.genre == "novels" and (background is None or len(background.rates) > 1):
        return replace(setting, weight=novels * setting.weight)
    return setting


def _mismatched(
    corpus: Corpus, settings: list[Setting], words: int, random: np.random.Generator
) -> list[str]:
    """Now and then, a text of another genre in the corpus's language."""
    others = [
        one.corpus
        for one in settings
        if one.corpus.language == corpus.language and one.corpus.genre != corpus.genre
    ]
    if not others or random.random() > _MISMATCHED_CHANCE:
        return []
    works = others[random.integers(len(others))].works
    return [works[random.integers(len(works))].excerpt(words, random)]


def _lineup(
    corpus: Corpus, model: StyleModel, random: np.random.Generator
) -> tuple[Known, list[str], Floats]:
    """Candidates with unequal amounts of text, texts by each, and some by strangers."""
    prolific = sum(len(works) > 1 for works in corpus.by_author)
    fewest, most = ((1, 1), (2, MOST_OF_FEW), (MOST_OF_FEW + 1, 30))[random.choice(3, p=_SIZES)]
    count = min(log_uniform(fewest, most, random), prolific - 1)
    if count <= MOST_OF_FEW and random.random() < _NICHE_CHANCE:
        corpus = niche(corpus, count + int(random.integers(2, 5)), random.choice([2, 2, 4]), random)
    authors = shuffled([shuffled(works, random) for works in corpus.by_author], random)
    authors.sort(key=lambda works: len(works) == 1)
    candidates, others = authors[:count], shuffled(authors[count:], random)
    words, spread = log_uniform(200, 150_000 // (count + 8), random), random.choice([0.1, 0.5, 1])
    known, in_chapters = [], random.random() < _CHAPTERS_CHANCE / 2
    for works in candidates:
        wanted = int(words * np.exp(random.normal(0, spread))) + 50
        own = gathered(
            works[1:], wanted, random, wanted // log_uniform(1, min(len(works) - 1, 8), random)
        )
        known.append(cut_into(own[0], random.integers(2, 6)) if in_chapters else own)
    strangers = others[: min(_STRANGERS, max(len(others) // 2, 1), count + 3)]
    asked = [works[0] for works in candidates] * max(MOST_OF_FEW // count, 1)
    length = log_uniform(*((5, 100) if random.random() < 0.1 else (100, 5000)), random)
    questioned = [work.excerpt(length, random) for work in asked + [own[0] for own in strangers]]
    reference = None
    if (rest := others[len(strangers) :]) and (count == 1 or random.random() < 0.15):
        works = shuffled([work for own in rest for work in own], random)
        texts = [
            work.excerpt(min(words, 1500), random) for work in works[: log_uniform(4, 60, random)]
        ]
        reference = Reference.of(texts, corpus.language, model)
    truth = np.zeros((len(questioned), count), np.float32)
    truth[np.arange(len(asked)), np.arange(len(asked)) % count] = 1
    return Known(known, corpus.language, model, reference), questioned, truth


def _as_choices(inputs: Floats, truth: Floats) -> tuple[Floats, Floats, Floats]:
    """Each text's likeliest authors as a fixed number of options, with their true prior odds."""
    strangers = 1 - truth.any(axis=1).mean()
    prior = np.log((1 - strangers) / truth.shape[1] / strangers)
    options = MOST_OF_FEW if truth.shape[1] <= MOST_OF_FEW else _OPTIONS
    order = np.argsort(-inputs[0], axis=1)[:, :options]
    padding = ((0, 0), (0, options - order.shape[1]))
    return (
        np.pad(np.take_along_axis(inputs, order[None], axis=2), ((0, 0), *padding)),
        np.pad(np.take_along_axis(truth, order, axis=1), padding),
        np.pad(np.full(order.shape, prior), padding, constant_values=-np.inf),
    )
