// The three reports. Each is a table that the server makes, with one thing to choose.

import { keepInAddress } from "../lib/address.js";
import { get, Refusal, save } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { button, field, fields, form, input, select } from "../lib/forms.js";
import { card, count, heading, notice, personLink, soft, table } from "../lib/parts.js";

const MOST_ROWS = 500;
const REPORTS = [["day", "Who came in"], ["absent", "Who has not come"], ["door", "Who may open a door"]];

function reportTable({ columns, rows }) {
  const cell = (row, key) => (key === "name" && row.id ? personLink(row) : String(row[key]));
  return table(Object.values(columns), rows.slice(0, MOST_ROWS).map((row) => Object.keys(columns).map((key) => cell(row, key))));
}

export async function reportsPage({ query }) {
  const { booths, here, days } = await get("reports");
  const choices = {
    day: field("Day", input("day", { type: "date", value: query.day })),
    absent: field("For how many days", input("days", { type: "number", min: 1, required: true, value: query.days ?? days })),
    door: field("The door of", select("door", booths.map((name) => [name, name]), query.door ?? here)),
  };
  const which = select("report", REPORTS, query.report);
  const inputs = fields(field("Report", which), choices[which.value]);
  const results = h("div", { class: "stack" });
  let asked = 0;

  /** Resolves to the report, or to undefined if it was refused. */
  async function load() {
    const [asking, { report: name, ...chosen }] = [++asked, Object.fromEntries(new FormData(chooser))];
    keepInAddress({ report: name, ...chosen });
    show(results, soft("Asking the booths…"));
    try {
      const report = await get(`reports/${name}`, chosen);
      if (asking === asked) show(results,
        report.warnings.map((warning) => notice("warn", warning)),
        h("p", null, report.summary),
        report.rows.length > 0 && reportTable(report),
        report.rows.length > MOST_ROWS && soft(`These are the first ${MOST_ROWS}. The CSV has all ${count(report.rows.length, "row")}.`));
      return { ...report, filename: [name, ...Object.values(chosen), !report.complete && "incomplete"].filter(Boolean).join("-") };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asking === asked) show(results, notice("bad", error.message));
    }
  }

  async function exportCsv() {
    const report = await load();
    if (report) save(new Blob([report.csv], { type: "text/csv" }), `${report.filename}.csv`);
  }

  const chooser = form({ action: "Show", submit: async () => void (await load()) }, inputs);
  chooser.classList.add("inline");
  which.addEventListener("change", () => {
    inputs.lastChild.replaceWith(choices[which.value]);
    load();
  });
  queueMicrotask(load);
  return [heading("Reports", "From every booth, in the site's time", button("Export CSV", exportCsv)), card("", chooser, results)];
}
