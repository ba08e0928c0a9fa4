"""How many people fit a Pico's file system: full_flash.py ROOT LOG_BYTES VOICEPRINT_BYTES"""

import os
import sys

import vfs
from bare_booth import bare_booth

from voicebooth.errors import BoothError

BLOCK, BLOCKS = 4096, 640  # as in the RPI_PICO2_W image


class Flash:
    def __init__(self):
        self._bytes = memoryview(bytearray(BLOCK * BLOCKS))

    def readblocks(self, block, buffer, offset):
        start = block * BLOCK + offset
        buffer[:] = self._bytes[start : start + len(buffer)]

    def writeblocks(self, block, buffer, offset):
        start = block * BLOCK + offset
        self._bytes[start : start + len(buffer)] = buffer

    def ioctl(self, operation, _):
        return {4: BLOCKS, 5: BLOCK}.get(operation, 0)


class Clock:
    def now(self):
        return 1_800_000_000

    def source(self):
        return "rtc"


def copy(source, target):
    for name, kind, *_ in os.ilistdir(source):
        if kind == 0x4000:
            os.mkdir(f"{target}/{name}")
            copy(f"{source}/{name}", f"{target}/{name}")
        else:
            with open(f"{source}/{name}", "rb") as original, open(f"{target}/{name}", "wb") as file:
                file.write(original.read())


def open_site():
    return bare_booth("/flash/booth", Clock(), os.urandom)


def fill(path):
    try:
        while True:
            with open(path, "ab") as file:
                file.write(bytes(BLOCK // 2))
    except OSError:
        pass


def main(root, log_bytes, voiceprint_bytes):
    flash, voiceprint = Flash(), bytes(int(voiceprint_bytes))
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/flash")
    copy(root, "/flash")
    with open("/flash/room for the log", "wb") as file:
        file.write(bytes(int(log_bytes)))
    site, people = open_site(), 0
    try:
        while True:
            id = str(people + 1)
            site.editor.add(id, {"name": f"Person {id}"}, "7291")
            site.voice_editor.enroll(id, voiceprint, "given")
            site.voiceprints.adapt(site.people.require(id).number, voiceprint)
            people += 1
    except BoothError as error:
        print(error.message)
    site = open_site()
    kept = [site.voiceprints.enrolled(site.people.require(str(id + 1)).number) for id in range(people)]
    fill("/flash/something else")
    for id in range(people):
        site.editor.change(str(id + 1), {"enabled": False})
    for id in range(people):
        site.editor.erase(str(id + 1))
    print(people, kept.count(voiceprint), len(open_site().people.erased_ids()))


main(*sys.argv[1:])
