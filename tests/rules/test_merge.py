from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from voicebooth.rules.merge import Author, clash, fingerprint, is_live, merge, unite
from voicebooth.rules.person import ENDED_PASS, Person, voice_digest

# For each field, two values of which the first is the narrower.
VALUES = {
    "enabled": [False, True],
    "pin_only": [False, True],
    "extra_time": [False, True],
    "group:lab": [False, True],
    "valid_from": ["2027-05-01 09:00", "2027-05-01"],
    "valid_until": ["2027-06-01 15:00", "2027-06-01"],
    "schedule": ["office", ""],
    "pass": [list(ENDED_PASS), [10, 20]],
    "pin": ["", "hash"],
}
ACTS = ["enabled", "pin", "erase", "erase_blindly", "enroll", "erase_voice", "hear", "hear"]
# Clocks may be unset, equal, or run backwards.
HISTORIES = st.lists(
    st.tuples(st.integers(0, 2), st.sampled_from(ACTS), st.integers(0, 2), st.sampled_from([0, 50, 100])),
    max_size=25,
)


def act(record, author, what, value=0):
    record = deepcopy(record)
    if not is_live(record):
        author.add(record)
        author.set(record, "name", "new")
    if what == "erase":
        return author.erased(record)
    if what == "erase_blindly":
        return merge(record, author.erased({"erasures": record.get("erasures", {})}))
    if what == "enroll":
        author.set(record.setdefault("voice", {}), "print", [f"print {value}", "yes", 0])
    elif what == "erase_voice":
        record["voice"] = author.erased(record.get("voice", {}))
    else:
        author.set(record, what, VALUES[what][value % 2])
    return record


def copies_after(history):
    copies = [act({}, Author("a", 10), "pin", 1)] * 3
    for booth, what, value, now in history:
        before = copies[booth]
        copies[booth] = (
            merge(before, copies[value])
            if what == "hear"
            else act(before, Author("abc"[booth], now), what, value)
        )
        assert merge(copies[booth], before) == copies[booth], "an older copy undid a change"
    return copies


def rights(record):
    return {name: value for name, value in vars(Person("1", 0, record)).items() if name != "record"}


@settings(max_examples=400)
@given(HISTORIES)
def test_the_order_of_merging_does_not_matter(history):
    a, b, c = copies = copies_after(history)
    untouched = deepcopy(copies)
    assert merge(a, a) == a
    assert (fingerprint(a) == fingerprint(b)) == (a == b)
    if clash(a, b):
        assert rights(merge(a, b)) == rights(a) and rights(merge(b, a)) == rights(b)
        assert unite(a, b) == unite(b, a) == merge(a, unite(a, b))
    else:
        assert fingerprint(merge(a, b)) == fingerprint(merge(b, a))
    if not (clash(a, b) or clash(b, c) or clash(a, c)):
        assert merge(merge(a, b), c) == merge(a, merge(b, c))
    assert copies == untouched


@given(st.sampled_from(sorted(VALUES)), st.integers(0, 1), st.permutations([0, 50, 10**9]))
def test_the_narrower_of_two_changes_holds_until_somebody_overrides_it_knowingly(field, start, clocks):
    shared = act({}, Author("a", 100), field, start)
    narrow = act(shared, Author("a", clocks[0]), field, 0)
    wide = act(shared, Author("b", clocks[1]), field, 1)
    joined = merge(narrow, wide)
    assert rights(joined) == rights(narrow) != rights(wide)
    assert Person("1", 0, joined).conflicts == [field]
    decided = merge(narrow, act(joined, Author("c", clocks[2]), field, 1))
    assert rights(decided) == rights(wide) and not Person("1", 0, decided).conflicts


@given(st.lists(st.sampled_from(["pin", "enabled", "enroll"]), max_size=4))
def test_an_erasure_beats_concurrent_changes_and_loses_to_later_ones(concurrent):
    slow, fast = Author("a", 0), Author("b", 10**9)
    shared = theirs = act({}, slow, "enroll")
    for what in concurrent:
        theirs = act(theirs, fast, what, 1)
    for loss, cure, exists in [
        ("erase", "pin", is_live),
        ("erase_blindly", "pin", is_live),
        ("erase_voice", "enroll", voice_digest),
    ]:
        ours = act(shared, slow, loss)
        joined = merge(ours, theirs)
        assert not exists(joined)
        assert exists(merge(ours, act(joined, slow, cure)))


def test_erasing_one_person_at_two_booths_spares_the_ids_next_owner():
    ann = act({}, Author("a", 0), "pin")
    ben = act(Author("a", 0).erased(ann), Author("a", 0), "pin")
    assert merge(ben, Author("b", 99).erased(ann)) == ben
    assert Person("1", 0, ann).identity != Person("1", 0, ben).identity


def test_concurrent_changes_to_different_fields_both_stay():
    shared = act({}, Author("a", 10), "pin", 0)
    joined = merge(act(shared, Author("a", 20), "group:lab", 1), act(shared, Author("b", 30), "pin", 1))
    assert (rights(joined)["groups"], rights(joined)["pin"]) == (["lab"], "hash")


def test_passes_and_schedules_in_conflict_hold_only_together():
    copies = [act({}, Author("a", 10), "pin") for _ in "ab"]
    for record, author, times, schedule in zip(copies, "ab", ([10, 30], [20, 40]), ("late", "early")):
        Author(author, 20).set(record, "pass", times)
        Author(author, 20).set(record, "schedule", schedule)
    person = Person("1", 0, merge(*copies))
    assert (person.pass_from, person.pass_until, person.schedules) == (20, 30, ["early", "late"])
