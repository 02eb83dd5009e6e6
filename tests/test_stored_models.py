"""Saved models hold hashes of features, so this pins the features as well as the formats."""

import json
from pathlib import Path

import pytest

import inktrace
from inktrace.metrics.bcubed import bcubed
from inktrace.style.model import FEATURES_VERSION
from tests.authorship.test_cluster_crowd import written_by

STORED = Path(__file__).parent / "stored"
EXAMPLES = Path(__file__).parents[1] / "examples"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))
LETTERS = sorted((EXAMPLES / "letters").glob("*.txt"))


def answers(task):
    if task == "style":
        openings = [path.read_text("utf-8")[:450] for path in LETTERS[2:]]
        rows = inktrace.verify(texts=openings, known=LETTERS[:2], model=STORED / task)
        return [row.log10_lr for row in rows]
    if task == "profile":
        rows = inktrace.profile(EXAMPLES / "forum/visitors.csv", model=STORED / task)
        return [row[column] for row in rows for column in ("level_probability", "years_high")]
    if task == "screen":
        rows = inktrace.screen(EXAMPLES / "market/new.csv", model=STORED / task)
        return [row.probability for row in rows]
    datings = inktrace.date(EXAMPLES / "periods", model=STORED / task).datings
    return [float(d.chances.years @ d.chances.probabilities) - 1700 for d in datings.values()]


@pytest.mark.parametrize("task", ["profile", "screen", "date", "style"])
def test_a_model_of_the_first_release_gives_the_same_answers(task):
    assert answers(task) == pytest.approx(ANSWERS[task], rel=1e-4, abs=1e-5)


def test_a_style_model_of_format_1_serves_every_authorship_command():
    model, known = (
        STORED / "style",
        {"known": LETTERS[1:9], "metadata": EXAMPLES / "candidates.csv"},
    )
    found, shipped = (inktrace.attribute(LETTERS[10], **known, model=m) for m in (model, None))
    assert found.rows[0].nearest == shipped.rows[0].nearest
    assert inktrace.diarize(LETTERS[0], model=model).rows[-1].author == 1
    authors = [*range(150)] * 2
    rows = inktrace.cluster(texts=written_by(authors), language="en", model=model).rows
    assert bcubed([row.cluster for row in rows], authors).f > 0.95


@pytest.mark.parametrize("task", ["profile", "screen"])
def test_a_model_records_the_version_of_its_features(task):
    settings = json.loads((STORED / task / "model.json").read_text("utf-8"))["settings"]
    assert settings["features_version"] == FEATURES_VERSION
