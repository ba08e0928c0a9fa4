"""A month at a site of three doors: once over TCP, and once with a cable that reaches one booth at a time."""

import pytest

from rigs.serving import MailServer, Webhook, alert_once, serving
from rigs.three_doors import NAMES, ThreeDoors
from rigs.voices import enrolling, entering
from voicebooth.boards.pi.mock.door import wait_for
from voicebooth.errors import BoothError
from voicebooth_host.admin.backup import encrypted_file
from voicebooth_host.client import Client, Home

PIN = "739158"
STAFF = (
    "ID,Name,Groups\n101,Ada Example,staff\n102,Ben Example,staff\n"
    "103,Cy Example,staff\n104,Dee Example,office\n"
)
PATIENCE = 120


def days_pass(site, days):
    for sim in site.sims.values():
        sim.clock.offset += days * 86400


def enroll_alone(sim, person_id, code, voice):
    sim.voice = voice
    for keys in (f"{person_id}#{code}#", "1", PIN + "#", PIN + "#"):
        said = len(sim.spoken)
        sim.press(keys)
        wait_for(lambda said=said: len(sim.spoken) > said, PATIENCE)
        wait_for(
            lambda: not sim.booth.sound.is_busy() or sim.booth.reception.activity == "prompting", PATIENCE
        )
    wait_for(lambda: sim.booth.reception.activity == "idle", PATIENCE)
    sim.voice = None


def import_and_enroll(site):
    site.run("groups grant staff front lab store")
    site.run("groups grant office front")
    (site.folder / "staff.csv").write_text(STAFF)
    site.run(f"people import {site.folder / 'staff.csv'} --yes --booth front")
    [issued] = site.json("codes issue 101 --booth front")["codes"]
    site.walk("lab", "store")
    assert site.why("102") == ["", "", ""]
    assert site.why("104") == ["", "unknown_id", "unknown_id"]

    days_pass(site, 1)
    enroll_alone(site.sims["lab"], "101", issued["code"], enrolling("soprano"))
    site.walk("lab", "front", "store")
    assert site.sims["store"].enter("101", PIN, entering("soprano")).admitted
    assert not site.sims["front"].enter("101", issued["code"]).admitted
    lab = site.sims["lab"]
    voiceprint = lab.in_booth(lambda: lab.booth.voiceprints.enrolled(lab.booth.people.find("101").number))
    assert not site.laptop_holds(voiceprint[-200:])
    site.run(f"backup {site.folder / 'store.vbk'} --booth store")


def dismiss_with_a_booth_off(site):
    site.sims["lab"].stop()
    site.at("front")
    assert (
        "1 revocation has not reached lab (102 Ben Example: disabled)"
        in site.run("people disable 102").stderr
    )
    site.walk("store")
    assert site.why("102", "front", "store") == ["disabled", "disabled"]
    assert [alarm["booth"] for alarm in site.json("alarms") if alarm["name"] == "revocation_waiting"] == [
        "lab"
    ]
    assert "All is well" not in site.run("status --booth store").stdout

    days_pass(site, 2)
    site.switch_on("lab")
    assert site.why("102", "lab") == [""]
    site.walk("lab")
    assert site.why("102", "lab") == ["disabled"]
    assert not any(booth["count"] for booth in site.json("status")["waiting"])


def lose_a_laptop(site):
    lost = Home(site.folder / "lost laptop")
    for name, sim in site.sims.items():
        called = "Ben's" if name == "front" else "spare"
        sim.in_booth(lambda sim=sim, called=called: sim.booth.link.laptops.trust(called, lost.certificate()))
        lost.remember(name, sim.booth.link.certificate, sim.port)

    def may_manage(name):
        try:
            with Client(lost, name, site.sims[name].port) as client:
                return bool(client.call("status"))
        except BoothError:
            return False

    assert all(map(may_manage, NAMES))
    site.at("front")
    assert site.json('laptops revoke "Ben\'s"')["waiting"] == ["lab", "store"] * site.by_cable
    site.walk("lab", "store")
    assert not any(map(may_manage, NAMES))


def replace_a_dead_pi(site):
    site.at("front")
    site.sims["store"].stop()
    site.run("people remove 103 --yes")
    site.run("people add 105 'Eve Example' --groups staff --booth front")
    site.install("store", "spare")
    site.sims["store"].clock.offset = site.sims["front"].clock.offset
    site.at("store")
    done = site.json(f"restore {site.folder / 'store.vbk'} --yes --booth store")
    assert done["kept_erased_ids"] == ["103"]
    assert [site.why(one, "store") for one in ("102", "103", "105")] == [["disabled"], ["unknown_id"], [""]]
    assert site.sims["store"].enter("101", PIN, entering("soprano")).admitted
    site.walk("lab")
    assert site.why("103") == ["unknown_id"] * 3
    assert not site.laptop_holds(b"Cy Example")


def force_a_door(site):
    with MailServer() as mail, Webhook() as hook:

        def both_were_told():
            return mail.heard("forced", "lab") and hook.heard("forced", "lab")

        if site.by_cable:
            site.sims["lab"].set_input("door_open", True)
            wait_for(lambda: "forced" in [alarm["name"] for alarm in site.json("alarms")], PATIENCE)
            with Client(site.home, "lab") as client:
                alert_once(site.home, [client], mail.address, hook.address)
            assert both_were_told()
        else:
            with serving(site.home, mail.address, hook.address):
                site.sims["lab"].set_input("door_open", True)
                wait_for(both_were_told, PATIENCE)
    assert ("lab", "forced") in [(alarm["booth"], alarm["name"]) for alarm in site.json("alarms")]


@pytest.mark.slow
@pytest.mark.parametrize("by_cable", [False, True], ids=["tcp", "cable"])
def test_a_month_at_three_doors(tmp_path, monkeypatch, by_cable):
    monkeypatch.setattr(encrypted_file, "_SCRYPT_COST", 16)
    with ThreeDoors(tmp_path, by_cable) as site:
        for week in (
            import_and_enroll,
            dismiss_with_a_booth_off,
            lose_a_laptop,
            replace_a_dead_pi,
            force_a_door,
        ):
            week(site)
            days_pass(site, 6)
