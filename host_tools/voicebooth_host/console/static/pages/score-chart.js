// A person's scores in order of time, against the score that admits.

import { h, show, svg } from "../lib/dom.js";
import { badge, count, row } from "../lib/parts.js";

const HEIGHT = 180;
const MARGIN = 12;

function mark(event, x, y) {
  const shape = event.kind === "admitted"
    ? svg("circle", { r: 4.5, class: "good" })
    : svg("path", { d: "M-4-4 4 4M4-4-4 4", class: "bad" });
  const title = svg("title", null, `${event.local.slice(0, 16)}: ${event.score.toFixed(1)}. ${event.text}`);
  return svg("svg", { x, y, overflow: "visible" }, show(shape, title));
}

export function scoreChart(events, threshold) {
  const scores = events.map((event) => event.score);
  const [low, high] = [Math.floor(Math.min(0, ...scores)), Math.ceil(Math.max(threshold + 1, ...scores))];
  const y = (score) => MARGIN + ((high - score) / (high - low)) * (HEIGHT - 2 * MARGIN);
  // Across in percent, so that the chart fits any width and its text keeps its size.
  const x = (index) => `${8 + (90 * (index + 0.5)) / events.length}%`;
  const level = (score, look) => [
    svg("line", { x1: 34, x2: "100%", y1: y(score), y2: y(score), class: look }),
    svg("text", { x: 26, y: y(score), dy: "0.35em", "text-anchor": "end" }, `${+score.toFixed(1)}`),
  ];
  const admitted = events.filter((event) => event.kind === "admitted").length;
  const days = new Set([events[0], events.at(-1)].map((event) => event.local.slice(0, 10)));
  const summary = `${count(events.length, "try", "tries")}, ${admitted} admitted`;
  return h("figure", { class: "stack chart" },
    svg("svg", { width: "100%", height: HEIGHT, role: "img", "aria-label": summary },
      [low, high].filter((score) => Math.abs(y(score) - y(threshold)) > 14).map((score) => level(score, "grid")),
      level(threshold, "threshold"),
      svg("text", { x: "100%", y: y(threshold) - 6, "text-anchor": "end" }, "Needed to enter"),
      events.map((event, index) => mark(event, x(index), y(event.score)))),
    h("figcaption", { class: "row spread soft" },
      `${summary} · ${[...days].join(" to ")}`,
      row(badge("good", "● Admitted"), badge("bad", "× Refused"))));
}
