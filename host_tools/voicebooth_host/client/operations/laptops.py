"""The laptops that a booth trusts."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Laptop(TypedDict):
    name: str
    role: str
    fingerprint: str
    this: bool
    awaited: bool  # it was added by its fingerprint, and has yet to call


def get_all(booth: Booth) -> list[Laptop]:
    return cast(list[Laptop], booth.call("laptops.list")["laptops"])


def add(booth: Booth, name: str, fingerprint: str, role: str) -> None:
    booth.call("laptops.add", name=name, fingerprint=fingerprint, role=role)


def set_role(booth: Booth, name: str, role: str) -> None:
    booth.call("laptops.set_role", name=name, role=role)


def revoke(booth: Booth, name: str) -> None:
    booth.call("laptops.revoke", name=name)
