import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from rigs.voices import enrolling, entering
from tests.host.cli.running import COMMAND, Terminal, data, error, run
from tests.pulse_room import needs_pulseaudio
from voicebooth.speech.vocabulary import load
from voicebooth.speech.voiceprint import Voiceprint
from voicebooth_host.audio.files import RATE, read_audio
from voicebooth_host.cli.failures import Exit
from voicebooth_host.simulator import Simulator

DIGITS = load("digits")


@pytest.fixture
def pin(booth):
    return data("people", "add", "0042", "Zoë")["pin"]


@pytest.fixture
def admits(booth, pin):
    """Whether the booth lets a speaker in as 0042."""
    return lambda speaker: booth.enter("0042", pin, entering(speaker)).admitted


def copy_takes(word_files, count):
    Path("takes").mkdir()
    for word in DIGITS.words:
        for path in sorted(word_files.glob(f"{word}_*"))[:count]:
            shutil.copy(path, "takes")
    return Path("takes")


def test_at_the_booth_a_clipped_take_is_asked_for_again(booth, admits):
    voice, gains = enrolling("soprano"), iter([1, 200])
    booth.voice = lambda words: np.clip(voice(words) * next(gains, 1), -1, 1)
    printed = run("enroll", "0042", input="y\n").stdout
    booth.voice = None
    assert "voiceprint" in printed.splitlines()[1]
    assert printed.count("  good ") == 10
    assert len(re.findall(r"refused .*: Too loud", printed)) == 1
    assert admits("soprano")
    assert not admits("bass")
    assert "confirmed on laptop" in run("people", "show", "0042").stdout


def test_nothing_starts_without_consent(booth, pin):
    run("enroll", "0042", input="n\n", exit=Exit.CANCELLED)
    assert booth.spoken == []


def test_an_empty_booth_ends_the_enrollment(booth, pin):
    assert "Nobody spoke" in run("enroll", "0042", "--consent", exit=Exit.REFUSED).stderr


def test_ctrl_c_frees_the_booth_at_once(booth, pin):
    booth.voice = lambda words: np.random.default_rng(1).uniform(-1, 1, 160000).astype(np.float32)
    booth.room.fast = False
    with Terminal("enroll", "0042", "--consent") as terminal:
        terminal.expect("0/10  Say: zero")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.process.wait(60) == Exit.CANCELLED
    assert data("log", "--kind", "enrollment_ended")[0]["detail"] == "It was cancelled."


def test_a_folder_of_words_works_where_portaudio_is_missing(admits, word_files):
    Path("sounddevice.py").write_text("raise OSError('PortAudio library not found')")

    def enroll(*options):
        command = [*COMMAND, "enroll", "0042", "--consent", *options]
        return subprocess.run(
            command,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([".", *sys.path])},
            capture_output=True,
            text=True,
        )

    assert enroll("--laptop").stderr.startswith("Error: The laptop's microphone needs PortAudio")
    assert "Enrolled Zoë (0042)" in enroll("--folder", str(word_files)).stdout
    assert admits("soprano")
    assert not admits("bass")


def test_a_folder_of_phrases_at_another_rate_and_a_missing_pin(booth):
    from scipy.signal import resample_poly

    Path("staff.csv").write_text("id,name\n7,Ada\n")
    run("people", "import", "staff.csv", "--yes")
    voice = enrolling("soprano")
    Path("takes").mkdir()
    for number, words in enumerate(DIGITS.enrollment_script()):
        name = (
            " ".join(words).title()
            if number % 2
            else "".join(str(DIGITS.words.index(word)) for word in words)
        )
        soundfile.write(f"takes/{name}.WAV", resample_poly(voice(words[:]), 3, 1), 48000)
    pin = data("enroll", "7", "--consent", "--folder", "takes")["pin"]
    assert booth.enter("7", pin, entering("soprano")).admitted


def test_each_bad_recording_is_left_out_alone_and_with_its_reason(admits, word_files):
    folder = copy_takes(word_files, 4)
    loud, silent, noisy = (min(folder.glob(f"{word}_*")) for word in ("zero", "one", "two"))
    soundfile.write(loud, np.clip(read_audio(loud) * 200, -1, 1), RATE)
    soundfile.write(silent, np.zeros(RATE), RATE)
    din = np.pad(read_audio(noisy), RATE)
    soundfile.write(noisy, din + np.random.default_rng(1).normal(0, 0.2, len(din)), RATE)
    shutil.copy(loud, folder / "memo.flac")
    result = run("enroll", "0042", "--consent", "--folder", folder)
    assert result.stderr.splitlines() == [
        "Warning: Left out memo.flac: A file's name must start with one word, or four.",
        f"Warning: Left out {loud.name}: Too loud: the sound was clipped.",
        f"Warning: Left out {silent.name}: No speech was heard.",
        f"Warning: Left out {noisy.name}: Too much background noise.",
    ]
    assert result.stdout.count("  good ") == 9
    assert admits("soprano")


def test_a_mislabelled_word_is_named(admits, word_files):
    folder = copy_takes(word_files, 5)
    mislabelled = min(folder.glob("six_*"))
    shutil.copy(max(folder.glob("one_*")), mislabelled)
    printed = run("enroll", "0042", "--consent", "--folder", folder).stdout
    assert re.search(rf"refused .*\({mislabelled.name}, taking .*not the ones asked for", printed)
    assert admits("soprano")


def test_wrong_phrases_are_refused_one_after_another_and_each_by_its_own_file(admits):
    voice, script = enrolling("soprano"), DIGITS.enrollment_script()
    Path("takes").mkdir()
    wrong = {f"{'-'.join(script[number])}_1.wav": script[number][::-1] for number in (1, 4, 8)}
    right = {f"{'-'.join(words)}_{copy}.wav": words for words in script for copy in (1, 2)}
    for name, words in (right | wrong).items():
        soundfile.write(f"takes/{name}", voice(words), RATE)
    printed = run("enroll", "0042", "--consent", "--folder", "takes").stdout
    assert set(re.findall(r"refused .*\((.*)\)", printed)) == set(wrong)
    assert admits("soprano")


def test_three_untrimmed_takes_a_word_are_enough(admits, word_files):
    folder = copy_takes(word_files, 3)
    for path in folder.iterdir():
        samples = np.pad(soundfile.read(path)[0], 24000)
        soundfile.write(path, samples + np.random.default_rng(1).normal(0, 1e-4, len(samples)), 16000)
    run("enroll", "0042", "--consent", "--folder", folder)
    assert admits("soprano")


def test_a_folder_that_lacks_a_word_says_which(pin, word_files):
    folder = copy_takes(word_files, 2)
    for path in folder.glob("seven_*"):
        path.unlink()
    assert "too few recordings of: seven." in error("enroll", "0042", "--consent", "--folder", folder)


def test_a_voice_is_exported_reset_and_erased(admits, word_files):
    assert "not enrolled" in error("people", "reset-voice", "0042")
    run("enroll", "0042", "--consent", "--folder", word_files)
    assert admits("soprano")
    assert not data("people", "reset-voice", "0042")["adapted"]
    assert data("people", "export-data", "0042")["person"]["voiceprint"]
    assert data("people", "erase-voice", "0042", "--yes")["consent"] == ""
    assert not admits("soprano")


def test_a_voice_that_is_enrolled_already_brings_a_warning(pin, word_files):
    run("people", "add", "7")
    run("enroll", "7", "--consent", "--folder", word_files)
    assert "very close to that of 7" in run("enroll", "0042", "--consent", "--folder", word_files).stderr


@pytest.mark.realtime
@needs_pulseaudio
def test_the_laptops_microphone(admits, room):
    voice = enrolling("soprano")
    command = [*COMMAND, "enroll", "0042", "--consent", "--microphone", "pulse"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            if line.startswith("Say: "):
                room.say(np.pad(voice(line.split()[1:]), (8000, 0)))
    assert process.returncode == 0
    assert admits("soprano")
    assert not admits("bass")


@pytest.mark.slow
def test_a_folder_of_two_peoples_alternate_takes_is_refused_with_the_reason(pin, shared):
    Path("takes").mkdir()
    for word in DIGITS.words:
        for take, speaker in enumerate(["theo", "nicolas"] * 2):
            recording = sorted((shared / "speech/fsdd" / speaker).glob(f"{word}_*"))[take]
            shutil.copy(recording, f"takes/{word}_{take}.flac")
    refusal = run("enroll", "0042", "--consent", "--folder", "takes", exit=Exit.REFUSED).stderr
    assert "of two different voices" in refusal
    assert not data("people", "show", "0042")["enrolled"]


@pytest.mark.slow
def test_a_laptop_adds_the_models_part_or_says_that_it_cannot(home, tmp_path, word_files, voice_model):
    with Simulator(tmp_path / "simulator", fast=True, voice_model=voice_model) as sim:
        sim.introduce(home)
        number = data("people", "add", "7", "--port", sim.port)["number"]

        def enroll():
            result = run("enroll", "7", "--consent", "--folder", word_files, "--port", sim.port)
            stored = sim.in_booth(lambda: sim.booth.voiceprints.enrolled(number))
            return Voiceprint.from_bytes(stored).embedded, result.stderr

        embedded, warning = enroll()
        assert embedded == 0 and "this laptop has none" in warning
        run("model", "install", voice_model)
        assert enroll() == (10, "")
        assert "Templates and the voice model" in run("status", "--port", sim.port).stdout
