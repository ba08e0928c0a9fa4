"""What the shared code needs of a board's GPIO."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Gpio(Protocol):
        def make_output(self, pin: int, high: bool) -> None:
            """Set direction and level in one step, so that the pin never shows the other level."""

        def make_input(self, pin: int) -> None:
            """An input with its pull-up on."""

        def write(self, pin: int, high: bool) -> None: ...

        def read(self, pin: int) -> bool: ...


class Header:
    """A board's GPIO numbers, and how they behave before any program runs."""

    def __init__(self, pins: list[int], pulled_up: list[int], reserved: dict[int, str]) -> None:
        self.pins = pins
        self.pulled_up = pulled_up  # at power-on; the others pull down
        self.reserved = reserved  # pin: what it is kept for
