// What the debugger's panes share. Whatever changes it calls `redraw`.

import { machine } from "../machine.js";

export const session = {
  /** The `Debugger` that runs beside the processor. */
  engine: null,
  /** Each file's `title` and `lines`, and a `fault` if they cannot be trusted. */
  files: new Map(),
  /** Why the machine stopped, in words. */
  why: "",
  /** The span that wrote to a watched variable, if that is why. */
  writer: null,
  /** The cycles between the last two stops. */
  ran: 0,
  /** The places that it stopped in, innermost first, and the one that is being looked at. */
  places: [],
  place: null,
  /** The line that the source pane was last sent to. */
  shown: null,
  /** A frame that was picked from the chart. Otherwise the newest is shown. */
  frame: null,
};

const panes = [];
export const onRedraw = (draw) => panes.push(draw);

export function redraw() {
  if (session.engine?.beeb !== machine.beeb) return; // It is being replaced
  for (const draw of panes) draw();
}

/** Send the source pane to something with a `file` and a `line`, if it has them. */
export function show(where) {
  if (where?.file) session.shown = { file: where.file, line: where.line };
  redraw();
}

export const shownFrame = () => session.frame ?? session.engine.profile.frames.at(-1);

export const textOf = ({ file, line }) => session.files.get(file)?.lines[line - 1] ?? "";
