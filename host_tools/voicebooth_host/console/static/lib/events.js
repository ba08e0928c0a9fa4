// How the log's events are shown.

import { h } from "./dom.js";
import { badge, personLink, table } from "./parts.js";

const TONES = {
  admitted: "good", enrolled: "good",
  refused: "bad", alarm: "bad", fault: "bad", link_refused: "bad",
  locked_out: "warn", lockdown_started: "warn", hold_started: "warn", unlocked: "warn",
};

const COLUMNS = {
  Time: (event) => h("time", { class: "soft" }, event.local.slice(0, 19)),
  Door: (event) => event.booth,
  Event: (event) => badge(TONES[event.kind] ?? "plain", event.label),
  Person: (event) => (event.id ? personLink(event) : event.name),
  "What happened": (event) => [event.text, event.detail && h("small", { class: "detail" }, event.detail)],
  Score: (event) => event.score?.toFixed(1),
};

export function eventTable(events, empty, leftOut, severalDoors = false) {
  const names = Object.keys(COLUMNS).filter((name) => name !== leftOut && (severalDoors || name !== "Door"));
  return table(names, events.map((event) => names.map((name) => COLUMNS[name](event))), empty);
}
