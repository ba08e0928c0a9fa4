"""The process that holds an OSDP line. Only it, and its two roles, load libosdp."""

import os
import sys
import time
from multiprocessing.connection import Connection

from voicebooth.boards.pi.memory import keep_out_of_swap
from voicebooth.boards.pi.readers.osdp_link import Message
from voicebooth.errors import BoothError

TURN_SECONDS = 0.025


def serve(booth: Connection) -> None:
    other_end, line, keys, pairing = booth.recv()
    try:
        import osdp
    except ImportError as error:
        raise OSError(f"{error}; install voicebooth[osdp]") from error
    from voicebooth.boards.pi.readers.as_controller import Controller
    from voicebooth.boards.pi.readers.as_reader import Reader

    channel = osdp.SerialChannel(line.port, line.baud)
    role = (Controller if other_end == "reader" else Reader)(channel, line, keys, pairing)
    orders: list[Message] = []
    while True:
        channel.port.in_waiting  # noqa: B018 (raises once the adapter is unplugged, which libosdp hides)
        if not (role.device.thread and role.device.thread.is_alive()):
            raise OSError("libosdp has stopped")
        booth.send(role.turn(orders))
        orders = booth.recv()
        if all(order[0] == "contacts" for order in orders):  # anything else is acted on at once
            time.sleep(TURN_SECONDS)


def main() -> None:
    keep_out_of_swap()
    booth = Connection(int(sys.argv[1]))
    try:
        serve(booth)
    except (OSError, ValueError, BoothError) as error:
        booth.send(OSError(str(error)))
    finally:
        os._exit(1)  # at once: libosdp's thread would go on, and hold the line


if __name__ == "__main__":
    main()
