// The keypad, by mouse or by the keyboard's digits. A real one has no display; this one echoes the ID.

import { post } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { toast } from "../lib/parts.js";

const KEYS = "123456789*0#";
const ALIASES = { Enter: "#", Escape: "*", Backspace: "*" };
const NAMES = { "*": "Star: clear", "#": "Hash: next" };
const LIT_MS = 120;

export function keypad(signal, onKey) {
  const echo = h("output", { class: "echo", "aria-label": "Typed" });
  let typed = "";
  let sent = Promise.resolve();

  function drawEcho() {
    const [id, pin] = typed.split("#");
    show(echo, pin === undefined ? id : `${id} # ${"•".repeat(pin.length)}`);
  }

  function press(key) {
    typed = key === "*" ? "" : (typed + key).replace(/^#/, "").replace("##", "#");
    drawEcho();
    buttons[key].classList.add("lit");
    setTimeout(() => buttons[key].classList.remove("lit"), LIT_MS);
    // One at a time, so that they arrive in order.
    sent = sent.then(() => onKey()).then(() => post("sim/key", { key })).catch((error) => toast("bad", error.message));
  }

  const buttons = Object.fromEntries([...KEYS].map((key) =>
    [key, h("button", { type: "button", "aria-label": NAMES[key], onclick: () => press(key) }, key)]));
  const element = h("div", { class: "keys", role: "group", "aria-label": "Keypad", tabindex: -1 },
    [...KEYS].map((key) => buttons[key]));

  addEventListener("keydown", (event) => {
    const key = ALIASES[event.key] ?? event.key;
    const taken = document.querySelector("dialog") || event.target.closest("form") || (event.key === "Enter" && event.target.closest("a, button, select, input"));
    if (!buttons[key] || taken || event.repeat || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    element.focus({ preventScroll: true }); // so that Enter is the hash key from here on
    press(key);
  }, { signal });

  const clear = () => {
    typed = "";
    drawEcho();
  };
  const afterCard = () => {
    typed = "Card#"; // the next digits are the PIN, and stay hidden
    drawEcho();
    element.focus({ preventScroll: true });
  };
  return { echo, element, clear, afterCard };
}
