import json
import random

import polars as pl
import pytest

import inktrace
from inktrace.cli import main

FARMERS = "The tallest farmers returned to Norway despite their recalcitrance"
PLAIN = "The children walked home after school, and their mother had made some soup."


def words(text, **options):
    return [row.word for row in inktrace.hard_words(texts=[text], **options)]


def test_a_fluent_reader_stumbles_on_neither_names_nor_inflections():
    assert words(FARMERS) == ["recalcitrance"]
    assert words(PLAIN) == []
    assert (
        words("Mr. Achterberg flew from Ouagadougou to Tegucigalpa with the quietest cats.") == []
    )


def test_a_rare_word_is_hard_even_where_it_opens_a_sentence():
    assert words("Obsequious men came. Perfidy followed them home.") == ["Obsequious", "Perfidy"]


def test_a_word_on_its_own_is_judged_as_in_a_sentence():
    alone = ["recalcitrance", "supercalifragilistic", "house", "yes"]
    assert [row.word for row in inktrace.hard_words(texts=alone)] == alone[:2]


def test_a_word_cut_at_the_end_of_a_line_is_one_word():
    text = "We had informa-\ntion of a well-\nknown man and of his recalci-\r\ntrance."
    assert words(text) == ["recalci-\r\ntrance"]


def test_a_learner_stumbles_on_more():
    text = "The committee postponed its controversial decision despite their recalcitrance."
    fluent, learner = (set(words(text, reader=reader)) for reader in ("fluent", "learner"))
    assert fluent == {"recalcitrance"}
    assert {"recalcitrance", "controversial", "postponed"} <= learner
    assert not {"The", "its", "their"} & learner


def test_the_threshold_only_chooses_among_the_same_rows():
    every = inktrace.hard_words(texts=[FARMERS], threshold=0).rows
    assert [row.word for row in every] == FARMERS.split()
    some = inktrace.hard_words(texts=[FARMERS], threshold=0.2).rows
    assert some == tuple(row for row in every if row.difficulty >= 0.2 and row.word != "Norway")


def test_offsets_count_code_points_of_the_text_as_saved(tmp_path):
    text = "🙂 A café’s owner wrote to bob@example.org.\r\n\r\nHis recal\u00adcitrance cost £4,000."
    (path := tmp_path / "note.txt").write_bytes(text.encode("utf-16"))
    (row,) = inktrace.hard_words(path)
    assert text[row.start : row.end] == row.word == "recal\u00adcitrance"


def test_wrapping_and_other_documents_change_nothing():
    def difficulties(texts):
        return [r.difficulty for r in inktrace.hard_words(texts, threshold=0) if r.id == "a"]

    text = f"{FARMERS}. {PLAIN}"
    wrapped = text.replace("to ", "to\r\n").replace("after ", "after\r\n")
    assert difficulties({"b": "Perfidious Albion.", "a": wrapped}) == difficulties({"a": text})


def test_no_document_vanishes():
    french = "Les enfants sont rentrés à la maison après l'école, et leur mère avait fait la soupe."
    result = inktrace.hard_words({"easy": PLAIN, "empty": " ", "french": french, "sum": "2 + 2"})
    assert [(row.id, row.word, row.status) for row in result] == [
        ("empty", None, "empty"),
        ("french", None, "unsupported_language"),
    ]
    assert [(total.words, total.hard_words) for total in result.totals] == [
        (13, 0),
        (None, None),
        (None, None),
        (0, 0),
    ]
    assert len(result.warnings) == 2


@pytest.mark.parametrize("ending", ["csv", "parquet"])
def test_an_easy_text_gives_a_table_with_columns(tmp_path, ending):
    main(["hard-words", "--text", PLAIN, "--out", str(out := tmp_path / f"words.{ending}")])
    table = getattr(pl, f"read_{ending}")(out)
    assert table.shape == (0, 6)
    assert table.columns[:5] == ["id", "start", "end", "word", "difficulty"]


def test_an_easy_text_gives_a_folder_and_a_frame_with_columns(tmp_path):
    result = inktrace.hard_words(texts=[PLAIN])
    result.write(tmp_path / "words")
    assert pl.read_parquet(tmp_path / "words").schema == result.to_frame().schema
    assert result.to_frame().shape == (0, 6)
    assert result.to_frame().schema["difficulty"] == pl.Float64


def test_the_report_keeps_the_text_and_shades_the_hard_words(tmp_path, open_report):
    text = f"<script>alert(1)</script> {FARMERS}.\n\nSuch recalcitrance & more."
    result = inktrace.hard_words(texts=[text])
    result.report(path := tmp_path / "words.html")
    page = open_report(path)
    assert page.locator(".text").text_content() == text
    assert page.locator(".text mark").all_inner_texts() == [row.word for row in result]
    page.locator("#glossary button", has_text="recalcitrance").click()
    assert page.locator("mark.chosen").inner_text() == "recalcitrance"


def test_a_trained_reader_learns_which_words_its_own_readers_marked(tmp_path):
    known, unknown = ["anaphylaxis", "tachycardia", "sepsis"], ["garden", "window", "river"]
    chance = random.Random(0)
    rows = [
        {
            "text": f"We spoke of the {word} for {number} days.",
            "word": word,
            "label": word in unknown,
        }
        for number, word in enumerate(chance.choices(known + unknown, k=60))
    ]
    pl.DataFrame(rows).write_csv(data := tmp_path / "marks.csv")
    scores = inktrace.train("hard-words", data, save=(model := tmp_path / "model")).measures
    assert scores["macro_f1"] > 0.9 > scores["word_length_macro_f1"]
    found = words("We spoke of the sepsis by the river.", model=model)
    assert "river" in found
    assert "sepsis" not in found


def test_a_shared_tasks_file_is_read_and_scored(tmp_path, capsys):
    marks = [("farmers", 2, 1), ("returned", 3, 0), ("despite", 6, 0), ("recalcitrance", 8, 1)]
    truth, answers = tmp_path / "cwi.txt", tmp_path / "answers.json"
    truth.write_text("".join(f"{FARMERS}\t{w}\t{at}\t{label}\n" for w, at, label in marks))
    main(["hard-words", str(truth), "--json"])
    answers.write_text(capsys.readouterr().out)
    assert [row["word"] for row in json.loads(answers.read_text())["results"]] == ["recalcitrance"]
    measures = inktrace.score("hard-words", answers, truth).measures
    # One of two hard words is found, and three of four words are right.
    assert measures["f1"] == pytest.approx(2 / 3)
    assert measures["g"] == pytest.approx(2 * 0.75 * 0.5 / 1.25)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": 1.5}, "out of range"),
        ({"reader": "child"}, "learner or fluent"),
        ({"reader": "learner", "model": "model"}, "Leave out --reader"),
        ({"vectors": "glove.txt"}, "does nothing"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(inktrace.InputError, match=message):
        words(PLAIN, **options)
