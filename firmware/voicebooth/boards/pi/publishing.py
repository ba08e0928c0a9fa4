"""Gives a booth its MQTT publisher, on a Pi and in the simulator."""

from voicebooth.booth import Booth
from voicebooth.mqtt.publisher import Publisher


def publisher_for(booth: Booth, has_contact: bool) -> Publisher:
    return Publisher(
        booth.log,
        booth.door_operator,
        booth.alarms,
        booth.identity,
        booth.saved_state,
        booth.settings,
        booth.uptime,
        has_contact,
    )
