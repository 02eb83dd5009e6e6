import numpy as np
import pytest

from inktrace.authorship.dating import anchors
from inktrace.authorship.dating.anchors import AFTER_A_PREPOSITION, BARE, IN_A_DATE, find_anchors
from inktrace.authorship.dating.estimate import quantiles
from inktrace.authorship.dating.model import quantised
from inktrace.authorship.dating.phrases import Kind, find_phrases, key_of, rows_in
from inktrace.authorship.dating.terms import (
    ALWAYS,
    MOST_TOKENS,
    STILL,
    Term,
    find_terms,
    newest_terms,
    term_evidence,
    term_table,
)
from inktrace.metrics.dating import best_interval, interval_score
from inktrace.style.keys import table_of
from inktrace.style.tokens import tokenize
from training.dated_corpora import dated_terms

TERMS = {"Iron Duke": (1830, 1860), "zeppelin": (1900, STILL), "to-day": (ALWAYS, 1935)}


def terms_in(*texts):
    found = find_terms(tokenize(texts), term_table(list(TERMS), list(TERMS.values())))
    return [
        [text[t.start : t.end] for t in newest_terms(terms)]
        for text, terms in zip(texts, found, strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("on March 3rd, 1871.", [(1871, IN_A_DATE)]),
        ("1871, and again in 1871", [(1871, AFTER_A_PREPOSITION)]),
        ("1066 1815 1900 1914", [(1914, BARE), (1900, BARE), (1815, BARE)]),
        ("$1999, £1850, 3.1415, 1850.25, 1900%, A1999, 19999, 2150, 2090, #1984", []),
    ],
)
def test_years_are_told_from_other_numbers(text, expected):
    assert [(a.year, a.kind) for a in find_anchors(text, 2026)] == expected


def test_a_mentioned_year_never_rules_out_a_much_later_one():
    mention = find_anchors("in 1900", 2026)
    lags = anchors.fit_lags([mention] * 500, np.full(500, 1901), np.ones(500))
    before, next_, late = anchors.anchor_evidence(mention, lags, np.array([1800, 1901, 2000]))
    assert before < late < next_ < late + 8


def test_terms_need_their_capitals_and_stay_within_a_text():
    texts = ("the IRON\nDuke", "an iron duke", "Iron", "Duke", "", "A Zeppelin to-day, a zeppelin")
    assert terms_in(*texts) == [["IRON\nDuke"], [], [], [], [], ["Zeppelin", "to-day"]]


def test_a_term_that_was_past_by_the_newest_is_dropped():
    assert terms_in("The Iron Duke never saw a zeppelin.") == [["zeppelin"]]


def test_a_term_speaks_more_against_earlier_years_than_later_ones():
    evidence = term_evidence([Term(0, 1830, 1860, 0, 1)], np.array([1700, 1830, 1860, 2000]))
    assert evidence.tolist() == [-6, 0, 0, -2]


def test_every_listed_term_can_match():
    listed = dated_terms()
    assert np.diff(tokenize(list(listed)).bounds).max() <= MOST_TOKENS
    assert all(first < last for first, last in listed.values())


def test_a_phrase_counts_once_in_each_passage():
    phrases = find_phrases(tokenize(["rain " * 600, "rain"]))
    rain = key_of(Kind.WORD, tokenize(["rain"]).hashes)
    assert phrases.texts.tolist() == [0, 0, 1]
    assert phrases.passages[phrases.keys == rain].tolist() == [0, 1, 2]


def test_looking_up_agrees_with_numpy():
    keys = np.random.default_rng(0).integers(2**32, size=100_000).astype(np.uint32)
    keys[:2] = 0, 2**32 - 1
    known = np.unique(keys[:50_000])
    found, rows = rows_in(table_of(known), keys)
    assert np.array_equal(found, np.isin(keys, known))
    assert np.array_equal(known[rows], keys[found])


def test_quantising_keeps_a_curves_shape():
    levels, steps = quantised(np.array([[1.0, 2.0, 6.0]]))
    assert (levels * steps[:, None])[0] == pytest.approx([-2, -1, 3], abs=0.03)


def test_the_interval_leaves_a_tenth_on_each_side():
    shares = np.array([0.08, 0.3, 0.3, 0.27, 0.05])
    assert quantiles(shares, np.arange(1900, 1905)) == [1901, 1902, 1903]


def test_semevals_score_by_hand():
    assert interval_score([0, -1, 4, 12, None]) == pytest.approx(1 - (0.1 + 0.4 + 2 * 0.99) / 5)


def test_the_chosen_interval_has_the_least_expected_loss():
    choices = [(year, year + 9) for year in range(1800, 1900, 10)]
    # Three steps from each costs 0.2; either end would cost 0.3 on average.
    assert best_interval(choices, np.array([1805, 1865]), np.array([0.5, 0.5])) == (1830, 1839)
    assert best_interval(choices, np.array([1990]), np.ones(1)) == (1890, 1899)
