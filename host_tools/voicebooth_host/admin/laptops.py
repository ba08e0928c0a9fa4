"""Shutting a laptop out of a booth."""

from typing import TypedDict

from voicebooth_host.admin.outcome import Ask, Outcome
from voicebooth_host.client import Client
from voicebooth_host.client.operations import laptops, status


class Revoked(TypedDict):
    revoked: str


def revoke(client: Client, name: str, ask: Ask) -> Outcome[Revoked]:
    if name.casefold() == status.get(client)["laptop"].casefold():
        ask("That is this laptop. It could only come back by pairing at the booth.")
    laptops.revoke(client, name)
    others = [booth.name for booth in client.home.real_booths() if booth.name != client.name]
    warning = (
        f"That holds for {client.name} alone. If it is paired with {', '.join(others)}, revoke it there too."
    )
    return Outcome({"revoked": name}, [warning] if others else [])
