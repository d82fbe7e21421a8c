// The source as it was written, with the cycles that each line has cost.

import { byId, make } from "../dom.js";
import { machine } from "../machine.js";
import { breakpointOn, toggleBreakpoint } from "./breakpoints.js";
import { piecesOf } from "./colouring.js";
import { brief, whole } from "./format.js";
import { instructionRows, isOneOfSeveral, target } from "./instructions.js";
import { describe, lookUp } from "./names.js";
import { onRedraw, session, show, textOf } from "./session.js";
import { variablesOn, watch } from "./variables.js";

const NOTED = 6; // Lines before the one that it stopped at, beside which values are shown

const pane = byId("lines");
let drawn = { files: null, file: null, shown: null, place: null, rows: [] };
let additions = []; // What is shown only while the machine is stopped

function drawFile(file) {
  const withCode = new Set();
  for (const span of session.engine.code.spans)
    for (const place of span.isCode ? [span, ...span.parents] : [])
      if (place.file === file) withCode.add(place.line);
  const rows = (session.files.get(file)?.lines ?? []).map((text, index) => {
    const pieces = piecesOf(text).map(({ kind, text }) =>
      kind === "plain" ? text : make("span", { className: kind }, text),
    );
    const row = make("div", { className: withCode.has(index + 1) ? "line code" : "line" });
    row.dataset.line = index + 1;
    row.append(
      make("span", {}, index + 1),
      make("span"),
      make("span"),
      make("code", {}, ...pieces),
    );
    return row;
  });
  pane.replaceChildren(...rows);
  byId("file").value = file;
  return rows;
}

function drawCycles(file, rows) {
  const { profile } = session.engine;
  const costs = new Map(
    profile.lines().flatMap((each) => (each.file === file ? [[each.line, each]] : [])),
  );
  const inAll = ({ cycles, called }) => cycles + called;
  // A call to the main loop would dwarf every other line, so calls have a scale of their own.
  const most = (measure) => Math.max(1, ...[...costs.values()].map(measure));
  const [mostOwn, mostInAll] = [most((each) => each.cycles), most(inAll)];
  rows.forEach((row, index) => {
    const [, cycles, times] = row.children;
    const cost = costs.get(index + 1);
    row.classList.toggle("breakpoint", Boolean(breakpointOn(file, index + 1)));
    if (!cost && !cycles.textContent) return;
    cycles.textContent = cost ? brief(inAll(cost)) : "";
    times.textContent = cost ? brief(cost.count) : "";
    cycles.className = cost?.called ? "calls" : "";
    const heat = cost?.called ? inAll(cost) / mostInAll : (cost?.cycles ?? 0) / mostOwn;
    cycles.style.setProperty("--heat", `${100 * heat}%`);
    cycles.title = cost ? explain(cost, profile.cycles) : "";
  });
}

function explain({ cycles, called, count }, all) {
  const share = ((100 * (cycles + called)) / all).toFixed(1);
  const each = ((cycles + called) / Math.max(1, count)).toFixed(1);
  const inside = called ? `, of which ${whole(called)} were in what it called` : "";
  return `${whole(cycles + called)} cycles${inside}\n${each} each time, and ${share}% of all`;
}

function drawStop(file, rows) {
  for (const element of additions) element.remove();
  additions = [];
  for (const row of pane.querySelectorAll(".here, .caller, .wrote"))
    row.classList.remove("here", "caller", "wrote");
  const [innermost] = session.places;
  const rowOf = (place) => (file && place?.file === file ? rows[place.line - 1] : undefined);
  for (const { span } of session.places)
    for (const place of span ? [span, ...span.parents] : []) rowOf(place)?.classList.add("caller");
  if (!innermost) return;

  rowOf(session.writer)?.classList.add("wrote");
  const { span } = innermost;
  const here = rowOf(span);
  here?.classList.add("here");
  const isMade = here && (span.parents.length > 0 || /\{[{%]/.test(textOf(span)));
  if (!span?.file || isMade || (here && isOneOfSeveral(span))) {
    additions.push(...instructionRows(innermost));
    const above = here ?? rowOf(session.place.span);
    if (above) above.after(...additions);
    else pane.prepend(...additions);
  }
  if (here) noteValues(span, rowOf);
}

function noteValues(span, rowOf) {
  const { spans } = session.engine.code;
  const noted = new Set(); // Lines, and the variables that have been shown
  for (const each of spans.slice(Math.max(0, span.id - NOTED), span.id + 1).toReversed()) {
    if (each.routine !== span.routine || !rowOf(each) || noted.has(each.line)) continue;
    const aimed = each === span && target();
    const found = [...variablesOn(each).filter(({ size }) => size <= 2), ...(aimed ? [aimed] : [])];
    const fresh = found.filter((one) => !noted.has(one.name) && describe(one) !== "hardware");
    const notes = fresh.map((one) =>
      make("mark", {}, `${one.name.split(".").at(-1)} = ${describe(one)}`),
    );
    for (const key of [each.line, ...fresh.map((one) => one.name)]) noted.add(key);
    const code = rowOf(each).lastChild;
    for (const note of notes) code.insertBefore(note, code.querySelector(".comment"));
    additions.push(...notes);
  }
}

function scrollTo(row) {
  const [top, margin] = [row.offsetTop - pane.scrollTop, pane.clientHeight / 6];
  if (top < margin || top > pane.clientHeight - 2 * margin)
    pane.scrollTop = row.offsetTop - 0.4 * pane.clientHeight;
  if (!row.matches(".here")) row.animate({ background: ["#46aaff50", "transparent"] }, 900);
}

onRedraw(() => {
  const { files, shown, place } = session;
  const file = shown?.file;
  const isNew = drawn.files !== files || drawn.file !== file;
  const rows = isNew ? drawFile(file) : drawn.rows;
  drawCycles(file, rows);
  drawStop(file, rows);
  if ((isNew || drawn.shown !== shown) && rows[shown?.line - 1]) scrollTo(rows[shown.line - 1]);
  drawn = { files, file, shown, place, rows };
  const lack = files.size
    ? files.get(file)?.fault
    : "This disc was not built here, so it has no source.";
  byId("why").textContent = [machine.isPaused ? session.why : "Running.", lack]
    .filter(Boolean)
    .join(" ");
  byId("why").className = machine.isPaused || lack ? "stopped" : "";
});

/** What the name under the pointer means. */
function meaning(element) {
  const line = Number(element.closest("[data-line]")?.dataset.line);
  if (!line || !element.matches(".name, .label")) return null;
  return lookUp(element.textContent.replace(/^\.[*^]?/, ""), { file: drawn.file, line });
}

pane.onclick = ({ target }) => {
  const [found, row] = [meaning(target), target.closest("[data-line]")];
  if (found?.span?.isCode) show(found);
  else if (found) watch(found.name);
  else if (row && getSelection().isCollapsed)
    toggleBreakpoint(drawn.file, Number(row.dataset.line));
};

pane.onpointerover = ({ target }) => {
  const found = meaning(target);
  if (!found) return;
  const value = `&${found.address.toString(16).toUpperCase()}`;
  if (found.span?.isCode) target.title = `${found.name} is at ${value}. Click to go there.`;
  else if (found.isLabel) target.title = `${describe(found)}, at ${value}. Click to watch it.`;
  else target.title = `${found.name} = ${value} = ${found.address}. Click to watch that address.`;
  target.classList.add("known");
};

byId("file").onchange = ({ target }) => {
  target.blur();
  show({ file: target.value, line: 1 });
};

byId("find").onchange = ({ target }) => {
  const found = lookUp(target.value.trim());
  target.ariaInvalid = Boolean(target.value) && !found?.file;
  if (!found?.file) return;
  target.value = "";
  target.blur();
  show(found);
};
