"""`voicebooth-pi run` as systemd runs it: started, fed, stopped, killed and followed by `rest`."""

import os
import re
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.pulse_room import needs_pulseaudio
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.errors import BoothError
from voicebooth_host.client import Home, pair

pytestmark = [
    pytest.mark.slow,
    pytest.mark.needs("openssl"),
    needs_pulseaudio,
    pytest.mark.usefixtures("room"),
]


@pytest.fixture
def laptop(pi, tmp_path):
    pi.start()
    return pi.pair(Home(tmp_path))


def alarms(laptop):
    return [alarm["name"] for alarm in laptop.call("alarms.list")["alarms"] if alarm["active"]]


def rest(pi):
    pi.door.gpio.end_process()
    assert pi.command("rest").wait() == 0


def network_sockets(process):
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6", "udp", "udp6")]
    rows = [row.split() for table in tables if table.exists() for row in table.read_text().splitlines()]
    held = set()
    for descriptor in Path(f"/proc/{process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            held.add(os.readlink(descriptor))
    return [row for row in rows if f"socket:[{row[9]}]" in held]


def test_the_network_is_untouched_until_an_admin_names_a_broker(pi, laptop):
    assert network_sockets(pi.process) == []
    with socket.create_server(("127.0.0.1", 0)) as broker:
        broker.settimeout(60)
        values = {"host": "127.0.0.1", "port": broker.getsockname()[1], "user": "booth", "password": "secret"}
        laptop.call("settings.set", values={"mqtt_" + name: value for name, value in values.items()})
        with broker.accept()[0]:
            assert len(network_sockets(pi.process)) == 1
    wait_for(lambda: "broker" in alarms(laptop))


@pytest.mark.skipif(os.geteuid() != 0, reason="needs the right to lock memory, which root has")
def test_nothing_of_the_booth_or_its_sound_processes_can_be_swapped(pi):
    def swappable(process):
        regions = re.split(r"\n(?=[0-9a-f]+-)", Path(f"/proc/{process.pid}/smaps").read_text())
        writable = [region for region in regions if region.split()[1] == "rw-p"]
        assert writable
        return [region for region in writable if "lo" not in region.partition("VmFlags:")[2].split()]

    pi.start()
    booth = psutil.Process(pi.process.pid)
    wait_for(lambda: len(booth.children()) == 2, 60)
    assert swappable(booth) == []
    wait_for(lambda: not any(map(swappable, booth.children())), 60)


def test_the_relay_stays_still_through_boot_pairing_restart_and_shutdown(pi, laptop):
    laptop.call("people.add", id="0042", fields={"name": "Zoe"})
    pi.process.terminate()
    assert pi.process.wait() == 0
    rest(pi)
    pi.door.gpio.power_on()
    pi.start()
    assert laptop.call("people.get", id="0042")["name"] == "Zoe"
    pi.process.kill()
    pi.process.wait()
    rest(pi)
    assert [released for _, released in pi.door.timeline("lock")] == [False]
    assert [path for path in (pi.folder / "state").rglob("*") if path.stat().st_mode & 0o077] == []


def test_a_stop_ends_a_release_and_ctrl_z_cannot_freeze_one(pi, laptop):
    laptop.call("door.hold_open", minutes=10)
    wait_for(pi.released)
    pi.process.send_signal(signal.SIGTSTP)
    pi.wait_for_readings(10)
    pi.process.terminate()
    assert pi.process.wait() == 0
    assert not pi.released()


def test_a_crash_of_the_door_thread_locks_the_door_and_ends_the_process(pi, laptop):
    laptop.call("door.hold_open", minutes=10)
    wait_for(pi.released)
    pi.broken = True
    assert pi.process.wait() == 1
    assert not pi.released()


def test_a_hang_starves_the_watchdog_and_rest_locks_the_door_after_the_kill(pi, laptop):
    laptop.call("door.unlock", seconds=60)
    wait_for(pi.released)
    pi.process.send_signal(signal.SIGSTOP)
    assert pi.falls_silent(1)
    pi.process.kill()
    pi.process.wait()
    assert pi.released()
    (pi.folder / "wiring.toml").write_text("half edited")
    rest(pi)
    assert not pi.released()


def test_a_hung_door_thread_starves_the_watchdog_though_the_loop_runs(pi, laptop):
    pi.answering.clear()
    assert pi.falls_silent(2)
    assert laptop.call("status")["people"] == 0
    pi.answering.set()
    pi.wait_for_notice("WATCHDOG=1")


def test_with_the_microphone_unplugged_the_admin_is_told_and_pin_and_exit_work(pi, room, tmp_path):
    wiring = pi.folder / "wiring.toml"
    wiring.write_text(wiring.read_text().replace('microphone = "pulse"', 'microphone = "booth_mic"'))
    room.hiss()
    pi.start()
    laptop = pi.pair(Home(tmp_path))
    wait_for(lambda: "microphone" in alarms(laptop))

    laptop.call("settings.set", values={"unlock_seconds": 1, "exit_seconds": 1})
    laptop.call("people.add", id="7", fields={"pin_only": True}, pin="4917")
    pi.press("7#4917#")
    wait_for(lambda: pi.door.pulses() and not pi.released())
    pi.door.set_input("exit_button", True)
    wait_for(pi.released)

    room.plug_in("booth_mic")
    wait_for(lambda: "microphone" not in alarms(laptop), 60)


def test_a_second_program_is_kept_off_the_pins_and_a_laptop_needs_the_secure_side(pi, tmp_path):
    pi.start()
    for command in ("run", "doctor"):
        second = pi.command(command, stderr=subprocess.PIPE)
        assert "the booth or its doctor is running" in second.stderr.read()
        assert second.wait() == 1

    with pytest.raises(BoothError) as closed:
        pair(lambda _: True, port=pi.cable.laptop_end, home=Home(tmp_path))
    assert closed.value.code == "pairing_closed"

    secure_side = pi.command("pair", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    secure_side.stdout.readline()
    os.write(secure_side.stdin.fileno(), b"n\n")
    with pytest.raises(BoothError):
        pair(lambda _: True, port=pi.cable.laptop_end, home=Home(tmp_path))
    assert secure_side.wait() == 1
    assert Home(tmp_path).booths() == []


def test_the_booth_takes_up_the_voice_model_and_outlives_its_crash(pi, tmp_path, voice_model):
    def works():
        return laptop.call("status")["voice_check"]["model"] == "working"

    (pi.folder / "model.onnx").symlink_to(voice_model)
    pi.start()
    laptop = pi.pair(Home(tmp_path))
    wait_for(works, 120)
    children = psutil.Process(pi.process.pid).children()
    (model,) = [child for child in children if "model_process" in " ".join(child.cmdline())]
    model.kill()
    wait_for(lambda: "voice_model" in alarms(laptop), 60)
    wait_for(lambda: works() and "voice_model" not in alarms(laptop), 120)
