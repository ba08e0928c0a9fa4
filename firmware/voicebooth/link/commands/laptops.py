"""Paired laptops."""

from voicebooth.link.arguments import Text
from voicebooth.link.registry import command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.link.laptops import Laptops


@command(
    "laptops.list",
    "The laptops that this booth trusts.",
    returns="`laptops`: `name`, `fingerprint`, and `this` for the caller",
    uses="link.laptops laptop",
)
async def list_laptops(laptops: "Laptops", laptop: str) -> object:
    return {
        "laptops": [
            {"name": one.name, "fingerprint": one.fingerprint.hex(), "this": one.name == laptop}
            for one in laptops.everyone()
        ]
    }


@command(
    "laptops.revoke",
    "Stop trusting a laptop, even in the middle of its session.",
    changes=True,
    uses="link.laptops laptop",
    name=Text(64),
)
async def revoke(laptops: "Laptops", laptop: str, name: str) -> None:
    laptops.revoke(name, by=laptop)
