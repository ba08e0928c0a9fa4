"""The only code that reads a receiver's address. Nothing that it logs, raises or returns holds any of it."""

import logging
import re

import apprise

from voicebooth.errors import INVALID, BoothError
from voicebooth_host.service.alerts.alert import Message

LONGEST_ADDRESS = 4000
_GIVE_UP_SECONDS = 60
_HTTP_STATUS = re.compile(r"error=([1-5]\d\d)\b")


def _only_the_status(record: logging.LogRecord) -> bool:
    status = _HTTP_STATUS.search(record.getMessage())
    record.msg, record.args, record.exc_info = status[0] if status else "", (), None
    return bool(status)


# These libraries quote addresses in what they log.
logging.getLogger("apprise").addFilter(_only_the_status)
for _name in ("urllib3", "oauthlib", "requests_oauthlib"):
    logging.getLogger(_name).setLevel(logging.CRITICAL + 1)


def service_of(address: str) -> str:
    """The name of the kind of receiver, such as "E-Mail"."""
    return str(_plugin(address).service_name)


def get_ready() -> None:
    """Apprise takes seconds to load its plugins, which the first alarm must not wait for."""
    apprise.Apprise.instantiate("json://localhost")


def send(address: str, message: Message) -> str:
    """Returns why it failed, or nothing."""
    said: list[str] = []
    try:
        sent = apprise.Apprise(_plugin(address)).notify(
            message.body,
            f"[voicebooth] {message.title}",
            apprise.NotifyType.FAILURE if message.is_urgent else apprise.NotifyType.WARNING,
            body_format=apprise.NotifyFormat.TEXT,
            timeout=_GIVE_UP_SECONDS,
            log_callback=lambda entry, _: said.append(entry.message),
        )
    except Exception as error:  # its text may quote the address
        return f"Apprise could not use its address ({type(error).__name__})."
    if sent:
        return ""
    if status := _HTTP_STATUS.search(" ".join(said)):
        return f"It answered with HTTP status {status[1]}."
    return "It could not be reached, or refused the login or the message."


def _plugin(address: str) -> apprise.NotifyBase:
    asset = apprise.AppriseAsset(app_id="voicebooth", app_desc="voicebooth")
    fits = len(address) <= LONGEST_ADDRESS and address.isprintable()
    plugin = apprise.Apprise.instantiate(address, asset=asset) if fits else None
    if plugin is None:
        raise BoothError(
            INVALID,
            "That is not an address that Apprise can use. See `voicebooth alerts add --help`.",
        )
    # A summary that is too long for a chat service would be refused for ever.
    if plugin.overflow_mode == apprise.OverflowMode.UPSTREAM:
        plugin.overflow_mode = apprise.OverflowMode.SPLIT
    return plugin
