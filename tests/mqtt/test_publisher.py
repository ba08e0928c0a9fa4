"""The publisher on a simulated booth, against a real Mosquitto on loopback."""

import getpass
import json
import os
import socket
import ssl
import subprocess
import threading

import pytest
from paho.mqtt import client as paho

from voicebooth.boards.pi.mock.door import wait_for

pytestmark = pytest.mark.needs("mosquitto", "mosquitto_passwd", "openssl")

PASSWORD = "the broker's password"
PIN = "739158"


def until(condition):
    wait_for(condition, 60)


class Broker:
    def __init__(self, folder):
        self.folder, self.certificate = folder, str(folder / "broker.pem")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self._run(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker "
            "-addext subjectAltName=IP:127.0.0.1 -keyout broker.key -out broker.pem"
        )
        (folder / "passwords").write_text(
            "".join(f"{user}:{PASSWORD}\n" for user in ("booth", "home", "mute"))
        )
        self._run("mosquitto_passwd -U passwords")
        (folder / "acl").write_text("user booth\ntopic readwrite #\nuser home\ntopic readwrite #\n")
        (folder / "mosquitto.conf").write_text(
            f"user {getpass.getuser()}\nlistener {self.port} 127.0.0.1\n"
            "certfile broker.pem\nkeyfile broker.key\n"
            "password_file passwords\nacl_file acl\npersistence true\nlog_type all\nlog_dest file log\n"
        )

    def _run(self, command):
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)

    def log(self):
        return (self.folder / "log").read_text() if (self.folder / "log").exists() else ""

    def start(self):
        starts = self.log().count(" running")
        self.process = subprocess.Popen(["mosquitto", "-c", "mosquitto.conf"], cwd=self.folder)
        until(lambda: self.log().count(" running") > starts)

    def stop(self):
        self.process.terminate()
        self.process.wait()


class Home:
    """A subscriber to everything, with a lasting session."""

    def __init__(self, broker):
        self.messages, subscribed = [], threading.Event()
        self.client = client = paho.Client(paho.CallbackAPIVersion.VERSION2, "home", clean_session=False)
        client.tls_set_context(ssl.create_default_context(cafile=broker.certificate))
        client.username_pw_set("home", PASSWORD)
        client.reconnect_delay_set(1, 1)
        client.on_message = lambda _, __, message: self.messages.append(
            (message.topic, message.payload.decode())
        )
        client.on_subscribe = lambda *_: subscribed.set()
        client.connect("127.0.0.1", broker.port)
        client.subscribe("#", qos=1)
        client.loop_start()
        until(subscribed.is_set)

    def on(self, ending):
        return [payload for topic, payload in list(self.messages) if topic.endswith("/" + ending)]

    def latest(self, ending, key):
        return json.loads(self.on(ending)[-1])[key] if self.on(ending) else None

    def events(self):
        return [json.loads(payload) for payload in self.on("event")]

    def is_told(self, availability):
        return self.on("availability")[-1:] == [availability]


@pytest.fixture
def broker(tmp_path):
    (tmp_path / "broker").mkdir()
    broker = Broker(tmp_path / "broker")
    broker.start()
    yield broker
    broker.stop()


@pytest.fixture
def home(broker):
    home = Home(broker)
    yield home
    home.client.disconnect()
    home.client.loop_stop()


class PublishingBooth:
    def __init__(self, sim, broker):
        self.sim, self.broker, self.call = sim, broker, sim.client().call

    def turn_on(self, **changes):
        values = {"mqtt_host": "127.0.0.1", "mqtt_port": self.broker.port, "mqtt_user": "booth"}
        values |= {"mqtt_password": PASSWORD, "mqtt_ca_file": self.broker.certificate}
        self.call("settings.set", values=values | changes)

    def record(self, count):
        audit = self.sim.booth.audit
        self.sim.in_booth(lambda: [audit.write(kind) for kind in ["exit", "refused"] * (count // 2)])

    def trouble(self):
        return next(
            (alarm["detail"] for alarm in self.call("alarms.list")["alarms"] if alarm["name"] == "broker"), ""
        )

    def is_all_heard(self, home):
        return home.latest("event", "seq") == self.call("log.page", limit=1)["last_seq"]


@pytest.fixture
def booth(sim, broker):
    return PublishingBooth(sim, broker)


@pytest.fixture
def online(booth, home):
    booth.turn_on()
    until(lambda: home.is_told("online"))
    return booth


def test_no_connection_is_made_until_it_is_turned_on_nor_kept_after(booth, broker, home):
    booth.record(2)
    booth.sim.push("exit_button")
    until(lambda: booth.call("log.page", kinds=["exit"])["events"][1:])
    assert broker.log().count("New connection") == 1  # the subscriber's
    booth.turn_on()
    until(lambda: home.is_told("online"))
    booth.call("settings.set", values={"mqtt_host": ""})
    until(lambda: home.is_told("offline"))
    assert "exit" not in [event["event_type"] for event in home.events()]


def test_the_log_of_a_replaced_booth_is_not_published_as_news(online, home):
    def inherit():
        booth = online.sim.booth
        with booth.store.batch() as batch:
            booth.predecessors.stage(batch, "0a1b2c3d", [0, 0])
        forced = {"seq": 1, "time": 1, "kind": "alarm", "person": 0, "reason": "forced", "details": {}}
        booth.predecessors.inherit("0a1b2c3d", 1, [forced])

    online.sim.in_booth(inherit)
    online.record(2)
    until(lambda: online.is_all_heard(home))
    assert online.call("log.page", kinds=["alarm"])["events"]
    assert "alarm" not in [event["event_type"] for event in home.events()]


def test_entries_doors_and_alarms_are_published_without_secrets(online, home):
    number = online.call(
        "people.add", id="86420975", pin=PIN, fields={"name": "Zoë Example", "pin_only": True}
    )["number"]
    assert online.sim.enter("86420975", PIN).admitted
    until(lambda: any(json.loads(door)["released"] for door in home.on("door")))
    online.sim.set_input("door_open", True)
    online.sim.set_input("tamper", True)
    until(
        lambda: home.latest("door", "open") and home.latest("alarms", "tamper") and online.is_all_heard(home)
    )
    [entry] = [event for event in home.events() if event["event_type"] == "admitted"]
    assert entry["person"] == number
    assert not any(
        secret in str(home.messages) for secret in (PIN, "86420975", "Example", "broker's password")
    )


def test_discovery_describes_sensors_for_what_is_published(online, home):
    entities = [json.loads(payload) for payload in home.on("config")]
    latest = dict(home.messages)
    assert len({entity["unique_id"] for entity in entities}) == len(entities) > 10
    for entity in entities:
        assert latest[entity["availability_topic"]] == "online"
        assert not any("command" in key for key in entity)
        if "value_template" in entity:
            key = entity["value_template"].split("value_json.")[1].split()[0]
            assert isinstance(json.loads(latest[entity["state_topic"]])[key], bool)
        else:
            assert "admitted" in entity["event_types"]


def test_events_of_an_outage_arrive_afterwards_in_order_though_both_ends_restart(online, broker, home):
    online.record(2)
    until(lambda: online.is_all_heard(home))
    broker.stop()
    until(online.trouble)
    online.record(150)
    online.sim.restart()
    online.record(150)
    broker.start()
    until(lambda: not online.trouble() and online.is_all_heard(home))
    numbers = list(
        dict.fromkeys(event["seq"] for event in home.events())
    )  # at least once: repeats are allowed
    assert numbers == list(range(numbers[0], numbers[-1] + 1)) and len(numbers) > 302
    assert len(home.events()) < len(numbers) + 20 and home.is_told("online")


def test_nothing_sent_to_the_booth_is_heard(online, broker, home):
    for topic in {topic for topic, _ in home.messages}:
        for suffix in ("", "/set"):
            home.client.publish(topic + suffix, "UNLOCK", qos=1).wait_for_publish()
    online.record(2)
    until(lambda: any('"refused"' in payload for payload in home.on("event")))
    assert "SUBSCRIBE from voicebooth" not in broker.log() and "SUBSCRIBE from home" in broker.log()
    assert "Sending PUBLISH to voicebooth" not in broker.log()
    assert online.sim.door.pulses("lock") == []


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ({"mqtt_password": "wrong"}, "Not authorized"),
        ({"mqtt_password": ""}, "mqtt_password"),
        ({"mqtt_user": "mute"}, "Not authorized"),
        ({"mqtt_ca_file": ""}, "certificate verify failed"),
        ({"mqtt_ca_file": os.devnull}, "mqtt_ca_file"),
        ({"mqtt_host": "localhost"}, "certificate verify failed"),
    ],
)
def test_a_mistake_raises_an_alarm_that_names_it_and_loses_no_event(booth, home, mistake, told):
    booth.turn_on(**mistake)
    until(booth.trouble)
    assert told in booth.trouble() and home.events() == []
    booth.record(2)
    booth.turn_on()
    until(lambda: not booth.trouble() and booth.is_all_heard(home))
    assert "refused" in [event["event_type"] for event in home.events()]
