// The sound chip's samples, played through jsbeeb's own worklet.

import { toggle } from "./dom.js";

const context = new AudioContext({ latencyHint: "interactive" });
const volume = new GainNode(context);
// The chip's output never goes below zero, so without this every start and stop would click.
const centred = new BiquadFilterNode(context, { type: "highpass", frequency: 10 });
centred.connect(volume).connect(context.destination);

await context.audioWorklet.addModule("jsbeeb/web/audio-renderer.js");
export const speaker = new AudioWorkletNode(context, "sound-chip-processor");
speaker.connect(centred);

export function play(buffer) {
  if (context.state !== "running") return;
  speaker.port.postMessage({ time: Date.now(), buffer }, [buffer.buffer]);
}

// A browser allows sound only once a key or a button has been pressed.
for (const gesture of ["keydown", "pointerdown"]) addEventListener(gesture, () => context.resume());

toggle("sound", (on) => {
  volume.gain.value = on ? 1 : 0;
});
