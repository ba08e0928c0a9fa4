// The card reader: a number stands for the card that is held up to it.

import { post } from "../lib/api.js";
import { field, form, input } from "../lib/forms.js";

export function cardReader(onCard) {
  const submit = async (data) => {
    await onCard();
    await post("sim/card", { card: data.get("card") });
  };
  return form({ action: "Show the card", submit },
    field("Card at the reader", input("card", { placeholder: "123:45678", maxlength: 64, required: true })));
}
