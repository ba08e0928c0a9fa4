"""Adding, changing and erasing one person."""

from typing import Any, cast

import click

from voicebooth.rules.person import FIELDS, check_id
from voicebooth_host.admin.people import changes
from voicebooth_host.cli.connection import connect, connect_for
from voicebooth_host.cli.options import Decorated, booth_options, chosen, examples, yes_option
from voicebooth_host.cli.output import confirm, report_outcome, warn_first
from voicebooth_host.cli.secrets import ask_pin, pin_notice
from voicebooth_host.client.operations.people import Fields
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


def _fields(given: dict[str, Any]) -> Fields:
    fields = {name: value for name, value in given.items() if value not in (None, ())}
    if "groups" in fields:
        fields["groups"] = [group for group in ",".join(fields["groups"]).split(",") if group.strip()]
    return cast(Fields, fields)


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
        outcome = changes.add(client, person_id, fields, ask_pin(person_id) if ask else None)
    person = outcome.result
    lines = [f"Added {who(person)}.", *pin_notice(person.get("pin"))]
    if not person["pin_only"]:
        lines.append(f"Next, record their voice: voicebooth enroll {person_id}")
    report_outcome(outcome, lines)


@click.command(
    epilog=examples(
        "people edit 0042 --until 2028-03-25 --extra-time", 'people edit 0042 --until "" --groups ""'
    )
)
@id_argument
@click.option("--name", metavar="NAME", help=FIELDS["name"].help)
@_field_options
@yes_option
@booth_options
def edit(person_id: str, yes: bool, **given: Any) -> None:
    """Change a person's name, dates, hours or groups.

    What you do not name stays as it is. An empty value ("") clears a field.
    """
    fields = _fields(given)
    if not fields:
        raise click.UsageError("Say what to change, with one of the options.")
    with connect_for(person_id) as client:
        outcome = changes.edit(client, person_id, fields, warn_first(yes))
    report_outcome(outcome, f"Changed {who(outcome.result)}.")


@click.command(epilog=examples("people disable 0042"))
@id_argument
@booth_options
def disable(person_id: str) -> None:
    """Refuse a person from now on, at every door, but keep their data."""
    from voicebooth_host.admin.whole_site import absent

    with connect_for(person_id) as client:
        if elsewhere := absent.find(client, person_id):
            name = who({"id": elsewhere.id, "name": elsewhere.name})
            return report_outcome(absent.disable(client, elsewhere), f"{name} is disabled.")
        outcome = changes.disable(client, person_id)
    return report_outcome(outcome, f"{who(outcome.result)} is disabled.")


@click.command(epilog=examples("people enable 0042"))
@id_argument
@booth_options
def enable(person_id: str) -> None:
    """Let a disabled person in again."""
    with connect_for(person_id) as client:
        outcome = changes.enable(client, person_id)
    report_outcome(outcome, f"{who(outcome.result)} is enabled.")


@click.command(epilog=examples("people remove 0042"))
@id_argument
@yes_option
@booth_options
def remove(person_id: str, yes: bool) -> None:
    """Erase a person, their PINs and their voiceprint, at every booth.

    This cannot be undone, even from a backup. Their events stay in the log, without their name or ID.
    """
    from voicebooth_host.admin.whole_site import absent

    with connect_for(person_id) as client:
        elsewhere = None if chosen("booth") else absent.find(client, person_id)
        name = (
            who({"id": elsewhere.id, "name": elsewhere.name})
            if elsewhere
            else changes.name_and_id(client, person_id)
        )
        confirm(f"Erase {name} for good?", yes)
        report_outcome(
            absent.erase(client, elsewhere) if elsewhere else changes.erase(client, person_id),
            f"Erased {name}.",
        )
