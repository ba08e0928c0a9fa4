from pathlib import Path

import numpy as np
import soundfile

from rigs.voices import takes
from tests.host.cli.running import data, error, run
from voicebooth.speech.vocabulary import prompt_path
from voicebooth_host.cli.failures import Exit

GERMAN = ["Eins", "zwei", "drei", "vier", "fu\u0308nf", "sechs"]


def recordings(folder, names):
    """Any speech will do for a recording: here in stereo, quiet, and with a silent second at each end."""
    samples = np.pad(soundfile.read(prompt_path("five"))[0], 16000) / 10
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in names:
        soundfile.write(f"{folder}/{name}.flac", np.stack([samples, samples], axis=1), 16000)
    return folder


def test_the_booth_speaks_a_sites_own_words(booth):
    run("vocabulary", "install", recordings("Deutsch", [*GERMAN, "Not verified"]), "--yes")
    current = data("vocabulary")
    words = {"eins", "zwei", "drei", "vier", "fünf", "sechs"}
    assert (current["name"], set(current["recordings"])) == ("deutsch", words | {"not_verified"})
    assert set(booth.enter("1", "0000").spoken[:4]) < words
    assert len(booth.booth.store.get_blob("prompts", "eins")) < 2 * 16000 * 1.5
    assert "put those in the folder too" in error("vocabulary", "install", recordings("more", ["verified"]))


def test_those_who_must_enroll_again_are_named_before_it_takes_effect(booth, word_files):
    run("people", "add", "0042")
    run("enroll", "0042", "--consent", "--folder", word_files)
    declined = run("vocabulary", "install", "sentences", input="n\n", exit=Exit.CANCELLED)
    assert "1 person must enroll again, and will be refused until they do: 0042." in declined.stdout
    assert data("status")["vocabulary"] == "digits"
    announced = run("vocabulary", "install", recordings("own", ["verified"]), "--yes")
    assert "Nobody has to enroll again" in announced.stdout


def test_subfolders_give_each_place_its_words(booth):
    for place in "1234":
        recordings(f"own/{place}", [f"{letter}{place}" for letter in "abcd"])
    assert "Word 3:" in run("vocabulary", "install", "own", "--dry-run").stdout
    assert "move it into" in error("vocabulary", "install", recordings("own", ["stray"]))


def test_unusable_folders_are_refused_without_a_booth():
    assert "nor one of: digits" in error("vocabulary", "install", "klingon")
    assert "phrases" in error("vocabulary", "install", recordings("few", GERMAN[:4]))
    soundfile.write(recordings("mute", GERMAN) + "/sieben.wav", np.zeros(8000), 8000)
    assert "sieben.wav is silent" in error("vocabulary", "install", "mute")


def test_words_that_sound_alike_are_named_before_the_question(booth):
    Path("own").mkdir()
    for word in ("one", "two", "four", "six", "seven", "eight"):
        soundfile.write(f"own/{word}.wav", takes("alto")[word][0], 16000)
    assert not run("vocabulary", "install", "own", "--dry-run").stderr
    soundfile.write("own/ate.wav", takes("alto")["eight"][1], 16000)
    declined = run("vocabulary", "install", "own", input="n\n", exit=Exit.CANCELLED)
    assert "These words sound alike: 'ate' and 'eight'. " in declined.stderr
