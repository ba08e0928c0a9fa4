// The doors, their locks and the switches, drawn from the simulated pins.

import { post, Refusal } from "../lib/api.js";
import { h, onChange, show } from "../lib/dom.js";
import { button, check } from "../lib/forms.js";
import { badge, card, row } from "../lib/parts.js";

const BUTTONS = { exit_button: "Exit button", exit_sensor: "Inside handle", pair_button: "Pairing button" };
const SWITCHES = { fire: "Fire alarm", tamper: "Tamper switch", second_person: "Second person inside" };

const setInput = (name, active) => post("sim/input", { name, active });

function door(title, lock, contact, wired) {
  let state;
  const scene = h("div", { class: "doorway", "aria-hidden": "true" },
    h("div", { class: "leaf" }, h("i", { class: "pane" }), h("i", { class: "handle" })),
    h("i", { class: "bolt" }), h("i", { class: "lamp" }));
  const label = h("p", { role: "status" });
  const swing = button("Open", () => {
    if (!state.open && !state.released) throw new Refusal("locked", "The door is locked.");
    return setInput(contact, !state.open);
  }, "small");
  const draw = onChange((now) => {
    state = now;
    scene.classList.toggle("open", now.open);
    scene.classList.toggle("released", now.released);
    show(label, `${title} `, now.open ? badge("warn", "Open") : now.released ? badge("good", "Unlocked") : badge("plain", "Locked"));
    show(swing, now.open ? "Close" : "Open");
  });
  const element = h("div", { class: "door" }, scene, label,
    wired && row(swing, button("Force", () => setInput(contact, true), "small danger")));
  return { element, update: ({ inputs, outputs }) => draw({ open: Boolean(inputs[contact]), released: outputs[lock] }) };
}

function toggle(name, label) {
  const element = check(label, name, { role: "switch", onchange: (event) => setInput(name, event.target.checked) });
  const draw = onChange((active) => (element.control.checked = active));
  return { element, update: ({ inputs }) => draw(inputs[name]) };
}

export function doorsCard({ inputs, outputs }) {
  const twoDoors = "outer_lock" in outputs;
  const doors = [
    twoDoors && door("Outer", "outer_lock", "outer_open", "outer_open" in inputs),
    door(twoDoors ? "Inner" : "Door", "lock", "door_open", "door_open" in inputs),
  ].filter(Boolean);
  const fitted = (labels) => Object.entries(labels).filter(([name]) => name in inputs);
  const switches = fitted(SWITCHES).map(([name, label]) => toggle(name, label));
  const buttons = fitted(BUTTONS).map(([name, label]) =>
    button(label, () => setInput(name, true).then(() => setInput(name, false))));

  const signals = row();
  const drawSignals = onChange(([siren, duress]) =>
    show(signals, siren && badge("bad", "Siren"), duress && badge("bad", "Silent alarm")));
  const element = card([twoDoors ? "Doors" : "Door", signals],
    h("div", { class: "doors" }, doors.map(({ element }) => element),
      h("div", { class: "switches" }, buttons, switches.map(({ element }) => element))));
  const update = (state) => {
    for (const one of [...doors, ...switches]) one.update(state);
    drawSignals([state.outputs.alarm, state.outputs.duress]);
  };
  return { element, update };
}
