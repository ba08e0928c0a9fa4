"""Decides when one receiver is sent what waits for it. Each message carries all that waits.

An alert goes at once. Its repeats wait five minutes, and go as a count. After five messages in quick
succession there is one a minute, unless something new and urgent comes. A failed message is tried for ever.
"""

import logging
import time
from collections.abc import Callable, Sequence

from voicebooth_host.service.alerts.alert import URGENT, Alert, Message, message_of
from voicebooth_host.service.alerts.outbox import Outbox, Receiver

REPEAT_SECONDS = 300
AT_ONCE = 5
FLOOD_SECONDS = 60
LONGEST_RETRY_SECONDS = 60
_GAP_SECONDS = 0.5  # so that an alarm at every door is a message or two
log = logging.getLogger(__name__)


class Courier:
    def __init__(
        self,
        outbox: Outbox,
        receiver: Receiver,
        send: Callable[[str, Message], str],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._outbox = outbox
        self._receiver = receiver
        self._send = send
        self._now = now
        self._told: dict[tuple[str, str, str], float] = {}
        self._busy_until = self._not_before = now()
        self._failures = 0

    def step(self) -> None:
        now = self._now()
        if now < self._not_before:
            return
        self._told = {topic: at for topic, at in self._told.items() if now - at < REPEAT_SECONDS}
        alerts = self._outbox.waiting(self._receiver)
        if not self._is_due(alerts, now):
            return
        if fault := self._send(self._receiver.address, message_of(alerts)):
            self._try_later(fault)
            return
        self._told |= {alert.topic: now for alert in alerts}
        self._busy_until = min(max(now, self._busy_until) + FLOOD_SECONDS, now + AT_ONCE * FLOOD_SECONDS)
        self._not_before, self._failures = self._now() + _GAP_SECONDS, 0
        self._outbox.note_sent(self._receiver, alerts)
        log.info("Sent a message to %s.", self._receiver)

    def _is_due(self, alerts: Sequence[Alert], now: float) -> bool:
        news = [alert for alert in alerts if alert.topic not in self._told]
        is_calm = self._busy_until - now <= (AT_ONCE - 1) * FLOOD_SECONDS
        return any(is_calm or alert.kind in URGENT for alert in news)

    def _try_later(self, fault: str) -> None:
        if not self._failures:
            log.warning("Alerts wait for %s. %s", self._receiver, fault)
        self._not_before = self._now() + min(2 ** min(self._failures, 10), LONGEST_RETRY_SECONDS)
        self._failures += 1
        self._outbox.note_fault(self._receiver, fault)
