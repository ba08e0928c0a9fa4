"""Options that many commands share. Each may stand before or after the subcommand's name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Decorated = TypeVar("Decorated", bound=Callable[..., Any])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        context.meta[f"voicebooth.{option.name}"] = value


def _shared(*names: str, **details: Any) -> Callable[[Decorated], Decorated]:
    return click.option(*names, expose_value=False, callback=_remember, **details)


def chosen(name: str) -> Any:
    """The value given for a shared option, or None."""
    context = click.get_current_context(silent=True)
    return context.meta.get(f"voicebooth.{name}") if context else None


def wants_json() -> bool:
    return bool(chosen("json"))


def booth_names(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """For Tab completion."""
    from voicebooth_host.client import Home

    return [booth.name for booth in Home().booths() if booth.name.startswith(typed)]


def json_option(command: Decorated) -> Decorated:
    return _shared("--json", is_flag=True, help="Print the result as JSON.")(command)


def booth_options(command: Decorated) -> Decorated:
    """Add --booth, --port and --json."""
    command = json_option(command)
    booth_help = "Which booth, if you have several."
    port_help = "Serial port or network address, if it is not found by itself."
    command = _shared("--port", metavar="PORT", help=port_help)(command)
    return _shared("--booth", metavar="NAME", help=booth_help, shell_complete=booth_names)(command)


def site_options(command: Decorated) -> Decorated:
    """For a command that covers the whole site unless a booth is named."""
    about = "Cover the whole site, even with --booth or --port. Without those, it always does."
    return booth_options(_shared("--all-booths", is_flag=True, help=about)(command))


def yes_option(command: Decorated) -> Decorated:
    return click.option("--yes", "-y", is_flag=True, help="Do not ask before going on.")(command)


def topic(about: str, default: str, *example_lines: str) -> click.Group:
    """A group of subcommands, which runs the one called `default` when none is named."""

    @click.group(help=about, epilog=examples(*example_lines), invoke_without_command=True)
    @booth_options
    @click.pass_context
    def group(context: click.Context) -> None:
        if context.invoked_subcommand is None:
            context.invoke(group.commands[default])

    return group


def examples(*lines: str) -> str:
    """A help epilog of commands, each given without the leading `voicebooth`."""
    return "\b\nExamples:\n" + "\n".join(f"  voicebooth {line}" for line in lines)
