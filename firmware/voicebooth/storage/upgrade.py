"""Brings a booth's records from version 1 to the present one, all at once or not at all.

Every migration writes to one batch, which waits inside the old folder where the old program never looks.
Renaming that folder is the one step that makes the upgrade count. Until then the old program can still run;
afterwards the batch is an ordinary commit, which opening the store finishes.
"""

from voicebooth.errors import DISK, BoothError
from voicebooth.storage.formats import disk_error, folder_name, stored_version
from voicebooth.storage.record_files import NAME
from voicebooth.storage.reserve import Reserve
from voicebooth.storage.store import VERSION, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from voicebooth.storage.disk import Disk
    from voicebooth.storage.store import Batch

    BackupItem = dict[str, Any]


class Migration:
    """One named change of what is stored.

    `records` changes a booth's records, and sees what earlier migrations made of them. It must pass over
    damaged ones. `backup_item` makes the same change to one item of an older backup, in place.
    """

    def __init__(
        self,
        name: str,
        records: "Callable[[Batch], None]",
        backup_item: "Callable[[BackupItem], None] | None" = None,
    ) -> None:
        self.name = name
        self.records = records
        self.backup_item = backup_item


def upgrade(disk: "Disk", migrations: "Sequence[Migration]") -> bool:
    """Whether there was anything to upgrade. After a BoothError, the records are as they were."""
    version = stored_version(disk, NAME, VERSION)
    if version == VERSION:
        return False
    try:
        batch = Store(disk, version=version).upgrading_batch()
        try:
            for migration in migrations:
                migration.records(batch)
            batch.commit_without_moving()
        finally:
            batch.discard()
        disk.rename(folder_name(NAME, version), folder_name(NAME, VERSION))
    except (OSError, BoothError) as error:
        cause = disk_error(error) if isinstance(error, OSError) else error
        if cause.code == DISK:
            _give_back_reserve(disk)
        raise BoothError(
            cause.code,
            f"The records of version {version} were not upgraded, and are unchanged. {cause.message}",
        ) from None
    return True


def _give_back_reserve(disk: "Disk") -> None:
    """The old program cannot draw on it."""
    reserve = Reserve(disk)
    try:
        while reserve.release():
            pass
    except OSError:
        pass
