// The table of routines, by the cycles that they have cost.

import { byId, make } from "../dom.js";
import { brief, colourOf } from "./format.js";
import { onRedraw, redraw, session, show, shownFrame } from "./session.js";

const MOST_ROWS = 60;
const COLUMNS = {
  calls: (routine) => routine.calls,
  own: (routine) => routine.own,
  total: (routine) => routine.total,
  each: (routine) => (isOnlyCalled(routine) ? routine.total / routine.calls : 0),
  inFrame: (routine) => shownFrame()?.routines.get(routine.name) ?? 0,
};

/** The total of one that is also jumped to says nothing of what a call costs. */
const isOnlyCalled = ({ calls, span }) =>
  calls > 0 && !(span && session.engine.profile.runsOfSpan[span.id] > calls + 1);

const body = byId("routines").querySelector("tbody");
const headings = [...byId("routines").querySelectorAll("th button")];
let order = COLUMNS.own;

for (const heading of headings)
  heading.onclick = () => {
    order = COLUMNS[heading.value];
    for (const each of headings) each.ariaPressed = each === heading;
    redraw();
  };

function addRow() {
  const name = make("td", {}, make("span", { className: "swatch" }), make("span"));
  return body.appendChild(make("tr", {}, name, ...headings.map(() => make("td"))));
}

// The rows stay and their words change, so that a click is not lost while the machine runs.
onRedraw(() => {
  const { profile } = session.engine;
  const routines = profile
    .routines()
    .sort((a, b) => order(b) - order(a))
    .slice(0, MOST_ROWS);
  while (body.rows.length > routines.length) body.lastChild.remove();
  routines.forEach((routine, index) => {
    const row = body.rows[index] ?? addRow();
    const [name, ...figures] = row.cells;
    const percent = (cycles) => `${((100 * cycles) / profile.cycles).toFixed(1)}%`;
    name.firstChild.style.background = colourOf(routine.name, routine.span);
    name.lastChild.textContent = routine.name;
    name.style.setProperty("--heat", `${(100 * order(routine)) / (order(routines[0]) || 1)}%`);
    row.title = `${routine.name}: ${percent(routine.own)} of all cycles, or ${percent(routine.total)} with what it calls`;
    row.onclick = () => show(routine.span);
    Object.values(COLUMNS).forEach((measure, column) => {
      figures[column].textContent = measure(routine) ? brief(measure(routine)) : "";
    });
  });
});
