"""What each item of a backup does to a booth. A preview and the restore itself take the very same steps."""

from voicebooth import settings
from voicebooth.errors import INVALID, NEWER_FORMAT, BoothError
from voicebooth.rules import differences
from voicebooth.rules.merge import digest, is_live
from voicebooth.rules.record_checks import check_record
from voicebooth.site.change_log import ChangeLog
from voicebooth.site.migrations import MIGRATIONS
from voicebooth.site.people import ERASED, PEOPLE
from voicebooth.site.replica import FORMAT, KINDS, check_format
from voicebooth.site.twice_stored import SPARE
from voicebooth.site.vocabulary import checked_words
from voicebooth.storage.formats import to_json
from voicebooth.storage.store import DamagedRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voicebooth.rules.card_owners import Standing
    from voicebooth.rules.differences import Difference
    from voicebooth.rules.person import Person
    from voicebooth.site.audit import Audit
    from voicebooth.site.backup_items import Item
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.predecessors import Predecessors
    from voicebooth.site.replica import Replica
    from voicebooth.site.stored_settings import StoredSettings
    from voicebooth.site.vocabulary import SiteVocabulary
    from voicebooth.site.voiceprints import Voiceprints
    from voicebooth.storage.store import Batch

_OWN_KINDS = ("booth", "settings", "vocabulary", "prompts")  # only for the same door


class Effect:
    """Of one item. `changes` are [text, whether it widens access], or [name, old, new] for settings."""

    def __init__(self, item: "Item") -> None:
        self.name: str = item["kind"] + "/" + item["key"]
        self.outcome = "unchanged"
        self.changes: list[list[Any]] = []
        self.number = 0  # that the backup's person has here already
        self.lacks_voiceprint = False  # the person would be left without theirs, if the item had none
        self.erases = ""  # the name or ID of someone here

    def token(self) -> str:
        """The same for a preview and a restore that change the same; empty if that is nothing."""
        is_new = self.outcome == "added"
        if not (self.changes or self.erases or is_new):
            return ""
        return digest(to_json([self.name, is_new, self.erases, self.changes]))


class NotedChanges(ChangeLog):
    """Also tells each change to the effect of the item in hand."""

    effect: Effect
    person: "Person | None"  # as the item leaves them

    def note(self, before: "Person", after: "Person") -> None:
        super().note(before, after)
        self.person = after
        if before.exists and after.exists and before.number == after.number:
            self.effect.number = after.number
            self._tell(differences.of_person(before, after))
        elif before.number:
            self.effect.erases = before.name or before.id

    def note_rule(self, kind: str, key: str, before: "dict[str, Any]", after: "dict[str, Any]") -> None:
        super().note_rule(kind, key, before, after)
        self._tell(differences.of_rule(kind, before, after))

    def note_card(
        self, card: str, before: "Standing", after: "Standing", people: "People", batch: "Batch"
    ) -> None:
        super().note_card(card, before, after, people, batch)
        self._tell(differences.of_rule("cards", before, after))

    def _tell(self, found: "list[Difference]") -> None:
        self.effect.changes += [[difference.text, bool(difference.widens)] for difference in found]


class RestoreSteps:
    def __init__(
        self,
        replica: "Replica",
        people: "People",
        identity: "Identity",
        predecessors: "Predecessors",
        stored_settings: "StoredSettings",
        vocabulary: "SiteVocabulary",
        voiceprints: "Voiceprints",
        audit: "Audit",
    ) -> None:
        self._replica = replica
        self._people = people
        self._identity = identity
        self._predecessors = predecessors
        self._stored_settings = stored_settings
        self._vocabulary = vocabulary
        self._voiceprints = voiceprints
        self._audit = audit

    def new_change_log(self, by: str) -> NotedChanges:
        return NotedChanges(self._audit, by + ": restore")

    def take(self, batch: "Batch", item: "Item", same_door: bool, changes: NotedChanges) -> Effect:
        """Only the `same_door` as the backup's takes its door's name, own people, settings and words."""
        _bring_up_to_date(item)
        kind, effect = item["kind"], Effect(item)
        if kind not in KINDS + _OWN_KINDS + ("identity",):
            raise BoothError(NEWER_FORMAT, f"This booth does not know {kind[:40]!r} in a backup. Upgrade it.")
        if not same_door and (item.get("lost") or kind in _OWN_KINDS):
            return effect
        if item.get("lost"):
            _pass_on_loss(batch, item, effect)
        elif kind == "booth":
            self._take_place(batch, item)
        elif kind == "settings":
            self._take_settings(batch, item, effect)
        elif kind == "vocabulary":
            self._take_words(batch, item.get("definition"), effect)
        elif kind == "prompts":
            self._vocabulary.stage_recording(batch, item["key"], item.get("audio", b""))
        else:
            self._take_record(batch, item, same_door, changes, effect)
        return effect

    def committed(self) -> "list[str]":
        """Returns the names of the settings that changed."""
        self._replica.committed()
        self._vocabulary.reload()
        return self._stored_settings.reload()

    def _take_record(
        self, batch: "Batch", item: "Item", same_door: bool, changes: NotedChanges, effect: Effect
    ) -> None:
        is_lost_here = item["kind"] == PEOPLE and self._is_lost(batch, item)
        if is_lost_here and not self._may_be_theirs(item):
            effect.outcome = "kept_damaged"
            return
        changes.effect, changes.person = effect, None
        effect.outcome = self._replica.receive(batch, item, changes, same_door)
        effect.lacks_voiceprint = "voiceprint" not in item and self._lacks_voiceprint(changes.person)
        if is_lost_here:
            effect.outcome, effect.erases = "kept_disabled", ""

    def _is_lost(self, batch: "Batch", item: "Item") -> bool:
        """Whether the backup has a person under an ID of which both copies are damaged here."""
        try:
            self._people.recover(item["key"], batch)
        except DamagedRecord:
            check_record(PEOPLE, item["key"], item.get("record", {}))
            return is_live(item["record"])
        return False

    def _may_be_theirs(self, item: "Item") -> bool:
        """False if the lost record is known to be an erasure, or the ID's next owner's."""
        number = self._people.salvage(item["key"]).number
        return self._people.is_listed(item["key"]) and number in (0, item.get("number"))

    def _lacks_voiceprint(self, person: "Person | None") -> bool:
        wanted = person.wanted_voiceprint() if person else ""
        if not (person and wanted):
            return False
        return person.voiceprint_digest != wanted or not self._voiceprints.enrolled(person.number)

    def _take_place(self, batch: "Batch", item: "Item") -> None:
        if item.get("mark") and item["mark"] != self._identity.ensure_booth():
            for mark, place in item.get("replaced", {}).items():  # their logs are part of its own
                self._predecessors.stage(batch, mark, place)
            self._predecessors.stage(batch, item["mark"], [0, 0])

    def _take_settings(self, batch: "Batch", item: "Item", effect: Effect) -> None:
        self._stored_settings.stage(batch, item.get("values"))
        present = self._stored_settings.export()
        for name, value in sorted(settings.parse(item["values"]).items()):
            old = present.get(name, "damaged")
            if value != old:
                is_secret = settings.SETTINGS[name].secret
                effect.changes.append([name, None, None] if is_secret else [name, old, value])
        for name in item.get("lost_values", []):
            if not batch.has("settings", name):
                batch.put_lost("settings", name)
                batch.put_lost("settings" + SPARE, name)

    def _take_words(self, batch: "Batch", definition: object, effect: Effect) -> None:
        """Not over other words that people here have enrolled with: that would shut them out."""
        words, vocabulary = checked_words(definition), self._vocabulary
        if words.to_dict() != vocabulary.current.to_dict():
            if self._voiceprints.numbers() and not vocabulary.is_damaged():
                effect.outcome = "kept_vocabulary"
                return
            vocabulary.drop_recordings(batch, keep=[])
            effect.changes.append(["becomes " + words.name, False])
        vocabulary.stage_words(batch, words)


def _bring_up_to_date(item: "Item") -> None:
    if item.get("format", 1) == 1:
        for migration in MIGRATIONS:
            if migration.backup_item:
                migration.backup_item(item)
        item["format"] = FORMAT
    check_format(item["format"])


def _pass_on_loss(batch: "Batch", item: "Item", effect: Effect) -> None:
    """What was damaged on the old booth is damaged on the new one too. Absent, it could let people in."""
    kind, key = item["kind"], item["key"]
    if kind not in KINDS:
        return
    if kind == PEOPLE and key.strip("0123456789"):
        raise BoothError(INVALID, "An item of the backup is malformed.")
    if not batch.has(kind + SPARE, key):
        batch.put_lost(ERASED if kind == PEOPLE and not item.get("is_person") else kind, key)
        batch.put_lost(kind + SPARE, key)
        effect.outcome = "kept_damaged"
