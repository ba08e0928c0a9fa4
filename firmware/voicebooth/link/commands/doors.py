"""Doors, lockouts and alarms."""

from voicebooth.doors.operator import LONGEST_HOLD_SECONDS, LONGEST_UNLOCK_SECONDS
from voicebooth.link.arguments import Flag, Integer, Text
from voicebooth.link.registry import command
from voicebooth.rules.roles import EVERYONE, FRONT_DESK, MANAGERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.doors.alarms import Alarms
    from voicebooth.doors.operator import DoorOperator
    from voicebooth.entry.lockout import Lockout

_DOOR = "the door's state, as in `status`"
_LOCKOUTS = "`lockouts`: `id` (null if nobody has it), `person`, `failures`, `wait_seconds`; and `brake`"
_ALARMS = "`alarms`: `name`, `text`, `since`, `latest`, `count`, `person`, `active`, `acknowledged`"


@command(
    "door.unlock",
    "Release the door once, for `seconds` or the usual time.",
    roles=FRONT_DESK,
    returns=_DOOR,
    changes=True,
    uses="door_operator laptop",
    seconds=Integer(1, LONGEST_UNLOCK_SECONDS, default=None),
)
async def unlock(door_operator: "DoorOperator", laptop: str, seconds: "int | None") -> object:
    door_operator.unlock(laptop, seconds)
    return await _door(door_operator)


@command(
    "door.hold_open",
    "Hold the door unlocked. 0 minutes ends the hold, and office hours for the rest of the day.",
    roles=MANAGERS,
    returns=_DOOR,
    changes=True,
    uses="door_operator laptop",
    minutes=Integer(0, LONGEST_HOLD_SECONDS // 60),
)
async def hold_open(door_operator: "DoorOperator", laptop: str, minutes: int) -> object:
    if minutes:
        door_operator.hold_open(laptop, minutes * 60)
    else:
        door_operator.end_hold(laptop)
    return await _door(door_operator)


@command(
    "door.resume_office_hours",
    "Let office hours that were ended today begin again, at the next entry.",
    roles=MANAGERS,
    returns=_DOOR,
    changes=True,
    uses="door_operator laptop",
)
async def resume_office_hours(door_operator: "DoorOperator", laptop: str) -> object:
    door_operator.resume_office_hours(laptop)
    return await _door(door_operator)


@command(
    "door.lockdown",
    "Stop all entry, or allow it again.",
    roles=MANAGERS,
    returns=_DOOR,
    changes=True,
    uses="door_operator laptop",
    on=Flag(),
)
async def lockdown(door_operator: "DoorOperator", laptop: str, on: bool) -> object:
    (door_operator.start_lockdown if on else door_operator.end_lockdown)(laptop)
    return await _door(door_operator)


@command("lockouts.list", "The IDs with failed tries.", roles=EVERYONE, returns=_LOCKOUTS, uses="lockout")
async def list_lockouts(lockout: "Lockout") -> object:
    return {"lockouts": lockout.listing(), "brake": lockout.braking()}


@command(
    "lockouts.clear",
    "Forget one ID's failed tries, or everyone's and the brake.",
    roles=MANAGERS,
    returns=_LOCKOUTS,
    changes=True,
    uses="lockout laptop",
    id=Text(32, default=None),
)
async def clear_lockouts(lockout: "Lockout", laptop: str, id: "str | None") -> object:
    lockout.clear(laptop, id)
    return await list_lockouts(lockout)


@command(
    "alarms.list",
    "The alarms that are active or not yet acknowledged.",
    roles=EVERYONE,
    returns=_ALARMS,
    uses="alarms",
)
async def list_alarms(alarms: "Alarms") -> object:
    return {"alarms": alarms.listing()}


@command(
    "alarms.clear",
    "Acknowledge one alarm, one person's, or all. One whose cause remains stays listed.",
    roles=MANAGERS,
    returns=_ALARMS,
    changes=True,
    uses="alarms laptop",
    name=Text(32, default=None),
    person=Integer(0, 1 << 30, default=None),
)
async def clear_alarms(alarms: "Alarms", laptop: str, name: "str | None", person: "int | None") -> object:
    alarms.acknowledge(laptop, name, person)
    return await list_alarms(alarms)


async def _door(door_operator: "DoorOperator") -> object:
    await door_operator.settled()
    return door_operator.status()
