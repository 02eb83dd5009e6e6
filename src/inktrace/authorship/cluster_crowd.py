"""Group a crowd of texts by author, on the sparse graph of each text's best links."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array

from inktrace.arrays import Floats, Ints
from inktrace.authorship.decisions import AuthorRange
from inktrace.authorship.links import BEST_LINKS
from inktrace.authorship.merging import Joins
from inktrace.odds import sigmoid
from inktrace.progress import track
from inktrace.style.circles import circles_of
from inktrace.style.crowd import Crowd
from inktrace.style.linking import Linker
from inktrace.workers import Threads

_FAINTEST_KEPT = 0.01
_REPRESENTATIVES = 6


def group_crowd(
    crowd: Crowd, linker: Linker, least: float, authors: AuthorRange
) -> tuple[Ints, csr_array]:
    """Labels, and the links worth keeping: each text's best, and any that is not faint."""
    graph, circles = _Graph(crowd, linker), linker.circles()
    linked = track(Threads().map(_Graph.link_circle, graph, circles), "Linking", len(circles))
    joins, links = zip(*linked, strict=True)
    labels = Joins.together(joins).cut(linker.size, least, AuthorRange(authors.fewest))

    circle_of = -1 - np.arange(linker.size)
    circle_of[np.concatenate(circles)] = np.repeat(np.arange(len(circles)), list(map(len, circles)))
    first, second, relative = crowd.surroundings.best_links
    outer = circle_of[first] != circle_of[second]
    first, second = first[outer], second[outer]
    strengths = sigmoid(linker.pair_odds(relative[:, outer], first, second))
    while True:
        joined = graph.join_groups(labels, np.array([first, second]), strengths, least, authors)
        if joined.max() == labels.max():
            break
        labels = joined[labels]
    values, *cells = (
        np.concatenate(part) for part in zip(*links, (strengths, first, second), strict=True)
    )
    kept = coo_array((values, tuple(cells)), shape=(linker.size, linker.size)).tocsr()
    return labels, kept.maximum(kept.T)


@dataclass(frozen=True)
class _Graph:
    crowd: Crowd
    linker: Linker

    def link_circle(self, circle: Ints) -> tuple[Joins, tuple[Floats, Ints, Ints]]:
        relative = self.crowd.among(circle)
        odds = self.linker.first_odds(relative, circle)
        links = sigmoid(self.linker.with_neighbours(odds, relative[-1]))
        np.fill_diagonal(links, 0)
        fifth_best = np.sort(links, axis=1)[:, -min(BEST_LINKS, len(circle) - 1), None]
        a, b = np.nonzero(links >= np.clip(fifth_best, 1e-12, _FAINTEST_KEPT))
        return Joins.of(links, np.ones(len(circle))).among(circle), (
            links[a, b],
            circle[a],
            circle[b],
        )

    def join_groups(
        self, labels: Ints, pairs: Ints, strengths: Floats, least: float, authors: AuthorRange
    ) -> Ints:
        """One round of joining groups from different circles; a new label for each group."""
        sizes = np.bincount(labels)
        count, pairs = len(sizes), labels[pairs]
        forced = authors.most is not None and count > authors.most
        if forced:
            # Halving at most leaves the weakest joins to a round that sees more of the collection.
            allowed = max(authors.most or 0, count // 2)
            authors = AuthorRange(allowed, allowed)
            pairs = np.hstack([pairs, [np.arange(count - 1), np.arange(1, count)]])
            strengths = np.append(strengths, np.zeros(count - 1))
        else:
            pairs, strengths = pairs[:, strengths > least], strengths[strengths > least]
        members = np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes)[:-1])
        joins = [
            Joins.of(self._between([members[group] for group in own], forced), sizes[own]).among(
                own
            )
            for own in circles_of(count, pairs[0], pairs[1], strengths)
            if len(own) > 1
        ]
        return Joins.together(joins).cut(count, least, authors)

    def _between(self, groups: list[Ints], forced: bool) -> Floats:
        """Square: mean links or, for `forced` joins, mean likeness, from a few texts of each."""
        chosen = [group[:: -(-len(group) // _REPRESENTATIVES)] for group in groups]
        texts, sizes = np.concatenate(chosen), np.array([len(own) for own in chosen])
        relative = self.crowd.among(texts)
        odds = self.linker.first_odds(relative, texts)
        links = relative[-1] if forced else sigmoid(odds)
        shares = np.repeat(np.diag(1 / sizes), sizes, axis=0)
        means = shares.T @ links @ shares
        return np.asarray((means + means.T) / 2)
