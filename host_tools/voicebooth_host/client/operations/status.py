"""How the booth stands."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth
from voicebooth_host.client.operations.alarms import Alarm
from voicebooth_host.client.operations.clock import Clock
from voicebooth_host.client.operations.door import Door


class Listener(TypedDict):
    port: int
    fault: str


class Status(TypedDict):
    name: str
    mode: str
    vocabulary: str
    uptime: int
    activity: str
    door: Door
    alarms: list[Alarm]
    brake: bool
    people: int
    enrolled: int
    retention_notices: int  # 0 if there are sure to be none
    clock: Clock
    tcp: Listener
    laptop: str  # the caller's name


class DamagedRecord(TypedDict):
    table: str
    key: str


def get(booth: Booth) -> Status:
    return cast(Status, booth.call("status"))


def damaged_records(booth: Booth) -> list[DamagedRecord]:
    """Reads every record, so it takes a while."""
    return cast(list[DamagedRecord], booth.call("storage.check")["damaged"])
