"""One TLS connection to a broker. It only publishes: it subscribes to nothing and handles no message."""

import asyncio
from typing import Any

from paho.mqtt import client as paho
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.reasoncodes import ReasonCode

from voicebooth.mqtt.trust import trusting

_KEEPALIVE_SECONDS = 20
_ANSWER_SECONDS = 30


class Connection:
    """Failures are OSError, and final. Unlike paho's own retries, a new connection brings no stale queue."""

    def __init__(self, client_id: str, availability: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._answers: asyncio.Queue[None] = asyncio.Queue()
        self._failure = ""
        self._client = paho.Client(
            CallbackAPIVersion.VERSION2, client_id, protocol=paho.MQTTv5, reconnect_on_failure=False
        )
        self._client.will_set(availability, "offline", qos=1, retain=True)
        self._client.on_connect = self._client.on_publish = self._on_answer
        self._client.on_disconnect = lambda *_: self._tell("The connection to the broker broke.")

    async def open(self, settings: dict[str, Any]) -> None:
        self._client.username_pw_set(settings["mqtt_user"], settings["mqtt_password"])
        await asyncio.to_thread(
            self._connect, settings["mqtt_host"], settings["mqtt_port"], settings["mqtt_ca_file"]
        )
        self._client.loop_start()
        await self._answered(1)

    async def publish(self, messages: list[tuple[str, str]], retain: bool) -> None:
        """(topic, payload), in order. Returns once the broker has taken them all."""
        for topic, payload in messages:
            self._client.publish(topic, payload, qos=1, retain=retain)
        await self._answered(len(messages))

    def close(self) -> None:
        """Does not wait. The broker publishes the will, "offline", and paho's thread ends by itself."""
        self._client.on_connect = self._client.on_publish = self._client.on_disconnect = None
        self._client.disconnect(ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message"))

    def _connect(self, host: str, port: int, ca_file: str) -> None:
        self._client.tls_set_context(trusting(ca_file))
        self._client.connect(host, port, _KEEPALIVE_SECONDS)

    def _on_answer(
        self, client: object, userdata: object, about: object, reason: ReasonCode, *_: object
    ) -> None:
        self._tell(f"The broker refused: {reason}." if reason.is_failure else "")

    def _tell(self, failure: str) -> None:
        """On paho's thread."""
        self._failure = self._failure or failure
        self._loop.call_soon_threadsafe(self._answers.put_nowait, None)

    async def _answered(self, count: int) -> None:
        for _ in range(count):
            if not self._failure:
                try:
                    async with asyncio.timeout(_ANSWER_SECONDS):
                        await self._answers.get()
                except TimeoutError:
                    self._failure = "The broker does not answer."
        if self._failure:
            raise ConnectionError(self._failure)
