"""How the booth stands."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth
from voicebooth_host.client.operations.alarms import Alarm
from voicebooth_host.client.operations.clock import Clock
from voicebooth_host.client.operations.door import Door


class Listener(TypedDict):
    port: int
    fault: str


class DamagedRecord(TypedDict):
    table: str
    key: str  # of a voiceprint, its owner's ID
    mended: bool


class Named(TypedDict):
    id: str
    name: str


class VoiceCheck(TypedDict):
    model: str  # working, starting, missing, failed, or unsuited to the board or its microphone
    model_fault: str
    measuring: bool  # the rest is from before the last change
    strangers_admitted: float | None  # an estimated share of tries; None with too few people
    close_voices: bool  # so that the booth has become much stricter
    narrow_microphone: bool
    pairs: list[list[Named]]  # the first few who pass as each other
    pair_count: int


class Status(TypedDict):
    name: str
    version: str
    mode: str
    vocabulary: str
    uptime: int
    activity: str
    door: Door
    alarms: list[Alarm]
    brake: bool
    people: int
    enrolled: int
    states: dict[str, int]  # how many people are in each; on a large site some may be "uncounted" yet
    retention_notices: int  # 0 if there are sure to be none
    damaged: list[DamagedRecord]  # the first few that are known
    voice_check: VoiceCheck
    clock: Clock
    tcp: Listener
    role: str
    laptop: str  # the caller's name


class StorageCheck(TypedDict):
    records: int
    damaged: list[DamagedRecord]
    log_damaged: bool  # in a way that no earlier check found


def get(booth: Booth) -> Status:
    return cast(Status, booth.call("status"))


def check_storage(booth: Booth) -> StorageCheck:
    """Reads every record and the log, so it takes a while."""
    return cast(StorageCheck, booth.call("storage.check"))
