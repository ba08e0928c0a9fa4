// Importing a staff list. Any change of file or choice draws the preview anew, so that it is never stale.

import { post, save } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { check, field, fields, form, input, select } from "../lib/forms.js";
import { badge, card, notice, people, soft, table, tally } from "../lib/parts.js";
import { withProgress } from "../lib/progress.js";

const CHOOSE = ["", "Choose…"];
const DATE_ORDERS = [["day-first", "Day first: 3 April"], ["month-first", "Month first: March 4"]];
const STATUSES = [["enabled", "May come in"], ["disabled", "May not come in"]];

const scrolling = (label, ...children) => h("div", { class: "tall", tabindex: 0, role: "region", "aria-label": label }, children);

/** The questions that the file raises. `chosen` holds the answers so far, and a question once answered stays. */
function questions(reading, chosen) {
  const asked = (code) => reading.problems.some((problem) => problem.code === code);
  const choice = (label, name, options, wanted) =>
    (wanted || chosen.has(name)) && field(label, select(name, [CHOOSE, ...options], chosen.get(name)));
  const sheets = reading.sheets.length ? reading.sheets : chosen.getAll("sheet");
  const all = [
    choice("Sheet", "sheet", sheets.map((name) => [name, name]), reading.sheets.length),
    choice("Dates such as 03/04/2027 are", "date_order", DATE_ORDERS, asked("ambiguous_date")),
    choice("Encoding, if names look wrong", "encoding", reading.encodings, reading.encoding || asked("encoding")),
    reading.statuses.map(([word, enabled]) => field(`Someone who is “${word}”`,
      select(`status:${word}`, enabled === null ? [CHOOSE, ...STATUSES] : STATUSES, { true: "enabled", false: "disabled" }[enabled]))),
  ].flat().filter(Boolean);
  return [
    all.length > 0 && fields(all),
    (asked("no_id") || chosen.has("skip_without_id"))
      && check("Leave out rows that have no ID", "skip_without_id", { checked: chosen.has("skip_without_id") }),
  ];
}

function columnsView({ columns, meanings, problems }, open) {
  const rows = columns.map(({ heading, meaning, examples }) => {
    const control = select(`column:${heading}`, meaning ? meanings : [CHOOSE, ...meanings], meaning);
    control.ariaLabel = `Meaning of ${heading}`;
    return [[heading, " ", !meaning && badge("bad", "Choose")], examples.join(", "), control];
  });
  return columns.length > 0 && h("details", { open: open || problems.some(({ code }) => code === "column") },
    h("summary", null, "How each column is read"), table(["Column", "Holds", "Meaning"], rows),
    soft("Your choices are remembered for the next list with these headings."));
}

function planView(plan, chosen, letIn, apply) {
  const tick = (label, name, help) => check(label, name, { checked: chosen.has(name) }, help);
  const action = (row) => (row.action === "add" ? badge("good", "Add") : row.widens ? badge("bad", "Widen") : badge("warn", "Change"));
  for (const person of plan.kept_out) letIn.set(person.id, person.name);
  return [
    h("h3", null, plan.summary),
    scrolling("Changes", table(["Action", "ID", "Name", "Details"],
      plan.rows.map((row) => [action(row), h("code", null, row.id), row.name, row.text]), "The booth has all of this already.")),
    plan.pending > plan.rows.length && soft(`And ${people(plan.pending - plan.rows.length)} more to add.`),
    Object.values(plan.notes).map((note) => notice("warn", note)),
    letIn.size > 0 && scrolling("Disabled or erased", [...letIn].map(([id, name]) => tick(`Let ${name} (${id}) back in`, `enable:${id}`))),
    (plan.notes.missing || chosen.has("disable_missing")) && tick("Disable those who are not in the file", "disable_missing"),
    tick("Make up PINs for those who have none", "new_pins", "They are saved to a file for you to hand out."),
    plan.pending > 0 && form({ action: `Apply to ${people(plan.pending)}`, submit: () => apply(plan.ticket) }),
  ];
}

export function importCard() {
  const place = h("div", { class: "stack outcome", role: "status", onchange: choose });
  const progress = h("div", { class: "outcome" });
  let chosen, letIn;
  let latest = 0;

  function startAfresh() {
    [chosen, letIn] = [new FormData(), new Map()];
    chosen.set("new_pins", "on");
    latest += 1;
    place.inert = false;
    show(place);
  }

  function choose({ target }) {
    const value = target.type === "checkbox" ? target.checked && "on" : target.value;
    if (value) chosen.set(target.name, value);
    else chosen.delete(target.name);
    preview().catch((error) => show(place, notice("bad", error.message)));
  }

  async function preview() {
    const mine = ++latest;
    place.querySelector("form")?.remove(); // its Apply belongs to the choices before
    const reading = await post("import/plan", chosen).catch((error) => {
      if (mine === latest) throw error;
    });
    if (mine !== latest) return;
    show(place,
      reading.problems.length > 0 && scrolling("Problems", notice("bad", reading.problems.map(({ message }) => message).join("\n"))),
      reading.encoding && notice("warn", reading.encoding),
      questions(reading, chosen),
      columnsView(reading, place.querySelector("details")?.open),
      reading.plan && [reading.remarks.map((text) => notice("warn", text)), planView(reading.plan, chosen, letIn, apply)]);
  }

  async function apply(ticket) {
    place.inert = true; // a choice made now would take away the form that shows a refusal
    const done = await withProgress(progress, "import", () => post("import/apply", { ticket })).finally(() => (place.inert = false));
    if (done.pins) save(new Blob([done.pins]), "new-pins.csv");
    startAfresh();
    show(place, notice("good", `Imported: ${tally({ added: done.added, changed: done.changed, unchanged: done.unchanged })}.`,
      done.pins && "\nThe new PINs are in new-pins.csv. Hand them out, then delete that file."));
    return done;
  }

  async function submit(upload) {
    // A copy, since a browser refuses to read a file again once it has been saved anew.
    chosen.set("file", new Blob([await upload.get("file").arrayBuffer()]));
    await preview();
  }

  startAfresh();
  const file = input("file", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods", required: true, onchange: startAfresh });
  return card("Import a staff list",
    soft("A CSV or spreadsheet file with a column of IDs and one of names. Nothing changes until you apply it."),
    form({ action: "Show what will change", submit }, field("Staff list", file)), place, progress);
}
