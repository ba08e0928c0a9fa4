"""Checksummed frames on a byte stream that may hold junk and may lose or damage bytes. No I/O.

A frame is kind, session, sequence number, payload and CRC-32, between two delimiters as in SLIP.
Whatever else lies between two delimiters is dropped, so the reader is back in step at the next one.
"""

import struct
from binascii import crc32

VERSION = 2  # of the commands too. A booth resets a later one, and tells an earlier one to upgrade
LONGEST_PAYLOAD = 1024
RECORD_SIZE = 4000  # plain bytes in a TLS record: with what TLS adds, just under four frames

# Each end has kinds of its own, so that a line which echoes cannot make it talk to itself.
OPEN, ASK, PING, COMMIT, REVEAL, CONFIRM, CANCEL = range(0x01, 0x08)
RESET, ANSWER, PONG, OFFER, WAITING, PAIRED = range(0x81, 0x87)

_HEADER = ">BIH"
_HEADER_SIZE = 7
_CHECKSUM_SIZE = 4
_LONGEST_ESCAPED = 2 * (_HEADER_SIZE + LONGEST_PAYLOAD + _CHECKSUM_SIZE)
_END, _ESCAPED_END = b"\xc0", b"\xdb\xdc"
_ESCAPE, _ESCAPED_ESCAPE = b"\xdb", b"\xdb\xdd"


class Frame:
    def __init__(self, kind: int, session: int, payload: bytes = b"", sequence: int = 0) -> None:
        self.kind = kind
        self.session = session
        self.payload = payload
        self.sequence = sequence

    @property
    def from_booth(self) -> bool:
        return self.kind >= RESET

    def to_bytes(self) -> bytes:
        body = struct.pack(_HEADER, self.kind, self.session, self.sequence) + self.payload
        body += _checksum(body)
        return _END + body.replace(_ESCAPE, _ESCAPED_ESCAPE).replace(_END, _ESCAPED_END) + _END


class FrameReader:
    """Bytes in, whole frames out. It never holds more than one frame's worth."""

    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> "list[Frame]":
        pieces = (self._unfinished + data).split(_END)
        # One byte too many is enough to condemn an endless piece when its delimiter comes.
        self._unfinished = pieces.pop()[: _LONGEST_ESCAPED + 1]
        return [frame for frame in map(_parse, pieces) if frame]


class Sequence:
    """Numbers one session's frames in each direction, so that a lost or repeated one is noticed."""

    def __init__(self, session: int) -> None:
        self.session = session
        self._sent = 0
        self._received = 0

    def frame(self, kind: int, payload: bytes = b"") -> Frame:
        self._sent = (self._sent + 1) & 0xFFFF
        return Frame(kind, self.session, payload, self._sent)

    def frames(self, kind: int, data: bytes) -> "list[Frame]":
        starts = range(0, len(data), LONGEST_PAYLOAD)
        return [self.frame(kind, data[start : start + LONGEST_PAYLOAD]) for start in starts]

    def is_next(self, frame: Frame) -> bool:
        self._received = (self._received + 1) & 0xFFFF
        return frame.sequence == self._received


def _checksum(body: bytes) -> bytes:
    return struct.pack(">I", crc32(body))


def _parse(piece: bytes) -> "Frame | None":
    if not _HEADER_SIZE + _CHECKSUM_SIZE <= len(piece) <= _LONGEST_ESCAPED:
        return None
    plain = piece.replace(_ESCAPED_END, _END).replace(_ESCAPED_ESCAPE, _ESCAPE)
    body, checksum = plain[:-_CHECKSUM_SIZE], plain[-_CHECKSUM_SIZE:]
    if not 0 <= len(body) - _HEADER_SIZE <= LONGEST_PAYLOAD or checksum != _checksum(body):
        return None
    kind, session, sequence = struct.unpack(_HEADER, body[:_HEADER_SIZE])
    return Frame(kind, session, body[_HEADER_SIZE:], sequence)
