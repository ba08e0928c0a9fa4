"""The laptops that this booth trusts: one record each, under its certificate's fingerprint."""

from voicebooth import events
from voicebooth.errors import CONFLICT, NOT_FOUND, BoothError
from voicebooth.link.certificates import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.audit import Audit
    from voicebooth.storage.store import Store

MOST = 32
LONGEST_NAME = 40
_TABLE = "laptops"


class Laptop:
    def __init__(self, name: str, certificate: bytes) -> None:
        self.name = name
        self.certificate = certificate
        self.fingerprint = fingerprint(certificate)


class Laptops:
    def __init__(self, store: "Store", audit: "Audit") -> None:
        self._store = store
        self._audit = audit

    def find(self, wanted: bytes) -> "Laptop | None":
        """The laptop with that fingerprint. A record that cannot be read trusts nobody."""
        try:
            record = self._store.get(_TABLE, wanted.hex())
        except BoothError:
            return None
        return _laptop(record) if record else None

    def everyone(self) -> "list[Laptop]":
        laptops = [_laptop(record) for _, record in self._store.items(_TABLE)]
        return sorted(laptops, key=lambda laptop: laptop.name)

    def names(self) -> "list[str]":
        return [laptop.name for laptop in self.everyone()]

    def trust(self, name: str, certificate: bytes) -> None:
        """A laptop that is trusted already keeps its name; a name that is taken gets a number."""
        if self.find(fingerprint(certificate)):
            return
        taken = self.names()
        if len(taken) >= MOST:
            raise BoothError(CONFLICT, f"{MOST} laptops are paired with this booth already. Revoke one.")
        name = unused_name(name, taken)
        record = {"name": name, "certificate": certificate.hex()}
        self._store.put(_TABLE, fingerprint(certificate).hex(), record)
        self._audit.write(events.PAIRED, detail=name)

    def revoke(self, name: str, by: str = "the secure side") -> None:
        for laptop in self.everyone():
            if laptop.name == name:
                self._store.delete(_TABLE, laptop.fingerprint.hex())
                self._audit.write(events.UNPAIRED, detail=f"{name}, by {by}")
                return
        raise BoothError(NOT_FOUND, f"No paired laptop is called {name!r}.")


def unused_name(wanted: str, taken: "list[str]") -> str:
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted}-{number}"
    return name


def _laptop(record: "dict[str, str]") -> Laptop:
    return Laptop(record["name"], bytes.fromhex(record["certificate"]))
