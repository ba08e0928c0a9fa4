import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicebooth.boards.pi.audio.resampler import Resampler


def tone(hertz, rate):
    return np.sin(2 * np.pi * hertz * np.arange(rate) / rate).astype(np.float32)


def level_db(samples):
    return 10 * np.log10(2 * np.mean(samples[1000:] ** 2))


@pytest.mark.parametrize("rate", [22050, 32000, 44100, 48000, 96000])
def test_speech_passes_and_nothing_folds_into_it(rate):
    for hertz in (300, 3000, 7000):
        assert level_db(Resampler(rate, 16000).feed(tone(hertz, rate))) == pytest.approx(0, abs=0.1)
    for hertz in (8100, 10_000, 0.49 * rate):
        assert level_db(Resampler(rate, 16000).feed(tone(hertz, rate))) < -65


@pytest.mark.parametrize(
    ("source", "target"), [(44100, 16000), (11025, 8000), (16000, 44100), (16000, 48000)]
)
def test_a_tone_stays_pure(source, target):
    result = Resampler(source, target).feed(tone(1000, source))
    assert len(result) == target
    spectrum = np.abs(np.fft.rfft(result[-target // 2 :]))
    assert spectrum.argmax() == 500
    assert np.delete(spectrum, 500).max() < spectrum.max() / 3000


@given(st.lists(st.integers(0, 3000), max_size=8))
def test_block_sizes_make_no_difference(cuts):
    noise = np.random.default_rng(0).standard_normal(3000).astype(np.float32)
    resampler = Resampler(44100, 16000)
    pieces = [resampler.feed(piece) for piece in np.split(noise, sorted(cuts))]
    np.testing.assert_allclose(np.concatenate(pieces), Resampler(44100, 16000).feed(noise), atol=1e-5)
