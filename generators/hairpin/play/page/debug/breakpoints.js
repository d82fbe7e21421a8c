// Breakpoints on lines. They outlast a rebuild and the page, and follow their line if it moves.

import { byId, make, recall, remember } from "../dom.js";
import { baseName } from "./format.js";
import { condition } from "./names.js";
import { redraw, session, show, textOf } from "./session.js";

const NEAR = 30; // Lines below a comment or a label in which to look for its code

/** Each is `{file, line, text, when}`. */
let breakpoints = recall("breakpoints", []);

export const breakpointOn = (file, line) =>
  breakpoints.find((each) => each.file === file && each.line === line);

export function toggleBreakpoint(file, clicked) {
  const hasCode = (line) => session.engine.code.onLine(file, line).length;
  const below = Array.from({ length: NEAR }, (_, past) => clicked + past);
  const line = breakpointOn(file, clicked) ? clicked : below.find(hasCode);
  const existing = breakpointOn(file, line);
  if (existing) breakpoints = breakpoints.filter((each) => each !== existing);
  else if (line) breakpoints.push({ file, line, text: textOf({ file, line }), when: "" });
  list();
  redraw();
}

/** Set them in a machine that has just been switched on. */
export function restoreBreakpoints() {
  for (const each of breakpoints) {
    const lines = session.files.get(each.file)?.lines ?? [];
    const same = lines.flatMap((text, index) => (text === each.text ? [index + 1] : []));
    const distance = (line) => Math.abs(line - each.line);
    each.line = same.sort((a, b) => distance(a) - distance(b))[0] ?? each.line;
    each.text = lines[each.line - 1] ?? each.text;
  }
  list();
}

const faults = new Map();

function apply() {
  remember("breakpoints", breakpoints);
  faults.clear();
  const points = breakpoints.flatMap((each) =>
    session.engine.code.onLine(each.file, each.line).map((point) => {
      try {
        return each.when.trim() ? { ...point, when: condition(each.when, point.span) } : point;
      } catch (error) {
        faults.set(each, error.message);
        return point;
      }
    }),
  );
  session.engine.setBreakpoints(points);
}

function list() {
  apply();
  const rows = breakpoints.map(row);
  const hint = make("li", { className: "hint" }, "Click a line's number to stop there.");
  byId("breakpoints").replaceChildren(...(rows.length ? rows : [hint]));
}

function row(each) {
  const { file, line } = each;
  const when = make("input", { value: each.when, placeholder: "always", ariaLabel: "Condition" });
  const fault = make("small", { className: "fault" });
  const hasCode = session.engine.code.onLine(file, line).length > 0;
  const check = () => {
    fault.textContent = hasCode ? (faults.get(each) ?? "") : "This build has no code there.";
    when.ariaInvalid = faults.has(each);
  };
  when.title = "Stop only when this holds, as in X = 3 AND speed > &100";
  when.onchange = () => {
    each.when = when.value;
    apply();
    check();
  };
  check();
  const name = `${baseName(file)}:${line}`;
  const link = make("button", { className: "link", title: file, onclick: () => show(each) }, name);
  const onclick = () => toggleBreakpoint(file, line);
  const remove = make("button", { className: "remove", ariaLabel: "Remove", onclick }, "×");
  return make("li", {}, make("span", { className: "dot on" }), link, when, remove, fault);
}
