// The registers, the flags and the call stack.

import { byId, make } from "../dom.js";
import { machine } from "../machine.js";
import { baseName, brief, colourOf, hex, parseNumber } from "./format.js";
import { onRedraw, redraw, session, show, textOf } from "./session.js";

const FLAGS = {
  n: "Negative",
  v: "Overflow",
  d: "Decimal",
  i: "No interrupts",
  z: "Zero",
  c: "Carry",
};

const registers = ["a", "x", "y", "s", "pc"].map((name) => {
  const [input, decimal] = [
    make("input", { id: `register-${name}`, spellcheck: false }),
    make("small"),
  ];
  input.onchange = () => {
    const number = parseNumber(input.value);
    if (Number.isInteger(number)) session.engine.cpu[name] = number & 0xff;
    input.blur();
    redraw();
  };
  byId("registers").append(make("label", {}, name.toUpperCase(), input, decimal));
  return { name, input, decimal, before: null };
});

const flags = Object.entries(FLAGS).map(([name, title]) => {
  const onclick = () => {
    session.engine.cpu.p[name] = !session.engine.cpu.p[name];
    redraw();
  };
  return byId("flags").appendChild(make("button", { name, title, onclick }, name.toUpperCase()));
});

let drawn = { cycle: -1, places: null, place: null };

function drawRegisters() {
  const { cpu, beeb } = session.engine;
  for (const register of registers) {
    const { name, input, decimal } = register;
    const isNew = machine.isPaused && register.before !== cpu[name];
    if (drawn.cycle !== beeb.cycles) input.className = isNew ? "changed" : "";
    register.before = cpu[name];
    if (document.activeElement !== input) input.value = hex(cpu[name], name === "pc" ? 4 : 2);
    input.disabled = !machine.isPaused || name === "pc";
    decimal.textContent = "axy".includes(name) ? cpu[name] : "";
  }
  for (const flag of flags)
    Object.assign(flag, { ariaPressed: Boolean(cpu.p[flag.name]), disabled: !machine.isPaused });
  const isTimed = machine.isPaused && session.ran;
  byId("clock").textContent = isTimed ? `+${brief(session.ran)} cycles` : "";
}

function stackRows(place) {
  const { name, entered, span, address, isInterrupt } = place;
  const swatch = make("span", { className: "swatch" });
  swatch.style.background = colourOf(entered ?? name, span);
  const where = span?.file ? `${baseName(span.file)}:${span.line}` : hex(address, 4);
  const row = make("li", { className: place === session.place ? "chosen" : "" }, swatch);
  const title = entered && entered !== name ? `${entered} › ${name}` : name;
  row.append(make("span", { className: "name", title }, title), make("small", {}, where));
  const rows = [row, ...(span?.parents ?? []).map(macroRow)];
  rows.at(-1).classList.toggle("interrupt", Boolean(isInterrupt));
  rows.forEach((each, index) => {
    each.onclick = () => {
      session.place = place;
      show(index ? span.parents[index - 1] : span);
    };
  });
  return rows;
}

/** A line that called the macro which the row above is in. */
function macroRow(call) {
  const title = textOf(call).trim();
  return make(
    "li",
    {},
    make("span", { className: "swatch" }),
    make("span", { className: "name", title }, title),
    make("small", {}, `${baseName(call.file)}:${call.line}`),
  );
}

onRedraw(() => {
  drawRegisters();
  const { places, place, engine } = session;
  if (drawn.places !== places || drawn.place !== place) {
    const hint = make("li", { className: "hint" }, "It is shown when the machine stops.");
    byId("stack").replaceChildren(...(places.length ? places.flatMap(stackRows) : [hint]));
  }
  drawn = { cycle: engine.beeb.cycles, places, place };
});
