// Puts this browser in the simulated booth: it plays what is said there, and can be who answers.

import { get, poll, request } from "../lib/api.js";
import { openMicrophone } from "../lib/microphone.js";

const RATE = 16000;
const ECHO_MS = 120;
const BEEP = { hertz: 1800, seconds: 0.05, gain: 0.04 };

/** Until `signal` aborts. `watch` is given the booth's state as it is polled. */
export function joinRoom(signal, watch) {
  const context = new AudioContext();
  let heard, microphone, opening;
  let playing = 0;

  // The page plays a prompt a little after the booth does, and the booth must not hear that as the answer.
  function countPlaying(change) {
    playing += change;
    if (microphone) microphone.muted = playing > 0;
  }

  async function play() {
    countPlaying(1);
    let seconds = 0;
    try {
      const samples = new Float32Array(await (await request("sim/sound")).arrayBuffer());
      if (context.state !== "running" || !samples.length) return;
      const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE });
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start();
      seconds = buffer.duration + (context.outputLatency ?? 0);
    } finally {
      setTimeout(() => countPlaying(-1), seconds * 1000 + ECHO_MS);
    }
  }

  poll(signal, 80, async () => {
    const state = await get("sim");
    if (signal.aborted) return;
    if (heard !== undefined && heard !== state.sound) await play();
    heard = state.sound;
    watch?.({ ...state, playing: playing > 0, levelDb: microphone?.levelDb });
  }).finally(() => context.close());

  return {
    /** Asks the browser, unless it is open or being asked for. So a refusal is never final. */
    async listen() {
      if (opening || microphone?.ended === false) return;
      opening = true;
      microphone = await openMicrophone(signal).finally(() => (opening = false));
      microphone.sendTo("sim/microphone");
    },

    beep() {
      context.resume();
      const tone = new OscillatorNode(context, { frequency: BEEP.hertz });
      tone.connect(new GainNode(context, { gain: BEEP.gain })).connect(context.destination);
      tone.start();
      tone.stop(context.currentTime + BEEP.seconds);
    },
  };
}
