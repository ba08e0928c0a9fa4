"""What the booth tells an MQTT broker. Every published field is chosen here, by name."""

import json
from typing import Any

from voicebooth import events
from voicebooth.doors.alarms import Alarms
from voicebooth.doors.operator import DoorOperator

# name: (what Home Assistant shows, its device class)
_DOOR_SENSORS = {
    "released": ("Lock", "lock"),
    "open": ("Door", "door"),
    "lockdown": ("Lockdown", None),
}
_ALARM_CLASSES = {
    "duress": "safety",
    "fire": "safety",
    "forced": "tamper",
    "outer_forced": "tamper",
    "tamper": "tamper",
}


class Messages:
    def __init__(
        self, identity: str, name: str, door_operator: DoorOperator, alarms: Alarms, has_contact: bool
    ) -> None:
        """The topics use `identity`, because a name can change, and two new booths share one."""
        self._name = name
        self._door_operator = door_operator
        self._alarms = alarms
        self._has_contact = has_contact
        self.client_id = f"voicebooth_{identity}"
        self.availability, self.event, self._door_topic, self._alarms_topic = (
            f"voicebooth/{identity}/{topic}" for topic in ("availability", "event", "door", "alarms")
        )

    def of_event(self, event: dict[str, Any]) -> str:
        return json.dumps(
            {
                "booth": self._name,
                "seq": event["seq"],
                "time": event["time"],
                "clock_trusted": event["details"].get("clock") != "untrusted",
                "event_type": event["kind"],
                "reason": event["reason"],
                "person": event["person"] or None,
                "text": events.explain(event["kind"], event["reason"]),
            }
        )

    def states(self) -> dict[str, str]:
        """By topic."""
        status = self._door_operator.status()
        door = {name: status[name] for name in ("released", "cause", "lockdown")}
        door["open"] = status["open"] if self._has_contact else None
        raised = {alarm["name"] for alarm in self._alarms.listing()}
        alarms = {name: name in raised for name in events.ALARMS}
        return {self._door_topic: json.dumps(door), self._alarms_topic: json.dumps(alarms)}

    def discovery(self) -> dict[str, str]:
        """Home Assistant's entities, by topic. All are sensors: none has a topic for commands."""
        entities: dict[tuple[str, str], dict[str, Any]] = {
            ("event", "event"): {
                "name": "Event",
                "state_topic": self.event,
                "event_types": list(events.KINDS),
            }
        }
        for key, (name, device_class) in _DOOR_SENSORS.items():
            if key != "open" or self._has_contact:
                entities["binary_sensor", key] = _sensor(name, self._door_topic, key, device_class)
        for key in events.ALARMS:
            name = key.replace("_", " ").capitalize() + " alarm"
            sensor = _sensor(name, self._alarms_topic, key, _ALARM_CLASSES.get(key, "problem"))
            entities["binary_sensor", f"alarm_{key}"] = sensor
        shared = {
            "availability_topic": self.availability,
            "device": {
                "identifiers": [self.client_id],
                "name": self._name,
                "model": "voicebooth",
            },
            "origin": {"name": "voicebooth"},
            "qos": 1,
        }
        return {
            f"homeassistant/{platform}/{self.client_id}/{key}/config": json.dumps(
                entity | shared | {"unique_id": f"{self.client_id}_{key}"}
            )
            for (platform, key), entity in entities.items()
        }


def _sensor(name: str, topic: str, key: str, device_class: str | None) -> dict[str, Any]:
    template = f"{{{{ 'ON' if value_json.{key} else 'OFF' }}}}"
    return {"name": name, "state_topic": topic, "value_template": template, "device_class": device_class}
