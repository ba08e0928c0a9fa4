"""`voicebooth-pi run`: a booth on the Pi's real devices."""

import asyncio
import fcntl
import gc
import logging
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from voicebooth import errors
from voicebooth.boards.pi import last_findings, watchdog
from voicebooth.boards.pi.attach_readers import attach_readers
from voicebooth.boards.pi.audio.microphone import PiMicrophone
from voicebooth.boards.pi.audio.speaker import PiSpeaker
from voicebooth.boards.pi.board import PiBoard
from voicebooth.boards.pi.clock import PiClock
from voicebooth.boards.pi.memory import keep_out_of_swap
from voicebooth.boards.pi.model_process import ModelProcess
from voicebooth.boards.pi.outputs_off import save_off_levels
from voicebooth.boards.pi.pairing import pairing_socket
from voicebooth.boards.pi.publishing import publisher_for
from voicebooth.boards.pi.serial_line import SerialLine
from voicebooth.boards.pi.wiring_file import Devices
from voicebooth.boards.wiring import Wiring
from voicebooth.booth import Booth
from voicebooth.storage.disk import Disk, FileDisk

IDENTITY = "identity.pem"
MAKE_IDENTITY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=voicebooth"
    " -days 36500 -keyout - -out -"
)
CHECK_SECONDS = 0.2

log = logging.getLogger(__name__)


@contextmanager
def sole_user(state: Path) -> Iterator[None]:
    """Two programs must not drive one lock. Writes nothing, so it works on a read-only disk."""
    folder = os.open(state, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise errors.BoothError(
                errors.BUSY, "the booth or its doctor is running; try `sudo systemctl stop voicebooth` first"
            ) from None
        yield
    finally:
        os.close(folder)


def ensure_identity(disk: Disk) -> None:
    if disk.size(IDENTITY):
        return
    made = subprocess.run(MAKE_IDENTITY.split(), capture_output=True, check=False)
    if made.returncode:
        raise errors.BoothError(errors.INTERNAL, f"openssl made no certificate: {made.stderr[-200:]!r}")
    disk.write(IDENTITY + ".new", made.stdout)
    disk.sync([IDENTITY + ".new"])
    disk.rename(IDENTITY + ".new", IDENTITY)
    disk.sync([""])


@contextmanager
def real_board(
    gpio: Any, wiring: Wiring, devices: Devices, state: Path, runtime: Path, model: Path | None = None
) -> Iterator[PiBoard]:
    """The doors work from the moment that this is entered, whatever the other devices do."""
    disk = FileDisk(str(state))
    with ExitStack() as stack:
        stack.enter_context(sole_user(state))
        save_off_levels(wiring, runtime)
        # Entered before the door thread, so that the outputs are off before anything slow is closed.
        speaker = stack.enter_context(PiSpeaker(devices.speaker))
        microphone = stack.enter_context(PiMicrophone(devices.microphone))
        voice_model = stack.enter_context(ModelProcess(model)) if model else None
        line = stack.enter_context(closing(SerialLine(devices.admin_port, devices.baud)))
        board = PiBoard(
            gpio,
            wiring,
            disk=disk,
            identity=str(state / IDENTITY),
            clock=PiClock(devices.clock),
            speaker=speaker,
            microphone=microphone,
            links=[line],
            voice_model=voice_model,
            attach_readers=partial(attach_readers, stack, gpio, wiring, devices, state),
            feed_watchdog=watchdog.feed,
        )
        stack.enter_context(board.door_thread)
        ensure_identity(disk)
        yield board


async def serve(booth: Booth, board: PiBoard, wiring: Wiring, runtime: Path, stop: asyncio.Event) -> None:
    """Run the booth until `stop` is set. If a part of it ends first, that is an error."""
    publisher = publisher_for(booth, has_contact="door_open" in wiring.inputs)
    running, publishing = asyncio.create_task(booth.run()), asyncio.create_task(publisher.run())
    try:
        async with pairing_socket(booth.link.pairing, runtime):
            gc.freeze()  # a collection holds up the door thread, so spare it all that is here to stay
            watchdog.notify("READY=1")
            log.info("The booth is running.")
            while not stop.is_set():
                if running.done() or publishing.done() or not board.door_thread.alive:
                    raise errors.BoothError(errors.INTERNAL, "a part of the booth has stopped")
                await asyncio.sleep(CHECK_SECONDS)
    finally:
        for task in (running, publishing):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


def run(gpio: Any, wiring: Wiring, devices: Devices, state: Path, runtime: Path, model: Path) -> None:
    async def main() -> None:
        stop = asyncio.Event()
        with real_board(gpio, wiring, devices, state, runtime, model) as board:

            def on_signal(*_: object) -> None:
                board.door_thread.stop()  # here and now: the loop may be blocked
                stop.set()

            for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
                signal.signal(number, on_signal)
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)  # Ctrl-Z would freeze a release
            last_findings.clear(state)
            booth = Booth(board)
            await serve(booth, board, wiring, runtime, stop)
            last_findings.leave(state, booth.calibrating.findings())

    if not keep_out_of_swap():
        log.warning("PINs and audio could reach swap. Start the booth with systemctl, or with sudo.")
    asyncio.run(main())
