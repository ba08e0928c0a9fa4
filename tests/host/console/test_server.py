import io
import json
import re
import socket
from pathlib import Path

import numpy as np
import pytest

from voicebooth import events
from voicebooth.errors import LINK, BoothError
from voicebooth_host import console
from voicebooth_host.client import Client, Home
from voicebooth_host.console import advice, enrolling
from voicebooth_host.console.guard import Tokens
from voicebooth_host.console.server import LARGEST_REQUEST, make_app

ORIGIN = "http://127.0.0.1:8420"
TOKENS = Tokens()
TOKENS.printed = TOKEN = "the-token"
ENROLLING = {"id": "42", "in_browser": True, "voice": "", "consent": True}


def visitor(app):
    app.config["SERVER_NAME"] = ORIGIN.removeprefix("http://")
    page = app.test_client()
    page.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {TOKEN}"
    return page


@pytest.fixture
def page(sim, sim_client):
    return visitor(make_app(sim_client, TOKENS, sim))


def upload(text, **fields):
    return {"file": (io.BytesIO(text.encode()), "staff.csv"), **fields}


@pytest.mark.parametrize("offered", ["", "Bearer ", "Bearer null", "Bearer the-toke", "Bearer zoë", TOKEN])
def test_every_route_but_the_static_files_needs_the_token(page, offered):
    rules = [rule for rule in page.application.url_map.iter_rules() if rule.endpoint != "static"]
    assert len(rules) > 20
    for rule in rules:
        method = "POST" if "POST" in rule.methods else "GET"
        reply = page.open(re.sub("<.*?>", "x", rule.rule), method=method, headers={"Authorization": offered})
        assert reply.status_code == 401, rule


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example:8420"},
        {"Host": "127.0.0.1.other.example:8420"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused_even_with_the_token(page, sim, headers):
    assert page.post("/api/door/unlock", json={}, headers=headers).status_code == 403
    assert page.get("/", headers=headers).status_code == 403
    assert len(sim.timeline()) == 1
    assert page.post("/api/door/unlock", json={}, headers={"Origin": ORIGIN}).status_code == 200
    sim.wait_for(lambda: sim.outputs()["lock"])


def test_a_ticket_buys_the_token_once_and_nothing_else(page):
    headers = {"Authorization": f"Bearer {TOKENS.ticket()}"}
    assert page.get("/api/status", headers=headers).status_code == 401
    assert page.post("/api/token", headers=headers).json == {"token": TOKEN}
    assert page.post("/api/token", headers=headers).status_code == 401


def test_pages_may_load_nothing_from_elsewhere(page):
    policy = page.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    files = [path for path in (Path(console.__file__).parent / "static").rglob("*") if path.is_file()]
    addresses = {
        found for path in files for found in re.findall(r"https?://[^\"'\s]+", path.read_text("utf-8"))
    }
    assert addresses == {"http://www.w3.org/2000/svg"}  # a namespace, never fetched


def test_it_listens_on_loopback_and_names_a_port_in_use(sim_client):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BoothError, match="Cannot listen"):
        console.Console(sim_client, taken.getsockname()[1])
    with console.Console(sim_client) as first, console.Console(sim_client) as second:
        assert first._server.socket.getsockname()[0] == "127.0.0.1"
        assert first.url().split("=")[1] != second.url().split("=")[1]


def test_an_absent_booth_is_a_message_and_has_no_booth_page(tmp_path):
    page = visitor(make_app(Client(Home(tmp_path), port=str(tmp_path / "unplugged")), TOKENS))
    assert page.get("/api/about").json["simulator"] is None
    assert page.get("/api/sim").status_code == 404
    assert "unplugged" in page.get("/api/status").json["message"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("people/1/promote", {"json": {}}, 404, "no such command"),
        ("people", {"json": {"id": "4x", "fields": {}, "pin": ""}}, 422, "digits"),
        ("people", {"json": []}, 400, "JSON object"),
        ("people", {"data": "[" * 100_000, "content_type": "application/json"}, 400, "nested"),
        ("enrollments", {"json": {**ENROLLING, "consent": False}}, 400, "consent"),
        ("enrollments", {"json": ENROLLING}, 422, "Nobody"),
        ("sim/input", {"json": {"name": "fire", "active": "yes"}}, 400, "active"),
        ("sim/voice", {"json": {"name": "nobody"}}, 422, "voices are"),
        ("sim/microphone?rate=44101", {"data": b""}, 400, "rate"),
        ("clock", {"json": {"zone": "Europe/Berlim"}}, 422, "Europe/Berlin"),
    ],
)
def test_bad_requests_name_their_cause(page, path, body, status, cause):
    reply = page.post(f"/api/{path}", **body)
    assert reply.status_code == status and cause in reply.json["message"]


def test_an_oversized_file_is_refused(page):
    reply = page.post("/api/import/plan", data=upload("x" * LARGEST_REQUEST))
    assert (reply.status_code, reply.json["code"]) == (413, "too_large")


def test_an_import_changes_nothing_until_applied_and_its_pins_work(page, sim, sim_client):
    staff = "ID,Name,PIN only\n0042,Zoë Example,yes\n"
    plan = page.post("/api/import/plan", data=upload(staff, new_pins="on")).json["plan"]
    assert plan["summary"] == "1 to add, 0 to change, 0 unchanged. 1 new PIN."
    assert sim_client.call("status")["people"] == 0
    sheet = page.post("/api/import/apply", json={"ticket": plan["ticket"]}).json["pins"]
    assert sim.enter("0042", "".join(re.search(r"PIN (\d+) (\d+)", sheet).groups())).admitted


def test_the_log_is_filtered_paged_and_exported_as_text(page, sim_client):
    for number in range(3):
        sim_client.call("people.add", id=f"{number}", fields={"name": "=1+1"})
    first = page.get("/api/log?kinds=person_added&limit=2").json
    rest = page.get(f"/api/log?kinds=person_added&before={first['next']}").json
    assert [entry["id"] for entry in first["events"] + rest["events"]] == ["2", "1", "0"]
    lines = page.get("/api/log.csv?person=1").text.splitlines()
    assert len(lines) == 2 and "=1+1" in lines[1] and ",=1+1" not in lines[1]


def fail_at_the_door(sim, number):
    def record():
        for _ in range(3):
            sim.booth.audit.write(events.REFUSED, "voice_mismatch", number, score=-2.0)

    sim.in_booth(record)


@pytest.mark.parametrize(("share", "advised"), [(1, ["1", "2"]), (1e-9, ["1"])], ids=["stale", "kept"])
def test_advice_is_kept_for_a_while_but_never_names_the_erased(
    page, sim, sim_client, monkeypatch, share, advised
):
    monkeypatch.setattr(advice, "SHARE_OF_THE_LINE", share)
    first, second = (sim_client.call("people.add", id=person_id)["number"] for person_id in "12")
    fail_at_the_door(sim, first)
    assert "3 of the last 3" in page.get("/api/advice").json[0]["text"]
    fail_at_the_door(sim, second)
    assert [person["id"] for person in page.get("/api/advice").json] == advised
    sim_client.call("people.remove", id="1")
    assert [person["id"] for person in page.get("/api/advice").json] == advised[1:]


def test_a_broken_backup_goes_on_where_it_stopped_and_leaves_no_copy(page, sim_client, monkeypatch):
    sim_client.call("people.add", id="7")
    call, commands = sim_client.call, []

    def break_before_the_end(command, **arguments):
        commands.append(command)
        if command == "backup.finish" and commands.count(command) == 1:
            raise BoothError(LINK, "The link broke.")
        return call(command, **arguments)

    monkeypatch.setattr(sim_client, "call", break_before_the_end)
    form = {"passphrase": "a long passphrase"}
    assert page.post("/api/backup", data=form).json["code"] == LINK
    fetches = commands.count("backup.fetch")
    with page.post("/api/backup", data=form) as reply:
        assert json.loads(reply.headers["Backup-Summary"])["people"] == 1
    assert commands.count("backup.fetch") == fetches > 0
    assert not list(sim_client.home.folder.glob("*backup*"))


def test_enrollment_asks_again_for_a_clipped_take_but_waits_through_silence(page, sim, sim_client):
    sim_client.call("people.add", id="42")
    own = "/api/enrollments/" + page.post("/api/enrollments", json=ENROLLING).json["key"]
    quiet, loud = np.zeros(16000 * 5), np.sign(np.sin(np.arange(24000) / 9))

    def judged():
        for piece in (quiet, loud, quiet):
            page.post(f"{own}/sound?rate=16000", data=piece.astype("<f4").tobytes())
        return page.get(own).json["takes"]

    sim.wait_for(judged)
    assert {take["hint"] for take in judged()} == {"clipped"}
    page.post(f"{own}/cancel")
    assert sim_client.call("enroll.progress")["state"] == "failed"


def test_a_closed_page_frees_the_booth(page, sim, sim_client, monkeypatch):
    monkeypatch.setattr(enrolling, "UNWATCHED_SECONDS", 0.2)
    sim_client.call("people.add", id="42")
    page.post("/api/enrollments", json=ENROLLING)
    sim.wait_for(lambda: sim_client.call("enroll.progress")["state"] == "failed")


def test_an_enrollment_that_another_laptop_replaced_leaves_the_new_one_alone(page, sim, sim_client):
    sim_client.call("people.add", id="42")
    own = "/api/enrollments/" + page.post("/api/enrollments", json=ENROLLING).json["key"]
    sim_client.call("enroll.start", id="42", consent=True, source="features")
    page.post(f"{own}/cancel")
    assert page.get(own).json["state"] == "failed"
    assert sim_client.call("enroll.progress")["state"] == "waiting"
