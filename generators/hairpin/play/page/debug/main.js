// Opening and closing the debugger, and starting and stopping the machine.

import { byId } from "../dom.js";
import { Debugger } from "../emulator/debugger.js";
import { machine } from "../machine.js";
import { paintBeam } from "../screen.js";
import { call } from "../server.js";
import { restoreBreakpoints } from "./breakpoints.js";
import { baseName, hex } from "./format.js";
import { clearProfile } from "./frames.js";
import { bytesOf, describe } from "./names.js";
import "./processor.js";
import "./routines.js";
import { onRedraw, redraw, session, show } from "./session.js";
import "./source.js";
import { guarded } from "./variables.js";

const REDRAW_MILLISECONDS = 500;
const SAMPLES = 32;
const STEPS = { over: "over", in: "in", out: "out", one: "instruction" }; // By their buttons
const KEYS = { F9: "one", F10: "over", F11: "in" };

const isOpen = () => document.body.matches(".has-debugger");
let guards = [];
let resumedAt = 0;
let brkAt = null;

export async function open() {
  if (session.engine?.beeb !== machine.beeb) await attach();
  session.engine.isTracking = true;
  machine.runner = run;
  document.body.classList.add("has-debugger");
  resume();
}

export function close() {
  machine.runner = null;
  session.engine.stack.length = 0; // It would be stale by the time that it was next seen
  document.body.classList.remove("has-debugger");
}

async function attach() {
  const { programs, files } = await call("source", { boot: machine.boot.number });
  const engine = new Debugger(machine.beeb, programs);
  Object.assign(session, { engine, files: new Map(Object.entries(files)), ran: 0 });
  if (!session.files.has(session.shown?.file)) {
    const first = engine.code.spans.find((span) => span.isCode && span.file);
    session.shown = first && { file: first.file, line: first.line };
  }
  const options = (names) => [...new Set(names)].sort().map((name) => new Option(name, name));
  const labels = engine.code.programs.flatMap((program) => program.labels);
  const named = (isCode) =>
    labels.filter((each) => isCode === Boolean(each.span?.isCode)).map((each) => each.name);
  const titled = [...session.files].map(([name, { title }]) => new Option(title, name));
  byId("file").replaceChildren(...titled.sort((a, b) => a.text.localeCompare(b.text)));
  byId("routine-names").replaceChildren(...options(named(true)));
  byId("variable-names").replaceChildren(...options(named(false)));
  restoreBreakpoints();
  catchBrk(engine);
  clearProfile();
}

// A program that has run off into zeros meets a BRK. ROMs raise their errors from the stack's page.
function catchBrk(engine) {
  const { cpu, beeb } = engine;
  const take = cpu.brk;
  cpu.brk = (isIrq) => {
    const address = cpu.pc - 1;
    const isOurs = !isIrq && address >> 8 !== 1 && !beeb.isStockRom(address);
    if (isOurs && machine.runner && byId("at-brk").checked) {
      brkAt = address;
      engine.step("instruction");
    }
    take.call(cpu, isIrq);
  };
}

function run(cycles) {
  const stop = session.engine.run(cycles);
  if (stop && (stop.reason !== "write" || isMeant(stop))) halt(stop);
  else if (stop) for (const guard of guards) guard.bytes = bytesOf(guard);
}

const guardAt = (address) =>
  guards.find((each) => address >= each.address && address < each.address + each.size);

/** Until a variable's program has been loaded, its address belongs to something else. */
function isMeant({ address, span }) {
  const { program } = guardAt(address);
  if (!program || span?.program === program.name) return true;
  const stride = Math.ceil(program.spans.length / SAMPLES);
  const sample = Array.from({ length: SAMPLES }, (_, index) => program.spans[index * stride]);
  const code = sample.filter((each) => each?.isCode);
  return 2 * code.filter((each) => session.engine.code.isThere(each)).length >= code.length;
}

function explain({ reason, address, span, pc }) {
  if (brkAt !== null) return `The program met a BRK at ${hex(brkAt, 4)}.`;
  if (reason !== "write")
    return { breakpoint: "Stopped at a breakpoint.", step: "Stepped.", pause: "Paused." }[reason];
  const guard = guardAt(address);
  const past = guard.size > 2 ? address - guard.address : 0;
  const size = guard.size > 2 ? 1 : guard.size;
  const was = guard.bytes[past] + (size === 2 ? 256 * guard.bytes[1] : 0);
  const change = `${hex(was, 2 * size)} → ${describe({ address: guard.address + past, size })}`;
  const where = span?.file ? `${baseName(span.file)}:${span.line}` : `The code at ${hex(pc, 4)}`;
  return `${where} wrote to ${guard.name}${past ? `+${past}` : ""}: ${change}`;
}

/** Where the processor is, and then each call or interrupt that led there. */
function placesNow() {
  const { code, cpu, stack } = session.engine;
  const places = [];
  let [address, span] = [cpu.pc, code.at(cpu.pc)];
  for (const entry of [...stack.toReversed(), null]) {
    const name =
      span?.routine ?? (address >= 0x8000 && entry ? (entry.job ?? entry.name) : "(no source)");
    const isEcho = !span && address >= 0x8000 && places.at(-1)?.name === name; // A ROM's calls to itself
    if (isEcho) places.at(-1).isInterrupt = entry?.isInterrupt;
    else
      places.push({
        name,
        entered: span && entry?.callee.span ? entry.name : null,
        address,
        span,
        isInterrupt: entry?.isInterrupt,
      });
    [address, span] = [entry?.from, entry?.span];
  }
  while (places.some((place) => place.span) && !places.at(-1).span) places.pop(); // What ran it
  return places;
}

function halt(stop) {
  const { engine } = session;
  engine.step(null);
  machine.isPaused = true;
  const places = placesNow();
  const place = places.find((each) => each.span?.file) ?? places[0];
  Object.assign(session, {
    places,
    place,
    why: explain(stop),
    ran: engine.beeb.cycles - resumedAt,
  });
  session.writer = stop.reason === "write" ? stop.span : null;
  brkAt = null;
  paintBeam(engine.cpu.video);
  show(place.span);
}

function resume(step = null) {
  session.engine.step(step);
  resumedAt = session.engine.beeb.cycles;
  machine.isPaused = false;
  // Most steps are over at once, and the panes should not flicker for those.
  if (step) run(2000);
  if (machine.isPaused) return;
  Object.assign(session, { places: [], place: null });
  redraw();
}

onRedraw(() => {
  guards = guarded();
  session.engine.setWatches(guards.map(({ address, size }) => [address, address + size]));
  byId("go").textContent = machine.isPaused ? "Continue" : "Pause";
  for (const id of Object.keys(STEPS)) byId(id).disabled = !machine.isPaused;
});

byId("go").onclick = () => (machine.isPaused ? resume() : halt({ reason: "pause" }));
for (const [id, step] of Object.entries(STEPS)) byId(id).onclick = () => resume(step);

// This hears a key before the machine's keyboard does. Only F5 is taken from a running machine.
document.addEventListener("keydown", (event) => {
  const step = event.key === "F11" && event.shiftKey ? "out" : KEYS[event.key];
  const id = event.key === "F5" ? "go" : machine.isPaused && step;
  if (!id || !isOpen()) return;
  event.preventDefault();
  byId(id).click();
});

setInterval(() => isOpen() && !machine.isPaused && redraw(), REDRAW_MILLISECONDS);
