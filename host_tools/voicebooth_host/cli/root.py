"""The top of the command: the list of subcommands, loaded on demand, and one-line errors."""

from importlib import import_module
from typing import Any

import click
from click.shell_completion import CompletionItem

from voicebooth_host.cli.failures import one_line_errors
from voicebooth_host.cli.options import booth_options, examples

# name: (module, or module:attribute where that is not `command`; summary). Summaries are here so
# that help and completion import nothing.
SECTIONS = {
    "Getting started": {
        "demo": ("demo", "Watch a whole booth at work, with no hardware."),
        "sim": ("sim", "Run a simulated booth to try things on."),
        "pair": ("pair", "Introduce this laptop to a booth."),
        "status": ("status", "See how the booth is, and what needs attention."),
        "console": ("console", "Manage the site in a web browser."),
    },
    "People": {
        "people": ("people", "Add, change, import, export and erase people."),
        "enroll": ("enroll", "Record a person's voice."),
        "codes": ("codes", "Let people enroll themselves, with one-time codes."),
        "groups": ("groups", "Say who may use which doors, and when."),
        "schedules": ("schedules", "Set weekly hours."),
        "holidays": ("holidays", "Set the days on which weekly hours do not apply."),
    },
    "The door": {
        "log": ("log", "Read, follow, export or verify the log."),
        "reports": ("reports", "See who came, who stays away, and who may open a door."),
        "door": ("door", "Unlock, hold open or lock down."),
        "alarms": ("alarms", "See and acknowledge alarms."),
        "lockouts": ("lockouts", "See and clear delays after failed tries."),
    },
    "The site": {
        "settings": ("settings", "See and change the booth's settings."),
        "clock": ("clock", "Set the time and the time zone."),
        "vocabulary": ("vocabulary", "Choose or install the words that the booth speaks."),
        "alerts": ("alerts", "Say who is told of alarms, and send a test."),
        "backup": ("backup", "Save everything to an encrypted file."),
        "restore": ("backup:restore", "Put a backup onto a booth."),
        "laptops": ("laptops", "See, add and revoke laptops, and set their roles."),
        "booths": ("booths", "See and name the booths that this laptop knows."),
        "sync": ("sync", "Give every booth the people that it should have."),
        "serve": ("serve", "Sync, alert, archive and back up, day and night."),
        "pico": ("pico", "Prepare the files for a Pico 2 W booth."),
        "completion": ("completion", "Set up Tab completion in your shell."),
    },
    "The matcher": {
        "model": ("model", "Install the voice model on this laptop."),
        "evaluate": ("evaluate", "Measure accuracy on a set of trials."),
        "explain": ("explain", "Draw how one phrase was scored."),
        "bench": ("bench", "Measure speed and memory."),
    },
}
SUBCOMMANDS = {name: entry for section in SECTIONS.values() for name, entry in section.items()}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            if ctx.resilient_parsing:
                return None
            from difflib import get_close_matches  # only a mistake pays for it

            close = get_close_matches(cmd_name, SUBCOMMANDS, n=1)
            ctx.fail(f"No such command {cmd_name!r}." + (f" Did you mean {close[0]!r}?" if close else ""))
        module, _, attribute = SUBCOMMANDS[cmd_name][0].partition(":")
        found: click.Command = getattr(import_module(f"{__package__}.{module}"), attribute or "command")
        return found

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, SUBCOMMANDS))
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in section.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return [
            CompletionItem(name, help=summary)
            for name, (_, summary) in SUBCOMMANDS.items()
            if name.startswith(incomplete)
        ] + click.Command.shell_complete(self, ctx, incomplete)

    def invoke(self, ctx: click.Context) -> Any:
        with one_line_errors():
            return super().invoke(ctx)


@click.group(
    "voicebooth",
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("pair", 'people add 0042 "Zoë Example"', "enroll 0042", "log --follow", "people --help"),
)
@click.version_option(package_name="voicebooth", message="%(prog)s %(version)s")
@booth_options
def voicebooth() -> None:
    """Manage a door that knows people by their voice."""


def main() -> None:
    voicebooth(prog_name="voicebooth")
