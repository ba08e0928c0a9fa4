"""Doors, lockouts and alarms."""

from voicebooth.doors.operator import LONGEST_HOLD_SECONDS, LONGEST_UNLOCK_SECONDS
from voicebooth.link.arguments import Flag, Integer, Text
from voicebooth.link.registry import Request, command

_DOOR = "the door's state, as in `status`"
_LOCKOUTS = "`lockouts`: `id` (null if nobody has it), `person`, `failures`, `wait_seconds`; and `brake`"
_ALARMS = "`alarms`: `name`, `text`, `since`, `person`, `active`"


@command(
    "door.unlock",
    "Release the door once, for `seconds` or the usual time.",
    returns=_DOOR,
    changes=True,
    seconds=Integer(1, LONGEST_UNLOCK_SECONDS, default=None),
)
async def unlock(request: Request, seconds: "int | None") -> object:
    request.booth.control.unlock(request.laptop, seconds)
    return await _door(request)


@command(
    "door.hold_open",
    "Hold the door unlocked. 0 minutes ends the hold.",
    returns=_DOOR,
    changes=True,
    minutes=Integer(0, LONGEST_HOLD_SECONDS // 60),
)
async def hold_open(request: Request, minutes: int) -> object:
    control = request.booth.control
    if minutes:
        control.hold_open(request.laptop, minutes * 60)
    else:
        control.end_hold(request.laptop)
    return await _door(request)


@command("door.lockdown", "Stop all entry, or allow it again.", returns=_DOOR, changes=True, on=Flag())
async def lockdown(request: Request, on: bool) -> object:
    control = request.booth.control
    (control.start_lockdown if on else control.end_lockdown)(request.laptop)
    return await _door(request)


@command("lockouts.list", "The IDs with failed tries.", returns=_LOCKOUTS)
async def list_lockouts(request: Request) -> object:
    booth = request.booth
    lockouts = booth.lockout.listing()
    for lockout in lockouts:
        lockout["id"] = booth.site.people.id_of(lockout["person"])
    return {"lockouts": lockouts, "brake": booth.lockout.braking()}


@command(
    "lockouts.clear",
    "Forget one ID's failed tries, or everyone's and the brake.",
    returns=_LOCKOUTS,
    changes=True,
    id=Text(32, default=None),
)
async def clear_lockouts(request: Request, id: "str | None") -> object:
    request.booth.lockout.clear(request.laptop, id)
    return await list_lockouts(request)


@command("alarms.list", "The alarms that are active or not yet acknowledged.", returns=_ALARMS)
async def list_alarms(request: Request) -> object:
    return {"alarms": request.booth.alarms.listing()}


@command(
    "alarms.clear",
    "Acknowledge one alarm, or all. One whose cause remains stays listed.",
    returns=_ALARMS,
    changes=True,
    name=Text(32, default=None),
)
async def clear_alarms(request: Request, name: "str | None") -> object:
    request.booth.alarms.acknowledge(request.laptop, name)
    return await list_alarms(request)


async def _door(request: Request) -> object:
    await request.booth.control.settled()
    return request.booth.control.status()
