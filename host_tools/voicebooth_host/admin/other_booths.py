"""What a change at one booth means for the others."""

from voicebooth.rules.roles import MANAGERS
from voicebooth_host.client import Client
from voicebooth_host.client.operations import status


def sync_reminder(client: Client) -> list[str]:
    """After a change that reception may make. Its laptop carries nothing from booth to booth."""
    if len(client.home.real_booths()) > 1 and status.get(client)["role"] not in MANAGERS:
        return [
            "Other booths do not know of this until a manager's laptop, or `voicebooth serve`, syncs them."
        ]
    return []
