"""The peak of live memory at a Pico with 200 people: python -m tests.micropython.heap [OPTION...]

The firmware is compiled and run in place from a ROM image, as frozen code runs from a Pico's flash.
The option `thorough` takes every reading that could be a peak, and `enrollment` measures that too.
"""

import ast
import json
import shutil
import sys
import tempfile
from contextlib import redirect_stdout
from itertools import cycle
from pathlib import Path

from mpremote.romfs import make_romfs

from rigs.virtual_booth import Rig
from scripts.write_mip_package import FIRMWARE, portable_files
from tests.micropython.board import trials
from tests.micropython.fittings import BOARD, LOG_BYTES, RATE, Phrases, bus_recordings, provisioned
from tests.micropython.interpreters import run_with_ulab
from voicebooth.storage.disk import FileDisk
from voicebooth_host.client.identity import make_identity
from voicebooth_host.simulator.voices import VOICES

PEOPLE = 200
LINES = 10_000
PROBED = ("voicebooth/speech/", "voicebooth/storage/", "voicebooth/site/", "voicebooth/entry/sound")


class Probes(ast.NodeTransformer):
    """Passes the result of each call, arithmetic operation and comprehension through `probe`.

    The place goes with it as a number, because a string for each would itself take much of the heap.
    """

    def __init__(self, module):
        self._module = module

    def wrap(self, node):
        place = ast.Constant(self._module * LINES + node.lineno)
        return ast.Call(ast.Name("probe"), [self.generic_visit(node), place], [])

    visit_Call = visit_BinOp = visit_ListComp = wrap

    def visit_JoinedStr(self, node):
        return node


def rom_image(folder):
    for number, name in enumerate(portable_files()):
        copy = folder / "rom" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(FIRMWARE / name, copy)
        if name.startswith(PROBED):
            copy.write_text(ast.unparse(Probes(number).visit(ast.parse(copy.read_text()))))
    with redirect_stdout(None):
        (folder / "firmware.romfs").write_bytes(make_romfs(str(folder / "rom"), mpy_cross=True))
    return folder / "firmware.romfs"


def full_flash(folder):
    """Person 1 is the tenor. Filled from here, since remains of an earlier boot could stay in the heap."""
    phrases, flash = Phrases(folder, VOICES, RATE), provisioned(folder)
    speakers = ("tenor", "bass", "alto")
    voiceprints = [trials.enroll(folder, RATE, phrases.enrollment(name)) for name in speakers]
    make_identity(folder / "booth.pem")
    rig = Rig(folder / "booth.pem", FileDisk(flash / "booth"), log_bytes=LOG_BYTES)
    for number, voiceprint in zip(range(1, PEOPLE + 1), cycle(voiceprints)):
        rig.add(str(number), "7291", name=f"Person {number}")
        rig.booth.voice_editor.enroll(str(number), voiceprint, "given")
    rig.close()
    return flash


def measure(folder, *options):
    (folder / "voices").mkdir()
    output = run_with_ulab(
        BOARD / "full_site.py",
        full_flash(folder),
        bus_recordings(folder / "voices"),
        rom_image(folder),
        *options,
    )
    return json.loads(output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        peaks = measure(Path(scratch), *sys.argv[1:])
    for name, found in sorted(peaks.items()):
        sizes = f"{found['peak'] / 1000:4.0f} kB, from {found['as_read'] / 1000:4.0f} kB with 64-bit floats"
        place = found["place"] and f"{portable_files()[found['place'] // LINES]}:{found['place'] % LINES}"
        print(f"{name:<16} {sizes}  {place or ''}")
