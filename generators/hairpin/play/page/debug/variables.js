// Variables by name: those that are watched, and those that the stopped routine uses.

import { byId, make, recall, remember } from "../dom.js";
import { piecesOf } from "./colouring.js";
import { hex, parseNumber } from "./format.js";
import { bytesOf, describe, lookUp, numberIn, variable } from "./names.js";
import { onRedraw, redraw, session, textOf } from "./session.js";

const MOST_NEARBY = 12;

/** Each is `{name, stopsOnWrite}`. */
let watches = recall("watches", []);
const rows = new Map();
let nearby = { place: null, names: [] };

export function watch(name, stopsOnWrite = false) {
  const existing = watches.find((each) => each.name === name);
  if (existing) existing.stopsOnWrite = stopsOnWrite;
  else watches.push({ name, stopsOnWrite });
  changed();
}

function changed() {
  remember("watches", watches);
  redraw();
}

/** The watched variables whose writing is to stop the machine, as they lie in memory just now. */
export const guarded = () =>
  watches.flatMap(({ name, stopsOnWrite }) => {
    const found = stopsOnWrite && variable(name);
    return found ? [{ ...found, name, bytes: bytesOf(found) }] : [];
  });

/** The variables that a line's instructions read or write. */
export function variablesOn(span) {
  const pieces = piecesOf(textOf(span));
  let isValue = false; // After a #, or a jump, a name is not somewhere that is read or written
  return pieces.flatMap(({ kind, text }) => {
    if (kind === "mnemonic") isValue = /^(J|B(?!IT))/i.test(text);
    else if (text === "#") isValue = true;
    const found = kind === "name" && !isValue && lookUp(text, span);
    if (!found || found.span?.isCode || !variable(found.name, span)) return [];
    if (!found.isLabel) isValue = true; // What is added to a constant is an offset
    return found.isLabel || pieces.find((each) => each.kind === "name").text === text
      ? [found]
      : [];
  });
}

function nearbyNames() {
  const { place, engine } = session;
  if (nearby.place !== place) {
    const here = place?.span;
    const isInRoutine = (span) => span.program === here.program && span.routine === here.routine;
    const spans = here ? engine.code.spans.filter((span) => span.isCode && isInRoutine(span)) : [];
    const distance = (span) => Math.abs(span.id - here.id);
    const used = spans
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, 200)
      .flatMap(variablesOn);
    const names = used.filter((each) => describe(each) !== "hardware").map((each) => each.name);
    nearby = { place, names: [...new Set(names)].slice(0, MOST_NEARBY).sort() };
  }
  return nearby.names;
}

function makeRow(name) {
  const watched = () => watches.find((each) => each.name === name);
  const stop = make("button", { className: "dot", title: `Stop when ${name} is written` });
  stop.onclick = () => watch(name, !watched()?.stopsOnWrite);
  const value = make("input", { ariaLabel: name, spellcheck: false });
  value.onchange = () => {
    const [found, number] = [variable(name), parseNumber(value.value)];
    if (found && Number.isInteger(number))
      for (let at = 0; at < found.size; at++)
        session.engine.cpu.writemem(found.address + at, (number >> (8 * at)) & 0xff);
    value.blur();
    redraw();
  };
  const remove = make("button", { className: "remove", ariaLabel: "Remove" }, "×");
  remove.onclick = () => {
    watches = watches.filter((each) => each.name !== name);
    changed();
  };
  const [label, decimal] = [make("span", { className: "name" }, name), make("small")];
  const element = make("li", {}, stop, label, value, decimal, remove);
  let before = { cycle: -1, text: null };
  const update = () => {
    const found = variable(name);
    const text = found ? describe(found) : "unknown";
    const cycle = session.engine.beeb.cycles;
    if (cycle !== before.cycle) value.className = text === (before.text ?? text) ? "" : "changed";
    before = { cycle, text };
    if (document.activeElement !== value) value.value = text;
    value.disabled = !found || found.size > 2 || text === "hardware";
    decimal.textContent = value.disabled ? "" : numberIn(found);
    element.title = found
      ? `${hex(found.address)}: ${bytesOf(found, 64)
          .map((byte) => hex(byte).slice(1))
          .join(" ")}`
      : "";
    element.className = watched() ? "" : "nearby";
    stop.classList.toggle("on", Boolean(watched()?.stopsOnWrite));
  };
  return { element, update };
}

onRedraw(() => {
  const names = [...new Set([...watches.map((each) => each.name), ...nearbyNames()])];
  for (const name of rows.keys()) if (!names.includes(name)) rows.delete(name);
  for (const name of names) if (!rows.has(name)) rows.set(name, makeRow(name));
  const elements = names.map((name) => rows.get(name).element);
  const list = byId("variables");
  if (
    elements.length !== list.children.length ||
    elements.some((each, at) => each !== list.children[at])
  )
    list.replaceChildren(...elements);
  for (const row of rows.values()) row.update();
});

byId("watch").onchange = ({ target }) => {
  const name = target.value.trim();
  target.ariaInvalid = Boolean(name) && !variable(name);
  if (!variable(name)) return;
  target.value = "";
  watch(name);
};
