// A double-click is one act. Its second half must not land on whatever the first half put under the pointer.

const DOUBLE_CLICK_MS = 500;
let clickedAt = -Infinity;

addEventListener("pointerup", () => (clickedAt = performance.now()), { capture: true });

// Nor may it tick a box, or follow a link, that has taken the place of a button.
let pressed;
addEventListener("click", (event) => {
  if (event.detail === 1) pressed = event.target.closest("button");
  else if (event.detail > 1 && pressed && !event.target.closest("button")) event.preventDefault();
}, { capture: true });

/** `button` ignores the second click of a pair, a held key, and the pointer while it has only just appeared. */
export function onceEach(button) {
  const wait = clickedAt + DOUBLE_CLICK_MS - performance.now();
  if (wait > 0) {
    button.ariaDisabled = "true";
    setTimeout(() => (button.ariaDisabled = null), wait);
  }
  button.addEventListener("click", (event) => {
    // `detail` counts a pointer's clicks, and is 0 for a key.
    if (event.detail > (button.ariaDisabled ? 0 : 1)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  });
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return button;
}
