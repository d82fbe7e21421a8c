// The instructions that a template, a macro or a ROM has put in memory, written out.

import { make } from "../dom.js";
import { brief, hex } from "./format.js";
import { nameOf } from "./names.js";
import { session } from "./session.js";

const [BEFORE, SHOWN] = [3, 8];

function disassemble(address, span) {
  const [text, next] = session.engine.cpu.disassembler.disassemble(address, true);
  const named = text.replace(/ ;.*/, "").replace(/(#?)\$([0-9a-f]+)/i, (_, immediate, digits) => {
    const value = Number.parseInt(digits, 16);
    return immediate + ((!immediate && span && nameOf(value, span)) || hex(value, digits.length));
  });
  return { text: named, next };
}

/** The spans on either side of one that came from the same line. */
function siblings(span) {
  const { spans } = session.engine.code;
  const isSibling = (other) =>
    other?.piece === span.piece && other.file === span.file && other.line === span.line;
  let [first, last] = [span.id, span.id];
  while (isSibling(spans[first - 1])) first--;
  while (isSibling(spans[last + 1])) last++;
  return spans.slice(first, last + 1);
}

export const isOneOfSeveral = (span) => siblings(span).length > 1;

/** Rows for the instructions around a place: its line's, or if it has no source, the next few. */
export function instructionRows({ span, address }) {
  const { profile } = session.engine;
  const row = (at, text, cycles = "", times = "") =>
    make(
      "div",
      { className: `line made ${at === address ? "next" : ""}` },
      ...["", cycles, times].map((each) => make("span", {}, each)),
      make("code", {}, make("small", {}, hex(at, 4)), text),
    );
  if (!span?.isCode) {
    let at = address;
    return Array.from({ length: SHOWN }, () => {
      const [here, { text, next }] = [at, disassemble(at)];
      at = next & 0xffff;
      return row(here, text);
    });
  }
  const all = siblings(span);
  const first = Math.max(0, Math.min(all.indexOf(span) - BEFORE, all.length - SHOWN));
  return all.slice(first, first + SHOWN).map((each) => {
    const text = each.isCode
      ? disassemble(each.address, each).text
      : `${each.bytes.length} bytes of data`;
    const counts = [profile.cyclesOfSpan[each.id], profile.runsOfSpan[each.id]];
    return row(each.address, text, ...counts.map((count) => (count ? brief(count) : "")));
  });
}

/** What the next instruction will read or write, if that depends on an index or a pointer. */
export function target() {
  const { cpu, code } = session.engine;
  const [text] = cpu.disassembler.disassemble(cpu.pc, true);
  const [, bracket, digits, before, after] =
    /^\w+ (\()?\$(\w+)(?:, ?([XY]))?\)?(?:,(Y))?/i.exec(text) ?? [];
  if (!(bracket || before) || text.startsWith("JMP")) return null;
  let address = Number.parseInt(digits, 16) + (before ? cpu[before.toLowerCase()] : 0);
  if (digits.length === 2) address &= 0xff;
  if (bracket) address = cpu.peekmem(address) + 256 * cpu.peekmem((address + 1) & 0xff);
  address = (address + (after ? cpu.y : 0)) & 0xffff;
  return { name: nameOf(address, code.at(cpu.pc)) ?? hex(address, 4), address, size: 1 };
}
