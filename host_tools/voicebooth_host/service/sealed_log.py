"""Keeps a copy of one booth's log, and seals both.

A seal holds the booth's own seal, which its log must still match at the next sealing, and the SHA-256 of
the copy so far. Seals are lines of JSON, in a file beside the copy.
"""

import hashlib
import json
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TypedDict

from voicebooth.errors import DAMAGED, NEWER_FORMAT, BoothError
from voicebooth_host.admin.backup.log_archive import LogArchive
from voicebooth_host.client.files import write_private
from voicebooth_host.client.operations import Booth, log
from voicebooth_host.text.wording import some_of

_VERSION = 1


class Seal(TypedDict):
    version: int
    time: int
    seal: str  # for `voicebooth log verify --seal`
    pages: int  # of the copy
    sha256: str
    problems: list[str]


class SealedLog:
    def __init__(self, laptop_folder: Path, mark: str) -> None:
        self.copy = LogArchive(laptop_folder / "logs", mark)
        self._seals = self.copy.path.with_suffix(".seals")

    def seals(self) -> list[Seal]:
        try:
            lines = self._seals.read_bytes().splitlines() if self._seals.exists() else []
            seals: list[Seal] = [json.loads(line) for line in lines]
            if any(seal["version"] > _VERSION for seal in seals):
                raise BoothError(NEWER_FORMAT, f"{self._seals} was written by a newer voicebooth.")
        except (ValueError, KeyError, TypeError):
            raise BoothError(DAMAGED, f"{self._seals} is damaged. Move it away to seal afresh.") from None
        return seals

    def seal(self, booth: Booth) -> list[str]:
        """Returns what is wrong with the booth's log or the copy, and was not at the last sealing."""
        seals = self.seals()
        checked = log.verify(booth, seals[-1]["seal"] if seals else None)
        self.copy.catch_up(booth)
        lasting = [one["message"] for one in checked["problems"] if one["kind"] not in ("torn", "seal")]
        found = [one["message"] for one in checked["problems"] if one["kind"] == "seal"]
        found += [problem for problem in lasting if not seals or problem not in seals[-1]["problems"]]
        digests = list(self._digests())
        found += _mismatches(seals[-1:], digests)
        seals.append(
            {
                "version": _VERSION,
                "time": int(time.time()),
                "seal": checked["seal"],
                "pages": len(digests) - 1,
                "sha256": digests[-1],
                "problems": lasting,
            }
        )
        write_private(self._seals, "".join(json.dumps(seal) + "\n" for seal in seals).encode())
        return found

    def check_copy(self) -> list[str]:
        """Against every seal. It needs no booth."""
        return _mismatches(self.seals(), list(self._digests()))

    def _digests(self) -> Iterator[str]:
        """Of no page, the first, the first two, and so on."""
        digest = hashlib.sha256()
        for page in chain([b""], self.copy.items()):
            digest.update(page)
            yield digest.hexdigest()


def _mismatches(seals: list[Seal], digests: list[str]) -> list[str]:
    days = [
        time.strftime("%Y-%m-%d", time.localtime(seal["time"]))
        for seal in seals
        if digests[seal["pages"] : seal["pages"] + 1] != [seal["sha256"]]
    ]
    return [f"The archive has changed since it was sealed on {some_of(days, most=3)}."] if days else []
