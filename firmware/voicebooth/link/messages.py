"""Requests and replies inside the TLS connection: JSON, with any bytes lifted out and sent raw. No I/O.

A message is a header (length of the text, length of the bytes, whether the text is deflated), the
text, and the bytes. The text is `[value, [[path, length], ...]]`: each path leads to a null in the
value where the next `length` bytes belong.
"""

import json
import struct

from voicebooth.errors import INVALID, TOO_LARGE, BoothError
from voicebooth.link.runtime import deflated, inflated
from voicebooth.storage.formats import to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONGEST = 256 * 1024  # of a request, which the booth has to hold
LONGEST_REPLY = 64 * 1024 * 1024  # above the list of all the rules that a booth takes

_HEADER = ">IIB"
_HEADER_SIZE = 9


def encode(value: object, longest: int = LONGEST) -> bytes:
    places: list[object] = []
    blobs: list[bytes] = []

    def lift(item: object, path: "list[object]") -> object:
        if isinstance(item, dict):
            return {key: lift(inner, path + [str(key)]) for key, inner in item.items()}
        if isinstance(item, (list, tuple)):
            return [lift(inner, path + [index]) for index, inner in enumerate(item)]
        if isinstance(item, (bytes, bytearray, memoryview)):
            blobs.append(bytes(item))
            places.append([path, len(blobs[-1])])
            return None
        if isinstance(item, str):
            _check_text(item)
        return item

    text = to_json([lift(value, [0]), places])
    raw_size = sum(map(len, blobs))
    if len(text) + raw_size > longest:
        raise BoothError(TOO_LARGE, f"A message on the link may hold {longest // 1024} kB at most.")
    packed = deflated(text)
    shortest = packed if len(packed) < len(text) else text
    return b"".join(
        [struct.pack(_HEADER, len(shortest), raw_size, int(shortest is not text)), shortest] + blobs
    )


class MessageReader:
    """Bytes in, values out. Raises ValueError on nonsense, and on an oversized message at its header."""

    def __init__(self, longest: int = LONGEST) -> None:
        self._longest = longest
        self._buffer = bytearray()

    def feed(self, data: bytes) -> "list[Any]":
        self._buffer.extend(data)
        values = []
        while len(self._buffer) >= _HEADER_SIZE:
            text_size, raw_size, is_deflated = struct.unpack(_HEADER, self._buffer[:_HEADER_SIZE])
            if text_size + raw_size > self._longest:
                raise ValueError("message too large")
            text_end = _HEADER_SIZE + text_size
            end = text_end + raw_size
            if len(self._buffer) < end:
                break
            whole, self._buffer = memoryview(self._buffer), self._buffer[end:]
            text = bytes(whole[_HEADER_SIZE:text_end])
            values.append(
                _decode(inflated(text, self._longest) if is_deflated else text, whole[text_end:end])
            )
        return values


def _check_text(text: str) -> None:
    """Arguments typed in a terminal with the wrong encoding reach Python as halves of characters."""
    try:
        text.encode()
    except UnicodeError:
        raise BoothError(INVALID, "Some of that text is not valid Unicode. Check its encoding.") from None


def _decode(text: bytes, raw: memoryview) -> "Any":
    try:
        document = json.loads(text.decode())
        start = 0
        for path, length in document[1]:
            if not 0 <= length <= len(raw) - start:
                raise ValueError("bytes out of range")
            holder = document
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = bytes(raw[start : start + length])
            start += length
            if path[0] != 0:
                raise ValueError("bytes outside the value")
        return document[0]
    except (LookupError, TypeError, RuntimeError):  # RuntimeError: nested too deeply
        raise ValueError("malformed message") from None
