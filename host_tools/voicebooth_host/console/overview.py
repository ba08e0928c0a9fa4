"""The overview page: the door, alarms, and whatever else needs attention."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from voicebooth.events import ADMITTING_STATES
from voicebooth.rules import voice_findings
from voicebooth_host.admin import alarms, door, status
from voicebooth_host.admin.people.review import voice_advice
from voicebooth_host.admin.whole_site import courier
from voicebooth_host.admin.whole_site.orders import set_lockdown_here
from voicebooth_host.admin.whole_site.reach import has_other_booths
from voicebooth_host.client import Client
from voicebooth_host.client.operations import door as operate
from voicebooth_host.client.operations import lockouts, people
from voicebooth_host.client.operations.status import get as get_status
from voicebooth_host.console.advice import KeptFindings
from voicebooth_host.console.answers import answer
from voicebooth_host.console.incoming import given
from voicebooth_host.text.labels import capitalised, label


def routes(client: Client) -> Blueprint:
    api = Blueprint("overview", __name__)
    findings = KeptFindings(client)

    @api.get("/status")
    def how_it_stands() -> ResponseReturnValue:
        now, named_alarms, concerns = status.overview(client)
        waiting = courier.waiting(client.home) if has_other_booths(client) else []
        wording = door.wording(now["door"], now["alarms"])
        return {
            **now,
            "mode": label(now["mode"]),
            "door": {**now["door"], **wording, "text": capitalised(wording["besides"])},
            "alarms": [{**alarm, **alarms.wording(alarm)} for alarm in named_alarms],
            "concerns": concerns,
            "waiting": [one for one in waiting if one["alarm"] or one["note"]],
            "voice_check": {
                "method": voice_findings.method(now["voice_check"]),
                "estimate": voice_findings.estimate(now["voice_check"]),
            },
            "admitted": sum(now["states"].get(state, 0) for state in ADMITTING_STATES),
        }

    @api.post("/door/unlock")
    def unlock() -> ResponseReturnValue:
        return dict(operate.unlock(client))

    @api.post("/door/hold")
    def hold() -> ResponseReturnValue:
        return dict(door.hold_open(client, given("minutes", int) * 60))

    @api.post("/door/end_hold")
    def end_hold() -> ResponseReturnValue:
        return dict(operate.end_hold(client))

    @api.post("/door/resume")
    def resume_office_hours() -> ResponseReturnValue:
        return dict(operate.resume_office_hours(client))

    @api.post("/door/lockdown")
    def lockdown() -> ResponseReturnValue:
        return answer(set_lockdown_here(client, given("on", bool)))

    @api.post("/alarms/acknowledge")
    def acknowledge() -> ResponseReturnValue:
        return {"warnings": alarms.acknowledge(client, given("name", str), given("person", int)).warnings}

    @api.get("/shut_out")
    def shut_out() -> ResponseReturnValue:
        return status.people_concerns(client, get_status(client)["states"])

    @api.get("/lockouts")
    def kept_waiting() -> ResponseReturnValue:
        return [{"id": one["id"], "failures": one["failures"]} for one in status.kept_waiting(client)]

    @api.post("/lockouts/clear")
    def clear_lockout() -> ResponseReturnValue:
        return dict(lockouts.clear(client, given("id", str)))

    @api.get("/advice")
    def whom_to_enroll() -> ResponseReturnValue:
        return voice_advice(findings.people(), people.retention_notices(client))

    return api
