"""`voicebooth laptops`."""

import click

from voicebooth_host.admin.laptops import revoke as revoke_laptop
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic, yes_option
from voicebooth_host.cli.output import confirm, report, report_outcome, table
from voicebooth_host.client.operations.laptops import get_all

_FINGERPRINT_SHOWN = 16

command = topic(
    "See and revoke the laptops paired with a booth.\n\nIf the only one is lost, open pairing "
    "from the secure side, run `voicebooth pair` on a new laptop, and revoke the old one from there.",
    "list",
    "laptops",
    "laptops revoke reception-pc",
)


@command.command("list")
@booth_options
def list_laptops() -> None:
    """List the laptops that may manage this booth."""
    with connect() as client:
        laptops = get_all(client)
    rows = [
        (laptop["name"], laptop["fingerprint"][:_FINGERPRINT_SHOWN], "this laptop" * laptop["this"])
        for laptop in laptops
    ]
    report(laptops, table(["Laptop", "Fingerprint", ""], rows))


@command.command(epilog=examples("laptops revoke reception-pc"))
@click.argument("name")
@yes_option
@booth_options
def revoke(name: str, yes: bool) -> None:
    """Shut a laptop out of this booth, at once."""
    with connect() as client:
        outcome = revoke_laptop(client, name, lambda warning: confirm(f"{warning} Revoke it?", yes))
    report_outcome(outcome, f"{name} can no longer manage {client.name}.")
