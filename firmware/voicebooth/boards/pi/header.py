"""The 40-pin header, in BCM numbers."""

from voicebooth.boards.gpio import Header

I2S_PINS = (18, 19, 20, 21)

HEADER = Header(
    pins=list(range(28)),
    pulled_up=list(range(9)),
    reserved={
        0: "the HAT EEPROM, which is probed at boot",
        1: "the HAT EEPROM, which is probed at boot",
        2: "I2C, for the battery clock",
        3: "I2C, for the battery clock",
        14: "the UART, which drives it at boot",
        15: "the UART",
    },
)

# Where each GPIO, from 0 up, sits on the header.
POSITIONS = (
    27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33,
    8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
)  # fmt: skip
