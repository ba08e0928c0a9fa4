"""All that a board hands to the booth. For type checking only: never import this at run time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from voicebooth.doors.state_machine import Doors
    from voicebooth.hardware import (
        AccessPanel,
        CardReader,
        Keypad,
        Microphone,
        Speaker,
        Stream,
        VoiceModel,
        WallClock,
    )
    from voicebooth.storage.disk import Disk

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
        def reader(self) -> CardReader | None: ...
        @property
        def access_panel(self) -> AccessPanel | None: ...
        @property
        def speaker(self) -> Speaker: ...
        @property
        def microphone(self) -> Microphone: ...
        @property
        def links(self) -> Sequence[Stream]: ...

        @property
        def voice_model(self) -> VoiceModel | None:
            """None on a board that cannot run one."""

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
