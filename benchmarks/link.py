"""The admin link on a line throttled to 115200 baud: a simulated booth, the real client and command.

python -m benchmarks.link
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from benchmarks.people import milliseconds, roster
from rigs.cable import Cable
from voicebooth.speech import vocabulary
from voicebooth.speech.voiceprint import STATES, Voiceprint
from voicebooth_host.admin.people.importing import import_people
from voicebooth_host.client import Client, Home
from voicebooth_host.simulator import Simulator

BAUD = 115200


def random_voiceprint():
    """The size of a real one, and impossible to compress."""
    words = vocabulary.load().words
    templates = {word: os.urandom(STATES * 87) for word in words}
    return Voiceprint(87, 4, 1.0, os.urandom(78), templates, dict.fromkeys(words, 40)).to_bytes()


def whole_command(home, cable, name, repeats):
    """Median ms from the start of the process to its first byte on the line, and to its exit."""
    environment = {**os.environ, "VOICEBOOTH_HOME": str(home.folder), "VOICEBOOTH_PORT": cable.port}
    command = [sys.executable, "-m", "voicebooth_host", name]
    sent, first_bytes, exits = [], [], []
    cable.to_booth = lambda data: sent.append(time.perf_counter()) or data
    for _ in range(repeats):
        sent.clear()
        began = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        exits.append(time.perf_counter() - began)
        first_bytes.append(sent[0] - began)
    return 1000 * median(first_bytes), 1000 * median(exits)


def commands(home, cable):
    first_byte, whole = whole_command(home, cable, "status", 11)
    print(f"`voicebooth status`: first byte after {first_byte:.0f} ms, exit after {whole:.0f} ms")
    with Client(home, port=cable.port) as client:
        before = sum(map(len, cable.carried.values()))
        client.open()
        print(f"handshake: {milliseconds(lambda: (client.close(), client.open()), 5):.0f} ms", end="")
        time.sleep(0.2)
        print(f", {(sum(map(len, cable.carried.values())) - before) / 6:.0f} bytes")
        print(f"a further `status` call: {milliseconds(lambda: client.call('status'), 11):.0f} ms")


def relock_under_junk(sim):
    """Unthrottled, so far more junk than any serial line could bring."""
    stop = threading.Event()
    junk = os.urandom(4096)

    def pour():
        with open(os.open(sim.port, os.O_WRONLY | os.O_NOCTTY), "wb") as line:
            while not stop.is_set():
                line.write(junk)

    pouring = threading.Thread(target=pour)
    pouring.start()
    for count in range(1, 6):
        sim.in_booth(lambda: sim.booth.door_operator.unlock("benchmark", 1))
        sim.wait_for(lambda count=count: len(sim.door.pulses("lock")) == count and not sim.outputs()["lock"])
    stop.set()
    pouring.join()
    print(f"latest relock under endless junk: {1000 * (max(sim.door.pulses('lock')) - 1):+.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as name, Simulator(Path(name) / "booth", fast=True) as sim:
        folder = Path(name)
        home = Home(folder / "laptop")
        sim.introduce(home)
        relock_under_junk(sim)
        with Cable(sim.port, folder, BAUD) as cable:
            commands(home, cable)
            with Client(home, port=cable.port) as client:
                import_people(client, roster(1000))
            print(f"`voicebooth people`, 1,000 of them: {whole_command(home, cable, 'people', 3)[1]:.0f} ms")


if __name__ == "__main__":
    main()
