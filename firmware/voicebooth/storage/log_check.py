"""Reads the whole audit log for signs of damage, tampering and gaps."""

from voicebooth.storage import log_lines
from voicebooth.storage.log import merged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from voicebooth.storage.log import AuditLog
    from voicebooth.storage.log_chain import LogChain
    from voicebooth.storage.log_lines import Event

MOST_PROBLEMS = 100


class LogCheck:
    """Run `steps()` to its end, then read `report()`. The log may grow between steps.

    The chain has no secret: whoever can write the disk could read one there too. What exposes a rewritten or
    shortened log is a `seal` from an earlier check, kept away from the booth.
    """

    def __init__(self, log: "AuditLog", seal: "str | None" = None) -> None:
        log.flush()
        self._log = log
        written = max(log.main.last_seq, log.main.newest, log.noise.last_seq, log.noise.newest)
        self._end = written if log.fault else log.last_seq
        self._new_seal = f"{log.main.last_seq}-{log.main.link.decode()}"
        self._old_seal = seal
        number = (seal or "0").split("-")[0]
        self._sealed_seq = int(number) if number.isdigit() else -1
        self._seal_holds = False
        self.harm_count = 0  # of problems that are more than a write cut short
        self.events = self.first = self.last = self.problem_count = 0
        self.problems: list[dict[str, object]] = []

    def steps(self) -> "Iterator[None]":
        log = self._log
        for event in merged([self._walk(log.main), self._walk(log.noise)], 1):
            if event is None:
                yield
                continue
            self._expect(event["seq"])
            self.first, self.last, self.events = self.first or event["seq"], event["seq"], self.events + 1
        self._expect(self._end + 1)
        seq = self._sealed_seq
        if seq and not self._seal_holds:
            if 0 < seq <= log.main.dropped:
                self._found(
                    "seal", seq, f"The seal is of event {seq}, which is older than all that the log keeps."
                )
            else:
                self._found("seal", seq, "The log does not match the seal: it was rewritten or cut short.")

    def report(self) -> "dict[str, object]":
        return {
            "events": self.events,
            "first": self.first,
            "last": self.last,
            "seal": self._new_seal,
            "problems": self.problems,
            "problem_count": self.problem_count,
        }

    def _expect(self, seq: int) -> None:
        """Every number is due from where neither chain has dropped any. Before that, only the chains tell."""
        due = max(self.last, self._log.main.dropped, self._log.noise.dropped) + 1
        if seq > due:
            span = f"Event {due} is" if seq == due + 1 else f"Events {due} to {seq - 1} are"
            self._found("missing", due, span + " missing.")

    def _walk(self, chain: "LogChain") -> "Iterator[Event | None]":
        seq, link = chain.dropped, chain.dropped_link
        unreadable: list[bytes] = []
        for first in list(chain.files):
            yield None
            if first <= chain.dropped:
                seq, link = chain.dropped, chain.dropped_link
                continue
            events: list[Event] = []
            summary = b""
            lines = chain.read(first).split(b"\n")
            for index, line in enumerate(lines):
                if line and not log_lines.is_sound(line):
                    line = self._mend(line, seq, is_finished=index < len(lines) - 1)
                event = log_lines.event_of(line)
                if event is None:
                    if log_lines.is_summary(line) and log_lines.is_sound(line):
                        summary = line
                    elif line:
                        unreadable.append(line)
                    continue
                if event["seq"] > self._end:
                    break
                self._judge(seq, event["seq"], log_lines.follows(line, link), unreadable)
                seq, link, unreadable = event["seq"], log_lines.link_of(line), []
                if seq == self._sealed_seq:
                    self._seal_holds = f"{seq}-".encode() + link == (self._old_seal or "").encode()
                events.append(event)
                yield event
                if len(events) % 200 == 0:
                    yield None
            if summary and log_lines.hides(summary, events):
                self._found("altered", first, f"The file that begins at event {first} has a false summary.")
        if unreadable:
            self._judge(seq, seq + 1, all(line.endswith(log_lines.TORN) for line in unreadable), unreadable)
        if seq < chain.newest <= self._end:
            self._found("missing", chain.newest, f"The file that began with event {chain.newest} is gone.")

    def _mend(self, line: bytes, previous: int, is_finished: bool) -> bytes:
        mended = log_lines.mended(line)
        if mended != line:
            self._found(
                "damaged",
                previous + 1,
                f"The record after event {previous} has a flipped bit, but can be read.",
            )
            return mended
        return line if is_finished else line + log_lines.TORN

    def _judge(self, previous: int, seq: int, chained: bool, unreadable: "list[bytes]") -> None:
        # Release 0.1.0 did not mark torn lines, but they lack their end.
        if chained and unreadable and not any(line.endswith(b"}]") for line in unreadable):
            self._found("torn", previous, f"A write after event {previous} was cut short, as by a power cut.")
        elif unreadable:
            self._found("damaged", seq, f"The record after event {previous} is damaged.")
        elif not chained:
            self._found(
                "altered", seq, f"Event {seq} was changed, or events before it were changed or removed."
            )

    def _found(self, kind: str, seq: int, message: str) -> None:
        self.problem_count += 1
        self.harm_count += kind != "torn"
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append({"kind": kind, "seq": seq, "message": message})
