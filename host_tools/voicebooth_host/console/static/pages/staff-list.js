// Importing a staff list.

import { post, save } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { check, field, form, input, select } from "../lib/forms.js";
import { badge, card, notice, people, soft, table, tally } from "../lib/parts.js";
import { withProgress } from "../lib/progress.js";

function planView(plan, upload, place) {
  async function apply(data) {
    upload.set("give_pins", data.get("give_pins") ?? "");
    const done = await withProgress(progress, "import", () => post("import/apply", upload));
    if (done.pins) save(new Blob([done.pins]), "new-pins.csv");
    show(place, notice("good", `Imported: ${tally({ added: done.added, changed: done.changed, unchanged: done.unchanged })}.`,
      done.pins && "\nThe new PINs are in new-pins.csv. Hand them out, then delete that file."));
    return done;
  }
  const progress = h("div", { class: "outcome" });
  const pending = plan.add + plan.change;
  return [
    h("h3", null, tally({ "to add": plan.add, "to change": plan.change, unchanged: plan.same })),
    plan.ignored.length > 0 && notice("warn", `These columns are not used: ${plan.ignored.join(", ")}.`),
    h("div", { class: "tall", tabindex: 0, role: "region", "aria-label": "Changes" }, table(["Action", "ID", "Name", "Details"], plan.rows.map((row) => [
      row.action === "add" ? badge("good", "Add") : badge("warn", "Change"), h("code", null, row.id), row.name, row.text,
    ]), "The booth has all of this already.")),
    pending > plan.rows.length && soft(`And ${people(pending - plan.rows.length)} more.`),
    pending > 0 && form({ action: `Apply to ${people(pending)}`, submit: apply },
      check("Make up PINs for those who have none", "give_pins", { checked: true }, "They are saved to a file for you to hand out."),
      progress),
  ];
}

export function importCard() {
  const place = h("div", { class: "stack outcome", role: "status" });
  const order = field("Dates such as 03/04/2027 are",
    select("date_order", [["", "Choose…"], ["day-first", "Day first: 3 April"], ["month-first", "Month first: March 4"]]));
  order.hidden = true;
  async function preview(upload) {
    show(place);
    // A copy, so that what is applied is what was previewed even if the file is saved again meanwhile.
    upload.set("file", new Blob([await upload.get("file").arrayBuffer()]));
    const plan = await post("import/plan", upload).catch((error) => {
      if (error.code === "ambiguous_date") order.hidden = false;
      throw error;
    });
    show(place, planView(plan, upload, place));
  }
  const file = input("file", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", required: true, onchange: () => show(place) });
  return card("Import a staff list",
    soft("A CSV or Excel file with a column of IDs and one of names. Nothing changes until you apply it."),
    form({ action: "Show what will change", submit: preview }, field("Staff list", file), order), place);
}
