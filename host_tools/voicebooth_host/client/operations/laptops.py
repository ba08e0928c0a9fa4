"""The laptops that a booth trusts."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Laptop(TypedDict):
    name: str
    fingerprint: str
    this: bool


def get_all(booth: Booth) -> list[Laptop]:
    return cast(list[Laptop], booth.call("laptops.list")["laptops"])


def revoke(booth: Booth, name: str) -> None:
    booth.call("laptops.revoke", name=name)
