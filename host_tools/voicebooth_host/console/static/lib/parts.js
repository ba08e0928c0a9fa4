// The parts that pages show: headings, cards, tables, badges and notices.

import { h, svg } from "./dom.js";

const ICONS = {
  overview: "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z",
  people: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18 14.5a6.5 6.5 0 0 1 3.5 5.5",
  door: "M6 21V3h12v18M3 21h18M14 12v1",
  calendar: "M4 6h16v14H4zM4 10h16M8 3v5M16 3v5",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  chart: "M4 4v16h16M9 16v-5M14 16V7M19 16v-3",
  archive: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  locked: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2",
  unlocked: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 7.5-2M12 15v2",
};

export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

export function heading(title, subtitle, ...actions) {
  document.title = `${title} · voicebooth`;
  return h("header", { class: "row spread" },
    h("div", null, h("h1", null, title), h("p", { class: "soft" }, subtitle)),
    h("div", { class: "row" }, actions));
}

/** `title` is text, or [text, something to put at its right]. */
export function card(title, ...children) {
  const [text, aside] = [title].flat();
  return h("section", { class: "card" },
    text && h("header", { class: "row spread" }, h("h2", null, text), aside), children);
}

export function row(...children) {
  return h("div", { class: "row" }, children);
}

/** Hides elements from laptops that are not among the owners, managers, auditors or front-desk. */
export function only(roles, ...elements) {
  for (const element of elements) if (element) element.classList.add(`for-${roles}`);
  return elements;
}

export function soft(...children) {
  return h("p", { class: "soft" }, children);
}

export function table(headings, rows, empty) {
  if (!rows.length) return h("p", { class: "empty" }, empty);
  const tableRow = (cells) => h("tr", null, cells.map((cell, place) => h("td", { "data-column": headings[place] }, cell)));
  return h("div", { class: "scroller" }, h("table", null,
    h("thead", null, h("tr", null, headings.map((text) => h("th", { scope: "col" }, text || h("span", { class: "unseen" }, "Actions"))))),
    h("tbody", null, rows.map(tableRow))));
}

export function facts(pairs) {
  return h("dl", { class: "facts" },
    Object.entries(pairs).map(([term, value]) => value && [h("dt", null, term), h("dd", null, value)]));
}

/** `tone` is good, warn, bad or plain. */
export function badge(tone, text) {
  return h("span", { class: `badge ${tone}` }, text);
}

export function notice(tone, ...children) {
  return h("div", { class: `notice ${tone}` }, children);
}

export function toast(tone, text) {
  const [toasts, element] = [document.getElementById("toasts"), notice(tone, text)];
  [...toasts.children].find((other) => other.textContent === text)?.remove();
  toasts.append(element);
  setTimeout(() => element.remove(), tone === "good" ? 4000 : 20_000);
}

export function personLink({ id, name }) {
  return h("a", { href: `#/people/${id}` }, name || `ID ${id}`);
}

export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export const people = (number) => count(number, "person", "people");
/** { added: 1200, changed: 3 } as "1,200 added, 3 changed". */
export const tally = (counts) => Object.entries(counts).map(([what, number]) => count(number, what, what)).join(", ");
