"""The sparse path for large collections, against the path that compares all pairs."""

import numpy as np
import pytest

from inktrace.authorship.cluster import cluster_texts
from inktrace.authorship.decisions import AuthorRange
from inktrace.authorship.links import Comparison, list_links
from inktrace.metrics.bcubed import bcubed
from inktrace.style.circles import LARGEST_CIRCLE
from inktrace.style.crowd import Crowd
from inktrace.style.likeness import relative_likeness
from inktrace.style.model import load_model
from inktrace.style.surroundings import Surroundings
from inktrace.workers import Threads
from tests.letters import LETTERS

MODEL = load_model()
WORDS = sorted(set(" ".join(LETTERS.values()).split()))


def written_by(authors, concentration=0.05):
    """Each author draws words with a liking of their own."""
    random = np.random.default_rng(0)
    likings = random.dirichlet(np.full(len(WORDS), concentration), max(authors) + 1)
    return [" ".join(random.choice(WORDS, 60, p=likings[author])) for author in authors]


def sparsely(texts, authors=AuthorRange()):  # noqa: B008
    return cluster_texts(texts, "en", authors, MODEL, all_pairs_up_to=0)


@pytest.fixture(scope="module")
def accounts():
    authors = [*range(300), *range(200), *range(100), *range(100)]
    return authors, written_by(authors)


def test_the_nearest_texts_are_those_of_the_full_matrix(accounts):
    _, texts = accounts
    exact = relative_likeness(MODEL.count(texts, "en"), MODEL.backgrounds["en"], MODEL)
    found = Crowd.of(texts, "en", MODEL, Threads()).surroundings
    assert (found.nearest[:, 0] == exact[-1].argmax(axis=1)).mean() > 0.95
    expected = np.take_along_axis(exact, found.nearest[None], axis=2)
    np.testing.assert_allclose(found.nearness, expected, rtol=0.03, atol=0.1)


def test_both_paths_find_the_same_groups_and_links(accounts):
    authors, texts = accounts
    exact, sparse = cluster_texts(texts, "en", AuthorRange(), MODEL), sparsely(texts)
    assert bcubed(sparse.labels, authors).f > 0.95
    assert bcubed(sparse.labels, exact.labels).f > 0.98
    everyone = np.arange(len(texts))
    listed = list_links([Comparison("en", everyone, sparse.probabilities)], everyone)
    assert len(listed) <= 5 * len(texts)
    strong = {pair for pair, probability in listed.items() if probability > 0.5}
    expected = set(zip(*np.nonzero(np.triu(exact.probabilities, 1) > 0.5), strict=True))
    assert len(strong ^ expected) < 0.05 * len(expected)


def test_a_crowd_of_strangers_is_left_apart_and_its_two_second_accounts_come_first():
    authors = [*range(400), 7, 300]
    grouping = cluster_texts(written_by(authors), "en", AuthorRange(), MODEL)
    assert bcubed(grouping.labels, authors).precision > 0.99
    best = np.argsort(-np.triu(grouping.probabilities, 1), axis=None)[:2]
    assert {divmod(cell, len(authors)) for cell in best.tolist()} == {(7, 400), (300, 401)}


def test_a_crowd_by_a_few_authors_is_parted_without_being_told_how_many():
    authors = [*range(5)] * 80
    grouping = cluster_texts(written_by(authors), "en", AuthorRange(), MODEL)
    assert bcubed(grouping.labels, authors).f > 0.95


def test_a_link_is_measured_against_its_texts_other_neighbours():
    likeness = np.ones((14, 14), np.float32)
    for (a, b), value in {(0, 1): 6, (0, 2): 4, (1, 3): 2}.items():
        likeness[a, b] = likeness[b, a] = value
    relative, first, second = np.array([likeness] * 4), np.array([0, 0]), np.array([1, 2])
    measured = Surroundings.of(relative).measure(relative[:, first, second], first, second)
    *_, margins, least_leads, most_leads, _ = (own.tolist() for own in measured)
    assert margins == [6 - 1, 4 - 1]
    assert least_leads == [6 - 4, 4 - 6]
    assert most_leads == [6 - 2, 4 - 1]


def test_an_author_of_more_texts_than_a_circle_holds_is_one_group():
    authors = [0] * 400 + [1] * 300 + [2] * 100
    assert authors.count(0) > LARGEST_CIRCLE
    assert bcubed(sparsely(written_by(authors), AuthorRange(3, 3)).labels, authors).f == 1


@pytest.mark.parametrize("count", [1, 3, 650])
def test_the_number_of_authors_is_obeyed(accounts, count):
    assert len(set(sparsely(accounts[1], AuthorRange(count, count)).labels)) == count
