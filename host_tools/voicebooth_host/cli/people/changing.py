"""Adding, changing and erasing one person."""

from typing import Any

import click

from voicebooth.errors import DAMAGED, BoothError
from voicebooth.rules.person import FIELDS, check_id
from voicebooth_host.cli.connection import call, connect, remind_to_sync
from voicebooth_host.cli.options import Decorated, booth_options, examples, yes_option
from voicebooth_host.cli.output import confirm, report, report_change
from voicebooth_host.cli.secrets import ask_pin, new_pin, pin_notice
from voicebooth_host.text.dates import read_date
from voicebooth_host.text.wording import who

id_argument = click.argument("person_id", metavar="ID")


def _field_options(command: Decorated) -> Decorated:
    """An option for each of a person's fields. One that is not given arrives as None."""
    options = {
        "valid_from": (["--from", "--valid-from"], "DATE"),
        "valid_until": (["--until", "--valid-until"], "DATE"),
        "schedule": (["--schedule"], "NAME"),
        "groups": (["--groups", "--group"], "NAME,..."),
        "extra_time": (["--extra-time/--no-extra-time"], None),
        "pin_only": (["--pin-only/--no-pin-only"], None),
    }
    for field, (names, metavar) in reversed(options.items()):
        option = click.option(
            *names, field, metavar=metavar, default=None, multiple=field == "groups", help=FIELDS[field].help
        )
        command = option(command)
    return command


def _fields(given: dict[str, Any]) -> dict[str, Any]:
    fields = {name: value for name, value in given.items() if value not in (None, ())}
    for name in ("valid_from", "valid_until"):
        if fields.get(name):
            fields[name] = read_date(fields[name]).isoformat()
    if "groups" in fields:
        fields["groups"] = [group for group in ",".join(fields["groups"]).split(",") if group.strip()]
    return fields


@click.command(
    epilog=examples(
        'people add 0042 "Zoë Example"',
        'people add 1007 "José Sample" --ask-pin --schedule office --until 2028-03-25',
    )
)
@id_argument
@click.argument("name", required=False)
@click.option("--name", "named", metavar="NAME", hidden=True)
@click.option(
    "--ask-pin", "ask", is_flag=True, help="Type in a PIN of their choice, in place of a generated one."
)
@_field_options
@booth_options
def add(person_id: str, name: str | None, named: str | None, ask: bool, **given: Any) -> None:
    """Add a person, with a new PIN.

    ID is the digits that they will type at the keypad. 0042 is not the same as 42.
    """
    fields = _fields(given | {"name": name or named})
    check_id(person_id)
    with connect() as client:
        pin = ask_pin(person_id) if ask else new_pin(person_id)
        person = client.call("people.add", id=person_id, fields=fields, pin=pin)
    lines = [f"Added {who(person)}."]
    if not ask:
        person["pin"] = pin
        lines.append(pin_notice(pin))
    if not person["pin_only"]:
        lines.append(f"Next, record their voice: voicebooth enroll {person_id}")
    report_change(person, lines)


@click.command(
    epilog=examples(
        "people edit 0042 --until 2028-03-25 --extra-time", 'people edit 0042 --until "" --groups ""'
    )
)
@id_argument
@click.option("--name", metavar="NAME", help=FIELDS["name"].help)
@_field_options
@booth_options
def edit(person_id: str, **given: Any) -> None:
    """Change a person's name, dates, hours or groups.

    What you do not name stays as it is. An empty value ("") clears a field.
    """
    fields = _fields(given)
    if not fields:
        raise click.UsageError("Say what to change, with one of the options.")
    _change(person_id, fields, "Changed {}.")


@click.command(epilog=examples("people disable 0042"))
@id_argument
@booth_options
def disable(person_id: str) -> None:
    """Refuse a person from now on, but keep their data."""
    _change(person_id, {"enabled": False}, "{} is disabled.")
    remind_to_sync()


@click.command(epilog=examples("people enable 0042"))
@id_argument
@booth_options
def enable(person_id: str) -> None:
    """Let a disabled person in again."""
    _change(person_id, {"enabled": True}, "{} is enabled.")


@click.command(epilog=examples("people remove 0042"))
@id_argument
@yes_option
@booth_options
def remove(person_id: str, yes: bool) -> None:
    """Erase a person, their PINs and their voiceprint.

    This cannot be undone, even from a backup. Their events stay in the log, without their name or ID.
    """
    with connect() as client:
        try:
            person = client.call("people.get", id=person_id)
        except BoothError as error:
            if error.code != DAMAGED:
                raise
            person = {"id": person_id, "name": ""}
        confirm(f"Erase {who(person)} for good?", yes)
        result = client.call("people.remove", id=person_id)
    report(result, f"Erased {who(person)}.")
    remind_to_sync()


def _change(person_id: str, fields: dict[str, Any], done: str) -> None:
    person = call("people.change", id=person_id, fields=fields)
    report_change(person, done.format(who(person)))
