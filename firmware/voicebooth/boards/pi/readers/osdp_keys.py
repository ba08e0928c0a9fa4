"""A line's Secure Channel key. It belongs to this Pi and its cable, so no backup or sync carries it."""

import json
import os
import secrets
from pathlib import Path

from voicebooth import errors

VERSION = 1
KEY_BYTES = 16


class KeyFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> bytes | None:
        """None if there is none, or it is damaged: either way the line has to be paired."""
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["version"] > VERSION:
                raise errors.BoothError(errors.NEWER_FORMAT, f"{self.path} needs a newer voicebooth")
            key = bytes.fromhex(stored["key"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        return key if len(key) == KEY_BYTES else None

    def write(self, key: bytes) -> None:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        new = self.path.with_name(self.path.name + ".new")
        new.unlink(missing_ok=True)
        with open(new, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            os.fchown(file.fileno(), self.path.parent.stat().st_uid, -1)  # the doctor runs as root
            print(json.dumps({"version": VERSION, "key": key.hex()}), file=file, flush=True)
            os.fsync(file)
        self._take(new)

    def for_pairing(self) -> "KeyFile":
        """A fresh key, stored before the other end can get it. A broken-off pairing keeps its own."""
        offered = KeyFile(self.path.with_suffix(".offered"))
        if offered.read() is None:
            offered.write(secrets.token_bytes(KEY_BYTES))
        return offered

    def adopt(self, offered: "KeyFile") -> None:
        self._take(offered.path)

    def _take(self, source: Path) -> None:
        source.replace(self.path)
        folder = os.open(self.path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def key_file(state: Path, other_end: str) -> KeyFile:
    return KeyFile(state / f"osdp-{other_end}.json")
