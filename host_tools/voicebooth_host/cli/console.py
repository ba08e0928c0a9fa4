"""`voicebooth console`."""

import time
from contextlib import suppress

import click

from voicebooth.errors import BoothError
from voicebooth_host.cli.options import booth_options, chosen, examples
from voicebooth_host.cli.output import report

web_port_option = click.option(
    "--web-port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="NUMBER",
    help="The port of the pages, on 127.0.0.1. Any free one by default.",
)


@click.command(epilog=examples("console", "console --booth lab", "console --no-open --web-port 8420"))
@click.option(
    "--open/--no-open", "opening", default=True, help="Open it in your browser, or only print the link."
)
@web_port_option
@booth_options
def command(opening: bool, web_port: int) -> None:
    """Manage the site in a web browser.

    The pages are served to this computer alone, until you press Ctrl-C. The link holds a token that is new
    each time: whoever has it at this computer can manage the booth.
    """
    from voicebooth_host.cli.connection import first_to_answer
    from voicebooth_host.client import Client
    from voicebooth_host.console import Console

    # It connects at the first call, so the pages come up, and say so, while the booth is unplugged.
    client = Client(booth=chosen("booth"), port=chosen("port"))
    if len(client.home.real_booths()) > 1 and not client.name:
        with suppress(BoothError):
            client = first_to_answer()
    with client, Console(client, web_port) as console:
        report({"url": console.url()}, [f"The console is at {console.url()}", "Ctrl-C stops it."])
        if opening:
            console.open_in_browser()
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(60)
