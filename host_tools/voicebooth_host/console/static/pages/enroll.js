// Guided enrollment: consent, then one phrase at a time, with a level meter and a verdict on each take.

import { get, poll, post } from "../lib/api.js";
import { h, onChange, show } from "../lib/dom.js";
import { button, check, form } from "../lib/forms.js";
import { levelMeter } from "../lib/meter.js";
import { openMicrophone } from "../lib/microphone.js";
import { badge, card, heading, notice, personLink, row, soft } from "../lib/parts.js";
import { joinRoom } from "../booth/room.js";

const CUES = { prompting: "Listen to the booth", listening: "Now say", waiting: "Say, in your usual voice", checking: "Checking" };

function sources({ simulator }) {
  const choice = (value, label, help, checked) => check(label, "source", { type: "radio", value, checked }, help);
  if (!simulator) {
    return [
      choice("booth", "The booth's microphone", "Best, since that is what will hear them at the door.", true),
      choice("browser", "This computer's microphone", "Only features go to the booth. No sound is kept."),
    ];
  }
  return [
    choice("browser", "This computer's microphone", "No sound is kept.", true),
    simulator.voices.map((name) => choice(`voice ${name}`, `Synthetic voice: ${name}`)),
  ];
}

function takeList(takes) {
  return takes.map(({ words, hint, text, checked }) => h("li", { class: "row spread" },
    h("p", null, words.join(" "), hint && h("small", null, ` · ${text}`)),
    hint ? badge("warn", "Not kept") : checked ? badge("good", "Good") : badge("plain", "Heard"))).reverse();
}

function outcome({ state, error, warnings, pin, id }, { about, reload }) {
  if (state === "failed") return [notice("bad", error), row(button("Start again", reload, "primary"))];
  return [
    notice("good", "Enrolled. The voiceprint is stored."),
    pin && notice("warn", `They had no PIN. Their PIN is ${pin}. Hand it over now: it cannot be shown again.`),
    warnings.map((warning) => notice("warn", warning)),
    row(about.simulator && h("a", { class: "button primary", href: `#/booth/${id}` }, "Try the door"),
      h("a", { class: "button", href: `#/people/${id}` }, "Done")),
  ];
}

async function conduct(source, view, page) {
  const finished = new AbortController();
  const signal = AbortSignal.any([page.signal, finished.signal]);
  const [where, voice = ""] = source.split(" ");
  let microphone, path;
  try {
    if (where === "browser") microphone = await openMicrophone(signal);
    if (voice) joinRoom(signal);
    const { key } = await post("enrollments", { id: page.id, in_browser: where === "browser", voice, consent: true });
    path = `enrollments/${key}`;
  } catch (error) {
    finished.abort();
    throw error;
  }
  microphone?.sendTo(`${path}/sound`);
  // If this does not arrive, the console ends an enrollment that nobody watches.
  const cancel = () => post(`${path}/cancel`, {}, { keepalive: true }).catch(() => {});
  if (page.signal.aborted) return cancel();
  page.signal.addEventListener("abort", cancel, { signal: finished.signal });
  addEventListener("pagehide", cancel, { signal });

  const [prompt, takes] = [h("div", { class: "prompt", role: "status" }), h("ol", { class: "items" })];
  const [meter, bar, tally] = [levelMeter(), h("progress", { value: 0, "aria-label": "Phrases kept" }), soft()];
  const stage = card("", prompt, meter.element, bar, h("div", { class: "row spread" }, tally, button("Cancel", page.reload)));
  stage.tabIndex = -1;
  const cautions = h("div");
  show(view, stage, card("Takes", cautions, soft("A take is good once its words agree with other takes of the same words."), takes));
  stage.focus();
  const drawTakes = onChange((all) => show(takes, all.length ? takeList(all) : h("li", { class: "empty" }, "None yet.")));
  const drawCautions = onChange((all) => show(cautions, all.map((warning) => notice("warn", warning))));
  const drawPrompt = onChange(([cue, words]) =>
    show(prompt, soft(cue), h("p", { class: "phrase" }, words?.join(" ") ?? "One moment…")));
  poll(signal, 70, async () => {
    const progress = await get(path);
    drawTakes(progress.takes);
    drawPrompt([CUES[progress.state] ?? "Making the voiceprint", progress.state === "checking" ? null : progress.words]);
    if (progress.state !== "done") drawCautions(progress.warnings);
    meter.set(microphone?.levelDb ?? progress.level_db);
    bar.value = progress.kept / (progress.needed || 1);
    show(tally, `${progress.kept} of ${progress.needed} phrases`);
    if (["done", "failed"].includes(progress.state)) {
      finished.abort();
      show(stage, h("div", { class: "stack", role: "alert" }, outcome(progress, page))).focus();
    }
  });
}

export async function enrollPage(page) {
  const [{ person }, { values }] = await Promise.all([get(`people/${page.id}`), get("settings")]);
  const view = h("div", { class: "stack narrow" });
  show(view, card("", form({ action: "Start", submit: (data) => conduct(data.get("source"), view, page) },
    h("p", null, "They say a few short phrases, in their usual voice. ",
      person.enrolled && "Their present voiceprint is kept until the new one is ready."),
    h("fieldset", null, h("legend", null, "Listen with"), sources(page.about)),
    h("fieldset", null, h("legend", null, "Consent"), h("blockquote", null, values.consent_text),
      check(`${person.name || "This person"} has read this, and agrees`, "consent", { required: true })))));
  return [heading("Enroll a voice", [personLink(person), ` · ID ${person.id}`]), view];
}
