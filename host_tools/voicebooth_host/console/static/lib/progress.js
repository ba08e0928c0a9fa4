// A bar for a job that takes a while.

import { get, poll } from "./api.js";
import { h, show } from "./dom.js";

/** Shows a bar in `place` for as long as `work` runs. */
export async function withProgress(place, job, work) {
  const [bar, finished] = [h("progress", { value: 0, "aria-label": "Progress" }), new AbortController()];
  show(place, bar);
  // What it yields (a backup, new PINs) is lost if the tab is closed first.
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: finished.signal });
  poll(finished.signal, 300, async () => (bar.value = (await get("progress"))[job] ?? 0));
  try {
    return await work();
  } finally {
    finished.abort();
    bar.remove();
  }
}
