"""Random histories of three booths and two laptops: no admission that the admins' acts do not justify, and
no acknowledged act lost. histories.py has the long run."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from tests.rights import backups, cards, carrying, edits, imports, mishaps, oracle, roles
from tests.rights.histories import WEIGHTS, history, play
from voicebooth.link.registry import COMMANDS
from voicebooth.rules import card_owners, merge, person, shared_rules
from voicebooth.site.card_editor import CardEditor
from voicebooth.site.editor import Editor
from voicebooth.site.passes import Passes
from voicebooth.site.people import People
from voicebooth.site.permission import Permission
from voicebooth.site.replica import Replica
from voicebooth_host.admin.sync import disagreements, planning, spreading


@pytest.mark.slow
def test_nobody_gets_in_by_accident_and_no_act_is_lost(booth_identity):
    tally = sum((play(booth_identity, seed, history(seed)) for seed in range(20)), Counter())
    assert all(tally[step.__name__] for step in WEIGHTS)
    assert tally["admissions"] > 1000 and tally["conflicts told"] > 10
    assert tally["forbidden"] > 20 and tally["codes used"] > 5
    assert tally["revocations on their way"] > 10


def test_the_oracle_knows_nothing_of_the_product():
    nodes = list(ast.walk(ast.parse(Path(oracle.__file__).read_text())))
    assert not any(isinstance(node, ast.Import) for node in nodes)
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert imported == {"collections", "dataclasses", "datetime"}


def the_latest_write_wins(plant):
    versions = merge.versions
    plant(merge, "versions", lambda record: {name: found[-1:] for name, found in versions(record).items()})


def a_change_to_the_same_value_is_dropped(plant):
    def change(self, person_id, fields):
        found = self._people.require_to_change(person_id)
        self.apply(self._identity.author(), found, fields)
        self._people.save(found)
        return found

    plant(Editor, "change", change)


def leaving_counts_only_for_a_member(plant):
    apply = Editor.apply_membership

    def apply_if_different(self, author, found, group, member):
        if member or group in found.groups:
            apply(self, author, found, group, member)

    plant(Editor, "apply_membership", apply_if_different)


def people_with_one_id_are_fused(plant):
    plant(merge, "same_person", lambda ours, theirs: merge.is_live(ours) and merge.is_live(theirs))


def a_removal_erases_whoever_has_the_id(plant):
    erased = merge.Author.erased
    plant(merge.Author, "erased", lambda self, record: erased(self, merge.tombstone(record)))


def a_repair_forgets_what_the_damaged_record_said(plant):
    receive = Replica._receive_person

    def receive_over_damage(self, batch, entry, *rest):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(People, "recover", People.slot)
            patch.setattr(merge.Author, "set", lambda *_: None)
            return receive(self, batch, entry, *rest)

    plant(Replica, "_receive_person", receive_over_damage)


def any_backup_makes_its_people_at_home(plant):
    receive = Replica._receive_person
    plant(
        Replica, "_receive_person", lambda self, batch, entry, log, _: receive(self, batch, entry, log, True)
    )


def removing_a_holiday_beats_setting_it(plant):
    settled = shared_rules.settled
    plant(
        "voicebooth.site.shared_tables.settled",
        lambda kind, record: settled(kind.removeprefix("holi"), record),
    )


def a_pass_has_no_start(plant):
    def outside_pass(self, found):
        return "" if (self._clock.now() or found.pass_until) < found.pass_until else "pass_ended"

    plant(Permission, "_outside_pass", outside_pass)


def the_time_of_the_last_day_is_dropped(plant):
    end_of = person.end_of
    plant(person, "end_of", lambda valid_until: end_of(valid_until[:10]))


def sync_passes_over_erasures(plant):
    spread = planning.spread
    plant(planning, "spread", lambda plan, found, *rest: found.exists and spread(plan, found, *rest))


def the_plan_names_no_widening(plant):
    plant(spreading, "of_person", lambda before, after: [])


def conflicts_are_settled_in_silence(plant):
    plant(disagreements, "of_person", lambda found, copies: [])


def a_later_gift_of_a_card_beats_an_earlier_one(plant):
    standing = card_owners.standing
    plant(card_owners, "standing", lambda found: standing({name: one[-1:] for name, one in found.items()}))


def a_list_takes_a_withdrawn_card_for_a_new_one(plant):
    stage_listed = CardEditor.stage_listed

    def stage_any(self, batch, found, change, changes):
        for card in change[1]:
            self._stage(batch, card, {"owner": card_owners.owner_marks(found)[0]}, changes)
        return stage_listed(self, batch, found, [change[1], change[1]], changes)

    plant(CardEditor, "stage_listed", stage_any)
    plant("voicebooth_host.client.operations.cards.get_all", lambda booth: [])


def a_contested_card_is_settled_in_silence(plant):
    plant(disagreements, "of_contested", lambda card, record: [])


def any_role_may_import(plant):
    for name in ("people.stage", "people.import"):
        plant(COMMANDS[name], "roles", COMMANDS["status"].roles)


def everyone_counts_as_a_visitor(plant):
    plant(Passes, "is_visitor", lambda *_: True)


def any_code_replaces_a_way_in(plant):
    plant("voicebooth.site.enrollment_codes.has_way_in", lambda _: False)


def a_cursor_passes_over_erasures(plant):
    plant("voicebooth.site.journal.ERASED", "")


def a_revocation_on_its_way_is_no_alarm(plant):
    plant("voicebooth_host.admin.sync.revocations.losses", lambda kind, changes: [])


# With the steps to favour, so that each is found soon.
BUGS = {
    a_cursor_passes_over_erasures: [carrying.plug_in, edits.erase],
    a_revocation_on_its_way_is_no_alarm: [carrying.plug_in],
    the_latest_write_wins: [],
    a_change_to_the_same_value_is_dropped: [edits.change],
    leaving_counts_only_for_a_member: [edits.join_or_leave],
    people_with_one_id_are_fused: [],
    a_removal_erases_whoever_has_the_id: [],
    a_repair_forgets_what_the_damaged_record_said: [mishaps.harm_files],
    any_backup_makes_its_people_at_home: [backups.back_up, backups.restore],
    removing_a_holiday_beats_setting_it: [edits.holiday],
    a_pass_has_no_start: [edits.give_pass],
    the_time_of_the_last_day_is_dropped: [edits.change, mishaps.time_passes],
    any_role_may_import: [roles.overreach],
    everyone_counts_as_a_visitor: [roles.reception_gives_a_pass],
    any_code_replaces_a_way_in: [roles.enroll_with_a_code],
    sync_passes_over_erasures: [],
    the_plan_names_no_widening: [edits.set_pin],
    conflicts_are_settled_in_silence: [edits.change],
    a_later_gift_of_a_card_beats_an_earlier_one: [cards.give_card],
    a_list_takes_a_withdrawn_card_for_a_new_one: [cards.withdraw_card, imports.staff_list],
    a_contested_card_is_settled_in_silence: [cards.give_card],
}


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found(booth_identity, monkeypatch, bug):
    bug(monkeypatch.setattr)
    with pytest.raises(AssertionError, match=r"^(UNJUSTIFIED|LOST|UNTOLD): "):
        for seed in range(100):
            play(booth_identity, seed, history(seed, BUGS[bug]))
