"""The items of a backup, as the booth and the laptop both handle them.

An item is named `kind/key` and known by its digest. One that says `lost` stands for a damaged record.
"""

import json
from hashlib import sha256

from voicebooth.errors import INVALID, BoothError
from voicebooth.storage.formats import to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    Item = dict[str, Any]

BLOBS = ("voiceprint", "adapted", "audio")


def pack(item: "Item") -> bytes:
    """One line of JSON in which each blob is just its length, and then the blobs."""
    blobs = [item[name] for name in BLOBS if name in item]
    head = {name: len(value) if name in BLOBS else value for name, value in item.items()}
    return b"".join([to_json(head), b"\n"] + blobs)


def unpack(packed: bytes, with_blobs: bool = True) -> "Item":
    """Without its blobs, the line alone will do."""
    try:
        at = packed.index(b"\n") + 1
        item: Item = json.loads(packed[:at].decode())
        for name in BLOBS:
            if name in item:
                size = item.pop(name)
                if with_blobs:
                    item[name], at = packed[at : at + size], at + size
        is_whole = at == len(packed) or not with_blobs
        if is_whole and isinstance(item["kind"], str) and isinstance(item["key"], str):
            return item
    except (ValueError, TypeError, KeyError, AttributeError, RuntimeError):
        pass
    raise BoothError(INVALID, "An item of the backup is malformed.")


def checksum(digests: "Iterable[str]") -> str:
    """Of a whole set of items."""
    total = sha256()
    for one in sorted(digests):
        total.update(one.encode())
    return total.digest().hex()
