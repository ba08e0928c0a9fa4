// A person's cards and fobs, and the dialog that adds one: typed, or shown to the reader.

import { poll, post } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { button, dialog, dialogButton, field, input, postAsking } from "../lib/forms.js";
import { badge, card, row, soft } from "../lib/parts.js";

const TONES = { held: "good", lost: "bad", contested: "bad" };

async function addCard({ id }) {
  const number = input("card", { maxlength: 64, required: true, spellcheck: "false" });
  const status = h("div", { role: "status" }, soft("Show the card to the booth's reader now, or type its number."));
  const [listening, token] = [new AbortController(), crypto.getRandomValues(new Uint32Array(2)).join("-")];
  number.addEventListener("input", () => listening.abort()); // a passer-by's card must not replace what is typed
  poll(listening.signal, 300, async () => {
    const shown = (await post("cards/listen", { token })).card;
    if (!shown || listening.signal.aborted) return;
    listening.abort();
    number.value = shown;
    show(status, soft("The reader has read this card."));
  });
  const submit = (data) => postAsking(`people/${id}/add_card`, { card: data.get("card") });
  return dialog({ title: "Add a card", action: "Add the card", submit }, status,
    field("Card number", number, "As printed: 123:45678, 0008106606 or 0x7BB26E."),
  ).finally(() => listening.abort());
}

export function cardsOf(person, reload) {
  const line = ({ card: number, state, text }) => {
    const change = (label, job, send = post) => {
      const control = button(label, () => send(`people/${person.id}/${job}`, { card: number }).finally(reload));
      control.ariaLabel = `${label}: ${number}`;
      return control;
    };
    return row(h("code", null, number), badge(TONES[state], text),
      state === "lost" ? change("Found again…", "add_card", postAsking) : change("Mark as lost", "lost_card"),
      state === "contested" && change("It is theirs", "add_card"),
      change("Remove", "remove_card"));
  };
  return card("Cards",
    person.cards.length ? person.cards.map(line) : soft("None. A card or fob can stand in for the typed ID."),
    row(dialogButton("Add a card…", () => addCard(person), reload)));
}
