// The audit log, newest first. Its first page follows the booth live.

import { keepInAddress } from "../lib/address.js";
import { download, get, poll, post, Refusal, withQuery } from "../lib/api.js";
import { h, onChange, show } from "../lib/dom.js";
import { eventTable } from "../lib/events.js";
import { button, field, fields, form, input, select } from "../lib/forms.js";
import { card, count, heading, notice, only, row } from "../lib/parts.js";

const ROWS = 50;

async function verify(place) {
  const { events, problems, problem_count: found } = await post("log/verify");
  show(place, found
    ? notice("bad", [`${count(found, "problem")} in the log.`, ...problems.map((problem) => problem.message)].join("\n"))
    : notice("good", `All ${count(events, "event")} are intact, with no gaps.`));
}

export async function logPage({ about, query, signal }) {
  const [results, verdict] = [h("div", { class: "stack" }), h("div", { class: "outcome", role: "status" })];
  let shown; // undefined while the filters are refused

  const draw = onChange(([events, next, filters, trail, problem]) => {
    const turn = (label, to) => button(label, () => load(filters, to).then(() => scrollTo(0, 0)));
    show(results, problem ? notice("bad", problem) : eventTable(events, "No events match."),
      row(trail.length > 0 && turn("Newer", trail.slice(0, -1)), next && turn("Older", [...trail, next])));
  });

  /** `trail` holds where each page after the first began. */
  async function load(filters, trail = [], unlessReplaced) {
    const page = await get("log", { ...filters, limit: ROWS, before: trail.at(-1) });
    if (unlessReplaced && unlessReplaced !== shown) return;
    shown = { filters, trail, lastSeq: page.last_seq };
    draw([page.events, page.next, filters, trail]);
  }

  const typed = () => Object.fromEntries(new FormData(filters));
  const apply = () => load(typed()).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    shown = undefined;
    draw([[], null, null, [], error.message]);
  });
  const kinds = [["", "Everything"], ["admitted,refused", "Tries at the door"], ...about.kinds];
  const filters = form({ action: "Filter", submit: apply }, fields(
    field("Name or ID", input("person", { value: query.person })),
    field("Event", select("kinds", kinds, query.kinds)),
    field("From", input("since", { type: "date", value: query.since })),
    field("To", input("until", { type: "date", value: query.until }))));
  filters.classList.add("inline");
  filters.addEventListener("input", () => keepInAddress(typed()));

  async function exportCsv() {
    await apply();
    await download(withQuery("log.csv", typed()), "log.csv");
  }

  await apply();
  poll(signal, 1000, async () => {
    const first = shown;
    if (!first || first.trail.length) return;
    if ((await get("log/length")).last_seq !== first.lastSeq) await load(first.filters, [], first);
  });
  return [
    heading("Log", "Everything that happened, in the booth's time",
      only("auditors", button("Check for tampering", () => verify(verdict))), button("Export CSV", exportCsv)),
    verdict,
    card("", filters, results),
  ];
}
