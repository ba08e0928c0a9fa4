// The booth's live state, asked for once on behalf of every part of the page.

import { get, post, sleep } from "./api.js";

const EVERY_MS = 700;
const STALE_MS = 5000;
const news = new EventTarget();
let latest;
let [asked, answered] = [0, 0];

function tell(state) {
  latest = state;
  news.dispatchEvent(new Event("status"));
}

/** Calls `watcher` with { status }, or with { problem } so that an old state never passes for a live one. */
export function watchStatus(signal, watcher) {
  news.addEventListener("status", () => watcher(latest), { signal });
  if (latest) watcher(latest);
}

async function refreshStatus() {
  const asking = ++asked;
  const stale = setTimeout(() => tell({ problem: "The booth is not answering. Still trying." }), STALE_MS);
  const state = await get("status").then((status) => ({ status }), (error) => ({ problem: error.message }));
  clearTimeout(stale);
  if (asking < answered) return; // a later question was answered first
  answered = asking;
  tell(state);
}

/** Does something that changes the state, and shows the new state at once. */
export async function act(path, body, send = post) {
  const result = await send(path, body);
  await refreshStatus();
  return result;
}

export async function followStatus() {
  for (;;) {
    await refreshStatus();
    await sleep(EVERY_MS);
  }
}
