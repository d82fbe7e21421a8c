// What a name means: a label, a constant or a register, as seen from some place in the source.

import { hex, parseNumber } from "./format.js";
import { session, textOf } from "./session.js";

const REGISTERS = ["a", "x", "y", "s"];
const FLAGS = ["n", "v", "d", "i", "z", "c"];
const COMPARISONS = {
  "=": (a, b) => a === b,
  "==": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const indexes = new WeakMap();

/** A program's labels by every name that they go by, and by address. Each is given a `size`. */
function indexOf(program) {
  if (!indexes.has(program)) {
    const [byName, byAddress] = [new Map(), new Map()];
    program.labels.forEach((label, position) => {
      const known = {
        ...label,
        size: sizeOf(label, program.labels, position),
        isLabel: true,
        program,
      };
      for (const name of new Set([label.name, label.name.split(".").at(-1)]))
        byName.set(name, [...(byName.get(name) ?? []), known]);
      if (!byAddress.get(label.address)?.span) byAddress.set(label.address, known);
    });
    indexes.set(program, { byName, byAddress });
  }
  return indexes.get(program);
}

/** What its line reserves, or else the room before the next label. */
function sizeOf(label, labels, position) {
  const reserved = parseNumber(
    /\bSKIP\s+([&$]?\w+)\s*(?:$|[\\;:])/i.exec(textOf(label))?.[1] ?? "",
  );
  const next = labels
    .slice(position + 1, position + 9)
    .find((each) => each.address !== label.address);
  const room = next?.address - label.address;
  return reserved || (room > 0 && room <= 0x400 ? room : 1);
}

let ranked = { cycle: -1, code: null, programs: [] };

/** The programs in which to look for a name, the likeliest first. */
function programsFor(from) {
  const { beeb, code } = session.engine;
  if (ranked.cycle !== beeb.cycles || ranked.code !== code)
    ranked = { cycle: beeb.cycles, code, programs: code.inMemory() };
  return [...ranked.programs.filter(({ name }) => name === from?.program), ...ranked.programs];
}

/** Gives `{name, address, size, isLabel, program, span, file, line}`, or null. `from` is a span or a line. */
export function lookUp(name, from = session.place?.span) {
  for (const program of programsFor(from)) {
    // Of the local labels of one name, the one that is meant is all but always the nearest.
    const distance = (label) =>
      label.file === from?.file ? Math.abs(label.line - from.line) : 1e6 + (label.name !== name);
    const labels = indexOf(program).byName.get(name);
    if (labels)
      return labels.reduce((best, each) => (distance(each) < distance(best) ? each : best));
    if (Object.hasOwn(program.symbols, name))
      return { name, address: program.symbols[name], size: 1, isLabel: false, program };
  }
  return null;
}

/** The memory that is meant by `speed`, `speed+1`, `&70`, or with a length, `&70,2`. */
export function variable(text, from) {
  const [, base, offset, length] = /^\s*([^\s+,]+)\s*(?:\+([^,]+))?(?:,(.+))?$/.exec(text) ?? [];
  const found = base && (lookUp(base, from) ?? { address: parseNumber(base), size: 1 });
  const address = found?.address + parseNumber(offset ?? "0");
  const size = length ? parseNumber(length) : offset ? 1 : found?.size;
  const isSound = [address, size].every(Number.isInteger) && address >= 0 && size > 0;
  return isSound && address + size <= 0x10000 ? { ...found, address, size } : null;
}

export function bytesOf({ address, size }, most = size) {
  const { cpu } = session.engine;
  return Array.from({ length: Math.min(size, most) }, (_, at) => cpu.peekmem(address + at));
}

/** One or two bytes are a number, low byte first. More are a row of bytes. */
export function numberIn(variable) {
  const [low, high = 0] = bytesOf(variable, variable.size === 2 ? 2 : 1);
  return low + 256 * high;
}

export function describe(variable) {
  if (variable.address >= 0xfc00 && variable.address < 0xff00) return "hardware";
  if (variable.size <= 2) return hex(numberIn(variable), 2 * variable.size);
  const bytes = bytesOf(variable, 4).map((byte) => hex(byte).slice(1));
  return bytes.join(" ") + (variable.size > bytes.length ? "…" : "");
}

/** An address as a label, or a little way past one. */
export function nameOf(address, from) {
  const { byAddress } = indexOf(programsFor(from)[0] ?? { labels: [] });
  for (let past = 0; past < 256; past++) {
    const label = byAddress.get(address - past);
    if (label && past < label.size) return label.name.split(".").at(-1) + (past ? `+${past}` : "");
  }
  return null;
}

/** A test of the machine, from text such as `X = 3 AND speed > &100`. It throws if that is wrong. */
export function condition(text, from) {
  const { cpu } = session.engine;
  const reader = (word) => {
    const [lower, number] = [word.toLowerCase(), parseNumber(word)];
    if (!Number.isNaN(number)) return () => number;
    if (REGISTERS.includes(lower)) return () => cpu[lower];
    const found = variable(word, from);
    if (found) return () => numberIn(found);
    if (FLAGS.includes(lower)) return () => Number(cpu.p[lower]);
    throw new Error(`"${word}" is not a register, a flag, a variable or a number.`);
  };
  const tests = text.split(/\s+AND\s+|&&/i).map((part) => {
    const [left, comparison, right, more] = part.split(/([<>=!]+)/).map((word) => word.trim());
    if (!COMPARISONS[comparison] || more) throw new Error("Compare two things, as in X >= 3.");
    const [first, second] = [reader(left), reader(right)];
    return () => COMPARISONS[comparison](first(), second());
  });
  return () => tests.every((test) => test());
}
