"""`voicebooth serve` in a test: on its threads, or one round by hand."""

from contextlib import contextmanager

from rigs.receivers import MailServer, Webhook
from voicebooth_host.service.alerts.courier import Courier
from voicebooth_host.service.alerts.outbox import Outbox
from voicebooth_host.service.alerts.sending import send, service_of
from voicebooth_host.service.database import Database
from voicebooth_host.service.facts import Facts
from voicebooth_host.service.service import Service
from voicebooth_host.service.watch import Watch

__all__ = ["MailServer", "Webhook", "add_receivers", "alert_once", "serving"]


def add_receivers(home, *addresses):
    with Database(home.folder) as database:
        outbox = Outbox(database)
        for address in addresses:
            if address not in [receiver.address for receiver in outbox.receivers()]:
                outbox.add_receiver(address, service_of(address))


@contextmanager
def serving(home, *addresses):
    """For each booth that `home` knows by a network address."""
    add_receivers(home, *addresses)
    with Service(home) as service:
        yield service


def alert_once(home, booths, *addresses):
    """Read the news of these booths, which `home` must know by name, and send what waits."""
    add_receivers(home, *addresses)
    with Database(home.folder) as database:
        for booth in booths:
            Watch(booth, Facts(database, home.booth(booth.name)), database).step()
        outbox = Outbox(database)
        for receiver in outbox.receivers():
            Courier(outbox, receiver, send).step()
