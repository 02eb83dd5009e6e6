"""Fitting a `Linker`'s steps in turn: each pair by itself, then with its neighbours.

Pairs are drawn and weighted in favour of the alike, which are few and decide the groups. Weights
that follow the inputs, never the answers, leave the probabilities calibrated.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from inktrace.arrays import Bools, Floats, Ints
from inktrace.style.linking import LINK, NEIGHBOUR_ROUNDS, Linker
from inktrace.style.model import StyleModel
from training.style.fitting import fit_network, with_network

_PAIRS_FROM_EACH = 600
_BEST_LINKS_WEIGHT = 1.5


class Cases(NamedTuple):
    inputs: Floats
    same: Bools
    weights: Floats


@dataclass(frozen=True)
class Sampled:
    """What the fitting keeps of a collection with known authors."""

    linker: Linker
    authors: Ints
    weight: float
    pairs: Cases
    circles: list[tuple[Ints, Floats]]
    """Their texts, and the relative likeness of those."""

    @classmethod
    def of(
        cls,
        linker: Linker,
        relative: Floats,
        authors: Ints,
        weight: float,
        random: np.random.Generator,
    ) -> "Sampled":
        a, b, weights = _chosen_pairs(_interest(relative[-1]), random)
        inputs = linker.pair_inputs(relative[:, a, b], a, b)
        circles = [(own, relative[:, own[:, None], own]) for own in linker.circles()]
        pairs = Cases(inputs, authors[a] == authors[b], weight * weights)
        return cls(linker, authors, weight, pairs, circles)

    def best_links(self) -> Cases:
        """Of a crowd, where they are too few of the pairs to be met by chance."""
        surroundings = self.linker.surroundings
        assert surroundings is not None
        a, b, relative = surroundings.best_links
        *_, margin, lead, _, _ = surroundings.measure(relative, a, b)
        interest = np.exp(0.7 * margin.clip(0, 4)) + 10 * lead.clip(0, 4)
        weights = _BEST_LINKS_WEIGHT * self.weight * interest / interest.sum()
        same = self.authors[a] == self.authors[b]
        return Cases(self.linker.pair_inputs(relative, a, b), same, weights)


def fit_steps(
    model: StyleModel, collections: list[Sampled], random: np.random.Generator
) -> StyleModel:
    """The collections are all crowds, or none is."""
    some, cases = collections[0].linker, [own.pairs for own in collections]
    if some.surroundings is not None:
        cases += [own.best_links() for own in collections]
    model = _fitted(model, some, LINK, cases)
    circles = [
        (own, texts, relative[-1], replace(own.linker, model=model).first_odds(relative, texts))
        for own in collections
        for texts, relative in own.circles
    ]
    for step in NEIGHBOUR_ROUNDS:
        cases = []
        for own, texts, likeness, odds in circles:
            share, authors = len(texts) / own.linker.size, own.authors[texts]
            if some.surroundings is None:
                a, b, weights = _chosen_pairs(_interest(likeness), random)
            else:
                interest = np.exp(odds.clip(-7, 0)) + 0.1 * (likeness - 4).clip(0, 6)
                a, b, weights = _chosen_pairs(interest, random, 3 * share)
            inputs = own.linker.neighbour_inputs(odds, likeness)[:, a, b]
            cases.append(Cases(inputs, authors[a] == authors[b], weights * share * own.weight))
        model = _fitted(model, some, step, cases)
        if step != NEIGHBOUR_ROUNDS[-1]:
            for own, _, likeness, odds in circles:
                inputs = own.linker.neighbour_inputs(odds, likeness)
                odds[:] = model.networks[some.network(step)](inputs)
    return model


def _interest(likeness: Floats) -> Floats:
    return np.exp(0.6 * likeness.clip(0, 5))


def _chosen_pairs(
    interest: Floats, random: np.random.Generator, share: float = 1
) -> tuple[Ints, Ints, Floats]:
    a, b = np.triu_indices(len(interest), 1)
    own = interest[a, b]
    chances = np.minimum(own / own.sum() * _PAIRS_FROM_EACH * share, 1)
    taken = random.random(len(a)) < chances
    weights = own[taken] / chances[taken]
    return a[taken], b[taken], weights / weights.sum()


def _fitted(model: StyleModel, linker: Linker, step: str, cases: list[Cases]) -> StyleModel:
    inputs, truth, weights = map(np.hstack, zip(*cases, strict=True))
    context = len(linker.context)
    noise = np.array([0.01, *[0.05] * (len(inputs) - context - 1), *[0.2] * context])
    network = fit_network(inputs, truth, weights, hidden=12, noise=noise, members=3, steps=1500)
    return with_network(model, linker.network(step), network)
