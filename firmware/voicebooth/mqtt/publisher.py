"""Publishes events, alarms and door state to an MQTT broker, once an admin has named one.

The audit log is the queue. All that is kept here is the number of the last event that the broker took.
"""

import asyncio
from typing import Any

from voicebooth.doors.alarms import Alarms
from voicebooth.doors.operator import DoorOperator
from voicebooth.errors import INVALID, BoothError
from voicebooth.events import INHERITED
from voicebooth.mqtt.messages import Messages
from voicebooth.site.identity import Identity
from voicebooth.site.saved_state import SavedState
from voicebooth.storage.log import AuditLog
from voicebooth.ticks import Uptime

_SETTINGS = ("name", "mqtt_host", "mqtt_port", "mqtt_user", "mqtt_password", "mqtt_ca_file")
_POLL_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 30
_SAVE_SECONDS = 60  # a power cut repeats at most this much, and the SD card is spared
_WINDOW = 20  # events on their way at once
_PLACE = "mqtt_published"


class Publisher:
    def __init__(
        self,
        log: AuditLog,
        door_operator: DoorOperator,
        alarms: Alarms,
        identity: Identity,
        saved_state: SavedState,
        settings: dict[str, Any],
        uptime: Uptime,
        has_contact: bool,
    ) -> None:
        self._log = log
        self._door_operator = door_operator
        self._alarms = alarms
        self._identity = identity
        self._saved_state = saved_state
        self._settings = settings
        self._uptime = uptime
        self._has_contact = has_contact
        # None while publishing is off. If the number is damaged, repeating is better than losing.
        self._published: int | None = saved_state.load(_PLACE, None, damaged=0)
        self._saved_at = uptime.seconds()
        self._retry_seconds = 1

    async def run(self) -> None:
        """Until cancelled."""
        while True:
            settings = self._broker_settings()
            task = asyncio.create_task(self._keep_publishing(settings)) if settings["mqtt_host"] else None
            self._alarms.set("broker", False)  # its cause was about other settings
            if task is None:
                self._published = None
            elif self._published is None or self._published > self._log.last_seq:
                self._published = self._log.last_seq
            self._save()
            try:
                while self._broker_settings() == settings:
                    await asyncio.sleep(_POLL_SECONDS)
            finally:
                if task:
                    task.cancel()
                    self._save()
                    await asyncio.wait([task])

    def _broker_settings(self) -> dict[str, Any]:
        return {name: self._settings[name] for name in _SETTINGS}

    def _save(self) -> None:
        self._saved_state.save(_PLACE, self._published)
        self._saved_at = self._uptime.seconds()

    async def _keep_publishing(self, settings: dict[str, Any]) -> None:
        self._retry_seconds = 1
        while True:
            try:
                await self._publish(settings)
            except Exception as error:  # whatever went wrong, the door must go on, and the admin be told
                self._alarms.set("broker", True, str(error))
            await asyncio.sleep(self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)

    async def _publish(self, settings: dict[str, Any]) -> None:
        from voicebooth.mqtt.connection import Connection  # paho is an optional extra

        if not (settings["mqtt_user"] and settings["mqtt_password"]):
            raise BoothError(INVALID, "Set mqtt_user and mqtt_password.")
        messages = Messages(
            self._identity.ensure_booth(),
            settings["name"],
            self._door_operator,
            self._alarms,
            self._has_contact,
        )
        connection = Connection(messages.client_id, messages.availability)
        try:
            await connection.open(settings)
            states = messages.states()
            greeting = messages.discovery() | states | {messages.availability: "online"}
            await connection.publish(list(greeting.items()), retain=True)
            while True:
                # States come first, so that an alarm does not wait behind the events of an outage.
                before, states = states, messages.states()
                await connection.publish(
                    [new for new in states.items() if new not in before.items()], retain=True
                )
                waiting = self._waiting()
                news = [event for event in waiting if INHERITED not in event["details"]]
                await connection.publish([(messages.event, messages.of_event(e)) for e in news], retain=False)
                if waiting:
                    self._published = waiting[-1]["seq"]
                self._alarms.set("broker", False)
                self._retry_seconds = 1
                if self._uptime.seconds() - self._saved_at >= _SAVE_SECONDS:
                    self._save()
                await asyncio.sleep(0 if waiting else _POLL_SECONDS)
        finally:
            connection.close()

    def _waiting(self) -> list[dict[str, Any]]:
        log = self._log
        return [] if self._published == log.last_seq else log.page(_WINDOW, after=self._published)
