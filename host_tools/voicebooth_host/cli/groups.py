"""`voicebooth groups`: who may use which doors, and when."""

import click

from voicebooth_host.admin import groups
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.cli.connection import connect, connect_for, connect_to_any
from voicebooth_host.cli.options import booth_options, examples, topic, yes_option
from voicebooth_host.cli.output import report_outcome, say, table, warn_first
from voicebooth_host.client.operations.groups import Groups, get_all
from voicebooth_host.client.operations.groups import remove as remove_group

command = topic(
    "Say who may use which doors, and when.\n\n"
    "A lone booth needs no groups: a person may use the booth where they were added. Once they have joined "
    "a group, they may use only the doors granted to their groups. Other booths learn of changes at the "
    "next `voicebooth sync`.",
    "list",
    "groups grant staff front lab --schedule office",
    "groups join staff 0042 1007",
    "groups revoke staff lab",
)


def _show(outcome: Outcome[Groups]) -> None:
    result = outcome.result
    rows = [
        (group["name"], door, schedule or ("any time" if group["doors"] else ""))
        for group in result["groups"]
        for door, schedule in sorted(group["doors"].items()) or [("(none)", "")]
    ]
    report_outcome(outcome, table(["Group", "Door", "When"], rows, empty="No groups yet."))
    if result["door"]:
        say(f"This booth's door is {result['door']}.")


@command.command("list")
@booth_options
def list_groups() -> None:
    """Show each group's doors."""
    with connect_to_any() as client:
        _show(Outcome(get_all(client)))


@command.command(epilog=examples("groups grant staff", "groups grant cleaners front lab --schedule evenings"))
@click.argument("group")
@click.argument("doors", metavar="[DOOR]...", nargs=-1)
@click.option("--schedule", default="", metavar="NAME", help="Only during this schedule.")
@booth_options
def grant(group: str, doors: tuple[str, ...], schedule: str) -> None:
    """Let a group use these doors, or this booth's. A new name makes a group.

    A door is called what its booth was called when it was first given a group or synced.
    """
    with connect_to_any() if doors else connect() as client:
        _show(groups.grant(client, group, doors, schedule))


@command.command(epilog=examples("groups revoke staff lab"))
@click.argument("group")
@click.argument("doors", metavar="DOOR...", nargs=-1, required=True)
@yes_option
@booth_options
def revoke(group: str, doors: tuple[str, ...], yes: bool) -> None:
    """Take doors from a group."""
    with connect_to_any() as client:
        _show(groups.revoke(client, group, doors, warn_first(yes)))


@command.command(epilog=examples("groups remove contractors"))
@click.argument("group")
@booth_options
def remove(group: str) -> None:
    """Remove a group that has no members."""
    with connect_to_any() as client:
        _show(Outcome(remove_group(client, group)))


@command.command(epilog=examples("groups door front"))
@click.argument("name")
@yes_option
@booth_options
def door(name: str, yes: bool) -> None:
    """Rename this booth's door. It then admits the groups that are granted the new name."""
    with connect() as client:
        _show(groups.name_door(client, name, warn_first(yes)))


@command.command(epilog=examples("groups join staff 0042 1007", "groups join staff --everyone"))
@click.argument("group")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--everyone", is_flag=True, help="All the people at this booth.")
@yes_option
@booth_options
def join(group: str, ids: tuple[str, ...], everyone: bool, yes: bool) -> None:
    """Put people in a group."""
    if bool(ids) == everyone:
        raise click.UsageError("Give some IDs, or --everyone.")
    _set_membership(group, ids, yes, member=True)


@command.command(epilog=examples("groups leave staff 0042"))
@click.argument("group")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@yes_option
@booth_options
def leave(group: str, ids: tuple[str, ...], yes: bool) -> None:
    """Take people out of a group."""
    _set_membership(group, ids, yes, member=False)


def _set_membership(group: str, ids: tuple[str, ...], yes: bool, member: bool) -> None:
    with connect_for(*ids) as client:
        outcome = groups.set_membership(client, group, ids, member, warn_first(yes))
    changed, unchanged = outcome.result["changed"], outcome.result["unchanged"]
    report_outcome(
        outcome, f"{changed:,} of {changed + unchanged:,} {'joined' if member else 'left'} {group}."
    )
