"""Runs a paired laptop's requests: checked, one at a time, and only once however often they are repeated."""

import asyncio

from voicebooth import __version__, events
from voicebooth.errors import (
    FORBIDDEN,
    IN_DOUBT,
    INTERNAL,
    INVALID,
    NOT_FOUND,
    TOO_LARGE,
    VERSION,
    BoothError,
    fault_text,
)
from voicebooth.link import arguments, messages
from voicebooth.link.registry import COMMANDS
from voicebooth.rules.roles import demand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from voicebooth.site.audit import Audit
    from voicebooth.site.receipts import Receipts


_REMEMBERED_BYTES = 16 * 1024
_REMEMBERED = 32
_ENVELOPE = {
    "id": arguments.Text(32),
    "command": arguments.Text(64),
    "arguments": arguments.Mapping(arguments.Anything(), 32),
}


class Dispatcher:
    def __init__(self, find_part: "Callable[[str], object]", receipts: "Receipts", audit: "Audit") -> None:
        self._receipts = receipts
        self._find_part = find_part
        self._audit = audit
        self._done: list[tuple[str, bytes]] = []
        self.turn = asyncio.Lock()

    async def reply(self, laptop: str, role: str, request: "Any") -> bytes:
        """The encoded reply, whatever goes wrong. The caller holds `turn`."""
        try:
            return await self._run(laptop, role, request)
        except BoothError as error:
            return _refusal(error.code, error.message)
        except MemoryError:
            return _refusal(TOO_LARGE, "The booth has too little memory for that.")
        except Exception as error:
            name, fault = request["command"], fault_text(error)
            self._audit.write(events.FAULT, name, detail=fault)
            return _refusal(INTERNAL, f"The booth met an unexpected error during {name}: {fault}.")

    async def call(self, laptop: str, role: str, name: str, given: "dict[str, object]") -> object:
        """Check the role and the arguments, and run the command on the parts that it uses."""
        command = COMMANDS.get(name)
        if command is None:
            raise BoothError(
                NOT_FOUND, f"This booth ({__version__}) has no command {name!r}. Upgrade the booth."
            )
        caller = {"laptop": laptop, "role": role}
        parts = [caller[part] if part in caller else self._find_part(part) for part in command.uses]
        try:
            demand(role, command.roles, f"That ({name})")
            checked = arguments.check(command.arguments, given)
            if command.changes:
                return await self._receipts.during(laptop, name, lambda: command.run(*parts, **checked))
            return await command.run(*parts, **checked)
        except BoothError as error:
            if error.code == FORBIDDEN and command.changes:
                self._audit.write(events.FORBIDDEN, detail=f"{laptop} ({role}): {name}")
            raise

    async def _run(self, laptop: str, role: str, request: "Any") -> bytes:
        if not isinstance(request, dict):
            raise BoothError(INVALID, "A request has an id, a command and arguments.")
        arguments.check(_ENVELOPE, request)
        key = f"{laptop} {request['id']}"
        for done, reply in self._done:
            if done == key:
                return reply
        result = await self.call(laptop, role, request["command"], request["arguments"])
        changes = COMMANDS[request["command"]].changes
        try:
            reply = messages.encode({"result": result}, messages.LONGEST_REPLY)
        except (BoothError, MemoryError):
            if not changes:
                raise
            reply = _refusal(IN_DOUBT, "The change was made, but the booth has too little memory to show it.")
        if changes:
            self._remember(key, reply)
        return reply

    def _remember(self, key: str, reply: bytes) -> None:
        done = self._done
        while len(done) >= _REMEMBERED or sum(len(older) for _, older in done) > _REMEMBERED_BYTES:
            done.pop(0)
        done.append((key, reply))


def reply_to_older_laptop() -> bytes:
    return _refusal(
        VERSION,
        f"This laptop is too old for the booth's {__version__}. Upgrade the laptop.",
    )


def _refusal(code: str, message: str) -> bytes:
    return messages.encode({"error": code, "message": message})
