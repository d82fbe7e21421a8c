// A new lap, clicked out on the map. The server keeps the points, so Undo covers them too.

import { attempt, showNewLap } from "./dialogs.js";
import { byId, metres } from "./dom.js";
import { fit, layers, map, toGround, toPixel, view } from "./map_view.js";
import { change } from "./requests.js";
import { store, update } from "./store.js";
import { apart, colour, nearestOnLine } from "./surface.js";

const FEWEST_POINTS = 3;
const POINT_REACH = 7;
const LINE_REACH = 4;

let steps = []; // Changes to the tracing that are shown already, but not yet answered
let held = null; // One more, for as long as something is being dragged
let chosen = null; // The point that Delete would take

/** The picture's place and the points, as they are drawn. */
export function tracing() {
  return [...steps, held].reduce((now, step) => step?.(now) ?? now, store.file.tracing);
}

/** Make a change, which is a function from one tracing to the next. */
export async function changeTracing(step) {
  steps.push(step);
  update("hover");
  const details = () => ({ kind: "tracing", tracing: step(store.file.tracing) });
  await change("edit", details, { isDurable: true });
  steps = steps.filter((each) => each !== step);
  update("hover");
}

/** A gesture that drags part of the tracing. `stepFor(pixel)` gives the change so far. */
export function dragTracing(stepFor) {
  let isCancelled = false;
  function end() {
    [held, store.drag] = [null, null];
    map.redraw();
  }
  function cancel() {
    isCancelled = true;
    end();
  }
  return {
    move(pixel) {
      if (!isCancelled) [held, store.drag] = [stepFor(pixel), { cancel }];
      map.redraw();
    },
    drop() {
      if (held) changeTracing(held);
      end();
    },
    cancel,
  };
}

export function setMode(mode) {
  chosen = null;
  document.body.classList.toggle("tracing", Boolean(mode?.hidesTrack));
  byId("prompt").hidden = !mode;
  byId("tools").hidden = Boolean(mode);
  byId("prompt-text").textContent = mode?.words ?? "";
  update("choice", { mode, hover: null });
}

export function followPointer(pixel) {
  store.mode.pointer = pixel;
  map.redraw();
}

// A point is known by where it is, since its index may change before a step's turn comes.
const isAt = (a) => (b) => a[0] === b[0] && a[1] === b[1];

const withPoints = (alter) => (now) => ({ ...now, points: alter(now.points), is_fitted: false });

/** The change that puts some points in the place of one. */
const replacing = (point, ...others) =>
  withPoints((points) => points.flatMap((each) => (isAt(point)(each) ? others : [each])));

/** The point under a pixel, or else the one after which the line under it runs. */
function under(pixel) {
  const { points, is_fitted: isFitted } = tracing();
  const pixels = points.map(toPixel);
  const gaps = pixels.map((each) => apart(each, pixel));
  const least = Math.min(...gaps);
  if (least < POINT_REACH) return { point: points[gaps.indexOf(least)] };
  const onLine = nearestOnLine(isFitted ? [...pixels, pixels[0]] : pixels, pixel);
  return onLine.gap < LINE_REACH ? { after: points[onLine.index] } : {};
}

function press(pixel) {
  const { point, after } = under(pixel);
  const choose = (it) => {
    chosen = it;
    update("hover");
    return it;
  };
  if (point) {
    const { points, is_fitted: isFitted } = tracing();
    const closesTheLap = point === points[0] && !isFitted && canFinish();
    return {
      click: closesTheLap ? finishTrace : () => choose(point),
      ...dragTracing((to) => replacing(point, choose(toGround(to)))),
    };
  }
  if (after) {
    const insert = (to) => replacing(after, after, choose(toGround(to)));
    return { click: () => changeTracing(insert(pixel)), ...dragTracing(insert) };
  }
  const added = toGround(pixel);
  return {
    click() {
      chosen = null;
      changeTracing(withPoints((points) => [...points, added]));
    },
  };
}

export function trace() {
  setMode({
    words:
      "Click round the middle of the road from the start line, more often in the bends. Drag a point to move it, or the line to add one.",
    hidesTrack: true,
    isTracing: true,
    press,
    hover: followPointer,
  });
}

/** Take up a trace of which no track has been made, or put away one of which it has. */
export function resumeTracing() {
  const { points, is_fitted: isFitted } = tracing();
  if (points.length && !isFitted) trace();
  else if (isFitted && store.mode?.isTracing) setMode(null);
}

export const hasPoints = () => Boolean(store.mode?.isTracing && tracing().points.length);
export const canFinish = () => hasPoints() && tracing().points.length >= FEWEST_POINTS;

/** The chosen one, or else the last. */
export function deletePoint() {
  const { points } = tracing();
  changeTracing(replacing((chosen && points.find(isAt(chosen))) ?? points.at(-1)));
  chosen = null;
}

export const clearPoints = () => changeTracing(withPoints(() => []));

export async function finishTrace() {
  const job = async ({ work, edit }) => edit({ kind: "adopt", ...(await work("trace")) });
  if (!(await attempt("Fitting straights and bends…", job))) return;
  setMode(null);
  showNewLap();
  fit();
}

layers.over.push(() => {
  if (!store.mode?.isTracing) return;
  const { points, is_fitted: isFitted } = tracing();
  const { pointer } = store.mode;
  const pixels = points.map(toPixel);
  if (!pixels.length) return;
  const isAdding = pointer && !held && !Object.keys(under(pointer)).length;
  const line = [...pixels, ...(isAdding ? [pointer] : isFitted ? [pixels[0]] : [])];
  map.stroke(line, colour("ground"), 5);
  map.stroke(line, colour("chosen"), 2.5);
  points.forEach((point, index) => {
    if (chosen && isAt(chosen)(point)) map.dot(pixels[index], 7.5, colour("accent"), "#fff");
    else map.dot(pixels[index], index ? 3.5 : 7, colour(index ? "chosen" : "text"));
  });
  if (!isAdding) return;
  const length = line.slice(1).reduce((sum, pixel, index) => sum + apart(pixel, line[index]), 0);
  map.text(metres(length / view.scale), [pointer[0] + 14, pointer[1] - 14], colour("text"), "left");
});
