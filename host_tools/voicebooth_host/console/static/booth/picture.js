// The last phrase as the matcher saw it: its 14 channels, and the DTW path through the voiceprint's words.

import { h, svg } from "../lib/dom.js";

const RANGE_DB = 45;
const RAMP = [[13, 22, 33], [19, 70, 95], [20, 150, 135], [150, 220, 120], [255, 247, 190]];

function colour(level) {
  const place = Math.min(0.999, Math.max(0, level)) * (RAMP.length - 1);
  const [below, above] = RAMP.slice(Math.floor(place));
  return below.map((part, index) => part + (above[index] - part) * (place % 1));
}

function filterbank(frames) {
  const [width, height] = [frames.length, frames[0].length];
  const peak = Math.max(...frames.flat());
  const image = new ImageData(width, height);
  frames.forEach((channels, x) => channels.forEach((level, channel) =>
    image.data.set([...colour(1 + (level - peak) / RANGE_DB), 255], 4 * ((height - 1 - channel) * width + x))));
  const canvas = h("canvas", { width, height, role: "img", "aria-label": "Energy in each channel over time" });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function warpingPath({ path, states, words }) {
  const points = path.flatMap((state, frame) => (state < 0 ? [] : `${frame + 0.5},${states - state - 0.5}`));
  return svg("svg", {
    class: "path", viewBox: `0 0 ${path.length} ${states}`, preserveAspectRatio: "none",
    role: "img", "aria-label": "The path that aligns the phrase with the voiceprint",
  },
  words.map(({ first, last }) => svg("rect", { x: first, width: last - first + 1, height: states })),
  svg("polyline", { points: points.join(" ") }));
}

function wordLabels({ path, words }) {
  return svg("svg", { class: "words", width: "100%", height: 40 }, words.map(({ word, first, last, score }) => {
    const x = `${(50 * (first + last + 1)) / path.length}%`;
    return [
      svg("text", { x, y: 16 }, word),
      svg("text", { x, y: 34, class: score > 0 ? "good" : "bad" }, `${score > 0 ? "+" : ""}${score.toFixed(1)}`),
    ];
  }));
}

export function phrasePicture(picture, verdict) {
  if (!picture) {
    const unscored = verdict && verdict.score == null;
    const text = unscored ? "No phrase was compared with a voiceprint." : "The next phrase that is spoken will be drawn here.";
    return h("p", { class: "empty" }, text);
  }
  return h("figure", { class: "picture" },
    h("small", null, "Filterbank: 14 channels, 300 Hz (bottom) to 3000 Hz"), filterbank(picture.filterbank),
    h("small", null, "DTW path through the voiceprint, and each word's score"), warpingPath(picture),
    wordLabels(picture));
}
