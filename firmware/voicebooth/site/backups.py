"""What a booth gives to a backup. The laptop adds the log, which it reads as it always can."""

from binascii import a2b_base64

from voicebooth import events
from voicebooth.errors import INVALID, BoothError
from voicebooth.site.backup_items import BLOBS, pack
from voicebooth.site.replica import FORMAT, KINDS
from voicebooth.storage import index
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from voicebooth.site.audit import Audit
    from voicebooth.site.backup_items import Item
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.predecessors import Predecessors
    from voicebooth.site.replica import Replica
    from voicebooth.site.stored_settings import StoredSettings
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.storage.store import Store

_SINGLE = ["booth/facts", "identity/door", "settings/all", "vocabulary/current"]


class Backups:
    def __init__(
        self,
        store: "Store",
        replica: "Replica",
        people: "People",
        identity: "Identity",
        predecessors: "Predecessors",
        stored_settings: "StoredSettings",
        vocabulary: "SiteVocabulary",
        in_lockdown: "Callable[[], bool]",
        audit: "Audit",
    ) -> None:
        self._store = store
        self._replica = replica
        self._people = people
        self._identity = identity
        self._predecessors = predecessors
        self._stored_settings = stored_settings
        self._vocabulary = vocabulary
        self._in_lockdown = in_lockdown
        self._audit = audit

    def names(self) -> "list[str]":
        names = [kind + "/" + key for kind in KINDS for key in self._replica.names(kind)]
        names += ["prompts/" + name for name in self._vocabulary.recording_names()]
        return sorted(names + _SINGLE)

    def item(self, name: str) -> "bytes | None":
        """None if there is no such thing, or not any more."""
        kind, _, key = name.partition("/")
        try:
            content = self._content(kind, key)
        except DamagedRecord:
            content = {"lost": True, "is_person": kind == "people" and self._people.is_listed(key)}
        return pack(dict(content, format=FORMAT, kind=kind, key=key)) if content else None

    def log_backup(self, people: int, by: str) -> None:
        self._audit.write(events.BACKED_UP, detail=f"{by}: {people} people")

    def _content(self, kind: str, key: str) -> "Item | None":
        if kind in KINDS:
            return self._record(kind, key)
        if kind == "identity":
            return self._replica.export(kind, key) if self._identity.door() else None
        if kind == "settings":
            return {"values": self._stored_settings.export(), "lost_values": self._stored_settings.lost}
        if kind == "booth":
            return {
                "mark": self._identity.booth(),
                "replaced": self._predecessors.all(),
                "lockdown": self._in_lockdown(),
                "lost_pages": sorted(page for table, page in self._store.damaged if table == index.TABLE),
            }
        if kind == "vocabulary":
            if self._vocabulary.is_damaged():
                raise DamagedRecord(kind, key)
            return {"definition": self._vocabulary.current.to_dict()}
        if kind == "prompts":
            audio = self._vocabulary.recording(key)
            return {"audio": audio} if audio else None
        raise BoothError(INVALID, f"A backup has nothing called {kind[:40]!r}.")

    def _record(self, kind: str, key: str) -> "Item | None":
        item = self._replica.export(kind, key)
        item.update({blob: a2b_base64(item[blob]) for blob in BLOBS if blob in item})
        if "number" in item and "voiceprint" not in item and self._people.require(key).voiceprint_digest:
            item["lost_voiceprint"] = True
        return item if item["record"] else None
