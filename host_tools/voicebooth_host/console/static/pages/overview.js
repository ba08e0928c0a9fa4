// The door as it is now, what needs attention, and the latest events.

import { get, poll } from "../lib/api.js";
import { h, onChange, show } from "../lib/dom.js";
import { eventTable } from "../lib/events.js";
import { button, dialog, dialogButton, field, input } from "../lib/forms.js";
import { card, facts, heading, icon, only, row, soft } from "../lib/parts.js";
import { act, watchStatus } from "../lib/status.js";
import { attentionCard } from "./attention.js";
import { addPerson } from "./person-forms.js";

const LATEST = 8;

const unlock = () => dialog(
  { title: "Unlock the door?", action: "Unlock", submit: () => act("door/unlock") },
  soft("Whoever is there can walk in. It locks again by itself."));

const holdOpen = () => dialog(
  { title: "Hold the door open", action: "Hold open", submit: (data) => act("door/hold", { minutes: Number(data.get("minutes")) }) },
  soft("Anyone can walk in until the time is up."),
  field("Minutes", input("minutes", { type: "number", min: 1, max: 1440, value: 30, required: true })));

const lockDown = () => dialog(
  { title: "Lock down?", action: "Lock down", look: "danger", submit: () => act("door/lockdown", { on: true }) },
  soft("Nobody gets in until you lift it, even after a restart. The exit button and the fire release keep working."));

function doorControls({ lockdown, held, hours }) {
  if (lockdown) return only("managers", button("Lift lockdown", () => act("door/lockdown", { on: false }), "primary"));
  return [
    only("front-desk", button("Unlock…", unlock, "primary")),
    only("managers",
      held ? button("End the hold", () => act("door/end_hold")) : button("Hold open…", holdOpen),
      hours === "waiting" && !held && button("Stay locked today", () => act("door/end_hold")),
      hours === "ended" && button("Resume office hours", () => act("door/resume")),
      button("Lock down…", lockDown, "danger")),
  ];
}

function doorCard(signal) {
  const [state, controls] = [h("div", { role: "status" }), row()];
  const drawControls = onChange((door) => show(controls, doorControls(door)));
  const drawState = onChange(({ tone, secure, title, text }) => show(state,
    h("div", { class: `door-state ${tone}` },
      icon(secure ? "locked" : "unlocked"), h("div", null, h("strong", null, title), soft(text)))));
  watchStatus(signal, ({ status }) => {
    if (!status) return drawState({ tone: "plain", secure: true, title: "Unknown", text: "The booth cannot be reached." });
    drawState(status.door);
    drawControls({ lockdown: status.door.lockdown, held: status.door.held, hours: status.door.office_hours });
  });
  return card("Door", state, controls);
}

function voiceCard(signal) {
  const findings = h("div");
  const draw = onChange(({ method, estimate }) => show(findings, facts({ "Checked by": method, "Strangers let in": estimate })));
  watchStatus(signal, ({ status }) => status && draw(status.voice_check));
  return card("Voice check", findings,
    soft("The booth estimates this from its own people's voices, for a stranger who has somebody's ID and PIN."));
}

function figures(status) {
  const figure = (label, value, href) =>
    h("a", { class: "card figure", href }, h("small", null, label), h("strong", null, value));
  return [
    figure("People", status.people.toLocaleString("en"), "#/people"),
    figure("Can get in", status.admitted.toLocaleString("en"), "#/people?state=can-get-in"),
    figure("Entry needs", status.mode, "#/settings"),
    figure("Booth's clock", status.clock.trusted ? status.clock.local.slice(11, 16) : "Not set", "#/settings"),
  ];
}

export async function overviewPage({ signal }) {
  const [{ name, people }, first] = await Promise.all([get("status"), get("log", { limit: LATEST })]);
  const [numbers, latest] = [h("div", { class: "figures" }), h("div")];
  const drawFigures = onChange((status) => show(numbers, figures(status)));
  watchStatus(signal, ({ status }) => status && drawFigures({
    people: status.people, admitted: status.states.uncounted ? "…" : status.admitted, mode: status.mode,
    clock: { trusted: status.clock.trusted, local: status.clock.local.slice(0, 16) },
  }));
  const drawLatest = onChange(({ events }) => show(latest, eventTable(events, "Nothing has happened yet.")));
  drawLatest(first);
  poll(signal, 1500, async () => drawLatest(await get("log", { limit: LATEST })));
  return [
    heading("Overview", name),
    people === 0 && card("Nobody can get in yet",
      soft("Add a person, enroll their voice, and they can open the door."),
      only("managers", row(dialogButton("Add a person", addPerson, null, "primary"), h("a", { class: "button", href: "#/data" }, "Import a staff list")))),
    h("div", { class: "columns" }, doorCard(signal), attentionCard(signal)),
    numbers,
    voiceCard(signal),
    card(["Latest events", h("a", { href: "#/log" }, "The whole log")], latest),
  ];
}
