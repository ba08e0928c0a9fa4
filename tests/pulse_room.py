"""A virtual microphone and speaker, on a private PulseAudio, with somebody to use them."""

import os
import signal
import subprocess
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest

from voicebooth.boards.pi.mock.door import wait_for

RATE = 16000
RAW = ["--raw", "--format=s16le", "--channels=1"]

needs_pulseaudio = pytest.mark.needs("pulseaudio", "pacat", "pactl")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Room:
    def __init__(self, stack, server):
        self._server = server
        self._stack = stack
        self.heard = bytearray()

    def hiss(self):
        """As every real microphone does; the booth takes perfect silence for a fault."""
        command = ["pacat", *RAW, "--rate=48000", "--latency-msec=200", "-d", "mic", "--volume=5000"]
        self._stack.enter_context(running(*command, "/dev/urandom"))

    def say(self, samples, rate=RATE):
        data = (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
        subprocess.run(
            ["pacat", *RAW, f"--rate={rate}", "--latency-msec=200", "-d", "mic"], input=data, check=True
        )

    def listen(self):
        """From now on, `heard` gathers what the speaker plays."""
        command = ["parec", *RAW, f"--rate={RATE}", "--latency-msec=30", "-d", "speaker.monitor"]
        output = self._stack.enter_context(running(*command, stdout=subprocess.PIPE)).stdout

        def gather(descriptor):
            while data := os.read(descriptor, 4096):
                self.heard += data
            os.close(descriptor)

        threading.Thread(target=gather, args=[os.dup(output.fileno())], daemon=True).start()

    def sound(self, start=0):
        data = bytes(self.heard[2 * start :])
        return np.frombuffer(data, "<i2", len(data) // 2) / 32768

    def plug_in(self, *names):
        """ALSA devices with these names, numbered in this order."""
        Path.home().joinpath(".asoundrc").write_text(
            "".join(f"pcm.{name} {{ type pulse }}\n" for name in names)
        )

    @contextmanager
    def frozen(self):
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)


@pytest.fixture
def room(monkeypatch):
    """Processes that the test starts find the device "pulse" here."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        for name in ("HOME", "XDG_RUNTIME_DIR"):
            monkeypatch.setenv(name, folder)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/socket")
        monkeypatch.setenv("PULSE_SOURCE", "mic.monitor")
        monkeypatch.setenv("PULSE_SINK", "speaker")
        # A null sink that may rewind loses samples.
        modules = [
            f"module-null-sink sink_name={name} rate=48000 channels=1 format=s16le norewinds=1"
            for name in ("mic", "speaker")
        ]
        modules.append(f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1")
        options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--log-level=error"]
        server = stack.enter_context(running("pulseaudio", *options, *(f"--load={line}" for line in modules)))
        wait_for(lambda: subprocess.run(["pactl", "info"], capture_output=True).returncode == 0, 60)
        yield Room(stack, server)
