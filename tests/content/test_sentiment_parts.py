import numpy as np
import pytest

from inktrace.content.sentiment.scales import SCALES, chances, choose, coarsened
from inktrace.content.sentiment.shares import estimate_shares
from inktrace.content.sentiment.tweets import as_words
from inktrace.corpus.semeval_tweets import tweet_table
from inktrace.metrics import sentiment


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#notgoodenough #ILoveNYC", "# not good enough # i love nyc"),
        ("I don’t looove it &amp; it's gooood", "I don't love it & it's good"),
        ("fun:) 👍🏽👍🏽 🍕 &lt;3", "fun * happy * great * slice of pizza * love"),
        ("at 12:30 (sic): see http://a.b/:D @bob", "at 12:30 (sic): see @"),
    ],
)
def test_a_tweet_is_rewritten_in_words(text, words):
    assert as_words(text) == words


def test_a_name_is_kept_only_if_it_is_the_topic():
    assert as_words("@bob ask @AmazonHelp", "Amazon") == "@ ask @ amazon help"


def test_coarser_scales_weigh_each_point_by_its_share_of_its_side():
    five = np.array([[0.1, 0.2, 0.3, 0.4, 0.0]])
    assert coarsened(five, 3)[0] == pytest.approx(np.array([0.19, 0.3, 0.36]) / 0.85)
    assert coarsened(five, 2)[0] == pytest.approx(np.array([0.19, 0.36]) / 0.55)
    assert choose(five, SCALES[5]).tolist() == [2]


def test_corrected_shares_undo_the_bias_that_counting_has():
    rng = np.random.default_rng(0)
    positive = np.concatenate([rng.random(4000) < share for share in (0.1, 0.9)])
    # Two unit normals, 2 apart: the log likelihood ratio is twice the observation.
    seen = rng.normal(np.where(positive, 1, -1))
    arguments = (chances(np.column_stack([-seen, seen])), [""] * 8000)
    groups = [np.arange(4000), np.arange(4000, 8000)]
    corrected = estimate_shares(*arguments, groups, SCALES[2], np.array([0.3, 0.7]))
    counted = estimate_shares(*arguments, groups, SCALES[2], None)
    assert [shares[1] for shares in corrected] == pytest.approx([0.1, 0.9], abs=0.035)
    assert [shares[1] for shares in counted] == pytest.approx([0.227, 0.773], abs=0.02)


def test_measures_worked_by_hand():
    counts = sentiment.confusion(np.array([0, 0, 0, 4, 2]), np.array([0, 1, 3, -1, 2]), 5)
    assert sentiment.absolute_errors(counts) == pytest.approx(((4 / 3 + 2 + 0) / 3, 6 / 5))
    assert sentiment.macro_recall(counts) == pytest.approx((1 / 3 + 0 + 1) / 3)
    assert sentiment.f1_by_class(counts).tolist() == [0.5, 0, 1, 0, 0]
    assert sentiment.earth_movers_distance(np.array([2, 0, 2]), np.array([0, 0, 1])) == 1
    # Smoothed by 1/4, the shares are (1/2, 1/2) and (5/6, 1/6).
    divergence = sentiment.kl_divergence(np.array([1, 1]), np.array([1, 0]))
    assert divergence == pytest.approx((np.log(0.6) + np.log(3)) / 2)


def test_the_shared_tasks_files_lose_their_quoting(tmp_path):
    path = tmp_path / "tweets.tsv"
    path.write_text('7\tnike\t-1\t"So ""cool""\\u002c no"\t\n7\tpositive\t2\tan "odd quote\n')
    assert tweet_table(path).rows == (
        {"id": "7", "topic": "nike", "label": "-1", "text": 'So "cool", no'},
        {"id": "7-2", "topic": "positive", "label": "2", "text": 'an "odd quote'},
    )


def test_a_tweet_that_is_one_digit_is_not_a_label(tmp_path):
    path = tmp_path / "tweets.tsv"
    path.write_text("7\tneutral\t0\t\n")
    assert tweet_table(path).rows == ({"id": "7", "label": "neutral", "text": "0"},)
