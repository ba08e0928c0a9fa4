"""Rewrites the last section of docs/protocol.md from the commands as they are declared."""

from pathlib import Path

import voicebooth.link.commands  # noqa: F401
from voicebooth.link.arguments import REQUIRED, Anything
from voicebooth.link.registry import COMMANDS

PAGE = Path(__file__).parent.parent / "docs" / "protocol.md"
HEADING = "## Commands\n"
INTRODUCTION = """
`scripts/write_protocol_reference.py` writes this section from the declarations. A command marked ✎
changes the booth, and its reply is remembered.

| Command | Roles | What it does | Arguments | Result |
|---|---|---|---|---|
"""


def describe(name: str, kind: Anything) -> str:
    default = "optional" if kind.default in (None, "", [], {}) else f"default {str(kind.default).lower()}"
    return f"`{name}`: {kind.describe()}" + ("" if kind.default is REQUIRED else f" ({default})")


def page() -> str:
    rows = []
    for name, command in sorted(COMMANDS.items()):
        arguments = "<br>".join(describe(*argument) for argument in command.arguments.items())
        cells = [
            f"`{name}`" + " ✎" * command.changes,
            ", ".join(command.roles),
            command.summary,
            arguments,
            command.returns,
        ]
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n")
    return PAGE.read_text(encoding="utf-8").partition(HEADING)[0] + HEADING + INTRODUCTION + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
