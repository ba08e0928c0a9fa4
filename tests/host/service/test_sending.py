import logging
import socket

import pytest

from rigs.receivers import SECRET, MailServer, Webhook
from tests.host.cli.running import data, error, run
from voicebooth_host.service.alerts.alert import Message
from voicebooth_host.service.alerts.sending import send

pytestmark = pytest.mark.usefixtures("home")


@pytest.mark.slow
def test_a_test_alert_reaches_each_receiver_and_no_address_is_ever_shown(home, caplog):
    caplog.set_level(logging.DEBUG)
    assert "no receivers" in error("alerts", "test")
    with MailServer() as mail, Webhook() as hook, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        shown = [run("alerts", "add", input=f' "{one.address}"\r\n') for one in (mail, hook)]
        shown += [run("alerts", "test"), run("alerts", "add", input=hook.address, exit=1)]
        assert len(mail.heard("Test alert")) == len(hook.heard("Test alert")) == 1

        run("alerts", "add", input=f"json://me:{SECRET}@127.0.0.1:{deaf.getsockname()[1]}/{SECRET}")
        hook.refusing = True
        failed = run("alerts", "test", exit=5)
    assert failed.stdout.splitlines() == [
        "Receiver 1 (E-Mail): Sent.",
        "Receiver 2 (JSON): It answered with HTTP status 503.",
        "Receiver 3 (JSON): It could not be reached, or refused the login or the message.",
    ]
    shown += [failed, run("alerts"), run("alerts", "--json"), run("alerts", "remove", 2)]
    assert [one["number"] for one in data("alerts")] == [1, 3]
    logged = [record.getMessage() for record in caplog.records if record.name != "mail.log"]  # the rig's own
    assert SECRET not in "".join([result.output for result in shown] + logged)
    stored = home.folder / "service.sqlite"
    assert stored.stat().st_mode & 0o077 == 0 and hook.address.encode() not in stored.read_bytes()


@pytest.mark.parametrize(
    "typed", ["", SECRET, f"nosuch://{SECRET}", f"json://127.0.0.1/{SECRET}\njson://127.0.0.1"]
)
def test_an_address_that_cannot_work_is_refused_without_being_repeated(typed):
    message = error("alerts", "add", input=typed)
    assert "not an address" in message and SECRET not in message
    assert data("alerts") == []


def test_a_name_stays_text_in_a_mail():
    with MailServer() as mail:
        for address in (mail.address, mail.address + "&format=html"):
            assert send(address, Message("Tür: duress", "<b>Zoë</b> & co")) == ""
    assert mail.heard("[voicebooth] Tür: duress", "<b>Zoë</b> & co")
    assert "<b>" not in mail.html[0] and "&lt;b&gt;" in mail.html[0]
