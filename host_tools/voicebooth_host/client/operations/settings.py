"""The booth's settings, by the names that voicebooth.settings declares."""

from collections.abc import Mapping
from typing import cast

from voicebooth_host.client.operations import Booth

Value = bool | int | str
Values = dict[str, Value]


def get_all(booth: Booth) -> Values:
    return cast(Values, booth.call("settings.get"))


def change(booth: Booth, values: Mapping[str, Value | None]) -> Values:
    """All or none. None restores a default."""
    return cast(Values, booth.call("settings.set", values=dict(values)))
