"""The items of a restore, waiting on the disk until all have come, so that it can go on after a restart.

They are plain files beside the records: deleting them takes no room, and each is checked by its own name,
so they need no sync.
"""

import asyncio

from voicebooth.errors import CONFLICT, BoothError
from voicebooth.rules.merge import digest
from voicebooth.storage.formats import disk_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.storage.disk import Disk
    from voicebooth.ticks import Uptime

ABANDONED_SECONDS = 24 * 3600
_FOLDER = "uploads"


class Uploads:
    def __init__(self, disk: "Disk", uptime: "Uptime") -> None:
        self._disk = disk
        self._uptime = uptime
        self._used_at = uptime.seconds()

    def digests(self) -> "list[str]":
        return sorted(self._disk.names(_FOLDER))

    async def add(self, items: "list[bytes]") -> None:
        self._used_at = self._uptime.seconds()
        try:
            for item in items:
                self._disk.write(_FOLDER + "/" + digest(item), item)
        except OSError as error:
            await self.drop()
            refusal = disk_error(error)
            raise BoothError(refusal.code, refusal.message + " Nothing was restored.") from None

    def read(self, name: str) -> bytes:
        self._used_at = self._uptime.seconds()
        try:
            item = self._disk.read(_FOLDER + "/" + name) or b""
            if digest(item) == name:
                return item
            self._disk.remove(_FOLDER + "/" + name)
        except OSError as error:
            raise disk_error(error) from None
        raise BoothError(CONFLICT, "An item was damaged while it waited. Send it again.")

    async def drop_damaged(self) -> None:
        for name in self.digests():
            try:
                self.read(name)
            except BoothError:
                pass
            await asyncio.sleep(0)

    async def drop(self) -> None:
        try:
            for name in self.digests():
                self._disk.remove(_FOLDER + "/" + name)
                await asyncio.sleep(0)
            self._disk.sync([_FOLDER])
        except OSError:
            pass  # they go once they count as abandoned

    async def drop_if_abandoned(self) -> None:
        """They may hold the voiceprints of people who have been erased, so they must not stay."""
        if self._uptime.seconds() - self._used_at >= ABANDONED_SECONDS and self.digests():
            await self.drop()
