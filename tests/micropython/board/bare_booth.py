"""A booth with a disk and a clock and no other device, for scripts that use only what it stores."""

from voicebooth.booth import Booth
from voicebooth.doors.state_machine import Doors
from voicebooth.storage.disk import FileDisk


class _Microphone:
    rate = 8000


class _Board:
    keypad = reader = access_panel = speaker = sleep_ms = None
    microphone = _Microphone()
    log_bytes = 64 * 1024
    voice_model = None

    def __init__(self, folder, clock, random):
        self.doors, self.disk, self.clock, self.random = Doors(), FileDisk(folder), clock, random
        self.identity = folder + ".pem"
        with open(self.identity, "a") as file:
            if not file.tell():  # the second time, the disk may be full
                file.write("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n")

    def ticks_ms(self):
        return 0


def bare_booth(folder, clock, random):
    return Booth(_Board(folder, clock, random))
