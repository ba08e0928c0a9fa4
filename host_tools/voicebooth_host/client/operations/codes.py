"""One-time codes, with which people enroll themselves."""

from typing import TypedDict, cast

from voicebooth_host.client.operations import Booth


class Code(TypedDict):
    id: str
    name: str
    code: str


class Issued(TypedDict):
    codes: list[Code]
    skipped: dict[str, str]  # the reason, by ID
    until: int
    consent: str
    consent_mark: str  # the note of each person's consent names the text by this


def issue(booth: Booth, ids: list[str], hours: int, replace: bool, renew: bool) -> Issued:
    return cast(Issued, booth.call("codes.issue", ids=ids, hours=hours, replace=replace, renew=renew))


def cancel(booth: Booth, ids: list[str]) -> list[str]:
    """Returns those who had one."""
    return cast(list[str], booth.call("codes.cancel", ids=ids)["cancelled"])
