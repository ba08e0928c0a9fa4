"""Letting a laptop manage a booth, in a role, and shutting it out."""

import re
from typing import TypedDict

from voicebooth.errors import INVALID, BoothError
from voicebooth.link.certificates import fingerprint
from voicebooth.rules.roles import OWNER
from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.client import Client
from voicebooth_host.client.operations import laptops, status

_FINGERPRINT_DIGITS = 64


class Added(TypedDict):
    added: str
    role: str
    booth_fingerprint: str  # by which the new laptop knows that it has reached this booth


class RoleSet(TypedDict):
    name: str
    role: str


class Revoked(TypedDict):
    revoked: str


def read_fingerprint(typed: str) -> bytes:
    """In either case, and however it was split up for reading."""
    digits = re.sub(r"[\s:-]", "", typed).lower()
    if not re.fullmatch(f"[0-9a-f]{{{_FINGERPRINT_DIGITS}}}", digits):
        raise BoothError(
            INVALID,
            f"A fingerprint is {_FINGERPRINT_DIGITS} of the characters 0-9 and a-f, and this has "
            f"{len(re.findall('[0-9a-f]', digits))} of them in {len(digits)}. Copy it whole.",
        )
    return bytes.fromhex(digits)


def add(client: Client, name: str, typed_fingerprint: str, role: str) -> Outcome[Added]:
    laptops.add(client, name.strip(), read_fingerprint(typed_fingerprint).hex(), role)
    booth = fingerprint(client.home.booth(client.name).certificate).hex()
    return Outcome(
        {"added": name.strip(), "role": role, "booth_fingerprint": booth}, _here_only(client, "add it")
    )


def set_role(client: Client, name: str, role: str, ask: Ask) -> Outcome[RoleSet]:
    if role != OWNER and _is_this_one(client, name):
        ask("That is this laptop. Only another owner, or pairing at the booth, could make it an owner again.")
    laptops.set_role(client, name, role)
    return Outcome({"name": name, "role": role}, _here_only(client, "set its role"))


def revoke(client: Client, name: str, ask: Ask) -> Outcome[Revoked]:
    if _is_this_one(client, name):
        ask("That is this laptop. It could only come back by pairing at the booth.")
    laptops.revoke(client, name)
    return Outcome({"revoked": name}, _here_only(client, "revoke it"))


def _is_this_one(client: Client, name: str) -> bool:
    return name.casefold() == status.get(client)["laptop"].casefold()


def _here_only(client: Client, action: str) -> list[str]:
    others = ", ".join(booth.name for booth in client.home.real_booths() if booth.name != client.name)
    return [f"That holds for {client.name} alone. For {others}, {action} there too."] * bool(others)
