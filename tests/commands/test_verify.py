import csv
import json
import textwrap

import polars as pl
import pytest

import inktrace
from inktrace import InputError
from inktrace.cli import main
from tests.letters import FOLDER, LETTERS, VOICES

KNOWN = {name: LETTERS[name] for name in ("letter02.txt", "letter07.txt")}
QUESTIONED = {name: text for name, text in LETTERS.items() if name not in KNOWN}
SAME, OTHER = LETTERS["letter11.txt"], LETTERS["letter01.txt"]
REFERENCE = {name: text for name, text in LETTERS.items() if VOICES[name] in "CD"}
GERMAN = (
    "Wir sind gestern mit dem Zug in die Stadt gefahren, weil das Auto nicht ansprang. Am Bahnhof "
    "haben wir lange gewartet, und niemand konnte uns sagen, wann es weitergeht. Der Garten ist in "
    "diesem Jahr sehr trocken, obwohl es im Frühling oft geregnet hat. Deshalb müssen die Kinder "
    "jeden Abend mit der Kanne zwischen den Beeten hin und her gehen."
)
CHINESE = (
    "我们昨天坐火车去了城里，因为汽车坏了。在车站等了很久，没有人告诉我们什么时候可以走。"
    "后来天黑了，大家只好慢慢地走回家去吃晚饭。",
    "今年夏天院子里很干，虽然春天下过不少雨。孩子们每天晚上都要提着水壶来回走，把每一棵菜都浇一遍，"
    "然后才能进屋去写作业。",
)


@pytest.fixture(scope="module")
def letters():
    return {row.id: row for row in inktrace.verify(QUESTIONED, known=KNOWN)}


def one(text, known=KNOWN, **options):
    return inktrace.verify(texts=[text], known=known, **options).rows[0]


def test_the_known_voice_stands_out_on_a_new_topic(letters):
    assert [name for name, row in letters.items() if row.verdict == "same"] == ["letter11.txt"]
    assert all(row.log10_lr < 0 for name, row in letters.items() if VOICES[name] != "A")
    assert {(row.status, row.language) for row in letters.values()} == {("ok", "en")}


def test_a_row_owes_nothing_to_the_others_or_to_their_order(letters):
    backwards = dict(reversed(KNOWN.items()))
    crowded = inktrace.verify(texts=[GERMAN, "", SAME, OTHER, GERMAN], known=backwards)
    assert crowded.rows[2].log10_lr == one(SAME).log10_lr == letters["letter11.txt"].log10_lr


def test_a_reference_parts_the_two_answers_further():
    openings = [" ".join(text.split()[:60]) for text in (SAME, OTHER)]
    plain, sharp = (
        inktrace.verify(texts=openings, known=KNOWN, reference=given).rows
        for given in (None, REFERENCE)
    )
    assert sharp[0].log10_lr > 0 > sharp[1].log10_lr
    assert sharp[0].log10_lr - sharp[1].log10_lr > plain[0].log10_lr - plain[1].log10_lr


def test_only_a_match_without_a_reference_asks_for_one():
    for text, reference, asks in (
        (SAME, None, True),
        (SAME, REFERENCE, False),
        (OTHER, None, False),
    ):
        result = inktrace.verify(texts=[text], known=KNOWN, reference=reference)
        assert ("--reference" in result.meaning(result.rows[0])) == asks


def test_a_reference_that_holds_the_case_itself_is_cleaned():
    leaky = inktrace.verify(texts=[SAME], known=KNOWN, reference={**REFERENCE, **KNOWN, "q": SAME})
    assert leaky.rows[0] == one(SAME, reference=REFERENCE)
    assert "repeat a known or questioned text" in leaky.warnings[0]


def test_resaved_files_give_the_same_answer(tmp_path):
    for name, encoding in [("letter02.txt", "cp1252"), ("letter07.txt", "utf-16")]:
        paragraphs = LETTERS[name].replace("'", "’").split("\n\n")
        wrapped = (textwrap.wrap(p, 60, break_on_hyphens=False) for p in paragraphs)
        (tmp_path / name).write_bytes("\r\n\r\n".join(map("\r\n".join, wrapped)).encode(encoding))
    assert one(SAME, tmp_path).log10_lr == pytest.approx(one(SAME).log10_lr, abs=0.02)


def test_less_text_is_weaker_evidence():
    few, some, all_ = (one(" ".join(SAME.split()[:words])) for words in (8, 70, None))
    assert abs(few.log10_lr) <= 0.3
    assert (few.verdict, few.status, some.status) == ("inconclusive", "short", "ok")
    assert some.log10_lr < all_.log10_lr


def test_no_text_vanishes():
    odd = {
        "empty": " ",
        "word": "Yes",
        "marks": "?! 12",
        "german": GERMAN,
        "copy": KNOWN["letter02.txt"],
    }
    result = inktrace.verify(odd, known=KNOWN)
    rows = {row.id: row for row in result}
    assert [row.status for row in result] == ["empty", "short", "short", "other_language", "copy"]
    assert (rows["empty"].log10_lr, rows["empty"].verdict) == (None, None)
    assert (rows["german"].log10_lr, rows["german"].verdict) == (0, "inconclusive")
    assert rows["copy"].copy_of == "letter02.txt"
    assert all(name in " ".join(result.warnings) for name in odd)


def test_an_unmeasured_language_is_answered_with_a_lower_cap():
    result = inktrace.verify(texts=CHINESE[:1], known_texts=CHINESE[1:])
    assert (result.rows[0].status, result.rows[0].language) == ("unmeasured_language", "zh")
    assert abs(result.rows[0].log10_lr) <= 1
    assert "unmeasured" in result.warnings[0]


def test_the_end_of_a_long_text_counts_as_much_as_its_start():
    pure, ending, opening = inktrace.verify(
        texts=[SAME * 56, SAME * 28 + OTHER * 28, OTHER * 28 + SAME * 28], known=KNOWN
    )
    assert pure.words == 56 * one(SAME).words
    assert ending.log10_lr == pytest.approx(opening.log10_lr, abs=0.15)
    assert ending.log10_lr != pure.log10_lr


def test_a_table_brings_known_texts_for_each_row(tmp_path):
    expected = [one(SAME).log10_lr, one(SAME, {"other": OTHER}).log10_lr]
    frame = pl.DataFrame({"known": [list(KNOWN.values()), [OTHER]], "questioned": [SAME, SAME]})
    assert [row.log10_lr for row in inktrace.verify(frame)] == expected
    with (tmp_path / "cases.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [("known", "questioned"), (json.dumps([*KNOWN.values()]), SAME), (OTHER, SAME)]
        csv.writer(file).writerows([*rows, ("", SAME)])
    assert [row.log10_lr for row in inktrace.verify(tmp_path / "cases.csv")] == [*expected, None]


def test_pan_folders_are_read_answered_and_scored(tmp_path):
    root = tmp_path / "pan"
    for name, text in [("EN001", SAME), ("EN002", OTHER)]:
        (root / name).mkdir(parents=True)
        (root / name / "unknown.txt").write_text(text, "utf-8-sig")
        for number, known in enumerate(KNOWN.values(), 1):
            (root / name / f"known0{number}.txt").write_text(known, "utf-8")
    (root / "truth.txt").write_text("EN001 Y\nEN002 N\n")
    main(["verify", str(root), "--pan", str(tmp_path / "answers")])
    first = json.loads((tmp_path / "answers" / "answers.jsonl").read_text().splitlines()[0])
    odds = 10 ** one(SAME).log10_lr
    assert first == {"id": "EN001", "value": pytest.approx(odds / (1 + odds), abs=1e-5)}
    measures = inktrace.score("verify", tmp_path / "answers", root).measures
    assert (measures["auc"], measures["c_at_1"]) == (1, 1)


def test_pan_pairs_are_read(tmp_path):
    pair = {"id": "p", "fandoms": ["x", "y"], "pair": [OTHER, SAME]}
    (tmp_path / "pairs.jsonl").write_text(json.dumps(pair))
    (row,) = inktrace.verify(tmp_path / "pairs.jsonl")
    assert (row.id, row.log10_lr) == ("p", one(SAME, {"other": OTHER}).log10_lr)


def test_scores_worked_by_hand(tmp_path):
    (tmp_path / "a.csv").write_text(
        "id,log10_lr,verdict\n1,1,same\n2,0,inconclusive\n3,-1,different\n4,1,same\n"
    )
    (tmp_path / "t.csv").write_text("id,same\n1,true\n2,true\n3,false\n4,false\n")
    bits = 0.1375 + 1 + 0.1375 + 3.4594  # log2(1.1), log2(2), log2(1.1), log2(11)
    assert inktrace.score("verify", tmp_path / "a.csv", tmp_path / "t.csv").measures == (
        pytest.approx({"auc": 2.5 / 4, "c_at_1": 2 / 4 * 1.25, "cllr": bits / 4}, abs=1e-3)
    )


@pytest.mark.parametrize("method", ["delta", "cosine-delta"])
def test_delta_says_which_side_is_nearest_and_that_it_is_uncalibrated(method):
    reference = {name: text for name, text in QUESTIONED.items() if text not in (SAME, OTHER)}
    result = inktrace.verify(texts=[SAME, OTHER], known=KNOWN, reference=reference, method=method)
    assert [row.verdict for row in result] == ["same", "different"]
    assert json.loads(result.to_json())["calibrated"] is False


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "nothing to compare with"),
        ({"known_texts": [" "]}, "No known document has any text"),
        ({"known": "no-such-folder"}, "In the known texts: no-such-folder"),
        ({"known": KNOWN, "method": "delta"}, "Give --reference"),
        ({"known": KNOWN, "mfw": 50}, "--mfw"),
        ({"known": KNOWN, "sample_words": 0}, "--sample-words 0"),
    ],
)
def test_bad_input_says_what_to_do(options, message):
    with pytest.raises(InputError, match=message):
        inktrace.verify(texts=[SAME], **options)


def test_the_command_line_takes_every_path_after_known(capsys):
    paths = [str(FOLDER / name) for name in ("letter11.txt", *KNOWN)]
    main(["verify", paths[0], "--known", *paths[1:], "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["results"][0]["log10_lr"] == one(SAME).log10_lr
    assert printed["thresholds"] == {"same": 0.5, "different": -0.5}
    main(["verify", paths[0], "--known", *paths[1:]])
    assert "evidence for the same author" in capsys.readouterr().out
