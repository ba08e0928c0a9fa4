// The parts that act: buttons, fields, forms and dialogs. A refusal is always shown, and typed text is kept.

import { post, Refusal } from "./api.js";
import { onceEach } from "./clicks.js";
import { h, show } from "./dom.js";
import { notice, toast } from "./parts.js";

let fieldCount = 0;

/** Runs `work` unless `control` is still busy, and shows the booth's warnings or its refusal. */
async function attempt(control, work, report) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  try {
    const result = await work();
    for (const warning of result?.warnings ?? []) toast("warn", warning);
  } catch (error) {
    report(error.message);
    if (!(error instanceof Refusal)) throw error;
  } finally {
    control.ariaBusy = "false";
  }
}

export function button(label, work, look = "") {
  const element = onceEach(h("button", { type: "button", class: look }, label));
  element.addEventListener("click", () => attempt(element, work, (message) => toast("bad", message)));
  return element;
}

export function input(name, attributes) {
  return h("input", { name, autocomplete: "off", ...attributes });
}

/** `options` holds [value, label] pairs. */
export function select(name, options, chosen) {
  return h("select", { name },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

export function field(label, control, help) {
  control.id = `field-${++fieldCount}`;
  if (help) control.setAttribute("aria-describedby", `${control.id}-help`);
  return h("div", { class: "field" },
    h("label", { for: control.id }, label), control, help && h("small", { id: `${control.id}-help` }, help));
}

export function fields(...children) {
  return h("div", { class: "fields" }, children);
}

export function check(label, name, attributes, help) {
  return h("label", { class: "check" },
    input(name, { type: "checkbox", ...attributes }), h("span", null, label, help && h("small", null, help)));
}

/** `submit` is given the form's FormData, and the form. */
export function form({ action, submit, look = "", beside }, ...children) {
  const problem = h("div", { class: "outcome", role: "alert" });
  const submitter = onceEach(h("button", { class: `primary ${look}` }, action));
  const onsubmit = (event) => {
    event.preventDefault();
    show(problem);
    attempt(submitter, () => submit(new FormData(event.target), event.target), (text) => show(problem, notice("bad", text)));
  };
  return h("form", { class: "stack", onsubmit },
    children, problem, h("div", { class: beside ? "row actions" : "row" }, beside, submitter));
}

/** Opens a form above the page. Resolves to what `submit` returned, or to undefined if it is cancelled. */
export function dialog({ title, action, look, cancel = "Cancel", submit = () => true }, ...children) {
  let result;
  const element = h("dialog", { "aria-label": title });
  const submitAndClose = async (data) => {
    result = (await submit(data)) ?? true;
    element.close();
    return result;
  };
  const beside = h("span", null, cancel && button(cancel, () => element.close()));
  document.body.append(
    show(element, form({ action, look, beside, submit: submitAndClose }, h("h2", null, title), children)));
  element.showModal();
  return new Promise((resolve) => element.addEventListener("close", () => {
    element.remove();
    resolve(result);
  }));
}

/** For a job that may have a warning to give before it changes anything. */
export async function postAsking(path, body) {
  try {
    return await post(path, body);
  } catch (error) {
    if (error.code !== "needs_a_yes") throw error;
    const question = { title: "Are you sure?", action: "Do it anyway", look: "danger", cancel: "Go back" };
    if (!(await dialog(question, notice("warn", error.message)))) throw new Refusal("cancelled", "Nothing was changed.");
    return post(path, { ...body, anyway: true });
  }
}

/** A button that opens a dialog, and calls `after` unless the dialog is cancelled. */
export function dialogButton(label, open, after, look) {
  return button(label, async () => {
    const result = await open();
    if (result) await after?.(result);
  }, look);
}
