"""The settings page, with the clock and the paired laptops."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from voicebooth.rules.roles import MAY
from voicebooth.settings import MANAGED, SECTIONS, Setting
from voicebooth_host.admin import clock
from voicebooth_host.admin.laptops import add, revoke, set_role
from voicebooth_host.admin.settings import change
from voicebooth_host.admin.whole_site import orders
from voicebooth_host.admin.whole_site.reach import every_booth, has_other_booths
from voicebooth_host.client import Client
from voicebooth_host.client.operations import laptops, settings
from voicebooth_host.console.answers import answer, ask_the_page
from voicebooth_host.console.incoming import given
from voicebooth_host.text.labels import label, with_settings_labelled


def routes(client: Client) -> Blueprint:
    api = Blueprint("settings", __name__)

    @api.get("/settings")
    def listing() -> ResponseReturnValue:
        # The time zone is chosen by its name, with the clock.
        sections = [
            (title, [_described(setting) for setting in section if not setting.name.startswith("time_zone")])
            for title, section in SECTIONS
        ]
        return {"sections": sections, "roles": MAY, "values": settings.get_all(client)}

    @api.post("/settings")
    def save() -> ResponseReturnValue:
        values, warnings = change(client, given("values", dict))
        return {"values": values, "warnings": warnings}

    @api.get("/clock")
    def read_clock() -> ResponseReturnValue:
        now, warnings = clock.read(client)
        return {"facts": clock.facts(now), "warnings": warnings}

    @api.post("/clock")
    def set_clock() -> ResponseReturnValue:
        outcome = clock.set_from_laptop(client, ask_the_page)
        zone = given("zone", str)
        return answer(clock.set_zone(client, zone) if zone else outcome)

    @api.get("/laptops")
    def list_laptops() -> ResponseReturnValue:
        return laptops.get_all(client)

    @api.post("/laptops")
    def add_laptop() -> ResponseReturnValue:
        return answer(add(client, given("name", str), given("fingerprint", str), given("role", str)))

    @api.post("/laptops/role")
    def change_role() -> ResponseReturnValue:
        return answer(set_role(client, given("name", str), given("role", str), ask_the_page))

    @api.post("/laptops/revoke")
    def revoke_laptop() -> ResponseReturnValue:
        if has_other_booths(client):
            with every_booth(client.home, client) as clients:
                return answer(orders.revoke_laptop(clients, given("name", str), ask_the_page))
        return answer(revoke(client, given("name", str), ask_the_page))

    return api


def _described(setting: Setting) -> dict[str, object]:
    return setting.describe() | {
        "label": label(setting.name),
        "managed": setting.name in MANAGED,
        "help": with_settings_labelled(setting.help),
        "choices": [(choice, label(choice)) for choice in setting.choices],
    }
