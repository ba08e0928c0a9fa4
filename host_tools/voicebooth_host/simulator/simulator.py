"""The shipped booth and Pi board, on mock pins and a simulated sound device, in threads of this process."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import filelock

from voicebooth.boards.pi.board import PiBoard
from voicebooth.boards.pi.mock.door import MockDoor, fitted, wait_for
from voicebooth.boards.pi.publishing import publisher_for
from voicebooth.boards.pi.voice_model import LoadedModel
from voicebooth.boards.pi.wiring_file import load_wiring, parse_wiring
from voicebooth.boards.wiring import USED_KEYS, Wiring
from voicebooth.booth import Booth
from voicebooth.errors import BUSY, INVALID, BoothError
from voicebooth.rules import cards
from voicebooth.speech.matcher import Attempt
from voicebooth.storage.disk import FileDisk
from voicebooth_host.audio.files import Samples
from voicebooth_host.client import Client, Home
from voicebooth_host.client.identity import make_identity
from voicebooth_host.simulator.cables import HAS_PSEUDO_TERMINALS, LOOPBACK, LoopbackSocket, PseudoTerminal
from voicebooth_host.simulator.clock import SimulatedClock
from voicebooth_host.simulator.room import Room, phrase_in
from voicebooth_host.simulator.voices import Voice

Result = TypeVar("Result")

NAME = "simulator"
ENTRY_SECONDS = 120
_ONE_DOOR = (
    "exit_button",
    "door_open",
    "fire",
    "tamper",
    "pair_button",
    "alarm",
    "duress",
    "light",
    "buzzer",
)
_SECOND_DOOR = ("outer_lock", "outer_open", "second_person")


def full_wiring(two_doors: bool = False) -> Wiring:
    """The example wiring file with everything fitted, and a button as the way out."""
    text = fitted(*_ONE_DOOR, *_SECOND_DOOR * two_doors).replace(
        '\nway_out = "handle"', '\nway_out = "button"'
    )
    return parse_wiring(text.replace('\nlock = "fail-secure"', '\nlock = "fail-safe"'))[0]


@dataclass(frozen=True)
class Entry:
    """One try at the keypad."""

    admitted: bool
    reason: str
    score: float | None
    scores: list[float]  # of each phrase that could be judged
    phrases: list[list[str]]  # what the booth asked for
    spoken: list[str]  # every prompt that it played
    audio: list[Samples]  # the voice's answers


class Simulator:
    """With `fast`, sound is not paced in real time; the doors always are. Any thread may call."""

    booth: Booth  # runs on its own thread: use `in_booth` to touch it
    port: str

    def __init__(
        self,
        folder: Path | str,
        fast: bool = False,
        wiring: Wiring | Path | None = None,
        pty: bool = HAS_PSEUDO_TERMINALS,
        voice_model: Path | None = None,
    ) -> None:
        self.folder = Path(folder)
        self.room = Room(fast)
        self.clock = SimulatedClock()
        self.door = MockDoor(load_wiring(wiring)[0] if isinstance(wiring, Path) else wiring or full_wiring())
        self.outputs = self.door.outputs
        self.spoken = self.room.spoken
        self.wait_for = wait_for
        self._pty = pty
        self._voice_model = LoadedModel(voice_model) if voice_model else None
        self._began = time.monotonic()
        self._finger = threading.Lock()
        self._held = ExitStack()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Self:
        with ExitStack() as held:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                held.enter_context(filelock.FileLock(self.folder / "in-use", timeout=0, thread_local=False))
            except filelock.Timeout:
                raise BoothError(BUSY, f"A simulator is running in {self.folder} already.") from None
            make_identity(self.folder / "identity.pem")
            self._cable = PseudoTerminal() if self._pty else LoopbackSocket()
            held.callback(self._cable.close)
            self.port = self._cable.port
            self._power_on()
            held.callback(self._power_off)
            self._held = held.pop_all()
        return self

    def stop(self) -> None:
        self._held.close()

    def restart(self) -> None:
        """The port, the switches and the pins' history carry over."""
        self._power_off()
        self._power_on()

    def in_booth(self, work: Callable[[], Result]) -> Result:
        """Run `work` between two steps of the booth's loop."""

        async def run() -> Result:
            return work()

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def introduce(self, home: Home, name: str = NAME) -> None:
        """Have the booth and a laptop trust each other, as pairing would."""
        certificate = home.certificate()
        self.in_booth(lambda: self.booth.link.laptops.trust("laptop", certificate))
        home.remember(name, self.booth.link.certificate, self.port)

    def client(self) -> Client:
        """A paired client over the real link. It is closed when the simulator stops."""
        home = Home(self.folder / "laptop")
        self.introduce(home)
        return self._held.enter_context(Client(home, port=self.port))

    @property
    def voice(self) -> Voice | None:
        """Who answers the booth's prompts. None is a quiet room."""
        return self.room.voice

    @voice.setter
    def voice(self, voice: Voice | None) -> None:
        self.room.voice = voice

    def press(self, keys: str) -> None:
        if missing := set(keys) - set("".join(self.door.wiring.labels) or USED_KEYS):
            raise BoothError(INVALID, f"The keypad has no {min(missing)!r} key.")
        with self._finger:
            self.door.press(keys, self._board.panel.keypad)

    def show_card(self, printed: str) -> None:
        """As a reader hands it over, whatever the wiring: the reader's own line is not simulated."""
        with self._finger:
            self._board.panel.keypad.presses.append(cards.parse(printed))

    def set_input(self, name: str, active: bool) -> None:
        """Returns once the doors have seen the change."""
        if name not in self.door.wiring.inputs:
            raise BoothError(INVALID, f"The wiring has no input called {name[:40]!r}.")
        with self._finger:
            self.door.set_input(name, active)
            doors = self._board.doors
            wait_for(lambda: getattr(doors.inputs, name) == active)
            seen_at = doors.stepped_at
            wait_for(lambda: doors.stepped_at != seen_at)

    def push(self, button: str) -> None:
        self.set_input(button, True)
        self.set_input(button, False)

    def open_pairing(self) -> None:
        """Push the pairing button. While a code is showing, that confirms it."""
        self.push("pair_button")

    def timeline(self, output: str = "lock") -> list[tuple[float, bool]]:
        """Seconds since the simulator was made, and the state that the pin then took."""
        return [(max(0, at - self._began), state) for at, state in self.door.timeline(output)]

    def enter(self, id: str, pin: str | None, voice: Voice | None = None) -> Entry:
        """Type, answer with `voice` (or the one that stands there), and wait for the spoken verdict."""
        booth, standing = self.booth, self.voice
        answers: list[Samples] = []

        def answer(words: list[str]) -> Samples:
            assert speaker
            answers.append(speaker(words))
            return answers[-1]

        wait_for(lambda: booth.reception.activity == "idle", ENTRY_SECONDS)
        speaker, before, heard = voice or standing, booth.dialogue.last, len(self.spoken)
        self.voice = speaker and answer
        try:
            self.press(f"{id}#" if pin is None else f"{id}#{pin}#")
            wait_for(
                lambda: booth.dialogue.last is not before and booth.reception.activity == "idle",
                ENTRY_SECONDS,
            )
        finally:
            self.voice = standing
        last, said = booth.dialogue.last, self.spoken[heard:]
        assert last
        phrases = [words for names in said if (words := phrase_in(names))]
        spoken = [name for names in said for name in names]
        return Entry(
            last["admitted"], last["reason"], last["score"], last["scores"], phrases, spoken, answers
        )

    def _keep_attempt(self, attempt: Attempt | None) -> None:
        """For the booth page's picture."""
        self.attempt = attempt

    def _power_on(self) -> None:
        running: Future[None] = Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(running)], name=NAME, daemon=True)
        self._thread.start()
        running.result()
        wait_for(lambda: self._board.doors.stepped_at is not None)

    def _power_off(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    async def _run(self, running: Future[None]) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        with ExitStack() as powered:
            try:
                self._board = PiBoard(
                    self.door.gpio,
                    self.door.wiring,
                    disk=FileDisk(self.folder / "booth"),
                    identity=str(self.folder / "identity.pem"),
                    clock=self.clock,
                    speaker=self.room,
                    microphone=self.room,
                    links=[],
                    voice_model=self._voice_model,
                )
                powered.enter_context(self._board.door_thread)
                self.attempt = None
                self.booth = Booth(self._board, on_attempt=self._keep_attempt)
            except Exception as error:
                running.set_exception(error)
                return
            self.booth.link.tcp.host = LOOPBACK
            publisher = publisher_for(self.booth, has_contact="door_open" in self.door.wiring.inputs)
            async with asyncio.TaskGroup() as group:
                jobs = [
                    group.create_task(job)
                    for job in (self.booth.run(), self._cable.serve(self.booth.link), publisher.run())
                ]
                running.set_result(None)
                await self._stopping.wait()
                for job in jobs:
                    job.cancel()
