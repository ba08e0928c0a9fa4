"""Runs inside a SoundProcess: the only code that calls sounddevice. It ends at its first failure."""

import sys
import time
from multiprocessing.connection import Connection

import numpy as np

from voicebooth.boards.pi.audio.resampler import Resampler
from voicebooth.boards.pi.memory import keep_out_of_swap
from voicebooth.speech.vocabulary import PROMPT_RATE

BLOCK_SECONDS = 0.05
BUFFER_SECONDS = 0.25  # how long this process may be kept waiting before the sound breaks
ECHO_SECONDS = 0.1
RATES = (48000, 44100, 32000, 24000, 22050, 16000, 96000, 11025, 8000)  # the best first


def usable_rate(name: str, direction: str) -> int:
    """PortAudio keeps one default rate for a card, which may capture and play at different ones."""
    import sounddevice

    default = round(sounddevice.query_devices(name, direction)["default_samplerate"])
    check = sounddevice.check_input_settings if direction == "input" else sounddevice.check_output_settings
    refusals = []
    for rate in sorted((default, *RATES), key=lambda rate: rate < 16000):  # a narrow band only if it must be
        try:
            check(device=name, channels=1, dtype="float32", samplerate=rate)
            return rate
        except sounddevice.PortAudioError as error:
            refusals.append(error)
    raise refusals[0]


def capture(parent: Connection, name: str) -> None:
    """Sends the rate, then for each block: when it began, whether samples were lost, and the samples."""
    import sounddevice

    native = usable_rate(name, "input")
    with sounddevice.InputStream(
        device=name, samplerate=native, channels=1, dtype="float32", blocksize=0, latency=BUFFER_SECONDS
    ) as stream:
        rate = 16000 if native >= 16000 else 8000
        resampler = Resampler(native, rate)
        parent.send(rate)
        while True:
            samples, overflowed = stream.read(round(native * BLOCK_SECONDS))
            began = time.monotonic() - (len(samples) + stream.read_available) / native
            parent.send((began, overflowed, resampler.feed(samples[:, 0])))


def play(parent: Connection, name: str) -> None:
    """Takes 16-bit sounds, and answers when each has died away."""
    import sounddevice

    native = usable_rate(name, "output")
    while True:
        parent.send(None)
        sound = (np.frombuffer(parent.recv(), "<i2") / 32768).astype(np.float32)
        with sounddevice.OutputStream(
            device=name, samplerate=native, channels=1, dtype="float32", latency=BUFFER_SECONDS
        ) as stream:
            # Stopping an ALSA stream drops what is still buffered, so silence has to push the sound out.
            sound = np.pad(sound, (0, round((stream.latency + ECHO_SECONDS) * PROMPT_RATE)))
            resampler = Resampler(PROMPT_RATE, native)
            block = round(PROMPT_RATE * BLOCK_SECONDS)
            for start in range(0, len(sound), block):
                stream.write(resampler.feed(sound[start : start + block]).clip(-1, 1))


def list_devices(parent: Connection, _: str) -> None:
    import sounddevice

    parent.send(str(sounddevice.query_devices()))


def main(role: str, name: str, descriptor: str) -> None:
    keep_out_of_swap()
    parent = Connection(int(descriptor))
    try:
        {"microphone": capture, "speaker": play, "devices": list_devices}[role](parent, name)
    except Exception as error:
        parent.send(OSError(" ".join(str(error).split())))


if __name__ == "__main__":
    main(*sys.argv[1:])
