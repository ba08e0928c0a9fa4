"""The doctor's tests of the speaker and the microphone."""

import wave
from collections.abc import Iterator
from contextlib import closing, contextmanager

from voicebooth.boards.pi.audio.microphone import PiMicrophone
from voicebooth.boards.pi.audio.sound_process import START_SECONDS, SoundProcess
from voicebooth.boards.pi.audio.speaker import PiSpeaker
from voicebooth.boards.pi.doctor.report import Report, agrees
from voicebooth.errors import BoothError
from voicebooth.speech import hints, vocabulary
from voicebooth.speech.listener import Listener

WORDS = ["one", "two", "three", "four"]
QUIET_BLOCKS = 10
METER_FLOOR_DB = -70


@contextmanager
def devices_listed_on_failure() -> Iterator[None]:
    try:
        yield
    except BoothError:
        with closing(SoundProcess("devices", "")) as process:
            print("  The sound devices are:\n" + (process.receive(START_SECONDS) or "    none"))
        raise


def recording(name: str) -> bytes:
    with wave.open(vocabulary.prompt_path(name)) as file:
        return bytes(file.readframes(file.getnframes()))


async def try_speaker(name: str, report: Report) -> None:
    with devices_listed_on_failure(), PiSpeaker(name) as speaker:
        await speaker.play(WORDS, map(recording, WORDS))
    heard = agrees(f'Did you hear "{" ".join(WORDS)}", loud and clear?')
    report.judge(heard, f'speaker "{name}"', "set its volume with alsamixer, then `sudo alsactl store`")


async def try_microphone(name: str, report: Report) -> None:
    """Judged by the booth's own listener, so a pass here is a take that the booth would use."""
    with devices_listed_on_failure(), PiMicrophone(name) as microphone:
        microphone.start()
        room = [await microphone.read() for _ in range(QUIET_BLOCKS)]
        if all(block.min() == block.max() for block in room):
            return report.fail(f'microphone "{name}" gives no signal: is it muted, or has it a noise gate?')
        print(f'  Stand where people will, and say "{" ".join(WORDS)}".', flush=True)
        listener = Listener(microphone.rate)
        while not listener.feed(await microphone.read()):
            bar = "#" * round((listener.level_db - METER_FLOOR_DB) / 2)
            print(f"\r  {listener.level_db:4.0f} dB {bar:40}", end="", flush=True)
        print()
    take = listener.take()
    return report.judge(
        not take.hint,
        f'microphone "{name}": speech at {take.level_db:.0f} dB, {take.snr_db:.0f} dB above the noise',
        f"{hints.EXPLANATIONS.get(take.hint)} Its gain is set with alsamixer.",
    )
