import csv
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from voicebooth_host.audio.files import RATE, read_audio, resample

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def original(make_trials):
    return make_trials("--seed", 5, "--entries", 2, "--claims", 1)


@pytest.fixture
def trials(original, tmp_path):
    return shutil.copytree(original, tmp_path / "trials")


def rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def write(path, table, **dialect):
    with open(path, "w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, **dialect).writerows(table)


def results(run, trials):
    assert run("evaluate", trials, "--out", trials / "results.csv").exit_code == 0
    return {entry: rest for entry, *rest in rows(trials / "results.csv")[1:]}


@pytest.fixture(scope="module")
def expected(run, original):
    return results(run, original)


def test_a_verdict_depends_on_no_other_entry_nor_on_the_key(run, trials, expected):
    header, *entries = rows(trials / "entries.csv")
    write(trials / "entries.csv", [header, *entries[-15:], *entries[:15]])
    (trials / "key.csv").unlink()
    found = results(run, trials)
    assert len(found) == 10 and found.items() <= expected.items()


def test_lists_read_the_same_as_a_spreadsheet_saves_them(run, trials, expected):
    for name in ("enroll.csv", "entries.csv"):
        header, *body = (row[::-1] for row in rows(trials / name))
        write(
            trials / name, [["Trials"], [], [cell.title() for cell in header], *body, ["", ""]], delimiter=";"
        )
    assert results(run, trials) == expected


@pytest.mark.parametrize(
    ("kind", "subtype", "rate", "channels"),
    [("FLAC", "PCM_24", 44100, [1, 1]), ("OGG", "VORBIS", 48000, [0, 1]), ("WAV", "ULAW", 8000, [1])],
)
def test_common_kinds_of_audio(run, trials, expected, kind, subtype, rate, channels):
    for path in (trials / "audio").iterdir():
        samples = np.outer(resample(read_audio(path), RATE, rate), channels)
        soundfile.write(path, samples, rate, subtype, format=kind)
    found = results(run, trials)
    assert sum(found[entry][0] != expected[entry][0] for entry in expected) <= 2


def test_somebody_whose_enrollment_is_refused_is_always_rejected(run, trials):
    for _, person, file, _ in rows(trials / "enroll.csv"):
        if person == "george":
            soundfile.write(trials / file, np.zeros(RATE), RATE)
    said = run("evaluate", trials, "--out", trials / "results.csv")
    claims = {entry for entry, _, person, *_ in rows(trials / "entries.csv") if person == "george"}
    found = {(row[1], float(row[3])) for row in rows(trials / "results.csv") if row[0] in claims}
    assert found == {("0", -1e9)} and "george is not enrolled" in said.stderr


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["x", "site0", "a", "nowhere.wav", "one two three four"], "nowhere.wav"),
        (["x", "site0", "a", "key.csv", "one two three four"], "key.csv is not WAV"),
        (["x", "site0", "a", "a.wav", "one two"], "line 2: 'one two' is not 4 words"),
        (["x", "site0", "a"], "line 2: the file is missing"),
        (["x", "elsewhere", "a", "a.wav", "one two three four"], "'elsewhere'"),
        (
            ["x", "site0", "a", "a.wav", "one two three sevn"],
            "line 2: 'sevn' is not a word in enroll.csv. Is it 'seven'?",
        ),
    ],
)
def test_bad_input_is_named_and_old_results_stay(run, trials, row, cause):
    write(trials / "entries.csv", [rows(trials / "entries.csv")[0], row])
    (trials / "results.csv").write_text("earlier")
    said = run("evaluate", trials, "--out", trials / "results.csv")
    assert said.exit_code == 1 and cause in said.stderr and (trials / "results.csv").read_text() == "earlier"


def test_a_word_misspelled_in_an_enrollment_is_named(run, trials):
    table = rows(trials / "enroll.csv")
    line = next(line for line, row in enumerate(table) if "eight" in row[3])
    table[line][3] = table[line][3].replace("eight", "eigth")
    write(trials / "enroll.csv", table)
    said = run("evaluate", trials, "--out", trials / "results.csv")
    assert said.exit_code == 1 and f"line {line + 1}: 'eigth' is enrolled only here" in said.stderr


def test_names_are_the_same_in_any_letter_case(run, trials, expected):
    for name, first in (("enroll.csv", 0), ("entries.csv", 1)):
        table = rows(trials / name)
        for row in table[2::2]:
            row[first : first + 2] = row[first].upper(), row[first + 1].title()
        write(trials / name, table)
    assert results(run, trials) == expected


def test_results_cannot_replace_the_trials(run, trials):
    assert run("evaluate", trials, "--out", trials / "key.csv").exit_code == 2


def test_the_report_has_its_charts_and_keeps_names_as_text(run, trials):
    trials = trials.rename(trials.with_name("<b>"))
    write(
        trials / "key.csv",
        [[cell.replace("theo", r"$\bad$") for cell in row] for row in rows(trials / "key.csv")],
    )
    said = run("evaluate", trials, "--out", trials / "out.csv", "--report", trials / "report.html", "--json")
    page, ours = (trials / "report.html").read_text(), json.loads(said.stdout)
    assert page.count("<img") == 3 and "<b>" not in page
    assert all(
        each["low"] <= each["value"] <= each["high"] for each in ours.values() if isinstance(each, dict)
    )


def test_the_reports_figures_are_the_scoring_tools(run, original, shared, tmp_path):
    said = run(
        "evaluate", original, "--out", tmp_path / "out.csv", "--report", tmp_path / "report.html", "--json"
    )
    scorer = [sys.executable, shared / "trials/score_trials.py", original, tmp_path / "out.csv", "--json"]
    theirs = json.loads(subprocess.run(scorer, check=True, capture_output=True).stdout)
    assert {name: json.loads(said.stdout)[name]["value"] for name in theirs} == pytest.approx(theirs)


def test_explain_draws_the_score_that_evaluate_gives(run, original, expected, tmp_path):
    entry = next(entry for entry, kind, _ in rows(original / "key.csv") if kind == "genuine")
    found = json.loads(run("explain", original, entry, "--out", tmp_path / "why.png", "--json").stdout)
    assert found["score"] == pytest.approx(float(expected[entry][2]), abs=1e-3)
    assert len(found["path"]) == len(found["filterbank"]) and len(found["words"]) == 4
    assert (tmp_path / "why.png").read_bytes().startswith(b"\x89PNG")
    assert "no entry 999" in run("explain", original, "999").stderr


def test_bench_measures_every_figure(run):
    found = json.loads(run("bench", "--people", 20, "--json").stdout)
    assert len(found) == 9 and min(found.values()) > 0 and found["voiceprint_bytes"] <= 16_000
