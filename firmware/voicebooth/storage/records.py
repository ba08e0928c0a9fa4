"""Keyed records in tables: how one is named and checked, and the methods that a store and a batch share."""

import binascii
import json

from voicebooth.errors import DAMAGED, INVALID, BoothError
from voicebooth.storage.formats import checksum, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

LONGEST_KEY = 64  # bytes; escaped, it still fits in a file name
_PLAIN = "abcdefghijklmnopqrstuvwxyz0123456789_-"  # capitals are escaped, as FAT and macOS ignore case
_CHECKSUM_SIZE = 9


class DamagedRecord(BoothError):
    def __init__(self, table: str, key: str) -> None:
        super().__init__(DAMAGED, f"The stored record {key!r} in {table} is damaged or missing.")


def path_of(table: str, key: str) -> str:
    """A record's file, below the store's folder."""
    encoded = key.encode()
    if not 0 < len(encoded) <= LONGEST_KEY:
        raise BoothError(INVALID, f"A name in {table} must take 1 to {LONGEST_KEY} bytes.")
    if not table or table.strip(_PLAIN):
        raise BoothError(INVALID, f"{table!r} is not the name of a table.")
    if key.strip(_PLAIN):
        key = "".join(chr(byte) if chr(byte) in _PLAIN else f"%{byte:02x}" for byte in encoded)
    return table + "/" + key


def key_of(name: str) -> str:
    if "%" not in name:
        return name
    parts = name.encode().split(b"%")
    try:
        return (parts[0] + b"".join(binascii.unhexlify(part[:2]) + part[2:] for part in parts[1:])).decode()
    except ValueError:
        return name  # a stray file, which no key leads to


def is_record_name(table: str, name: str) -> bool:
    """False for a stray file, such as an editor's copy."""
    try:
        return path_of(table, key_of(name)) == table + "/" + name
    except BoothError:
        return False


def to_file(path: str, data: bytes) -> bytes:
    """The checksum covers the path too, so that a file in another's place counts as damaged."""
    return checksum(data, binascii.crc32(path.encode())) + b"\n" + data


def from_file(path: str, content: bytes) -> "bytes | None":
    data = content[_CHECKSUM_SIZE:]
    expected = checksum(data, binascii.crc32(path.encode())) + b"\n"
    return data if content[:_CHECKSUM_SIZE] == expected else None


class Records:
    """A record is bytes (a blob) or a JSON value. Reading a damaged one raises DamagedRecord.

    A record whose file is gone is damaged: it is still counted and listed, until it is written or deleted.
    """

    def get_blob(self, table: str, key: str) -> "bytes | None":
        raise NotImplementedError

    def has(self, table: str, key: str) -> bool:
        raise NotImplementedError

    def keys(self, table: str) -> "list[str]":
        """In order."""
        raise NotImplementedError

    def put_blob(self, table: str, key: str, data: bytes) -> None:
        raise NotImplementedError

    def delete(self, table: str, key: str) -> None:
        raise NotImplementedError

    def get(self, table: str, key: str, default: "Any" = None) -> "Any":
        data = self.get_blob(table, key)
        return default if data is None else json.loads(data)

    def put(self, table: str, key: str, value: object) -> None:
        self.put_blob(table, key, to_json(value))

    def count(self, table: str) -> int:
        return len(self.keys(table))

    def items(self, table: str, after: str = "") -> "Iterator[tuple[str, Any]]":
        """In key order. It passes over damaged records: not for those whose absence lets people in."""
        for key in self.keys(table):
            if key > after:
                try:
                    data = self.get_blob(table, key)
                except DamagedRecord:
                    continue
                if data is not None:
                    yield key, json.loads(data)

    def _holds(self, table: str, key: str, data: bytes) -> bool:
        try:
            return self.get_blob(table, key) == data
        except DamagedRecord:
            return False
