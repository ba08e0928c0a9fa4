"""Made the files beside this one. It runs only on release 0.1.0 (commit f7fdda6):

    git worktree add /tmp/old f7fdda6
    PYTHONPATH=/tmp/old/firmware:/tmp/old/host_tools python tests/upgrade/version-1/make.py

The voices are synthetic, and the keys in these files protect nothing.
"""

import json
import shutil
import struct
import tarfile
import tempfile
from hashlib import sha256
from pathlib import Path

from voicebooth_host.backup import back_up

from voicebooth_host.client import Client, Home
from voicebooth_host.demo import VOICES
from voicebooth_host.simulator import RecordedVoice, Simulator

HERE = Path(__file__).parent
PASSPHRASE = "made by release 0.1.0"
PEOPLE = {
    "0042": ("739158", {"name": "Zoë Alto"}),
    "7": ("460271", {"name": "Tom Tenor", "groups": ["chemists"], "extra_time": True}),
    "8": ("815302", {"name": "Disabled", "pin_only": True}),
    "9": ("927461", {"name": "Erased", "pin_only": True}),
    "10": ("581937", {"name": "Days only", "pin_only": True, "schedule": "days"}),
    "11": ("306845", {"name": "Expired", "pin_only": True, "valid_until": "2026-01-31"}),
    "12": ("694013", {"name": "Lab only", "pin_only": True, "groups": ["lab staff"]}),
    "13": ("172596", {"name": "Enabled again", "pin_only": True}),
    "14": ("250784", {"name": "Left every group", "pin_only": True, "groups": ["chemists"]}),
    "15": ("843620", {"name": "Visitor"}),
}


def enroll(sim, call, person_id, speaker):
    sim.voice = RecordedVoice.from_folder(VOICES, speaker, range(4))
    call("enroll.start", id=person_id, consent=True)
    sim.wait_for(lambda: call("enroll.progress")["state"] in ("done", "failed"), 300)
    assert call("enroll.progress")["error"] == ""
    sim.voice = None


def install_recording(call):
    header = struct.pack(
        "<4sI8sIHHIIHH4sI", b"RIFF", 836, b"WAVEfmt ", 16, 1, 1, 16000, 32000, 2, 16, b"data", 800
    )
    audio = header + bytes(range(200)) * 4
    definition = call("vocabulary.get")["definition"]
    call("vocabulary.begin", definition=definition, recordings={"zero": sha256(audio).hexdigest()})
    call("vocabulary.put", name="zero", audio=audio)
    call("vocabulary.install")


def fill(sim, call):
    call(
        "settings.set",
        values={"name": "front", "unlock_seconds": 2, "time_zone": "CET-1CEST,M3.5.0,M10.5.0/3"},
    )
    call("schedules.set", name="days", periods=["mon-fri 08:00-18:00"])
    call("holidays.set", date="12-24", name="Christmas Eve")
    call("groups.name_door", door="front")
    call("groups.grant", name="chemists", door=["front", "lab"])
    call("groups.grant", name="lab staff", door=["front", "lab"], schedule="days")
    call("groups.revoke", name="lab staff", door="front")
    for person_id, (pin, fields) in PEOPLE.items():
        call("people.add", id=person_id, pin=pin, fields=fields)
    call("people.set_pin", id="0042", pin="739159", duress=True)
    for person_id, speaker in (("0042", "alto"), ("7", "tenor")):
        enroll(sim, call, person_id, speaker)
        voice = RecordedVoice.from_folder(VOICES, speaker, range(4, 7))
        assert sim.enter(person_id, PEOPLE[person_id][0], voice).admitted
    assert sim.enter("9", PEOPLE["9"][0]).admitted
    call("people.change", id="8", fields={"enabled": False})
    assert not sim.enter("8", PEOPLE["8"][0]).admitted
    call("people.remove", id="9")
    call("people.change", id="13", fields={"enabled": False})
    call("people.change", id="13", fields={"enabled": True})
    call("people.change", id="14", fields={"groups": []})
    call("people.pass", id="15", hours=8)
    install_recording(call)
    sim.push("tamper")
    call("door.lockdown", on=True)


def main():
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        home = Home(work / "laptop")
        with Simulator(work / "simulator", fast=True) as sim:
            sim.introduce(home, "front")
            with Client(home, port=sim.port) as client:
                fill(sim, client.call)
                back_up(client, work / "front.vbk", PASSPHRASE)
                facts = {
                    "passphrase": PASSPHRASE,
                    "made_at": sim.clock.now(),
                    "pins": {person_id: pin for person_id, (pin, _) in PEOPLE.items()},
                    "people": [client.call("people.get", id=key) for key in PEOPLE if key != "9"],
                    "seal": client.call("log.verify")["seal"],
                    "events": client.call("log.page", after=0, limit=1000)["events"],
                }
                for command in ("settings.get", "schedules.list", "holidays.list", "groups.list"):
                    facts[command] = client.call(command)
        (work / "simulator" / "in-use").unlink(missing_ok=True)
        for name in ("simulator", "laptop"):
            with tarfile.open(HERE / f"{name}.tar.gz", "w:gz") as archive:
                archive.add(work / name, name)
        shutil.copy(work / "front.vbk", HERE)
        (HERE / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")


main()
