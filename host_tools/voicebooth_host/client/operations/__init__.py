"""The booth's commands as functions with typed arguments and replies, one file a topic.

Nothing else on the laptop names a command, or handles an untyped reply.
"""

from typing import Any, Protocol


class Booth(Protocol):
    """A `Client`, or whatever else carries a command to a booth."""

    name: str

    def call(self, command: str, /, **arguments: object) -> Any: ...
