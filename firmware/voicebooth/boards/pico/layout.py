"""Which pins the Pico's own devices take, and its wiring file. The laptop checks that file with this too."""

from voicebooth.boards.gpio import Header
from voicebooth.boards.wiring import Wiring, refusal, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WIRING_FILE = "wiring.json"
IDENTITY_FILE = "identity.pem"

ADMIN_PORT = (0, 1)  # UART 0: TX, RX
CLOCK = (2, 3)  # I2C 1: SDA, SCL
MICROPHONE = (4, 5, 6)  # I2S: SCK, WS, SD. WS must be the pin after SCK
SPEAKER = (7, 8, 9)

HEADER = Header(
    pins=list(range(23)) + [26, 27, 28],
    pulled_up=[],
    reserved={
        pin: device
        for pins, device in (
            (ADMIN_PORT, "the admin port"),
            (CLOCK, "the battery clock"),
            (MICROPHONE, "the microphone"),
            (SPEAKER, "the speaker"),
        )
        for pin in pins
    },
)


class PicoWiring(Wiring):
    def __init__(self, description: "dict[str, Any]") -> None:
        super().__init__(description, HEADER)
        for name in ("osdp_reader", "osdp_panel"):
            if name in description:
                raise refusal(name, "OSDP needs a Raspberry Pi; a Pico takes a [wiegand] reader")
        devices = table("devices", description.get("devices", {}), ("microphone_gain_db",))
        self.microphone_gain_db: int = devices.get("microphone_gain_db", 24)
        if type(self.microphone_gain_db) is not int or not 0 <= self.microphone_gain_db <= 48:
            raise refusal("devices.microphone_gain_db", "must be a whole number from 0 to 48")
