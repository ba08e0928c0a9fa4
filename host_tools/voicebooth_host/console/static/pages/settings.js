// The booth's settings, drawn from their declarations; its clock; and the laptops that it trusts.

import { get, post } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { check, dialog, dialogButton, field, form, input, postAsking, select } from "../lib/forms.js";
import { card, facts, heading, notice, only, row, soft, toast } from "../lib/parts.js";
import { laptopList } from "./laptops.js";

function control({ name, label, type, choices, low, high, secret, help }, value, schedules) {
  if (name === "office_hours") {
    const names = new Set(["", value, ...schedules.map((schedule) => schedule.name)]);
    return field(label, select(name, [...names].map((one) => [one, one || "None"]), value), help);
  }
  if (type === "bool") return check(label, name, { checked: value }, help);
  if (choices.length) return field(label, select(name, choices, value), help);
  if (name === "consent_text") return field(label, h("textarea", { name, rows: 6, maxlength: high, required: true }, value), help);
  const limits = type === "int" ? { type: "number", min: low, max: high, required: true } : { maxlength: high };
  return field(label, input(name, { value, type: secret && "password", ...limits }), help);
}

function section([title, declared], values, schedules) {
  // Only what was edited is sent, so that someone else's change to another setting is not undone.
  const saved = { ...values };
  async function submit(data) {
    const typed = declared.map(({ name, type }) => [name, type === "bool" ? data.has(name) : data.get(name).replace(/\s*\n\s*/g, " ")]);
    const edited = Object.fromEntries(typed.filter(([name, value]) => `${value}` !== `${saved[name]}`));
    const done = await post("settings", { values: edited });
    Object.assign(saved, edited);
    toast("good", `${title}: saved.`);
    return done;
  }
  return only(declared.some((setting) => setting.managed) ? "managers" : "owners", card(title, form({ action: "Save", submit },
    h("div", { class: "fields wide" }, declared.map((setting) => control(setting, values[setting.name], schedules))))));
}

/** A card that redraws by itself, so that what is typed elsewhere on the page stays. */
async function liveCard(title, path, content) {
  const place = h("div", { class: "stack" });
  const redraw = async () => show(place, content(await get(path), redraw));
  await redraw();
  return card(title, place);
}

function setClock() {
  const zones = Intl.supportedValuesOf("timeZone").map((zone) => [zone, zone.replaceAll("_", " ")]);
  // The card shows the clock's warnings, so they are not passed on.
  const submit = (data) => postAsking("clock", Object.fromEntries(data)).then(() => true);
  return dialog({ title: "Set the clock", action: "Set", submit },
    soft("The booth takes this computer's time."),
    field("The site's time zone", select("zone", [["", "Keep the present one"], ...zones])));
}

const clockCard = () => liveCard("Clock", "clock", (clock, redraw) => [
  facts(clock.facts),
  clock.warnings.map((warning) => notice("warn", warning)),
  only("managers", row(dialogButton("Set time and zone…", setClock, redraw))),
]);

export async function settingsPage() {
  const { sections, values, roles } = await get("settings");
  const laptopsCard = liveCard("Paired laptops", "laptops", (laptops, redraw) => laptopList(laptops, roles, redraw));
  const [schedules, { version }, ...cards] = await Promise.all([get("schedules"), get("status"), clockCard(), laptopsCard]);
  return [
    heading("Settings", `Changes apply at once, and are logged. The booth runs voicebooth ${version}.`),
    h("div", { class: "columns" }, cards),
    sections.map((declared) => section(declared, values, schedules)),
  ];
}
