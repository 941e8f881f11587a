import json
import shutil
from itertools import combinations
from statistics import pvariance
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bimo
from bimo import BimoError
from bimo.evaluation.survey.answers import Response, files_in, read_answers
from bimo.evaluation.survey.key import load_key
from bimo.evaluation.survey.questions import Question
from bimo.evaluation.survey.scoring import rows
from bimo.samples.entries import Entry

WIDE = {n: n + 0xFEE0 for n in range(33, 127)}
SAVED = {
    "notepad": lambda c: f"\ufeff{c}\r\n".encode(),
    "utf-16": lambda c: c.encode("utf-16"),
    "gbk": lambda c: f"答案：{c}。".encode("gbk"),
    "quoted": lambda c: f"Hi,\n> {c[:17]}\n> {c[17:33]}=\n{c[33:]}\n2 more soon".encode(),
    "retyped": lambda c: c.upper().replace("-", " – ").encode(),
    "full width": lambda c: c.translate(WIDE).encode(),
    "web mail": lambda c: f'<p class="a">{c[:20]}<wbr>&#8203;{c[20:]}&nbsp;</p>'.encode(),
    "rtf": lambda c: (r"{\rtf1\ansi\f0\fs24 " + c + "}").encode(),
    "csv": lambda c: f'time;code\n2024-01-02;"{c}"\n'.encode(),
}


def read(made, *texts):
    files = [Entry(f"{n}.txt", lambda data=data: data) for n, data in enumerate(texts)]
    return read_answers(files, load_key(made.key))


def test_the_z_test_of_one_pick_in_four_is_split_by_knowledge():
    question = Question("fake", "", list("abcd"), 1, {"m": [2]})
    picks = [2] * 35 + [0] * 65 + [2] * 2 + [1] * 6
    (row,) = rows([question], [Response("", n < 100, [[p]], "") for n, p in enumerate(picks)])
    knows, others, everyone = row.scores.values()
    assert (row.chance, knows.rate, knows.rough) == (0.25, 0.35, False)
    assert (knows.z, knows.p) == pytest.approx((2.3094, 0.0209), abs=1e-4)
    assert (others.z, others.p, others.rough) == (0, 1, True)
    assert (everyone.hits, everyone.picks) == (37, 108)


def test_guessers_of_six_in_twelve_have_a_standard_z():
    question = Question("turing", "", list("abcdefghijkl"), 6, {"m": [0, 1, 4, 5, 8, 11]})
    guesses = [Response("", True, [list(picks)], "") for picks in combinations(range(12), 6)]
    zs = [rows([question], [guess])[0].scores["all"].z for guess in guesses]
    assert (sum(zs), pvariance(zs)) == pytest.approx((0, 1), abs=1e-9)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_code_as_people_send_it(made, code, save):
    returns = read(made, save(code()))
    assert returns == read(made, code().encode()) and len(returns.responses) == 1


@given(st.data())
def test_a_changed_or_shortened_code_never_counts(made, code, data):
    whole = code().replace("-", "")
    at = data.draw(st.integers(0, len(whole) - 1))
    typo = data.draw(st.sampled_from("abcfyz0179").filter(lambda char: char != whole[at]))
    for text in (whole[:at], whole[:at] + typo + whole[at + 1 :]):
        returns = read(made, text.encode())
        assert not returns.responses and len(returns.left_out) == 1


def test_repeats_strangers_and_partial_answers(made, code):
    chat = [code(1, count=2), code(1), code(1), code(2)[:30], code(3, "n", 3), code(4, count=0)]
    texts = "\n".join(chat), code(5, survey="0123abcd"), code(6), code(6, "n"), "thanks"
    returns = read(made, *map(str.encode, texts))
    assert [sum(map(bool, r.picks)) for r in returns.responses] == [13, 3]
    assert returns.repeats == 2
    expected = "cut short", "answers no question", "another survey", "no answer code", "disagree"
    assert all(words in said for words, said in zip(expected, returns.left_out, strict=True))


def test_folders_zip_files_and_word(made, code, tmp_path):
    shutil.copy(made.page, tmp_path)
    key = shutil.copy(made.key, tmp_path)
    with ZipFile(tmp_path / "mail.zip", "w") as archive:
        archive.writestr("answers.txt", code(1))
    with ZipFile(tmp_path / "reply.docx", "w") as archive:
        archive.writestr("word/document.xml", f"<w:t>{code(2)[:9]}</w:t><w:t>{code(2)[9:]}</w:t>")
    scores = bimo.survey(tmp_path, key=key)
    assert (len(scores.responses), scores.left_out) == (2, [])


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format": "bimo survey key", "version": 1}'])
def test_a_damaged_key(tmp_path, text):
    (key := tmp_path / "key.json").write_text(text)
    with pytest.raises(BimoError, match="not a survey's key"):
        bimo.survey(tmp_path, key=key)


def test_no_answers_give_no_scores(made, tmp_path):
    with pytest.raises(BimoError, match="no usable answers"):
        bimo.survey(tmp_path, key=made.key)


def test_the_command(command, inputs, made, code, tmp_path):
    given = "--letters", inputs / "letters", "--questions", "script=3"
    done = command("survey", *given, "-o", tmp_path / "a.html")
    assert "name the script 3" in done.stdout and '"Turing test": It needs --real' in done.stderr
    (answers := tmp_path / "answers.txt").write_text(f"{code(1)}\n{code(2, 'n', 2)}")
    table = command("survey", answers, "--key", made.key).stdout
    assert "know calligraphy (1)" in table and "1 stopped early" in table
    assert "1.000 z=+4.47 p<0.001~  no answers" in table
    found = json.loads(command("survey", answers, "--key", made.key, "--json").stdout)
    votes = {r["method"]: r["scores"]["all"]["rate"] for r in found["rows"][-2:]}
    assert votes == {"leaning": 1, "方法": 0}


def test_one_zip_file_is_open_at_a_time(tmp_path):
    for name in "ab":
        with ZipFile(tmp_path / f"{name}.docx", "w") as archive:
            archive.writestr("word/document.xml", name)
    files = files_in(tmp_path)
    first = next(files)
    assert first.read() == b"a"
    assert next(files).read() == b"b"
    with pytest.raises(BimoError):
        first.read()
