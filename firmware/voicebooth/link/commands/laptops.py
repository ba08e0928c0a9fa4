"""Paired laptops, and their roles."""

from voicebooth.errors import INVALID, BoothError
from voicebooth.link.arguments import Choice, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import EVERYONE, OWNERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.link.laptops import Laptops

_NAME = Text(64)
_ROLE = Choice(*EVERYONE)
_FINGERPRINT_DIGITS = 64


@command(
    "laptops.list",
    "The laptops that this booth trusts.",
    roles=EVERYONE,
    returns="`laptops`: `name`, `role`, `fingerprint`, `this` for the caller, and `awaited` for one that "
    "was added and has yet to call",
    uses="link.laptops laptop",
)
async def list_laptops(laptops: "Laptops", laptop: str) -> object:
    return {
        "laptops": [
            {
                "name": one.name,
                "role": one.role,
                "fingerprint": one.fingerprint.hex(),
                "this": one.name == laptop,
                "awaited": not one.certificate,
            }
            for one in laptops.everyone()
        ]
    }


@command(
    "laptops.add",
    "Trust a laptop by its fingerprint: the SHA-256 of its certificate, in lower-case hex.",
    roles=OWNERS,
    changes=True,
    uses="link.laptops laptop",
    name=_NAME,
    fingerprint=Text(_FINGERPRINT_DIGITS),
    role=_ROLE,
)
async def add(laptops: "Laptops", laptop: str, name: str, fingerprint: str, role: str) -> None:
    if len(fingerprint) != _FINGERPRINT_DIGITS or fingerprint.strip("0123456789abcdef"):
        raise BoothError(INVALID, f"A fingerprint is {_FINGERPRINT_DIGITS} of the characters 0-9 and a-f.")
    laptops.add(name, bytes.fromhex(fingerprint), role, by=laptop)


@command(
    "laptops.set_role",
    "Change a laptop's role, from its next request on. The last owner stays one.",
    roles=OWNERS,
    changes=True,
    uses="link.laptops laptop",
    name=_NAME,
    role=_ROLE,
)
async def set_role(laptops: "Laptops", laptop: str, name: str, role: str) -> None:
    laptops.set_role(name, role, by=laptop)


@command(
    "laptops.revoke",
    "Stop trusting a laptop, even in the middle of its session. The last owner stays.",
    roles=OWNERS,
    changes=True,
    uses="link.laptops laptop",
    name=_NAME,
)
async def revoke(laptops: "Laptops", laptop: str, name: str) -> None:
    laptops.revoke(name, by=laptop)
