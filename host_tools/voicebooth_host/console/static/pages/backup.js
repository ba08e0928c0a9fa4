// Backing up and restoring.

import { download, post, Refusal } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { field, form, input } from "../lib/forms.js";
import { card, count, notice, people, soft, tally } from "../lib/parts.js";
import { withProgress } from "../lib/progress.js";

const passphrase = (name) => input(name, { type: "password", required: true, autocomplete: "new-password" });

export function backupCard() {
  const place = h("div", { class: "stack outcome", role: "status" });
  async function submit(data, element) {
    if (data.get("passphrase") !== data.get("again")) throw new Refusal("invalid", "The two passphrases differ.");
    const name = `voicebooth-${new Date().toISOString().slice(0, 10)}.vbk`;
    const response = await withProgress(place, "backup", () => download("backup", name, { method: "POST", body: data }));
    const saved = JSON.parse(response.headers.get("backup-summary"));
    element.reset();
    show(place, notice("good", `Saved and checked: ${people(saved.people)} and ${count(saved.voiceprints, "voiceprint")}.`),
      saved.damaged > 0 && notice("bad", `${count(saved.damaged, "damaged record")} could not be saved.`));
  }
  return card("Back up", soft("People, voiceprints, schedules and settings, in one encrypted file."),
    form({ action: "Back up", submit },
      field("Passphrase", passphrase("passphrase"), "At least 10 characters. Without it, nobody can open the file."),
      field("Passphrase again", passphrase("again"))), place);
}

export function restoreCard() {
  const place = h("div", { class: "stack outcome", role: "status" });
  async function submit(data, element) {
    const done = await withProgress(place, "restore", () => post("restore", data));
    const { added, updated, unchanged, erased } = done;
    element.reset();
    show(place, notice("good", `Restored: ${tally({ added, updated, unchanged, erased })}.`),
      done.kept_erased > 0 && notice("warn", `${people(done.kept_erased)} erased since the backup stayed erased.`),
      done.kept_disabled.length > 0 && notice("warn", `Still disabled: ${done.kept_disabled.join(", ")}.`),
      done.clash.length > 0 && notice("warn", `Left out, as someone else has the ID now: ${done.clash.join(", ")}.`));
  }
  return card("Restore", soft("All or nothing. People erased or disabled since the backup stay so."),
    form({ action: "Restore", submit },
      field("Backup file", input("file", { type: "file", required: true })),
      field("The backup's passphrase", passphrase("passphrase"))), place);
}
