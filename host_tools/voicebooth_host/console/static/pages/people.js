// Everyone, a page at a time. The booth does the searching, so the size of the site does not matter here.

import { keepInAddress } from "../lib/address.js";
import { download, get } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { button, input, select } from "../lib/forms.js";
import { card, count, heading, notice, only, people, personLink, row, table } from "../lib/parts.js";
import { issueCodes } from "./codes.js";
import { addVisitor } from "./passes.js";
import { addPerson, stateBadge } from "./person-forms.js";

const TYPING_PAUSE_MS = 120;

export async function peoplePage({ about, query }) {
  const search = input("search", {
    type: "search", class: "search", placeholder: "Search by name, ID or group", "aria-label": "Search", maxlength: 200,
    value: query.search,
  });
  const state = select("state", [["", "Everyone"], ...about.states], query.state);
  state.ariaLabel = "Show";
  const typed = () => ({ search: search.value, state: state.value });
  const results = h("div", { class: "stack" });
  const found = h("p", { class: "soft", role: "status" });
  let latestAsked;

  /** `trail` holds where each page so far began. */
  async function load(trail = [""]) {
    const asked = (latestAsked = get("people", { ...typed(), after: trail.at(-1) }));
    const page = await asked;
    if (asked !== latestAsked) return;
    const filtered = search.value || state.value;
    const turn = (label, to) => button(label, () => load(to).then(() => results.querySelector("a")?.focus()));
    show(found, filtered ? count(page.matches, "found", "found") : people(page.total));
    show(results,
      page.damaged.map((warning) => notice("bad", warning)),
      table(["Name", "ID", "State", "Hours and groups", "Last entry"], page.people.map((person) => [
        personLink(person), h("code", null, person.id), stateBadge(person),
        [person.schedule, ...person.groups].filter(Boolean).join(", "), person.last_entry,
      ]), filtered ? "Nobody matches." : "Nobody yet. Add a person, or import a staff list."),
      (trail.length > 1 || page.next) && row(
        trail.length > 1 && turn("Previous", trail.slice(0, -1)), page.next && turn("Next", [...trail, page.next])));
  }

  let timer;
  function filter() {
    keepInAddress(typed());
    clearTimeout(timer);
    timer = setTimeout(() => load().catch((error) => show(results, notice("bad", error.message))), TYPING_PAUSE_MS);
  }
  for (const control of [search, state]) control.addEventListener("input", filter);
  await load();
  return [
    heading("People", "Who may come in",
      only("managers", h("a", { class: "button", href: "#/data" }, "Import")),
      button("Export", () => download("people.xlsx", "people.xlsx")),
      only("front-desk", button("Enrollment codes", issueCodes), button("Add a visitor", addVisitor)),
      only("managers", button("Add a person", addPerson, "primary"))),
    card("", h("div", { class: "row spread" }, h("div", { class: "row filters" }, search, state), found), results),
  ];
}
