"""Calls a booth's commands, and repeats them in a new session whenever the link breaks."""

import os
import threading
import time
from typing import Any, Self

from voicebooth.errors import LINK, NOT_PAIRED, WRONG_BOOTH, BoothError
from voicebooth.link import messages
from voicebooth_host.client import finding
from voicebooth_host.client.home import Home
from voicebooth_host.client.ports import is_network
from voicebooth_host.client.session import Session, shake_hands
from voicebooth_host.client.wire import Wire

# A serial port is let go this soon after a call, so that the console and a command can take turns.
_IDLE_SECONDS = 0.05
_RETRY_SECONDS = 0.2


class Client:
    """Connects at the first call. Any thread may call."""

    patience = 20.0  # seconds to keep trying once a link that worked has broken

    def __init__(
        self,
        home: Home | None = None,
        booth: str | None = None,
        port: str | None = None,
        beside: str | None = None,
    ) -> None:
        """`beside` is the port of another booth that is in hand."""
        self._beside = beside
        self.home = home or Home()
        if not booth and not port:
            booth, port = os.environ.get("VOICEBOOTH_BOOTH"), os.environ.get("VOICEBOOTH_PORT")
        # Once set, the name holds every later connection to that same booth.
        self.name = booth or ""
        self.port = port or ""
        self._given_port = port
        self._wire: Wire | None = None
        self._session: Session | None = None
        self._lock = threading.RLock()
        self._idle: threading.Timer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, command: str, /, **arguments: object) -> Any:
        """The command's result. Raises BoothError if the booth refuses, or cannot be reached."""
        request = messages.encode({"id": os.urandom(8).hex(), "command": command, "arguments": arguments})
        with self._lock:
            self.open()
            try:
                reply = self._ask(request)
            except BaseException:
                self.close()
                raise
            self._let_go_soon()
        if "error" in reply:
            raise BoothError(reply["error"], reply["message"])
        return reply["result"]

    def open(self) -> None:
        """Find the booth and shake hands, unless that is done."""
        with self._lock:
            if self._session:
                return None
            failures = []
            for port in self._places():
                try:
                    return self._open_at(port)
                except BoothError as error:
                    failures.append(error)
            raise failures[0]

    def close(self) -> None:
        with self._lock:
            self._session = None
            self._let_go()

    def _places(self) -> list[str]:
        known = self.home.booth(self.name) if self.name else None
        if self._given_port:
            return [self._given_port]
        return (
            finding.places_of(known, self.home, self._beside)
            if known
            else [finding.the_only_booth(self.home)]
        )

    def _open_at(self, port: str) -> None:
        self._wire = Wire(port)
        try:
            session = shake_hands(self._wire, self.home)
            self._recognise(session.certificate, port)
        except BaseException:
            self._let_go()
            raise
        self._session, self.port = session, port
        self._let_go_soon()

    def _recognise(self, certificate: bytes, port: str) -> None:
        known = next((booth for booth in self.home.booths() if booth.certificate == certificate), None)
        if known is None:
            raise BoothError(
                NOT_PAIRED, f"The booth at {port} is not one that this laptop knows. Run `voicebooth pair`."
            )
        if self.name and known != self.home.booth(self.name):
            raise BoothError(WRONG_BOOTH, f"The booth at {port} is {known.name}, not {self.name}.")
        self.name = known.name
        self.home.remember(known.name, certificate, port)

    def _ask(self, request: bytes) -> Any:
        give_up = None
        while True:
            try:
                self.open()
                assert self._session
                return self._session.ask(request)
            except OSError:
                self._session = None
            except BoothError as error:
                if self._session or error.code in (NOT_PAIRED, WRONG_BOOTH):
                    raise
                time.sleep(_RETRY_SECONDS)
            give_up = give_up or time.monotonic() + self.patience
            if time.monotonic() >= give_up:
                raise BoothError(
                    LINK, f"The link to {self.name} broke. The last command was done wholly or not at all."
                )
            self._let_go()

    def _let_go_soon(self) -> None:
        if self._idle:
            self._idle.cancel()
        if not is_network(self.port):
            self._idle = threading.Timer(_IDLE_SECONDS, self._let_go_if_idle)
            self._idle.daemon = True
            self._idle.start()

    def _let_go_if_idle(self) -> None:
        with self._lock:
            if threading.current_thread() is self._idle:
                self._let_go()

    def _let_go(self) -> None:
        if self._wire:
            self._wire.close()


def connect(booth: str | None = None, port: str | None = None, home: Home | None = None) -> Client:
    """A client that has reached its booth: the one named, the one at `port`, or the only one there is."""
    client = Client(home, booth, port)
    client.open()
    return client
