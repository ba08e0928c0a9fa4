"""The page of schedules, holidays and groups."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from voicebooth.rules.schedules import parse_period
from voicebooth_host.admin import groups as group_jobs
from voicebooth_host.admin import holidays as holiday_jobs
from voicebooth_host.admin import schedules as schedule_jobs
from voicebooth_host.client import Client
from voicebooth_host.client.operations import groups, holidays, schedules
from voicebooth_host.console.answers import answer, ask_the_page
from voicebooth_host.console.incoming import given


def routes(client: Client) -> Blueprint:
    api = Blueprint("rules", __name__)

    @api.get("/schedules")
    def list_schedules() -> ResponseReturnValue:
        listed = schedules.get_all(client)["schedules"]
        return [{**one, "spans": [parse_period(period) for period in one["periods"]]} for one in listed]

    @api.post("/schedules")
    def save_schedule() -> ResponseReturnValue:
        name, periods = given("name", str), given("periods", list)
        return answer(
            schedule_jobs.save(client, name, periods, given("holidays", bool), given("replace", bool))
        )

    @api.post("/schedules/remove")
    def remove_schedule() -> ResponseReturnValue:
        return dict(schedules.remove(client, given("name", str)))

    @api.get("/holidays")
    def list_holidays() -> ResponseReturnValue:
        return _in_words(holidays.get_all(client))

    @api.post("/holidays")
    def add_holiday() -> ResponseReturnValue:
        days = holiday_jobs.read_days(given("date", str), None, given("yearly", bool))
        return answer(holiday_jobs.add(client, days, given("name", str)))

    @api.post("/holidays/plan")
    def plan_import() -> ResponseReturnValue:
        new, warnings = holiday_jobs.plan_import(client, request.files["file"].read())
        return {"holidays": _in_words(new), "left_out": warnings}

    @api.post("/holidays/import")
    def apply_import() -> ResponseReturnValue:
        previewed = given("days", dict)
        new = [holidays.Holiday(date=day, name=str(name)) for day, name in previewed.items()]
        return answer(holiday_jobs.apply_import(client, new))

    @api.post("/holidays/remove")
    def remove_holiday() -> ResponseReturnValue:
        return answer(holiday_jobs.remove(client, [given("date", str)]))

    @api.get("/groups")
    def list_groups() -> ResponseReturnValue:
        listing = groups.get_all(client)
        return {**listing, "door": listing["door"] or client.name}

    @api.post("/groups/grant")
    def grant() -> ResponseReturnValue:
        return answer(
            group_jobs.grant(client, given("name", str), [given("door", str)], given("schedule", str))
        )

    @api.post("/groups/revoke")
    def revoke() -> ResponseReturnValue:
        return answer(group_jobs.revoke(client, given("name", str), [given("door", str)], ask_the_page))

    @api.post("/groups/remove")
    def remove_group() -> ResponseReturnValue:
        return dict(groups.remove(client, given("name", str)))

    return api


def _in_words(listing: holidays.Holidays) -> list[dict[str, object]]:
    return [{**one, "text": holiday_jobs.day_text(one["date"])} for one in listing["holidays"]]
