"""From a text file to what the booth says."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.host.cli.running import data, error, run
from voicebooth.errors import BoothError
from voicebooth.speech.vocabulary import ANNOUNCEMENTS, load
from voicebooth_host.audio.rendering import render
from voicebooth_host.audio.word_sets import read_words
from voicebooth_host.text.spoken_texts import read_texts

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
PLACES = "".join(f"words {place} = a{place} b{place} c{place} d{place}\n" for place in range(1, 5))


def test_the_printed_texts_read_back_as_they_are():
    assert read_texts(run("vocabulary", "texts").stdout.encode()) == (ANNOUNCEMENTS, load().slots)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_it_was_saved(encoding):
    text = "# Deutsch\r\n\r\n Not-Verified=Nicht geprüft. \r\nWords = Eins, zwei; drei vier,fünf, sechs\r\n"
    words = ["eins", "zwei", "drei", "vier", "fünf", "sechs"]
    assert read_texts(text.encode(encoding)) == ({"not_verified": "Nicht geprüft."}, [words])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no texts"),
        ("\nverified: Danke", "Line 2 must read"),
        ("verified = ...", "Line 1 must read"),
        ("verifed = Danke", "'verifed'"),
        ("paired = Ja\npaired = Nein", "twice"),
        ("words = ja nein", "phrases"),
        ("words 1 = ja nein", "all of"),
        ("words = ../a b c d e f", "lower-case letters"),
    ],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(BoothError, match=cause):
        read_texts(text.encode())


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["words", "words 1", "paired", "#", ""]), st.text(max_size=30))))
def test_any_text_is_read_or_refused(lines):
    try:
        texts = read_texts("\n".join(map("=".join, lines)).encode())
    except BoothError as refusal:
        assert refusal.message
    else:
        assert texts.announcements or texts.slots


def test_places_become_folders_and_a_failure_leaves_nothing(tmp_path):
    texts, folder = read_texts(PLACES.encode()), tmp_path / "places"

    def tone(seconds):
        return np.sin(np.arange(seconds * 16000, dtype=np.float32)) / 2

    with pytest.raises(BoothError, match="over 7 seconds"):
        render(texts, lambda text: tone(8 if text == "d4," else 1), folder, lambda *_: None)
    render(texts, lambda _: tone(1), folder, lambda *_: None)
    assert read_words(folder, print).vocabulary.slots == texts.slots
    with pytest.raises(BoothError, match="not empty"):
        render(texts, lambda _: tone(1), folder, lambda *_: None)


@pytest.fixture
def voice():
    pytest.importorskip("piper")
    hub = pytest.importorskip("huggingface_hub")
    try:
        return [hub.hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in (".json", "")][1]
    except Exception as failure:
        pytest.skip(f"The voice cannot be downloaded: {type(failure).__name__}")


@pytest.mark.slow
def test_what_piper_renders_is_installed(booth, voice, tmp_path):
    (tmp_path / "nato.txt").write_text("verified = Come in.\nwords = alpha bravo charlie delta echo foxtrot")
    (tmp_path / "cut.onnx").write_bytes(b"half a download")
    assert "two files" in error("vocabulary", "render", "nato.txt", "nato", "--voice", "cut.onnx")
    (tmp_path / "cut.onnx.json").write_text("{}")
    assert "not a whole" in error("vocabulary", "render", "nato.txt", "nato", "--voice", "cut.onnx")
    assert "stay in English" in run("vocabulary", "render", "nato.txt", "nato", "--voice", voice).stderr
    run("vocabulary", "install", "nato", "--yes")
    shown = data("vocabulary", "show")
    assert (shown["name"], len(shown["recordings"])) == ("nato", 7)
