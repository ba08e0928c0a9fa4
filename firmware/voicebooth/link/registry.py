"""Admin commands are declared once, with `@command`. Validation and the reference page come from that."""

from voicebooth.link.arguments import Anything

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import TypeVar

    Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])


class Command:
    def __init__(
        self,
        summary: str,
        returns: str,
        changes: bool,
        uses: "list[str]",
        arguments: "dict[str, Anything]",
        run: "Callable[..., Awaitable[object]]",
    ) -> None:
        self.summary = summary
        self.returns = returns
        self.changes = changes
        self.uses = uses
        self.arguments = arguments
        self.run = run


COMMANDS: "dict[str, Command]" = {}


def command(
    command_name: str,
    summary: str,
    returns: str = "",
    changes: bool = False,
    uses: str = "",
    **arguments: Anything,
) -> "Callable[[Handler], Handler]":
    """Declare a command. One that `changes` the booth is not run again when the laptop repeats it.

    `uses` names the parts of the booth that the handler is given first, in that order; `laptop` gives the
    name of the paired laptop that asked. The arguments follow, by name.
    """

    def declare(handler: "Handler") -> "Handler":
        if command_name in COMMANDS:
            raise ValueError(f"{command_name} is declared twice")
        COMMANDS[command_name] = Command(summary, returns, changes, uses.split(), arguments, handler)
        return handler

    return declare
