"""Reaches the booth that --booth or --port names, or the one that is plugged in."""

from voicebooth_host import client
from voicebooth_host.cli.options import chosen


def connect() -> client.Client:
    """Use it in a `with` statement."""
    return client.connect(booth=chosen("booth"), port=chosen("port"))
