from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from voicebooth.rules.merge import Author, fingerprint, is_disabled, is_live, mark, merge, raise_mark, values

ACTS = ["name", "pin", "disable", "enable", "erase", "enroll", "erase_voice", "hear"]
# Clocks may be unset, equal, or run backwards.
HISTORIES = st.lists(
    st.tuples(st.integers(0, 2), st.sampled_from(ACTS), st.integers(0, 2), st.sampled_from([0, 50, 100])),
    max_size=25,
)


def act(record, author, what, value=0):
    if what == "erase":
        return author.erased(record)
    record = deepcopy(record)
    if not is_live(record):
        author.set(record, "name", "new")
    if what == "disable":
        author.mark(record, "disabled")
    elif what == "enable":
        raise_mark(record, "enabled", mark(record, "disabled"))
    elif what == "enroll":
        author.set(record.setdefault("voice", {}), "print", value)
    elif what == "erase_voice":
        record["voice"] = author.erased(record.get("voice", {}))
    else:
        author.set(record, what, value)
    return record


def copies_after(history):
    copies = [{}, {}, {}]
    for booth, what, value, now in history:
        before = copies[booth]
        copies[booth] = (
            merge(before, copies[value])
            if what == "hear"
            else act(before, Author("abc"[booth], now), what, value)
        )
        assert merge(before, copies[booth]) == copies[booth], "an older copy undid a change"
    return copies


@settings(max_examples=400)
@given(HISTORIES)
def test_the_order_of_merging_does_not_matter(history):
    a, b, c = copies = copies_after(history)
    untouched = deepcopy(copies)
    assert merge(a, a) == a
    assert fingerprint(merge(a, b)) == fingerprint(merge(b, a))
    assert merge(merge(a, b), c) == merge(a, merge(b, c))
    assert (fingerprint(a) == fingerprint(b)) == (a == b)
    assert copies == untouched


@given(HISTORIES, st.lists(st.sampled_from(["name", "enable", "enroll"]), max_size=4))
def test_a_disabling_or_erasure_beats_concurrent_changes_and_loses_to_later_ones(history, concurrent):
    a, b, c = copies_after(history)
    slow, fast = Author("a", 0), Author("b", 10**9)
    shared = theirs = act(merge(merge(a, b), c), slow, "enroll")
    for what in concurrent:
        theirs = act(theirs, fast, what)
    for loss, cure, holds in [
        ("disable", "enable", is_disabled),
        ("erase", "name", lambda record: not is_live(record)),
        ("erase_voice", "enroll", lambda record: not is_live(record["voice"])),
    ]:
        ours = act(shared, slow, loss)
        joined = merge(ours, theirs)
        assert holds(joined)
        assert not holds(merge(ours, act(joined, Author("c", 0), cure)))


def test_concurrent_changes_to_different_fields_both_stay():
    shared = act({}, Author("a", 10), "name", "Ann")
    joined = merge(act(shared, Author("a", 20), "name", "Anne"), act(shared, Author("b", 30), "pin", "x"))
    assert values(joined) == {"name": "Anne", "pin": "x"}
