// Everyone, a page at a time. The booth does the searching, so the size of the site does not matter here.

import { download, get } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { button, input } from "../lib/forms.js";
import { card, count, heading, notice, personLink, row, table } from "../lib/parts.js";
import { addPerson, stateBadge } from "./person-forms.js";

const TYPING_PAUSE_MS = 120;

export async function peoplePage() {
  const search = input("search", {
    type: "search", class: "search", placeholder: "Search by name, ID or group", "aria-label": "Search", maxlength: 200,
  });
  const results = h("div", { class: "stack" });
  const found = h("p", { class: "soft", role: "status" });
  let latestAsked;

  /** `trail` holds where each page so far began. */
  async function load(trail = [""]) {
    const asked = (latestAsked = get("people", { search: search.value, after: trail.at(-1) }));
    const page = await asked;
    if (asked !== latestAsked) return;
    const turn = (label, to) => button(label, () => load(to).then(() => results.querySelector("a")?.focus()));
    show(found, search.value ? `${page.people.length}${page.next ? "+" : ""} found` : count(page.total, "person", "people"));
    show(results,
      page.damaged.map((warning) => notice("bad", warning)),
      table(["Name", "ID", "State", "Hours and groups", "Last entry"], page.people.map((person) => [
        personLink(person), h("code", null, person.id), stateBadge(person),
        [person.schedule, ...person.groups].filter(Boolean).join(", "), person.last_entry,
      ]), search.value ? "Nobody matches." : "Nobody yet. Add a person, or import a staff list."),
      (trail.length > 1 || page.next) && row(
        trail.length > 1 && turn("Previous", trail.slice(0, -1)), page.next && turn("Next", [...trail, page.next])));
  }

  let timer;
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => load().catch((error) => show(results, notice("bad", error.message))), TYPING_PAUSE_MS);
  });
  await load();
  return [
    heading("People", "Who may come in",
      h("a", { class: "button", href: "#/data" }, "Import"),
      button("Export", () => download("people.xlsx", "people.xlsx")),
      button("Add a person", addPerson, "primary")),
    card("", h("div", { class: "row spread" }, search, found), results),
  ];
}
