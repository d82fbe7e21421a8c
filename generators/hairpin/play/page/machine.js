// The running BBC Micro, kept in step with the clock on the wall.

import { byId } from "./dom.js";
import { powerOn, SECOND } from "./emulator/beeb.js";
import { plugInJoysticks, readJoysticks } from "./joystick.js";
import { plugInKeyboard, workKeys } from "./keyboard.js";
import { keepField, paint, paintBeam, raster } from "./screen.js";
import { load } from "./server.js";
import { play } from "./sound.js";

const SLICE = SECOND / 100; // Cycles between looks at the keys
const MOST_OWED = 100; // Milliseconds. A computer that cannot keep up gets slow motion, not leaps
const WINDING = 30; // Milliseconds of each picture that go on running a tape at top speed

const [{ Video }, { SoundChip }] = await Promise.all(["video", "soundchip"].map(load));

export const machine = {
  /** What the server gave to boot, and the machine that was made from it. */
  boot: null,
  beeb: null,
  isPaused: false,
  /** If set, this runs the machine for some cycles, in place of `beeb.run`. It may pause it. */
  runner: null,
  /** Seconds so far: on the machine's clock, on the wall's, and spent in emulating. */
  pace: { emulated: 0, real: 0, busy: 0 },
};

let owed = 0;
let lastTime = performance.now();

export const isDriveOn = () => machine.beeb.cpu.fdc.motorOn[0];
export const isTapeOn = () => machine.boot.setup.kind === "uef" && machine.beeb.cpu.acia.motorOn;

/** Make the machine that a boot describes, in place of any other. It starts paused. */
export async function switchOn(boot) {
  const video = new Video(boot.setup.model.isMaster, raster, keepField);
  const soundChip = new SoundChip((samples) => isTapeOn() || play(samples));
  const beeb = await powerOn(load, boot.setup, { video, soundChip });
  plugInKeyboard(boot.keyboard);
  plugInJoysticks(beeb.cpu);
  Object.assign(machine, { boot, beeb, isPaused: true, runner: null });
}

function runSlice(cycles) {
  const { beeb, runner } = machine;
  const start = beeb.cycles;
  if (!beeb.isBooting) workKeys(beeb, start);
  if (runner) runner(cycles);
  else beeb.run(cycles);
  machine.pace.emulated += (beeb.cycles - start) / SECOND;
  return beeb.cycles - start;
}

function advance(time) {
  requestAnimationFrame(advance);
  const elapsed = time - lastTime;
  lastTime = time;
  if (!machine.beeb || machine.isPaused) return;
  const started = performance.now();
  readJoysticks(machine.beeb.cpu);
  owed = Math.min(owed, 0) + (Math.min(elapsed, MOST_OWED) * SECOND) / 1000;
  while (owed >= 1 && !machine.isPaused) owed -= runSlice(Math.min(Math.floor(owed), SLICE));
  while (isTapeOn() && !machine.isPaused && performance.now() < started + WINDING) runSlice(SLICE);
  machine.beeb.cpu.soundChip.catchUp();
  if (machine.isPaused) paintBeam(machine.beeb.cpu.video);
  else paint();
  byId("drive").className = isDriveOn() || isTapeOn() ? "on" : "";
  machine.pace.real += elapsed / 1000;
  machine.pace.busy += (performance.now() - started) / 1000;
}

requestAnimationFrame(advance);
// A hidden page is given no pictures to draw, so the machine waits for it to be shown again.
document.addEventListener("visibilitychange", () => {
  lastTime = performance.now();
});
