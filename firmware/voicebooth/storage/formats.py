"""What the record store and the log share: versioned folders, checksums and the wording of disk faults."""

import binascii
import json

from voicebooth.errors import CONFLICT, DISK, NEWER_FORMAT, BoothError
from voicebooth.storage.disk import CPYTHON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.storage.disk import Disk

NO_SPACE = 28  # MicroPython's errno has no name for it
_CAUSES = {NO_SPACE: "is full", 30: "is read-only", 13: "is not writable by the booth's user"}


def folder_name(name: str, version: int) -> str:
    """The version is in the name, where no damaged file can hide it."""
    return f"{name}-v{version}"


def stored_version(disk: "Disk", name: str, newest: int) -> int:
    """The version of the folder that is there, or `newest` if there is none."""
    prefix = name + "-v"
    numbers = [found[len(prefix) :] for found in disk.names("") if found.startswith(prefix)]
    versions = sorted(int(number) for number in numbers if number.isdigit()) or [newest]
    if versions[-1] > newest:
        found = folder_name(name, versions[-1])
        raise BoothError(NEWER_FORMAT, f"{found} was written by a newer voicebooth; upgrade this booth.")
    if len(versions) > 1:
        both = " and ".join(folder_name(name, version) for version in versions)
        raise BoothError(CONFLICT, f"The booth's folder holds {both}. Move away the one that is out of date.")
    return versions[0]


def require_version(disk: "Disk", name: str, version: int) -> None:
    """So that nothing starts empty beside data of another version."""
    found = stored_version(disk, name, version)
    if found != version:
        raise BoothError(CONFLICT, f"{folder_name(name, found)} has not been upgraded to version {version}.")


def checksum(data: bytes, start: int = 0) -> bytes:
    return f"{binascii.crc32(data, start):08x}".encode()


def to_json(value: object) -> bytes:
    """As plain UTF-8 on both interpreters: MicroPython misreads the escapes that CPython uses for emoji."""
    if CPYTHON:
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode(errors="backslashreplace")
    return json.dumps(value, separators=(",", ":")).encode()


def disk_error(error: OSError) -> BoothError:
    return BoothError(DISK, "The booth's disk " + _CAUSES.get(error.errno or 0, f"failed ({error})") + ".")
