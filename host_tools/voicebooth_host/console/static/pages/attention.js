// The overview's list of what needs attention.

import { get, poll, post } from "../lib/api.js";
import { h, onChange, show } from "../lib/dom.js";
import { button, postAsking } from "../lib/forms.js";
import { badge, card, count, only, personLink } from "../lib/parts.js";
import { act, watchStatus } from "../lib/status.js";

const MOST_LISTED = 6;

const link = (label, href) => h("a", { class: "button small", href }, label);
const setClock = () => button("Set the clock", () => act("clock", { zone: "" }, postAsking), "small");

// A concern's label, and where it is put right.
const TOPICS = {
  clock: () => ["Clock", setClock()],
  zone: () => ["Time zone", link("Settings", "#/settings")],
  network: () => ["Network", link("Settings", "#/settings")],
  damage: () => ["Damage", link("Restore", "#/data")],
  retention: () => ["Unused"],
  voices: () => ["Voices"],
  lockdown: () => ["Lockdown"],
};

function item(tone, label, text, action) {
  return h("li", { class: "row spread" }, h("p", null, badge(tone, label), " ", text), action?.tagName === "BUTTON" ? only("managers", action) : action);
}

function alarmItem(alarm) {
  const acknowledge = () => act("alarms/acknowledge", { name: alarm.name, person: alarm.person });
  const action = alarm.name === "clock" ? setClock() : alarm.needs_acknowledging && button("Acknowledge", acknowledge, "small");
  const who = alarm.id ? personLink({ id: alarm.id, name: alarm.person_name }) : alarm.person_name;
  return item(alarm.tone, alarm.label,
    [alarm.text, " ", alarm.detail, h("small", { class: "detail" }, who && [who, " · "], alarm.when, " · ", alarm.state)], action);
}

function concernItem(concern) {
  const [label, action] = TOPICS[concern.topic](concern);
  return item("warn", label, concern.text, action);
}

function waitingItems({ alarm, note }) {
  const more = () => link("All doors", "#/doors");
  return [alarm && item("bad", "Revocation", alarm, more()), note && item("warn", "Sync", note.replaceAll("`", ""), more())];
}

function shutOutItem({ text, filter, fault }) {
  return item(fault ? "bad" : "warn", "People", text, link("List them", `#/people?state=${filter}`));
}

function lockoutItem({ id, failures }) {
  return item("warn", "Must wait", [personLink({ id }), ` failed ${count(failures, "time")} in a row.`],
    button("Clear", () => post("lockouts/clear", { id }), "small"));
}

function adviceItem(advice) {
  return item("warn", "Voice", [personLink(advice), ". ", advice.text], link("Enroll again", `#/enroll/${advice.id}`));
}

export function attentionCard(signal) {
  const list = h("ul", { class: "items" });
  const known = { alarms: [], waiting: [], concerns: [], shutOut: null, lockouts: [], advice: [] };
  const draw = onChange(({ alarms, waiting, concerns, shutOut, lockouts, advice, unknown }) => {
    const others = [...lockouts.map(lockoutItem), ...advice.map(adviceItem)];
    const more = others.length > MOST_LISTED && h("li", null, h("details", null,
      h("summary", null, `${others.length - MOST_LISTED} more`), h("ul", { class: "items" }, others.splice(MOST_LISTED))));
    show(list, alarms.map(alarmItem), waiting.map(waitingItems), concerns.map(concernItem), shutOut?.map(shutOutItem), others, more);
    if (!list.children.length) show(list, h("li", { class: "empty" }, unknown ? "Unknown." : !shutOut ? "Checking…" : "No alarms. All is well."));
  });
  const update = (changes) => draw(Object.assign(known, changes));
  let states, statesAsked;
  watchStatus(signal, ({ status }) => {
    states = status && JSON.stringify(status.states);
    update(status ? { alarms: status.alarms, waiting: status.waiting, concerns: status.concerns, unknown: false } : { unknown: true });
  });
  poll(signal, 200, async () => {
    const asking = states;
    if (!asking || asking === statesAsked) return;
    update({ shutOut: await get("shut_out") });
    statesAsked = asking;
  });
  poll(signal, 2000, async () => update({ lockouts: await get("lockouts") }));
  poll(signal, 300_000, async () => update({ advice: await get("advice") }));
  return card("Needs attention", list);
}
