"""Putting many people in one group, or taking them out, in one commit."""

import asyncio

from voicebooth.rules.person import check_label
from voicebooth.site.change_log import ChangeLog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voicebooth.site.audit import Audit
    from voicebooth.site.editor import Editor
    from voicebooth.site.identity import Identity
    from voicebooth.site.people import People
    from voicebooth.site.shared_tables import SharedTable
    from voicebooth.storage.store import Store


class Memberships:
    def __init__(
        self,
        store: "Store",
        people: "People",
        editor: "Editor",
        groups: "SharedTable",
        identity: "Identity",
        audit: "Audit",
    ) -> None:
        self._store = store
        self._people = people
        self._editor = editor
        self._groups = groups
        self._identity = identity
        self._audit = audit

    async def set(self, group: str, ids: "list[str]", member: bool, by: str) -> "dict[str, int]":
        """No IDs means everyone. Leaving counts even for a non-member, who may have joined elsewhere."""
        group, ids = check_label(group), sorted(set(ids)) or self._people.ids()
        author, changes = self._identity.author(), ChangeLog(self._audit, by)
        changed = 0
        batch = self._store.batch()
        try:
            for person_id in ids:
                before = self._people.require_to_change(person_id)
                self._editor.apply_membership(author, before, group, member)
                self._people.stage(batch, before)
                after = before.reread()
                changes.note(before, after)
                changed += before.groups != after.groups
                await asyncio.sleep(0)
            if not member and not changed:
                self._groups.require(group)  # a mistyped name must not pass for a group that was left
            for _ in batch.commit_in_steps():
                await asyncio.sleep(0)
        finally:
            batch.discard()
        self._people.committed()
        changes.write()
        return {"changed": changed, "unchanged": len(ids) - changed}
