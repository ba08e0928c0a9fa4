"""An RS-485 line as the wiring file describes it."""

from dataclasses import dataclass
from typing import Any

from voicebooth.boards.wiring import CARD_BITS, one_of, refusal, table

BAUDS = (9600, 19200, 38400, 57600, 115200, 230400)
HIGHEST_ADDRESS = 126


@dataclass(frozen=True)
class OsdpLine:
    port: str
    address: int = 0
    baud: int = 9600
    secure_channel: bool = True
    bits: int = 26  # of the frames that a panel is sent


def osdp_line(description: dict[str, Any], name: str, *more_keys: str) -> OsdpLine | None:
    if name not in description:
        return None
    given = table(name, description[name], ("port", "address", "baud", "secure_channel", *more_keys))
    if not isinstance(given.get("port"), str) or not given["port"].startswith("/"):
        raise refusal(f"{name}.port", 'must be the RS-485 adapter\'s path, such as "/dev/ttyUSB0"')
    line = OsdpLine(**given)
    if type(line.address) is not int or not 0 <= line.address <= HIGHEST_ADDRESS:
        raise refusal(f"{name}.address", f"must be a whole number from 0 to {HIGHEST_ADDRESS}")
    if type(line.secure_channel) is not bool:
        raise refusal(f"{name}.secure_channel", "must be true or false")
    one_of(f"{name}.baud", line.baud, BAUDS)
    one_of(f"{name}.bits", line.bits, CARD_BITS)
    return line
