// Weekly schedules, holidays, and the groups that use them.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { check, dialog, dialogButton, field, input, postAsking, select } from "../lib/forms.js";
import { badge, card, count, heading, notice, only, row, soft, table } from "../lib/parts.js";
import { editSchedule, week } from "./schedule-editor.js";

function addHoliday() {
  const submit = (data) => post("holidays", { ...Object.fromEntries(data), yearly: data.has("yearly") });
  return dialog({ title: "Add a holiday", action: "Add", submit },
    field("Name", input("name", { maxlength: 80 })),
    field("Date", input("date", { type: "date", required: true })),
    check("Every year", "yearly"));
}

async function importHolidays() {
  const plan = await dialog({ title: "Import holidays", action: "Show the days", submit: (data) => post("holidays/plan", data) },
    field("Calendar file", input("file", { type: "file", accept: ".ics", required: true }),
      "An .ics file, as calendar programs export. Nothing changes yet."));
  if (!plan) return;
  const days = Object.fromEntries(plan.holidays.map(({ date, name }) => [date, name]));
  const action = `Add ${count(plan.holidays.length, "holiday")}`;
  return dialog({ title: "Import holidays", action, submit: () => post("holidays/import", { days }) },
    plan.left_out.map((warning) => notice("warn", warning)),
    h("div", { class: "tall", tabindex: 0, role: "region", "aria-label": "Days to add" },
      table(["Date", "Name"], plan.holidays.map(({ text, name }) => [text, name]), "Nothing to add.")));
}

function grant(door, schedules) {
  const submit = (data) => post("groups/grant", Object.fromEntries(data));
  return dialog({ title: "Let a group use a door", action: "Grant", submit },
    field("Group", input("name", { required: true }), "A new name makes a new group."),
    field("Door", input("door", { required: true, value: door })),
    field("Hours", select("schedule", [["", "Any time"], ...schedules.map(({ name }) => [name, name])])));
}

export async function schedulesPage({ reload }) {
  const [schedules, holidays, { groups, door }] = await Promise.all([get("schedules"), get("holidays"), get("groups")]);
  const edit = (label, open, look) => only("managers", dialogButton(label, open, reload, look));
  const remove = (what, path, body) => edit("Remove…", () =>
    dialog({ title: `Remove ${what}?`, action: "Remove", look: "danger", submit: () => postAsking(path, body) }),
  "small danger");

  const grants = groups.flatMap(({ name, doors }) => Object.keys(doors).length
    ? Object.entries(doors).map(([to, hours]) =>
      [name, to, hours || "Any time", remove(`${to} from ${name}`, "groups/revoke", { name, door: to })])
    : [[name, "No door", "", remove(`the group ${name}`, "groups/remove", { name })]]);
  return [
    heading("Schedules", "When people may come in",
      edit("New schedule", () => editSchedule(null), "primary")),
    !schedules.length && card("", h("p", { class: "empty" }, "No schedules yet, so nobody is limited to certain hours.")),
    h("div", { class: "columns tiles" }, schedules.map((schedule) => card(
      [schedule.name, row(
        edit("Edit…", () => editSchedule(schedule), "small"),
        remove(schedule.name, "schedules/remove", { name: schedule.name }))],
      week(schedule.spans),
      soft(schedule.periods.join(" · "), " ", schedule.holidays && badge("plain", "Holidays too"))))),
    h("div", { class: "columns" },
      card(["Holidays", row(
        edit("Import…", importHolidays, "small"), edit("Add…", addHoliday, "small"))],
        table(["Date", "Name", ""], holidays.map(({ date, name, text }) => [
          text, name, remove(name || text, "holidays/remove", { date }),
        ]), "None. On a holiday, schedules are closed.")),
      card(["Groups", edit("Grant…", () => grant(door, schedules), "small")],
        table(["Group", "Door", "Hours", ""], grants, "None. Groups say who may use which doors."))),
  ];
}
