"""A child process that holds a sound device. PortAudio can hang for good, and only a process can be killed.

PortAudio also lists devices only once, so a fresh process is what finds a device under its new number.
"""

from voicebooth.boards.pi.child_process import ChildProcess

START_SECONDS = 20.0  # a Pi Zero needs several to import numpy while it boots


class SoundProcess(ChildProcess):
    def __init__(self, role: str, device: str) -> None:
        super().__init__(f'{role} "{device}"', "voicebooth.boards.pi.audio.sound_device", role, device)
