"""`voicebooth settings`."""

import click

from voicebooth import settings
from voicebooth.rules.timezone import Zone
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.settings import change
from voicebooth_host.cli.connection import connect
from voicebooth_host.cli.options import booth_options, examples, topic
from voicebooth_host.cli.output import details, report, report_outcome, table
from voicebooth_host.cli.secrets import ask_secret
from voicebooth_host.client.operations.settings import Values, get_all
from voicebooth_host.text.wording import as_text

command = topic(
    "See and change the booth's settings.",
    "list",
    "settings",
    "settings show unlock_seconds",
    "settings set unlock_seconds 8",
)


def _cut(text: str, widest: int = 48) -> str:
    """`settings show` gives the whole."""
    return text if len(text) <= widest else text[: widest - 3] + "..."


def _names(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in settings.SETTINGS if name.startswith(typed)]


_name_argument = click.argument("name", shell_complete=_names)


@command.command("list")
@booth_options
def list_settings() -> None:
    """List every setting. A * marks those that are not at their default."""
    with connect() as client:
        values = get_all(client)
    rows: list[tuple[str, str, str]] = []
    for title, section in settings.SECTIONS:
        rows.append((title, "", ""))
        for setting in (one for one in section if one.name != "time_zone_name"):
            value = values[setting.name]
            rows.append(
                (
                    f"{'*' if value != setting.default else ' '} {setting.name}",
                    _cut(_value(setting.name, values)),
                    setting.help,
                )
            )
    report(values, table((), rows))


@command.command(epilog=examples("settings show unlock_seconds"))
@_name_argument
@booth_options
def show(name: str) -> None:
    """Show one setting, with what it does and may be."""
    setting = settings.find(name)
    with connect() as client:
        values = get_all(client)
    value = values[setting.name]
    facts = {
        "Value": _value(setting.name, values),
        "Default": _shown(setting.default),
        "Allowed": setting.allowed(),
    }
    report(setting.describe() | {"value": value}, [setting.help, *details(facts)])


@command.command("set", epilog=examples("settings set unlock_seconds 8", "settings set mqtt_password"))
@_name_argument
@click.argument("value", required=False)
@booth_options
def set_setting(name: str, value: str | None) -> None:
    """Change a setting. A password is asked for, so leave its VALUE out."""
    setting = settings.find(name)
    if setting.secret and value is not None:
        raise click.UsageError(f"Leave the value out, and you are asked for {setting.name}.")
    if setting.secret:
        value = ask_secret(f"The {setting.name}")
    if value is None:
        raise click.UsageError(f"Give a value for {setting.name}: {setting.allowed()}.")
    _change(setting.name, value)


@command.command(epilog=examples("settings reset unlock_seconds"))
@_name_argument
@booth_options
def reset(name: str) -> None:
    """Put a setting back to its default."""
    _change(settings.find(name).name, None)


def _change(name: str, value: str | None) -> None:
    with connect() as client:
        values, warnings = change(client, {name: value})
    report_outcome(Outcome({name: values[name]}, warnings), f"{name} is now {_value(name, values)}.")


def _value(name: str, values: Values) -> str:
    if name == "time_zone" and values[name]:
        return str(values["time_zone_name"]) or Zone(str(values[name])).name()
    return _shown(values[name])


def _shown(value: object) -> str:
    return as_text(value) or "(empty)"
