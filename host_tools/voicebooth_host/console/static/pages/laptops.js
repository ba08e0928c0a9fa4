// The laptops that a booth trusts, and their roles.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dialog, dialogButton, field, input, postAsking, select } from "../lib/forms.js";
import { badge, facts, only, row, soft, table } from "../lib/parts.js";

const named = (role) => role[0].toUpperCase() + role.slice(1);

function roleField(roles, chosen) {
  return [
    field("Role", select("role", Object.keys(roles).map((role) => [role, named(role)]), chosen)),
    facts(Object.fromEntries(Object.entries(roles).map(([role, may]) => [named(role), may]))),
  ];
}

async function add(roles) {
  const added = await dialog({ title: "Add a laptop", action: "Add", submit: (data) => post("laptops", Object.fromEntries(data)) },
    field("Name", input("name", { maxlength: 40, required: true }), "What the log calls it."),
    field("Fingerprint", input("fingerprint", { required: true }), "On that laptop, run: voicebooth laptops fingerprint"),
    roleField(roles, "viewer"));
  if (added) {
    await dialog({ title: `${added.added} is added`, action: "Done", cancel: "" },
      soft("On that laptop, connected to the booth, run:"),
      h("p", null, h("code", null, `voicebooth laptops join ${added.booth_fingerprint}`)));
  }
  return added;
}

function setRole({ name, role }, roles) {
  const submit = (data) => postAsking("laptops/role", { name, role: data.get("role") });
  return dialog({ title: `The role of ${name}`, action: "Save", submit }, roleField(roles, role));
}

function revoke({ name }) {
  return dialog({ title: `Revoke ${name}?`, action: "Revoke", look: "danger", submit: () => postAsking("laptops/revoke", { name }) },
    soft("It can no longer manage any booth of the site, until it is paired again."));
}

export function laptopList(laptops, roles, redraw) {
  return [
    table(["Name", "Role", ""], laptops.map((laptop) => [
      [laptop.name, " ", laptop.awaited && badge("warn", "Yet to join")],
      named(laptop.role),
      laptop.this ? badge("good", "This one") : only("owners", row(
        dialogButton("Role…", () => setRole(laptop, roles), redraw, "small"),
        dialogButton("Revoke…", () => revoke(laptop), redraw, "small danger"))),
    ])),
    only("owners", row(dialogButton("Add a laptop…", () => add(roles), redraw))),
  ];
}
