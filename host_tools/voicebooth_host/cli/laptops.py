"""`voicebooth laptops`."""

import os

import click

from voicebooth.link.certificates import fingerprint
from voicebooth.rules.roles import EVERYONE, MAY
from voicebooth_host.admin import laptops
from voicebooth_host.cli.connection import connect, connect_to_site
from voicebooth_host.cli.options import (
    booth_options,
    chosen,
    examples,
    json_option,
    site_options,
    topic,
    yes_option,
)
from voicebooth_host.cli.output import confirm, report, report_outcome, table
from voicebooth_host.client import Client, Home
from voicebooth_host.client.operations import status
from voicebooth_host.client.operations.laptops import get_all
from voicebooth_host.client.pairing import join as join_booth

_FINGERPRINT_SHOWN = 16
_ROLE = click.Choice(EVERYONE, case_sensitive=False)
_ROLES = "\b\nRoles:\n" + "\n".join(f"  {role:<10} {MAY[role]}" for role in EVERYONE) + "\n\n"

command = topic(
    "See, add and revoke the laptops that manage a booth, and set their roles.\n\nIf the only owner is lost, "
    "open pairing from the secure side, run `voicebooth pair` on a new laptop, and revoke the old one from "
    "there.",
    "list",
    "laptops",
    "laptops add front-desk FINGERPRINT --role reception",
    "laptops revoke reception-pc",
)


@command.command("list")
@booth_options
def list_laptops() -> None:
    """List the laptops that may manage this booth."""
    with connect() as client:
        listed = get_all(client)
    rows = [
        (
            laptop["name"],
            laptop["role"],
            laptop["fingerprint"][:_FINGERPRINT_SHOWN],
            "has yet to join" if laptop["awaited"] else "this laptop" * laptop["this"],
        )
        for laptop in listed
    ]
    report(listed, table(["Laptop", "Role", "Fingerprint", ""], rows))


@command.command("fingerprint")
@json_option
def show_fingerprint() -> None:
    """Print this laptop's fingerprint, for an owner to add. It is no secret."""
    own = fingerprint(Home().certificate()).hex()
    report({"fingerprint": own}, own)


@command.command(epilog=_ROLES + examples("laptops add front-desk FINGERPRINT --role reception"))
@click.argument("name")
@click.argument("parts", metavar="FINGERPRINT", nargs=-1, required=True)
@click.option("--role", type=_ROLE, required=True, help="What it may do.")
@booth_options
def add(name: str, parts: tuple[str, ...], role: str) -> None:
    """Let another laptop manage this booth, without pairing at the door.

    `voicebooth laptops fingerprint` on that laptop prints its FINGERPRINT.
    """
    with connect() as client:
        outcome = laptops.add(client, name, "".join(parts), role)
    lines = [
        f"{name} is added to {client.name} as {role}. On that laptop, connected to the booth, run:",
        f"  voicebooth laptops join {outcome.result['booth_fingerprint']}",
    ]
    report_outcome(outcome, lines)


@command.command(
    epilog=examples("laptops join FINGERPRINT", "laptops join FINGERPRINT --port tcp://door:7443")
)
@click.argument("parts", metavar="FINGERPRINT", nargs=-1, required=True)
@booth_options
def join(parts: tuple[str, ...]) -> None:
    """Start using a booth to which an owner has added this laptop.

    FINGERPRINT is the booth's, which the owner was shown.
    """
    port = chosen("port") or os.environ.get("VOICEBOOTH_PORT")
    booth = join_booth(laptops.read_fingerprint("".join(parts)), chosen("booth"), port)
    with Client(booth=booth.name, port=port) as client:
        role = status.get(client)["role"]
    report({"name": booth.name, "role": role}, f"Joined {booth.name} as {role}. {MAY[role]}")


@command.command("role", epilog=_ROLES + examples("laptops role front-desk viewer"))
@click.argument("name")
@click.argument("role", type=_ROLE)
@yes_option
@booth_options
def set_role(name: str, role: str, yes: bool) -> None:
    """Change what a laptop may do at this booth, at once."""
    with connect() as client:
        outcome = laptops.set_role(client, name, role, lambda warning: confirm(f"{warning} Go on?", yes))
    report_outcome(outcome, f"The role of {name} at {client.name} is {role}. {MAY[role]}")


@command.command(epilog=examples("laptops revoke reception-pc"))
@click.argument("name")
@yes_option
@site_options
def revoke(name: str, yes: bool) -> None:
    """Shut a laptop out of every booth, or of the one named by --booth. The last owner cannot be revoked.

    A booth that is out of reach is told when this laptop next reaches it. Until then, that is an alarm.
    """
    from voicebooth_host.admin.whole_site.orders import revoke_laptop

    def ask(warning: str) -> None:
        confirm(f"{warning} Revoke it?", yes)

    with connect_to_site(port_is_only_a_way_in=True) as clients:
        if clients:
            everywhere = revoke_laptop(clients, name, ask)
            done = ", ".join(everywhere.result["done"])
            return report_outcome(everywhere, f"{name} can no longer manage {done}.")
    with connect() as client:
        return report_outcome(
            laptops.revoke(client, name, ask), f"{name} can no longer manage {client.name}."
        )
