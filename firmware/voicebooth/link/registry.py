"""Admin commands are declared once, with `@command`. Validation and the reference page come from that."""

from voicebooth.link.arguments import Anything
from voicebooth.rules.roles import OWNERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import TypeVar

    Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])


class Command:
    def __init__(
        self,
        summary: str,
        roles: "tuple[str, ...]",
        returns: str,
        changes: bool,
        uses: "list[str]",
        arguments: "dict[str, Anything]",
        run: "Callable[..., Awaitable[object]]",
    ) -> None:
        self.summary = summary
        self.roles = roles
        self.returns = returns
        self.changes = changes
        self.uses = uses
        self.arguments = arguments
        self.run = run


COMMANDS: "dict[str, Command]" = {}


def command(
    command_name: str,
    summary: str,
    roles: "tuple[str, ...]" = OWNERS,
    returns: str = "",
    changes: bool = False,
    uses: str = "",
    **arguments: Anything,
) -> "Callable[[Handler], Handler]":
    """Declare a command. One that `changes` the booth is not run again when the laptop repeats it.

    Only laptops of the `roles` may send it. `uses` names the parts of the booth that the handler is given
    first, in that order; `laptop` and `role` give the name and role of the laptop that asked. The arguments
    follow, by name.
    """

    def declare(handler: "Handler") -> "Handler":
        if command_name in COMMANDS:
            raise ValueError(f"{command_name} is declared twice")
        COMMANDS[command_name] = Command(summary, roles, returns, changes, uses.split(), arguments, handler)
        return handler

    return declare
