// The simulated booth, as someone standing in it meets it.

import { get, post } from "../lib/api.js";
import { h, onChange, show } from "../lib/dom.js";
import { button, field, select } from "../lib/forms.js";
import { levelMeter } from "../lib/meter.js";
import { badge, card, count, heading, row, soft, toast } from "../lib/parts.js";
import { addPerson } from "../pages/person-forms.js";
import { doorsCard } from "./doors.js";
import { keypad } from "./keypad.js";
import { phrasePicture } from "./picture.js";
import { cardReader } from "./reader.js";
import { joinRoom } from "./room.js";

const READY = ["Ready", "ID # PIN #"];

function screenText({ activity, caption, phrase, playing, voice }, spokeAt) {
  if (activity === "listening" && phrase.length) return [voice ? "Listening" : playing ? "Listen" : "Now say", caption];
  if (activity === "prompting") return ["Listen", caption];
  if (activity === "typing") return READY;
  if (!phrase.length && performance.now() - spokeAt < 5000) return ["The booth says", caption];
  return activity === "idle" ? READY : ["One moment", "…"];
}

function verdict(last) {
  if (!last) return null;
  const evidence = last.score != null && `Voice score ${last.score.toFixed(1)} after ${count(last.phrases, "phrase")}.`;
  return [last.admitted ? badge("good", "Admitted") : badge("bad", "Refused"), soft(last.text, " ", evidence)];
}

function welcome({ people, enrolled }) {
  if (enrolled) return null;
  return card("Try it with your own voice",
    h("ol", { class: "steps" },
      h("li", null, "Add yourself, with an ID and a PIN."),
      h("li", null, "Enroll: say ten short phrases."),
      h("li", null, "Type ID # PIN #, and answer the booth.")),
    row(button("Add a person", addPerson, "primary"), people > 0 && h("a", { class: "button", href: "#/people" }, "Enroll someone")));
}

export async function boothPage({ about, id, signal }) {
  const [first, status] = await Promise.all([get("sim"), get("status")]);
  const [screen, result, picture] = [h("div", { role: "status" }), row(), h("div")];
  const [doors, meter] = [doorsCard(first), levelMeter()];
  const voices = about.simulator.voices.map((name) => [name, `Synthetic voice: ${name}`]);
  const speaker = select("voice", [["", "You, at this computer's microphone"], ...voices], first.voice);
  const listen = () => room.listen().catch((error) => toast("warn", error.message));
  const stepUp = async () => {
    room.beep();
    if (!speaker.value) await listen();
  };
  const keys = keypad(signal, stepUp);
  const reader = cardReader(async () => {
    keys.afterCard();
    await stepUp();
  });
  speaker.addEventListener("change", () =>
    post("sim/voice", { name: speaker.value }).then(() => speaker.value || listen()));

  let spokeAt = -Infinity;
  const noteSound = onChange((sound) => sound !== first.sound && (spokeAt = performance.now()));
  const noteActivity = onChange((activity) => activity !== "typing" && keys.clear());
  const drawScreen = onChange(([cue, text]) => show(screen, h("small", null, cue), h("p", null, text)));
  const drawVoice = onChange((voice) => (speaker.value = voice));
  const drawVerdict = onChange((last) => show(result, verdict(last)));
  const drawPicture = onChange(async ([phrases, last]) => {
    const drawn = (await get("sim/picture")).picture;
    // Between the phrases of one try, the earlier picture stays.
    if (drawn || last || !phrases) show(picture, phrasePicture(drawn, last));
  });

  let earlier; // the verdict on the try before the one under way
  function update(state) {
    if (state.activity === "typing") earlier = JSON.stringify(state.last);
    if (state.activity === "idle") earlier = undefined;
    const last = JSON.stringify(state.last) === earlier ? null : state.last;
    noteSound(state.sound);
    noteActivity(state.activity);
    drawScreen(screenText(state, spokeAt));
    drawVoice(state.voice);
    drawVerdict(last);
    drawPicture([state.phrases, last]);
    meter.set(state.levelDb);
    doors.update(state);
  }
  const room = joinRoom(signal, update);
  update(first);

  return [
    heading("Booth", id ? `Type ${id} # PIN #, then repeat what the booth says` : "The real firmware, on simulated pins"),
    welcome(status),
    h("div", { class: "booth" },
      h("div", { class: "stack" },
        h("section", { class: "panel", "aria-label": "The booth's panel" },
          h("div", { class: "grille" }), h("div", { class: "screen" }, screen, keys.echo), keys.element, meter.element,
          h("small", null, "Your keyboard works too: Enter is #")),
        field("Who answers", speaker)),
      h("div", { class: "stack" }, doors.element, card("Card reader", reader), card(["Last phrase", result], picture))),
  ];
}
