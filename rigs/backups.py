"""A backup or a restore in one call, as by an admin who agrees to the preview."""

from voicebooth_host.admin.backup import restoring, saving
from voicebooth_host.admin.backup.contents import open_backup
from voicebooth_host.admin.backup.plan import make_plan


def back_up(booth, path, passphrase, progress=None):
    """The laptop's folder is beside the file."""
    return saving.back_up(booth, path, passphrase, path.parent / "backing-up laptop", progress).result


def inspect_backup(path, passphrase):
    with open_backup(path, passphrase) as saved:
        return saved.summary


def restore(booth, path, passphrase, progress=None, **choices):
    with open_backup(path, passphrase) as saved:
        return restoring.restore(booth, make_plan(booth, saved, **choices), progress).result
