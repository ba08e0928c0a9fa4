import struct

import av
import numpy as np
import pytest
import soundfile

from voicebooth.errors import BoothError
from voicebooth_host.audio.files import LONGEST_S, RATE, read_audio
from voicebooth_host.audio.recordings import recordings_in


def record(path, codec, rate=48000, seconds=1):
    """A tone of 440 Hz on the right channel."""
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate)
    frame = av.AudioFrame.from_ndarray(np.float32([0 * tone, tone]), "fltp", "stereo")
    frame.sample_rate = rate
    with av.open(path, "w") as file:
        stream = file.add_stream(codec, rate)
        file.mux(stream.encode(frame) + stream.encode())
    return path


@pytest.mark.parametrize(
    ("name", "codec"),
    [("a.mp3", "mp3"), ("a.opus", "libopus"), ("a.M4A", "aac"), ("b.m4a", "alac"), ("a.webm", "libopus")],
)
def test_what_phones_record_is_read(tmp_path, name, codec):
    samples = read_audio(record(tmp_path / name, codec))
    assert len(samples) == pytest.approx(RATE, rel=0.06)
    assert np.abs(np.fft.rfft(samples, RATE)).argmax() == 440
    assert samples.std() == pytest.approx(0.5 / np.sqrt(2), rel=0.1)
    assert recordings_in(tmp_path, pytest.fail) == [tmp_path / name]


def test_opus_of_any_length_is_read_under_any_name(tmp_path):
    for samples in (20_700, 23_500, 48_000):  # libsndfile refuses the first two
        path = record(tmp_path / "a.opus", "libopus", seconds=samples / 48_000).rename(tmp_path / "a.ogg")
        assert len(read_audio(path)) == pytest.approx(samples / 3, abs=RATE / 50)  # one Opus frame


@pytest.mark.parametrize("rate", [1, 100_000_007])
def test_an_absurd_rate_is_refused_before_resampling(tmp_path, rate):
    path = tmp_path / "a.wav"
    soundfile.write(path, np.zeros(100), RATE)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", RATE), struct.pack("<I", rate), 1))
    with pytest.raises(BoothError, match=f"claims {rate:,} samples a second"):
        read_audio(path)


def test_long_and_damaged_recordings_are_refused_by_name(tmp_path):
    whole = record(tmp_path / "a.m4a", "aac").read_bytes()
    (tmp_path / "cut.m4a").write_bytes(whole[: len(whole) // 2])
    record(tmp_path / "long.m4a", "alac", 8000, LONGEST_S + 1)
    soundfile.write(tmp_path / "nan.wav", np.full(100, np.nan), RATE, "FLOAT")
    for name, cause in [("cut.m4a", "cut short"), ("long.m4a", "longer than"), ("nan.wav", "damaged")]:
        with pytest.raises(BoothError, match=f"{name}.*{cause}"):
            read_audio(tmp_path / name)


def test_every_file_left_out_is_named(tmp_path):
    others = [f"{number}.wma" for number in range(30)]
    for name in ["one.wav", ".DS_Store", "Thumbs.db", *others]:
        (tmp_path / name).touch()
    (tmp_path / "more").mkdir()
    warnings = []
    assert recordings_in(tmp_path, warnings.append) == [tmp_path / "one.wav"]
    assert warnings[0].startswith(f"Left out {', '.join(sorted(others))}, more: ")
