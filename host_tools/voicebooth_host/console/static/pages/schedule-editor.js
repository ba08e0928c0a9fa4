// Edits one schedule beside a picture of its week. A span is [days (Monday is 0), start, end] in minutes.

import { post, Refusal } from "../lib/api.js";
import { h, show, svg } from "../lib/dom.js";
import { button, check, dialog, field, input } from "../lib/forms.js";
import { row, soft } from "../lib/parts.js";

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const DAY = 1440;
const OFFICE_HOURS = [[0, 1, 2, 3, 4], 8 * 60, 18 * 60];

const clock = (minutes) => [Math.floor(minutes / 60), minutes % 60].map((part) => `${part}`.padStart(2, "0")).join(":");
const minutesIn = (control) => control.valueAsNumber / 60_000 || 0;

export function week(spans) {
  const bars = DAYS.map(() => []);
  for (const [days, start, end] of spans) {
    for (const day of days) {
      bars[day].push([start, end > start ? end : DAY]);
      if (end < start) bars[(day + 1) % 7].push([0, end]);
    }
  }
  return h("div", { class: "week", "aria-hidden": "true" },
    DAYS.map((name, day) => [h("small", null, name),
      svg("svg", { viewBox: `0 0 ${DAY} 1`, preserveAspectRatio: "none" },
        bars[day].map(([start, end]) => svg("rect", { x: start, width: end - start, height: 1 })))]),
    h("span"), h("div", { class: "row spread" }, [0, 6, 12, 18, 24].map((hour) => h("small", null, `${hour}`))));
}

function spanEditor([days, start, end], remove) {
  const boxes = DAYS.map((name, day) => input(name, { type: "checkbox", class: "unseen", checked: days.includes(day) }));
  const [from, to] = [["From", start], ["To", end % DAY]].map(([label, minutes]) =>
    input(label, { type: "time", value: clock(minutes), required: true, "aria-label": label }));
  const element = h("fieldset", { class: "span", "aria-label": "Period" },
    h("div", { class: "days" }, boxes.map((box, day) => h("label", null, box, DAYS[day]))),
    row(from, "to", to, button("Remove", remove, "small")));
  const read = () => [boxes.flatMap((box, day) => (box.checked ? [day] : [])), minutesIn(from), minutesIn(to) || DAY];
  return { element, read };
}

function periodText([days, start, end]) {
  if (!days.length) throw new Refusal("invalid", "Each period needs at least one day.");
  return `${days.map((day) => DAYS[day]).join(",")} ${clock(start)}-${clock(end)}`;
}

export function editSchedule(schedule) {
  const editors = new Set();
  const spans = () => [...editors].map((editor) => editor.read());
  const picture = h("div");
  const drawPicture = () => show(picture, week(spans()));
  const list = h("div", { class: "stack", oninput: drawPicture });
  const another = button("Add a period", () => add(OFFICE_HOURS), "small");

  function add(span) {
    const editor = spanEditor(span, () => {
      editors.delete(editor);
      editor.element.remove();
      another.focus();
      drawPicture();
    });
    editors.add(editor);
    list.append(editor.element);
    drawPicture();
  }

  const submit = (data) => post("schedules", {
    name: data.get("name"), periods: spans().map(periodText), holidays: data.has("holidays"), replace: Boolean(schedule),
  });

  (schedule?.spans ?? [OFFICE_HOURS]).forEach(add);
  return dialog({ title: schedule ? "Edit the schedule" : "New schedule", action: "Save", submit },
    field("Name", input("name", { value: schedule?.name, readonly: Boolean(schedule), required: true })),
    list, h("div", { class: "row spread" }, another, soft(h("small", null, "An end before the start runs overnight."))),
    picture, check("Open on holidays too", "holidays", { checked: schedule?.holidays }));
}
