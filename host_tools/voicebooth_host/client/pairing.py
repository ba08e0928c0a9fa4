"""The laptop's side of pairing. voicebooth.link.pairing_code says why the code can be trusted."""

import os
import re
import socket
import time
from collections.abc import Callable
from contextlib import closing, suppress

from voicebooth.errors import NOT_PAIRED, PAIRING_CLOSED, PAIRING_FAILED, WRONG_BOOTH, BoothError
from voicebooth.link import frames, messages, pairing_code
from voicebooth.link.certificates import fingerprint
from voicebooth.link.laptops import LONGEST_NAME, unused_name
from voicebooth_host.client.finding import the_only_booth
from voicebooth_host.client.home import Home, KnownBooth, checked_name
from voicebooth_host.client.session import Session, shake_hands
from voicebooth_host.client.wire import BUTTON_WARNING, Wire, refusal, unreachable

_ANSWER_SECONDS = 5
_POLL_SECONDS = 0.2


def pair(
    confirm: Callable[[str], bool],
    name: str | None = None,
    port: str | None = None,
    home: Home | None = None,
    laptop: str | None = None,
    waiting: Callable[[], None] | None = None,
) -> KnownBooth:
    """Pair with the booth at `port`, and know it by `name` (by default, the name that it has itself).

    `confirm` is asked whether the booth gives the same code. `waiting` is called once if the secure
    side has yet to confirm. `laptop` is what the booth will call this laptop.
    """
    home = home or Home()
    name = name and checked_name(name)
    port = port or the_only_booth(home, pairing=True)
    # Shown and logged at the booth before anything is trusted, so kept to plain characters.
    laptop = re.sub(r"[^ -~]", "_", laptop or socket.gethostname())[:LONGEST_NAME]
    introduction = pairing_code.introduction(os.urandom(pairing_code.NONCE_SIZE), laptop, home.certificate())
    try:
        with closing(Wire(port)) as wire:
            certificate = _compare(wire, introduction, confirm, waiting)
            own_name = _name_of(wire, home, certificate)
    except OSError as error:
        raise unreachable(port, error) from error
    return _remember(home, name, own_name, certificate, port)


def join(
    booth: bytes, name: str | None = None, port: str | None = None, home: Home | None = None
) -> KnownBooth:
    """Trust the booth that has that fingerprint, and to which an owner has added this laptop."""
    home = home or Home()
    name = name and checked_name(name)
    port = port or the_only_booth(home, pairing=True)
    try:
        with closing(Wire(port)) as wire:
            session = shake_hands(wire, home, first_call=True)
            if fingerprint(session.certificate) != booth:
                raise BoothError(WRONG_BOOTH, f"The booth at {port} is not the one with that fingerprint.")
            own_name = _ask_name(session)
    except OSError as error:
        raise unreachable(port, error) from error
    except BoothError as error:
        if error.code != NOT_PAIRED:
            raise
        raise BoothError(
            NOT_PAIRED,
            f"No owner has added this laptop to the booth at {port}. "
            f"This laptop's fingerprint is {fingerprint(home.certificate()).hex()}.",
        ) from None
    return _remember(home, name, own_name, session.certificate, port)


def _remember(home: Home, name: str | None, own_name: str, certificate: bytes, port: str) -> KnownBooth:
    known = {booth.certificate: booth.name for booth in home.booths()}
    taken = [other.lower() for other in known.values()]
    default = own_name if own_name.lower() not in taken else unused_name(own_name.lower(), taken)
    return home.remember(name or known.get(certificate) or default, certificate, port)


def _compare(
    wire: Wire, introduction: bytes, confirm: Callable[[str], bool], waiting: Callable[[], None] | None
) -> bytes:
    """The booth's certificate, once both ends have confirmed the code."""
    commitment = pairing_code.commitment(introduction)
    offer = _step(wire, frames.COMMIT, commitment).payload
    try:
        _step(wire, frames.REVEAL, introduction)
        wire.close()  # a person may take their time
        if not confirm(pairing_code.code(introduction, offer)):
            raise BoothError(
                PAIRING_FAILED, f"The code was not confirmed, so nothing was paired. {BUTTON_WARNING}"
            )
        while _step(wire, frames.CONFIRM, commitment).kind != frames.PAIRED:
            if waiting:
                waiting()
                waiting = None
            wire.close()
            time.sleep(_POLL_SECONDS)
    except BaseException as error:
        with suppress(OSError):
            wire.exchange(frames.CANCEL, commitment, 1)
        if isinstance(error, BoothError) and error.code == PAIRING_CLOSED:
            raise BoothError(
                PAIRING_FAILED, f"The code was not confirmed at the booth. Start again. {BUTTON_WARNING}"
            ) from None
        raise
    return offer[pairing_code.NONCE_SIZE :]


def _step(wire: Wire, kind: int, payload: bytes) -> frames.Frame:
    answer = wire.exchange(kind, payload, _ANSWER_SECONDS)
    if answer.kind == frames.RESET:
        raise refusal(answer)
    return answer


def _name_of(wire: Wire, home: Home, certificate: bytes) -> str:
    """Asked over TLS, which also proves that the booth holds the key and now trusts this laptop."""
    session = shake_hands(wire, home)
    if session.certificate != certificate:
        raise BoothError(PAIRING_FAILED, "The booth that answers is not the one whose code was compared.")
    return _ask_name(session)


def _ask_name(session: Session) -> str:
    reply = session.ask(messages.encode({"id": "", "command": "settings.get", "arguments": {}}))
    return str(reply["result"]["name"])
