// Every door of the site on one page: how it is, what has not reached it, and one log.

import { get, poll, post } from "../lib/api.js";
import { h, onChange, show } from "../lib/dom.js";
import { eventTable } from "../lib/events.js";
import { button, dialog } from "../lib/forms.js";
import { badge, card, count, heading, icon, only, people, soft, toast } from "../lib/parts.js";

const EVERY_MS = 3000;
const MOST_LISTED = 5;

const item = (tone, label, ...text) => h("li", null, h("p", null, badge(tone, label), " ", text));

function waitingItems({ changes, count: all, revocations, note }) {
  const listed = changes.slice(0, MOST_LISTED).map((text, place) =>
    (place < revocations ? item("bad", "Revocation not arrived", text) : item("warn", "Not arrived", text)));
  const more = all > listed.length && h("li", { class: "soft" }, `And ${count(all - listed.length, "more change")}.`);
  return [listed, more, note && all === revocations && item("warn", "Sync", note.replaceAll("`", ""))];
}

function doorCard({ name, here, silent, waiting, door, last_reached: lastReached, people: size, alarms = [], concerns = [] }) {
  const { tone, secure, title, text } = door ? { ...door, text: people(size) } : {
    tone: silent ? "bad" : "plain", secure: true, title: silent ? "Not answering" : "Not connected", text: `Last reached: ${lastReached}`,
  };
  const list = h("ul", { class: "items" },
    alarms.map((alarm) => item(alarm.tone, alarm.label, alarm.text, " ", alarm.person_name, h("small", { class: "detail" }, alarm.when, " · ", alarm.state))),
    waitingItems(waiting),
    concerns.map((concern) => item("warn", "Check", concern)));
  if (!list.children.length) show(list, h("li", { class: "soft" }, door ? "Up to date, with no alarms." : "No change is waiting for it."));
  return card([name, here && h("a", { href: "#/" }, "The other pages manage this door")],
    h("div", { class: `door-state ${tone}` }, icon(secure ? "locked" : "unlocked"), h("div", null, h("strong", null, title), soft(text))),
    list);
}

export async function doorsPage({ signal }) {
  const [cards, controls, log] = [h("div", { class: "all-doors" }), h("div", { class: "row" }), h("div")];
  const drawLog = onChange((events) => show(log, eventTable(events, "No door that is in reach has logged anything.", "Score", true)));
  const drawCards = onChange((doors) => show(cards, doors.map(doorCard)));
  const drawControls = onChange((anyInLockdown) => show(controls, only("managers",
    anyInLockdown && button("Lift every lockdown…", lift), button("Lock down all doors…", lockDown, "danger"))));

  async function refresh() {
    const { doors, events, warnings } = await get("doors");
    drawCards(doors);
    drawLog(events);
    drawControls(doors.some(({ door, waiting }) => door?.lockdown || waiting.changes.includes("the lockdown")));
    for (const warning of warnings) toast("warn", warning);
  }

  async function setLockdown(on) {
    const result = await post("doors/lockdown", { on });
    await refresh();
    return result;
  }

  const lockDown = () => dialog({ title: "Lock down all doors?", action: "Lock down", look: "danger", submit: () => setLockdown(true) },
    soft("Nobody gets in until you lift it. A door that is out of reach locks down when this laptop next reaches it. Exit buttons and fire release keep working."));
  const lift = () => dialog({ title: "Lift the lockdown at all doors?", action: "Lift", submit: () => setLockdown(false) },
    soft("A door that is out of reach stays as it is."));

  await refresh();
  poll(signal, EVERY_MS, refresh);
  return [heading("All doors", "Changes go to every door in reach, and wait for the others", controls), cards, card("Latest events at all doors", log)];
}
