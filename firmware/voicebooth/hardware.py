"""All that a board hands to the booth. For type checking only: never import this at run time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, Protocol

    from voicebooth.doors.state_machine import Doors
    from voicebooth.storage.disk import Disk

    class WallClock(Protocol):
        def now(self) -> int:
            """Whole seconds since 1970, UTC."""

        def source(self) -> str:
            """What vouches for the time now: "ntp", "rtc", or "" for nothing. Must be cheap."""

        def has_battery(self) -> bool:
            """Whether a real-time clock is fitted, to carry the time over a power cut."""

        def set(self, now: int) -> None:
            """Set the time, and the real-time clock if there is one."""

    class Keypad(Protocol):
        @property
        def stuck(self) -> bool:
            """Whether a key has been down for too long."""

        async def key(self, timeout_ms: int) -> str | None:
            """The next debounced press, or None after the timeout."""

        def discard(self) -> None:
            """Forget the presses that are waiting."""

    class Speaker(Protocol):
        async def play(self, names: list[str], sound: Iterable[bytes]) -> None:
            """Play 16 kHz mono 16-bit chunks, and return once the last sample has left the speaker.

            `names` are the prompts that make up the sound. Raises BoothError(DEVICE).
            """

    class Microphone(Protocol):
        """The board reopens a lost device by itself. Any call may be cancelled."""

        @property
        def rate(self) -> int:
            """8000 or 16000."""

        def start(self) -> None:
            """Nothing captured before this call may be returned by `read`."""

        async def read(self) -> Any:
            """The next block (about 50 ms) of floats in -1..1.

            Raises BoothError(DEVICE) if the device is gone or frozen, or samples were lost.
            """

        def stop(self) -> None: ...

    class Stream(Protocol):
        """A serial line. It outlives an unplugged cable."""

        async def read(self, limit: int) -> bytes:
            """Wait for at least one byte."""

        async def write(self, data: bytes) -> None: ...

    class Board(Protocol):
        @property
        def doors(self) -> Doors:
            """Stepped by the board's own thread or timer, every 10 ms or so, from before the booth starts."""

        @property
        def disk(self) -> Disk: ...
        @property
        def clock(self) -> WallClock: ...
        @property
        def keypad(self) -> Keypad: ...
        @property
        def speaker(self) -> Speaker: ...
        @property
        def microphone(self) -> Microphone: ...
        @property
        def links(self) -> Sequence[Stream]: ...

        @property
        def identity(self) -> str:
            """The path of the PEM file with the booth's key and certificate."""

        @property
        def log_bytes(self) -> int:
            """How much of the disk the audit log may take."""

        def ticks_ms(self) -> int:
            """Monotonic, modulo ticks.PERIOD: the same counter that steps the doors."""

        async def sleep_ms(self, ms: int) -> None: ...

        def random(self, count: int) -> bytes:
            """From the system's secure source."""

        def feed_watchdog(self) -> None:
            """The booth calls this only while both its loop and the doors' timer are running."""
