"""The devices that a board hands to the booth. For type checking only: never import this at run time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Iterable
    from typing import Any, Protocol

    Sleep = Callable[[int], Awaitable[None]]  # for this many milliseconds
    RandomBytes = Callable[[int], bytes]  # this many, from a secure source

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
            """The next debounced press, or None after the timeout.

            A card that is shown comes in its turn among the keys, in the form of rules/cards.py.
            """

        def discard(self) -> None:
            """Forget the presses that are waiting."""

    class CardReader(Protocol):
        """The state, light and buzzer of the door's readers. Their cards and keys come through the Keypad."""

        @property
        def silent(self) -> bool: ...
        @property
        def tampered(self) -> bool: ...

        def signal(self, what: str) -> None:
            """Show "heard", "admitted" or "refused". Never waits or raises."""

    class AccessPanel(Protocol):
        """Another maker's controller, to which the booth is a reader. It decides, and drives the lock."""

        @property
        def silent(self) -> bool: ...

        async def report(self, card: str, duress: bool) -> str:
            """Gives "granted", "denied", "no_answer", or "unfit" for a card that its format cannot carry."""

        def signal_duress(self) -> None:
            """As soon as a duress PIN is typed, whatever becomes of the try. Never waits or raises."""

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

    class VoiceModel(Protocol):
        """The board brings a failed one back by itself, if it can."""

        @property
        def installed(self) -> bool: ...

        @property
        def ready(self) -> bool:
            """False too while it is loading."""

        @property
        def fault(self) -> str:
            """Why an installed one does not work, or ""."""

        def embed(self, samples: Any) -> Any:
            """The values that describe the voice in these 16 kHz samples."""

    class Stream(Protocol):
        """A serial line. It outlives an unplugged cable."""

        async def read(self, limit: int) -> bytes:
            """Wait for at least one byte."""

        async def write(self, data: bytes) -> None: ...
