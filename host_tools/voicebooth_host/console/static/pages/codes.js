// The dialogs that issue enrollment codes, and hand over their sheet.

import { get, post, save } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, check, dialog, field, input, select } from "../lib/forms.js";
import { count, facts, notice, row, soft } from "../lib/parts.js";

const ABOUT = "With a code, a person agrees, chooses a PIN and enrolls alone at a booth. It works once, and opens no door.";

const daysField = () => field("Days that it lasts", input("days", { type: "number", min: 1, max: 90, value: 14, required: true }));
const saveSheet = ({ sheet }) => save(new Blob([sheet], { type: "text/html" }), "enrollment-codes.html");

function handOver(issued, ...shown) {
  return dialog({ title: `${count(issued.codes.length, "code")} issued`, action: "Done", cancel: "" }, shown,
    soft(`Good until ${issued.until_text}. Codes cannot be shown again. Open the sheet and print it, then delete the file.`),
    row(button("Save the sheet", () => saveSheet(issued))));
}

export async function issueCodes() {
  const { groups } = await get("groups");
  const submit = (data) => post("codes", { group: data.get("group"), days: Number(data.get("days")), again: data.has("again") });
  const issued = await dialog({ title: "Issue enrollment codes", action: "Issue", submit }, soft(ABOUT),
    field("For those yet to enroll", select("group", [["", "Everyone"], ...groups.map(({ name }) => [name, name])])),
    daysField(),
    check("Also renew codes that still work", "again", {}, "Their old sheets stop working."));
  if (!issued) return;
  saveSheet(issued);
  await handOver(issued, h("p", null, "The sheet is in your downloads."));
}

export async function issueCode({ id, has_way_in: replace }) {
  const submit = (data) => post(`people/${id}/code`, { days: Number(data.get("days")), replace });
  const issued = await dialog({ title: "Issue an enrollment code", action: "Issue", submit }, soft(ABOUT),
    replace && notice("warn", "Whoever uses it replaces this person's PIN and any voiceprint, and then enters by voice with no pass."),
    daysField());
  return issued && handOver(issued, facts({ ID: h("code", null, id), Code: h("code", null, issued.codes[0].code) })).then(() => true);
}
