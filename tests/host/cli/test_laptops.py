"""Adding a laptop by its fingerprint, over the real link."""

from contextlib import closing

import pytest

from tests.host.cli.running import data, error, run
from tests.link.helpers import refused
from voicebooth.link.certificates import fingerprint
from voicebooth_host.cli.failures import Exit
from voicebooth_host.client import Home, session
from voicebooth_host.client.wire import Wire


@pytest.fixture
def use(booth, tmp_path, monkeypatch):
    """Moves to another laptop. The owner's is "home"."""
    return lambda name: monkeypatch.setenv("VOICEBOOTH_HOME", str(tmp_path / name))


def test_an_added_laptop_joins_works_in_its_role_and_follows_changes(booth, use):
    use("desk")
    own = run("laptops", "fingerprint").stdout.strip()
    assert own in error("laptops", "join", "0" * 64, exit=Exit.NOT_PAIRED)
    use("home")
    added = data("laptops", "add", "desk", own[:32].upper(), own[32:], "--role", "reception")
    assert "has yet to join" in run("laptops").stdout
    use("desk")
    assert "not the one" in error("laptops", "join", "0" * 64, exit=Exit.NOT_PAIRED)
    assert data("booths") == []
    assert "as reception" in run("laptops", "join", added["booth_fingerprint"]).stdout
    booth.restart()
    assert "desk (reception)" in run("status").stdout
    assert data("people", "visitor", "Ana", "2h")["state"] == "on_pass"
    assert "role is reception" in error("people", "add", "7", "Bo")
    assert "role is reception" in error("laptops", "role", "desk", "owner")
    use("home")
    run("laptops", "role", "desk", "manager")
    use("desk")
    run("people", "add", "7", "Bo")
    assert "role is manager" in error("laptops", "revoke", "laptop")


def test_a_fingerprint_lets_in_no_other_certificate(booth, tmp_path, monkeypatch):
    awaited = fingerprint(Home(tmp_path / "desk").certificate())
    run("laptops", "add", "desk", awaited.hex(), "--role", "owner")
    with monkeypatch.context() as patch, closing(Wire(booth.port)) as wire, refused("not_paired"):
        patch.setattr(session, "fingerprint", lambda _: awaited)
        session.shake_hands(wire, Home(tmp_path / "other"), first_call=True)
    assert data("laptops")[0]["awaited"]


def test_mistakes_in_adding_are_named(booth):
    assert "16 of them" in error("laptops", "add", "desk", "ab" * 8, "--role", "viewer")
    assert "without accents" in error("laptops", "add", "Zoë", "ab" * 32, "--role", "viewer")
    assert "Another laptop" in error("laptops", "add", "laptop", "ab" * 32, "--role", "viewer")
    own = data("laptops", "fingerprint")["fingerprint"]
    assert "belongs to laptop" in error("laptops", "add", "desk", own, "--role", "viewer")
