"""The probabilities of links within a collection that one circle holds."""

from typing import NamedTuple

import numpy as np

from inktrace.arrays import Ints
from inktrace.odds import sigmoid
from inktrace.style.circles import LARGEST_CIRCLE
from inktrace.style.likeness import Likeness, likeness_of
from inktrace.style.linking import Linker
from inktrace.style.model import StyleModel
from inktrace.style.network import Network
from training.corpora import Corpus, Work
from training.style.fitting import fit_network, with_network
from training.style.folds import UNMARKED_AUTHORS, Setting, draw
from training.style.link_steps import Sampled, fit_steps
from training.style.sampling import any_collection, log_uniform, mixture, on_set_topics, shuffled

_COLLECTIONS = 4400
_CROWD = 100  # authors
_KINDS = {"plain": 0.555, "set topics": 0.3, "two genres": 0.11, "crowd": 0.035}


class Example(NamedTuple):
    likeness: Likeness
    authors: Ints
    """Numbered from 0."""


def fit_links(model: StyleModel, settings: list[Setting], corpora: list[Corpus]) -> StyleModel:
    random = np.random.default_rng(1)
    settings = [setting for setting in settings if setting.corpus.name not in UNMARKED_AUTHORS]
    corpora = [corpus for corpus in corpora if corpus.name not in UNMARKED_AUTHORS]
    examples = []
    for setting in draw(settings, _COLLECTIONS, random):
        works, language = _collection(setting.corpus, corpora, random), setting.corpus.language
        counts = model.count([work.text for work in works], language)
        authors = np.unique([work.author for work in works], return_inverse=True)[1]
        likeness = likeness_of(counts, language, setting.applied_to(model))
        examples.append(Example(likeness, authors))
    model = with_network(model, "one author", _fit_one_author(examples))
    several = [example for example in examples if example.authors.any()]
    model = with_network(model, "share", _fit_share(several))
    return fit_steps(model, [_sampled(example, model, random) for example in several], random)


def _collection(own: Corpus, corpora: list[Corpus], random: np.random.Generator) -> list[Work]:
    kind = random.choice(list(_KINDS), p=list(_KINDS.values()))
    corpora = [corpus for corpus in shuffled(corpora, random) if corpus.language == own.language]
    if kind == "crowd" and (large := [c for c in corpora if len(c.by_author) >= _CROWD]):
        size, authors_a_text = log_uniform(100, LARGEST_CIRCLE, random), random.uniform(0.3, 1.2)
        return mixture(large[: random.choice([1, 1, 2])], size, min(authors_a_text, 1), random)
    if kind == "two genres" and (others := [c for c in corpora if c.genre != own.genre]):
        authors_a_text = random.uniform(*((0.05, 0.35) if random.random() < 1 / 3 else (0.3, 1)))
        return mixture([own, others[0]], log_uniform(6, 110, random), authors_a_text, random)
    works = any_collection(own, random)
    return on_set_topics(works, own, random) if kind == "set topics" else works


def _fit_one_author(examples: list[Example]) -> Network:
    """Both answers weigh the same at each size, which makes the output a likelihood ratio."""
    lone = np.array([not authors.any() for _, authors in examples])
    cells = 2 * np.digitize([len(authors) for _, authors in examples], [3, 4, 6, 10]) + lone
    inputs = np.array([likeness.closeness for likeness, _ in examples]).T
    weights = 1 / np.bincount(cells)[cells]
    return fit_network(inputs, lone, weights, hidden=4, noise=0.3, steps=600, members=4)


def _fit_share(examples: list[Example]) -> Network:
    """Rare links weigh more, which leans the estimate toward fewer: the safer mistake."""
    sizes = np.array([len(authors) for _, authors in examples])
    links = np.array([np.square(np.bincount(authors)).sum() for _, authors in examples]) - sizes
    shares = links / (sizes * (sizes - 1))
    inputs = np.array([likeness.structure for likeness, _ in examples]).T
    weights = np.sqrt(sizes / (shares + 0.05))
    # The tails get most: a few texts on one story swell them as much as a shared author does.
    noise = np.repeat([0.25, 0.3, 0.7, 0.3, 0.5], [2, 3, 10, 4, 2])
    return fit_network(inputs, shares, weights, hidden=8, noise=noise, steps=600, members=5)


def _sampled(example: Example, model: StyleModel, random: np.random.Generator) -> Sampled:
    linker, (likeness, authors) = Linker.of(example.likeness, model), example
    weight = min(linker.size * (linker.size - 1) // 2, 5000) ** 0.3
    weight /= sigmoid(linker.context[0]) + 0.03
    return Sampled.of(linker, likeness.relative, authors, float(weight), random)
