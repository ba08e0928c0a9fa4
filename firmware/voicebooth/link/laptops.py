"""The laptops that this booth trusts: one record each, under its certificate's fingerprint.

Pairing from the secure side makes an owner. An owner can add others by their fingerprints, in any role.
"""

from voicebooth import events
from voicebooth.errors import CONFLICT, INVALID, NOT_FOUND, BoothError
from voicebooth.link.certificates import fingerprint
from voicebooth.rules.roles import OWNER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.audit import Audit
    from voicebooth.storage.store import Store

MOST = 32
LONGEST_NAME = 40
_TABLE = "laptops"


class Laptop:
    """One that was added by its fingerprint has an empty `certificate` until it first calls."""

    def __init__(self, name: str, role: str, fingerprint: bytes, certificate: bytes) -> None:
        self.name = name
        self.role = role
        self.fingerprint = fingerprint
        self.certificate = certificate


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
        return _laptop(wanted.hex(), record) if record else None

    def everyone(self) -> "list[Laptop]":
        laptops = [_laptop(key, record) for key, record in self._store.items(_TABLE)]
        return sorted(laptops, key=lambda laptop: laptop.name)

    def names(self) -> "list[str]":
        return [laptop.name for laptop in self.everyone()]

    def trust(self, name: str, certificate: bytes) -> None:
        """As an owner. One that is trusted already keeps its name; a name that is taken gets a number."""
        known = self.find(fingerprint(certificate))
        if known and known.certificate and known.role == OWNER:
            return
        name = known.name if known else unused_name(name, self._names_with_room())
        self._put(Laptop(name, OWNER, fingerprint(certificate), certificate))
        self._audit.write(events.PAIRED, detail=name)

    def add(self, name: str, wanted: bytes, role: str, by: str) -> None:
        """Adding exactly the same laptop again does nothing."""
        if not is_name(name.encode()) or name != name.strip():
            raise BoothError(INVALID, f"A laptop's name is 1 to {LONGEST_NAME} letters, without accents.")
        known = self.find(wanted)
        if known and (known.name, known.role) == (name, role):
            return
        if known:
            raise BoothError(CONFLICT, f"That fingerprint belongs to {known.name} ({known.role}) already.")
        if name in self._names_with_room():
            raise BoothError(CONFLICT, f"Another laptop is called {name!r}. Choose another name.")
        self._put(Laptop(name, role, wanted, b""))
        self._audit.write(events.LAPTOP_ADDED, detail=f"{name}: {role}, {wanted.hex()[:16]}, by {by}")

    def note_certificate(self, laptop: Laptop) -> None:
        """For one that was added, and has now proved that it holds the key."""
        known = self.find(laptop.fingerprint)
        if known and not known.certificate:
            known.certificate = laptop.certificate
            self._put(known)
            self._audit.write(events.PAIRED, detail=known.name)

    def set_role(self, name: str, role: str, by: str) -> None:
        laptop = self._named(name)
        before = laptop.role
        if role != before:
            self._keep_an_owner(laptop)
            laptop.role = role
            self._put(laptop)
            self._audit.write(events.ROLE_CHANGED, detail=f"{name}: {role} (was {before}), by {by}")

    def revoke(self, name: str, by: str) -> None:
        laptop = self._named(name)
        self._keep_an_owner(laptop)
        self._store.delete(_TABLE, laptop.fingerprint.hex())
        self._audit.write(events.UNPAIRED, detail=f"{name}, by {by}")

    def _keep_an_owner(self, leaving: Laptop) -> None:
        """One that has never called does not count: its fingerprint may have been mistyped."""
        owners = [one.name for one in self.everyone() if one.role == OWNER and one.certificate]
        if owners == [leaving.name]:
            raise BoothError(
                CONFLICT, f"{leaving.name} is this booth's last owner. Pair another laptop as an owner first."
            )

    def _named(self, name: str) -> Laptop:
        for laptop in self.everyone():
            if laptop.name == name:
                return laptop
        raise BoothError(NOT_FOUND, f"No paired laptop is called {name!r}.")

    def _names_with_room(self) -> "list[str]":
        taken = self.names()
        if len(taken) >= MOST:
            raise BoothError(CONFLICT, f"{MOST} laptops are paired with this booth already. Revoke one.")
        return taken

    def _put(self, laptop: Laptop) -> None:
        record = {"name": laptop.name, "role": laptop.role, "certificate": laptop.certificate.hex()}
        self._store.put(_TABLE, laptop.fingerprint.hex(), record)


def is_name(name: bytes) -> bool:
    return 0 < len(name) <= LONGEST_NAME and all(32 <= letter < 127 for letter in name)


def unused_name(wanted: str, taken: "list[str]") -> str:
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted}-{number}"
    return name


def _laptop(key: str, record: "dict[str, str]") -> Laptop:
    return Laptop(record["name"], record["role"], bytes.fromhex(key), bytes.fromhex(record["certificate"]))
