"""What restoring a backup would do to a booth, as the booth itself works it out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from voicebooth.rules.merge import is_live
from voicebooth.settings import SETTINGS
from voicebooth.site.backup_items import checksum, pack, unpack
from voicebooth.site.replica import FORMAT, KINDS
from voicebooth_host.admin.backup.contents import LOG, Backup, Item
from voicebooth_host.admin.backup.paging import pages
from voicebooth_host.client.operations import Booth, backup
from voicebooth_host.client.operations.backup import Effect, Target
from voicebooth_host.client.operations.sync import Record

# Of the booth to the backup's: that very booth or its earlier replacement; its replacement now; another door.
Relation = Literal["same", "replacement", "other"]


@dataclass(frozen=True)
class Plan:
    backup: Backup
    target: Target
    relation: Relation
    effects: dict[Item, Effect]  # of the items to send
    unchanged: int  # people who need not be sent
    extra: dict[Item, bytes]  # items that are not in the file as they are sent
    newer: Mapping[str, Record]  # by an item's name, what is sent in place of its record

    @property
    def same_door(self) -> bool:
        return self.relation != "other"

    @property
    def starts_lockdown(self) -> bool:
        return self.relation == "replacement" and self.backup.summary["lockdown"]

    @property
    def brings_log(self) -> bool:
        return self.same_door and self.backup.mark not in ("", self.target["mark"])

    @property
    def tokens(self) -> set[str]:
        return {effect["token"] for effect in self.effects.values()} - {""}

    @property
    def fingerprint(self) -> str:
        """Differs if anything that an admin is shown does."""
        return checksum([*self.tokens, self.relation, self.backup.summary["checksum"]])

    def packed(self, item: Item) -> bytes:
        return self.extra.get(item) or self.backup.packed(item)

    def with_outcome(self, outcome: str, kind: str = "people") -> list[Item]:
        return [item for item, did in self.effects.items() if did["outcome"] == outcome and item.kind == kind]


def make_plan(
    booth: Booth,
    saved: Backup,
    replace: bool = False,
    keep_settings: bool = False,
    newer: Mapping[str, Record] | None = None,
) -> Plan:
    """With `replace`, the admin says that this booth takes the place of the backup's. Changes nothing."""
    target = backup.target(booth)
    relation = _relation(saved, target, replace)
    present = {listed.digest for listed in backup.listing(booth).items}
    same = {item for item in saved.items if item.kind in ("people", "prompts") and item.digest in present}
    kinds = KINDS if relation == "other" else {item.kind for item in saved.items} - {LOG}
    wanted = [item for item in saved.items if item.kind in kinds and item not in same]
    wanted = [item for item in wanted if not (keep_settings and item.kind == "settings")]
    extra = {}
    newer = {} if relation == "same" else newer or {}  # that booth's own records outweigh the backup
    if relation == "replacement" and not saved.single("booth"):
        packed = pack({"format": FORMAT, "kind": "booth", "key": "facts", "mark": saved.mark})
        extra[Item.of(0, packed)] = packed
    plan = Plan(saved, target, relation, {}, sum(item.is_person for item in same), extra, newer)
    added = list(extra)
    wanted = [_renewed(plan, item) if item.name in newer else item for item in wanted]
    for page in pages((item, item.line_size, False) for item in [*wanted, *added]):
        effects = backup.preview(booth, [plan.packed(item) for item in page], plan.same_door)
        for item, effect in zip(page, effects, strict=True):
            if item.has_voiceprint and not effect["lacks_voiceprint"]:
                item = _without_voiceprint(plan, item)
            plan.effects[item] = effect
    return plan


def _renewed(plan: Plan, item: Item) -> Item:
    record = plan.newer[item.name]
    contents = (
        plan.backup.read(item) if is_live(record) else {"format": FORMAT, "kind": item.kind, "key": item.key}
    )
    packed = pack({**contents, "record": record})
    renewed = Item.of(0, packed)
    plan.extra[renewed] = packed
    return renewed


def _without_voiceprint(plan: Plan, item: Item) -> Item:
    """The booth has it already, or must not have it again."""
    packed = pack(unpack(plan.packed(item), with_blobs=False))
    plain = Item.of(0, packed)
    plan.extra[plain] = packed
    return plain


def _relation(saved: Backup, target: Target, replace: bool) -> Relation:
    """A booth is given another's door only where an admin has said so, or nothing speaks against it."""
    if saved.mark and saved.mark in (target["mark"], *target["replaced"]):
        return "same"
    if replace:
        return "replacement"
    if saved.door and target["door"]:
        is_heir = saved.door == target["door"]
    elif target["name"] != SETTINGS["name"].default:
        is_heir = target["name"].casefold() == saved.summary["booth"].casefold()
    else:
        is_heir = not target["people"] and not target["door"]
    return "replacement" if is_heir else "other"
