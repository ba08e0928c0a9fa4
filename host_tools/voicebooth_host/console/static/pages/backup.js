// Backing up and restoring.

import { post, Refusal, request, save } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { check, field, form, input } from "../lib/forms.js";
import { card, count, facts, notice, people, soft, tally } from "../lib/parts.js";
import { withProgress } from "../lib/progress.js";

const MOST_SHOWN = 500;

const passphrase = (name) => input(name, { type: "password", required: true, autocomplete: "new-password" });
const warningsOf = ({ warnings }) => warnings.map((text) => notice("warn", text));

export function backupCard() {
  const place = h("div", { class: "stack outcome", role: "status" });
  async function submit(data, element) {
    if (data.get("passphrase") !== data.get("again")) throw new Refusal("invalid", "The two passphrases differ.");
    const saved = await withProgress(place, "backup", async () => {
      const response = await request("backup", { method: "POST", body: data });
      const summary = JSON.parse(response.headers.get("backup-summary"));
      const day = new Date().toISOString().slice(0, 10);
      save(await response.blob(), `voicebooth-${day}${summary.damaged ? ".incomplete" : ""}.vbk`);
      return summary;
    });
    const held = `${people(saved.people)}, ${count(saved.voiceprints, "voiceprint")} and ${count(saved.events, "event")}`;
    element.reset();
    show(place, saved.damaged ? notice("bad", `Saved, but incomplete: ${held}.`) : notice("good", `Saved and checked: ${held}.`),
      warningsOf(saved));
  }
  return card("Back up", soft("People, voiceprints, schedules, settings and the log, in one encrypted file."),
    form({ action: "Back up", submit },
      field("Passphrase", passphrase("passphrase"), "At least 10 characters. Without it, nobody can open the file."),
      field("Passphrase again", passphrase("again"))), place);
}

function changeList(title, changes) {
  const more = changes.length - MOST_SHOWN;
  return changes.length > 0 && h("div", null, h("h3", null, title),
    h("ul", null, changes.slice(0, MOST_SHOWN).map(({ text }) => h("li", null, text))),
    more > 0 && soft(`And ${count(more, "more", "more")}. The command voicebooth restore --dry-run lists them all.`));
}

export function restoreCard() {
  const place = h("div", { class: "stack outcome", role: "status" });
  const progress = h("div", { class: "outcome" });

  async function restore(data, element) {
    const done = await withProgress(progress, "restore", () => post("restore", data));
    const { added, updated, unchanged, erased } = done;
    element.reset();
    show(place, notice("good", `Restored: ${tally({ added, updated, unchanged, erased })}.`,
      done.events > 0 && ` Added ${count(done.events, "event")} to the log.`), warningsOf(done));
  }

  let edits = 0;
  async function preview(data, element) {
    const asked = edits;
    const shown = await withProgress(place, "restore", () => post("restore/preview", data));
    if (asked !== edits) return;
    data.set("fingerprint", shown.fingerprint);
    show(place, facts(shown.backup),
      changeList("Changes that may let someone in", shown.changes.filter(({ widens }) => widens)),
      changeList("Other changes", shown.changes.filter(({ widens }) => !widens)),
      shown.changes.length === 0 && soft("No person, rule or setting changes."),
      warningsOf(shown), form({ action: "Restore", submit: () => restore(data, element) }), progress);
  }

  const choices = form({ action: "Preview the restore", submit: preview },
    field("Backup file", input("file", { type: "file", required: true })),
    field("The backup's passphrase", passphrase("passphrase")),
    check("Keep this booth's settings", "keep_settings"),
    check("This booth replaces the one that was backed up", "replace", {}, "It takes over that door, its people and its log."));
  choices.addEventListener("input", () => {
    edits += 1;
    show(place);
  });
  return card("Restore", soft("All or nothing. People erased or disabled here since the backup stay so."), choices, place);
}
