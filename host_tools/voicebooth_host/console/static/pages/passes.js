// The dialogs that give a pass, and add a visitor with one.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dialog, field, fields, input, postAsking } from "../lib/forms.js";
import { facts, only, soft } from "../lib/parts.js";

function timeFields(hours) {
  const length = input("hours", { type: "number", min: 1, value: hours, required: true });
  const until = input("until", { type: "datetime-local" });
  until.addEventListener("input", () => (length.disabled = Boolean(until.value)));
  return [
    field("Begins", input("start", { type: "datetime-local" }), "By the site's clocks. Leave it empty for now."),
    fields(field("Hours", length), field("Or ends", until)),
  ];
}

const timesIn = (data) => Object.fromEntries(["start", "until", "hours"].map((name) => [name, data.get(name) ?? ""]));

export function givePass({ id }) {
  const submit = (data) => postAsking(`people/${id}/pass`, timesIn(data));
  return dialog({ title: "Give a PIN-only pass", action: "Give the pass", submit },
    soft("For a cold or a broken microphone. It ends by itself."), timeFields(24));
}

export async function addVisitor() {
  const groupsIn = (data) => data.get("groups").split(",").filter((name) => name.trim());
  const submit = (data) => post("visitors", { name: data.get("name"), groups: groupsIn(data), ...timesIn(data) });
  const visitor = await dialog({ title: "Add a visitor", action: "Add", submit },
    soft("They get an ID and a PIN, which stop working by themselves."),
    field("Name", input("name", { maxlength: 80, required: true })),
    timeFields(8),
    only("managers", field("Groups", input("groups", { placeholder: "None" }), "Without a group, they may use this door.")));
  if (!visitor) return;
  await dialog({ title: "Hand these over now", action: "Done", cancel: "" },
    facts({ ID: h("code", null, visitor.id), PIN: h("code", null, visitor.pin) }),
    soft(visitor.text, " The PIN cannot be shown again."));
  location.hash = `#/people/${visitor.id}`;
}
