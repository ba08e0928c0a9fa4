// The browser's microphone, streamed to this computer's console and nowhere else.

import { poll, post, Refusal } from "./api.js";

const SEND_EVERY_MS = 60;
// The browser's own clean-up changes a voice, and the matcher would judge the change.
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** Returns { levelDb, muted, ended, sendTo(path) }. It is open until `signal` aborts, or the browser ends it. */
export async function openMicrophone(signal) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED }).catch((error) => {
    throw new Refusal("microphone", `The browser gave no microphone (${error.message}). Allow it, and try again.`);
  });
  const context = new AudioContext();
  await context.audioWorklet.addModule("lib/capture.js");
  const capture = new AudioWorkletNode(context, "capture", {
    numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit",
  });
  context.createMediaStreamSource(stream).connect(capture);

  let path;
  const waiting = [];
  const microphone = { levelDb: -100, muted: false, ended: false, sendTo: (where) => (path = where) };
  capture.port.onmessage = ({ data: block }) => {
    microphone.levelDb = 10 * Math.log10(block.reduce((sum, x) => sum + x * x, 1e-9) / block.length);
    if (path && !microphone.muted) waiting.push(block);
  };
  const lost = new AbortController();
  for (const track of stream.getTracks()) track.addEventListener("ended", () => lost.abort());
  const send = () => path && post(`${path}?rate=${context.sampleRate}`, new Blob(waiting.splice(0)));
  poll(AbortSignal.any([signal, lost.signal]), SEND_EVERY_MS, send).finally(() => {
    microphone.ended = true;
    for (const track of stream.getTracks()) track.stop();
    context.close();
  });
  return microphone;
}
