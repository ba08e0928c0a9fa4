"""Installing words and announcements at every booth. Those out of reach get them later."""

from collections.abc import Callable, Sequence

from voicebooth_host.admin import vocabulary
from voicebooth_host.admin.outcome import Outcome
from voicebooth_host.admin.sync.orders import Orders
from voicebooth_host.admin.whole_site.orders import keep_for_later
from voicebooth_host.audio.word_sets import WordSet
from voicebooth_host.client import Client
from voicebooth_host.client.operations.vocabulary import Affected, Proposal
from voicebooth_host.client.several import ask_each


def propose(clients: Sequence[Client], words: WordSet) -> Proposal:
    """Changes nothing in use. It counts only the people of the booths in reach."""
    proposals, failures = ask_each(clients, lambda client: vocabulary.propose(client, words))
    if not proposals:
        raise next(iter(failures.values()))
    missing = sorted({name for proposal in proposals.values() for name in proposal["missing"]})
    return Proposal(**_together(list(proposals.values())), missing=missing)


def install(
    clients: Sequence[Client], words: WordSet, progress: Callable[[int, int], None]
) -> Outcome[dict[str, object]]:
    def install_at(client: Client) -> Affected:
        missing = vocabulary.propose(client, words)["missing"]
        return vocabulary.install(client, words, missing, progress).result

    def queue(orders: Orders, late: list[int]) -> None:
        orders.cancel_all("vocabulary")
        orders.give_words(late, words.vocabulary.to_dict() if words.vocabulary else None, words.recordings)

    done, failures = ask_each(clients, install_at)
    if not done:
        raise next(iter(failures.values()))
    reached, warnings = keep_for_later(clients, done, failures, "the vocabulary", queue)
    affected = _together(list(done.values()))
    warnings += [vocabulary.consequence(affected)] * bool(affected["enroll_again_count"])
    return Outcome({**affected, **reached}, warnings)


def _together(each: Sequence[Affected]) -> Affected:
    ids = sorted({one for affected in each for one in affected["enroll_again"]})
    count = max([len(ids), *(affected["enroll_again_count"] for affected in each)])
    return Affected(enroll_again=ids, enroll_again_count=count)
