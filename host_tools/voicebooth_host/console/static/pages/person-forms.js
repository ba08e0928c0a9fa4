// The dialogs that add and change a person.

import { get, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, check, dialog, field, fields, input, postAsking, select } from "../lib/forms.js";
import { badge, soft } from "../lib/parts.js";

const DIGITS = { inputmode: "numeric", pattern: "[0-9]+", maxlength: 12, title: "Digits only" };

export const stateBadge = (person) => badge(person.badge.tone, person.badge.label);

function dayAndTime(dayLabel, timeLabel, name, limit = "") {
  const [day, time] = limit.split(" ");
  return fields(
    field(dayLabel, input(name, { type: "date", value: day })),
    field(timeLabel, input(name, { type: "time", value: time }), "Empty is the whole day"));
}

async function limitFields(person) {
  const schedules = await get("schedules");
  const names = new Set([...schedules.map(({ name }) => name), person.schedule].filter(Boolean));
  return [
    fields(
      field("Their own hours", select("schedule", [["", "No limit of their own"], ...[...names].map((name) => [name, name])], person.schedule)),
      field("Groups", input("groups", { value: person.groups?.join(", "), placeholder: "None" }), "Separated by commas")),
    dayAndTime("First day", "From the time", "valid_from", person.valid_from),
    dayAndTime("Last day", "Until the time", "valid_until", person.valid_until),
    check("Extra door time", "extra_time", { checked: person.extra_time }, "The door stays released for longer."),
    check("PIN only", "pin_only", { checked: person.pin_only }, "They enter without speaking."),
  ];
}

function fieldsIn(data) {
  const texts = ["name", "schedule", "valid_from", "valid_until"].map((name) => [name, data.getAll(name).join(" ").trim()]);
  return {
    ...Object.fromEntries(texts),
    groups: data.get("groups").split(",").map((name) => name.trim()).filter(Boolean),
    extra_time: data.has("extra_time"),
    pin_only: data.has("pin_only"),
  };
}

function pinField(label, help, required) {
  const pin = input("pin", { ...DIGITS, minlength: 4, required, class: "secret" });
  const generate = button("Make one up", async () => {
    pin.value = (await get("pin")).pin;
    pin.classList.remove("secret");
  });
  const element = field(label, pin, help);
  element.classList.add("with-button");
  pin.after(generate);
  return element;
}

export async function addPerson() {
  const submit = (data) => post("people", { id: data.get("id"), pin: data.get("pin"), fields: fieldsIn(data) });
  const person = await dialog({ title: "Add a person", action: "Add", submit },
    field("Name", input("name", { maxlength: 80, required: true })),
    field("ID", input("id", { ...DIGITS, required: true }), "What they type first at the keypad."),
    pinField("PIN", "4 to 12 digits. Note it now: it cannot be shown again.", true),
    h("details", null, h("summary", null, "Hours, dates and more"), h("div", { class: "stack" }, await limitFields({}))));
  if (person) location.hash = `#/${person.pin_only ? "people" : "enroll"}/${person.id}`;
}

export async function editPerson(person) {
  // Only what was edited is sent, so that someone else's change to another field is not undone.
  const edited = (data) => Object.entries(fieldsIn(data)).filter(([name, value]) => `${value}` !== `${person[name]}`);
  const submit = (data) => postAsking(`people/${person.id}/edit`, { fields: Object.fromEntries(edited(data)) });
  return dialog({ title: `Edit ID ${person.id}`, action: "Save", submit },
    field("Name", input("name", { maxlength: 80, value: person.name })), await limitFields(person));
}

export function changePin({ id }, duress = false) {
  const submit = (data) => post(`people/${id}/pin`, { pin: data.get("pin"), duress });
  return dialog({ title: duress ? "Set the duress PIN" : "Change the PIN", action: "Save", submit },
    duress && soft("It works like their own PIN, and also raises a silent alarm. Leave it empty to remove it."),
    pinField("New PIN", "4 to 12 digits. Note it now: it cannot be shown again.", !duress));
}

export function erasePerson({ id, name }) {
  const submit = () => post(`people/${id}/erase`);
  return dialog({ title: `Erase ${name || id}?`, action: "Erase for good", look: "danger", submit },
    soft("Their details, PINs and voiceprint are erased, and the log no longer names them. Restoring an older backup here does not bring them back."));
}

export function eraseVoice({ id }) {
  const submit = () => post(`people/${id}/erase_voice`);
  return dialog({ title: "Erase the voiceprint?", action: "Erase", look: "danger", submit },
    soft("They will have to enroll again before their voice opens the door."));
}
