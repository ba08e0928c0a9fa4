// One person: their rights, their voice, and how their tries at the door have gone.

import { download, get, poll, post } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { eventTable } from "../lib/events.js";
import { button, dialogButton } from "../lib/forms.js";
import { card, facts, heading, notice, only, row, soft } from "../lib/parts.js";
import { issueCode } from "./codes.js";
import { givePass } from "./passes.js";
import { cardsOf } from "./person-cards.js";
import { changePin, editPerson, erasePerson, eraseVoice, stateBadge } from "./person-forms.js";
import { scoreChart } from "./score-chart.js";

export async function personPage({ id, signal, reload }) {
  const { person, events, threshold } = await get(`people/${id}`);
  const change = (label, job) => button(label, () => post(`people/${id}/${job}`).finally(reload));
  const ask = (label, open, look) => dialogButton(label, () => open(person), reload, look);
  const scored = events.filter((event) => event.score != null).reverse();
  const advice = h("div", { class: "outcome", role: "status" });
  poll(signal, 300_000, async () => show(advice, (await get("advice")).filter((one) => one.id === id)
    .map((one) => notice("warn", `${one.text} `, h("a", { href: `#/enroll/${id}` }, "Enroll again")))));
  return [
    heading(person.name || `ID ${id}`, [`ID ${id} `, stateBadge(person)],
      only("managers", person.enabled ? change("Disable", "disable") : change("Enable", "enable"), ask("Edit…", editPerson))),
    person.refusal_text && notice(person.badge.tone === "bad" ? "bad" : "warn", `They would be refused now. ${person.refusal_text}`),
    person.conflicts.map((warning) => notice("warn", warning)),
    advice,
    h("div", { class: "columns" },
      card("Access",
        facts({
          "Doors and hours": person.access.map((line) => h("p", null, line)),
          Groups: person.groups.join(", "),
          "First day": person.valid_from,
          "Last day": person.valid_until,
          "Door time": person.extra_time && "Extra",
          PIN: person.has_pin ? (person.has_duress_pin ? "Set, with a duress PIN" : "Set") : "None yet",
          "PIN only": person.pass || (person.state === "pin_only" && "Always"),
          "Last entry": person.last_entry || "Never",
        }),
        row(only("managers", ask("Change PIN…", changePin), ask("Duress PIN…", () => changePin(person, true))),
          only(person.visitor ? "front-desk" : "managers", person.pass ? change("End the pass", "end_pass") : ask("PIN-only pass…", givePass)))),
      card("Voice",
        person.enrolled
          ? facts({
            Enrolled: person.enrolled_on || "Yes",
            Consent: person.consent,
            Voiceprint: person.adapted ? "Adapted since enrollment" : "As enrolled",
            Retention: person.retention_notice && "Unused for long, and soon to be erased",
          })
          : soft("Not enrolled yet. It takes about a minute."),
        person.code && soft(`Enrollment code: ${person.code}.`),
        row(only("managers", h("a", { class: `button ${person.enrolled ? "" : "primary"}`, href: `#/enroll/${id}` },
          person.enrolled ? "Enroll again" : "Enroll"),
        person.adapted && change("Undo adaptation", "reset_voice"),
        person.enrolled && ask("Erase voiceprint…", eraseVoice, "danger")),
        only(person.has_way_in ? "managers" : "front-desk", ask("Issue a code…", issueCode), person.code && change("Cancel the code", "cancel_code"))))),
    person.cards && cardsOf(person, reload),
    card("Scores over time", scored.length ? scoreChart(scored, threshold) : h("p", { class: "empty" }, "No spoken tries yet.")),
    card(["Latest events", h("a", { href: `#/log?person=${id}` }, "All their events")], eventTable(events.slice(0, 8), "None yet.", "Person")),
    only("managers", card("Their data", soft("A voiceprint is personal data. They may ask for a copy of all that is held, or to have it erased."),
      row(button("Export their data", () => download(`people/${id}/data`, `person-${id}.json`)),
        dialogButton("Erase this person…", () => erasePerson(person), () => (location.hash = "#/people"), "danger")))),
  ];
}
