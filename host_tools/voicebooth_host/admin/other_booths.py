"""What a change at one booth means for the others."""

from voicebooth_host.client import Client


def sync_reminder(client: Client) -> list[str]:
    """After a change that may take access away, lest the admin believe that every door knows."""
    if len(client.home.real_booths()) > 1:
        return ["Other booths do not know of this until you run `voicebooth sync`."]
    return []
