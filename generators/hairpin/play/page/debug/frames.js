// Two charts of time: the cycles in each recent frame, and what called what through one of them.

import { byId, recall, remember } from "../dom.js";
import { SECOND } from "../emulator/beeb.js";
import { brief, colourOf, whole } from "./format.js";
import { lookUp } from "./names.js";
import { onRedraw, redraw, session, show, shownFrame } from "./session.js";

const FIELD = SECOND / 50;
const [BAR, AXIS, TALLEST_ROW] = [6, 16, 20]; // Pixels
const COLOURED = 10;
const [FAINT, REST] = ["#93a1ae", "#364553"];

/** A canvas that remembers what each of its boxes stands for. */
class Chart {
  boxes = [];

  constructor(id, explain, choose) {
    this.canvas = byId(id);
    const under = ({ offsetX: x, offsetY: y }) =>
      this.boxes.findLast((box) => x >= box.x && x < box.right && y >= box.y && y < box.bottom);
    this.canvas.onpointermove = (event) => {
      this.canvas.title = under(event) ? explain(under(event)) : "";
    };
    this.canvas.onclick = (event) => choose(under(event));
    new ResizeObserver(redraw).observe(this.canvas);
  }

  begin() {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = Object.assign(canvas.getContext("2d"), {
      font: "11px system-ui, sans-serif",
      textBaseline: "middle",
    });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this, { pen, boxes: [] });
    return { pen, width, height };
  }

  box(x, y, width, height, colour, meaning) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, height);
    if (meaning) this.boxes.push({ x, y, right: x + width + 1, bottom: y + height, ...meaning });
  }

  text(words, x, y, colour = FAINT) {
    this.pen.fillStyle = colour;
    this.pen.fillText(words, x, y);
  }
}

let marker = recall("marker", ""); // The label at which a frame starts
let known = new Map(); // The profile's routines, by name
const colour = (name) => colourOf(name, known.get(name)?.span);

const frames = new Chart(
  "frames",
  ({ frame, name }) =>
    `${whole(frame.cycles)} cycles${name ? `, of which ${name} took ${whole(partsOf(frame).get(name))}` : ""}\nClick to look inside`,
  (box) => {
    session.frame = box && box.frame !== session.frame ? box.frame : null;
    redraw();
  },
);

const parts = new WeakMap();

/** A frame's cycles by its outermost calls, or by routine if it makes too few for that. */
function partsOf(frame) {
  if (!parts.has(frame)) {
    const sums = new Map();
    const inside = frame.calls.filter(({ start, end }) => end - start < frame.cycles);
    let all = 0;
    for (const { name, start, end, row } of inRows({ calls: inside })) {
      if (row) continue;
      sums.set(name, (sums.get(name) ?? 0) + end - start);
      all += end - start;
    }
    parts.set(frame, all > frame.cycles / 2 ? sums : frame.routines);
  }
  return parts.get(frame);
}

/** The few routines that are worth a colour in these frames. */
function dearest(recent) {
  const sums = new Map();
  for (const frame of recent)
    for (const [name, cycles] of partsOf(frame)) sums.set(name, (sums.get(name) ?? 0) + cycles);
  return [...sums.keys()].sort((a, b) => sums.get(b) - sums.get(a)).slice(0, COLOURED);
}

function drawFrames() {
  const { width, height } = frames.begin();
  const left = 38;
  const recent = session.engine.profile.frames.slice(
    -Math.max(1, Math.floor((width - left) / BAR)),
  );
  const most = Math.max(FIELD, ...recent.map((frame) => frame.cycles));
  const [floor, scale] = [height - 6, (height - 12) / most];
  const step = FIELD * Math.ceil(most / FIELD / 5);
  for (let cycles = 0; cycles <= most; cycles += step) {
    frames.box(left - 3, floor - cycles * scale, width, 1, "#2b3947");
    frames.text(
      cycles && cycles < 1e6 ? `${cycles / 1000}k` : brief(cycles),
      0,
      floor - cycles * scale,
    );
  }
  const names = dearest(recent);
  recent.forEach((frame, index) => {
    const x = left + index * BAR;
    const tall = frame.cycles * scale;
    frames.box(x, floor - tall, BAR - 1, tall, REST, { frame });
    let y = floor;
    for (const name of names) {
      const part = (partsOf(frame).get(name) ?? 0) * scale;
      y -= part;
      if (part) frames.box(x, y, BAR - 1, part, colour(name), { frame, name });
    }
    if (frame === shownFrame()) frames.box(x - 1, floor + 2, BAR + 1, 4, "#ffd24a");
  });
  return recent;
}

const calls = new Chart(
  "calls",
  ({ name, start, end }) => `${name}: ${whole(end - start)} cycles\nScroll to zoom`,
  (box) => show(known.get(box?.name)?.span),
);
let zoom = { from: 0, share: 1 };

calls.canvas.onwheel = (event) => {
  event.preventDefault();
  const across = event.offsetX / calls.canvas.clientWidth;
  const share = Math.min(1, Math.max(0.001, zoom.share * (event.deltaY > 0 ? 1.25 : 0.8)));
  zoom = {
    share,
    from: Math.min(1 - share, Math.max(0, zoom.from + across * (zoom.share - share))),
  };
  redraw();
};

/** Each call goes in the row beneath the call that it was made in. */
function inRows({ calls }) {
  const open = [];
  return calls
    .toSorted((a, b) => a.start - b.start || a.depth - b.depth)
    .map((call) => {
      while (open.length && open.at(-1).end <= call.start) open.pop();
      return { ...call, row: open.push(call) - 1 };
    });
}

function drawCalls(frame) {
  const { pen, width, height } = calls.begin();
  if (!frame) return;
  const scale = width / (frame.cycles * zoom.share);
  const across = (cycles) => (cycles - zoom.from * frame.cycles) * scale;
  const power = 10 ** Math.ceil(Math.log10(70 / scale));
  const step = [power / 5, power / 2, power].find((each) => each * scale >= 70);
  const first = step * Math.ceil((zoom.from * frame.cycles) / step);
  for (let cycles = first; across(cycles) < width; cycles += step) {
    calls.box(across(cycles), 2, 1, height, "#2b3947");
    if (across(cycles) < width - 60) calls.text(whole(cycles), across(cycles) + 4, 7);
  }
  const stacked = inRows(frame);
  const rows = stacked.reduce((most, call) => Math.max(most, call.row + 1), 1);
  const tall = Math.min(TALLEST_ROW, (height - AXIS) / rows);
  for (const call of stacked) {
    const x = Math.max(0, across(call.start - frame.start));
    const wide = Math.min(width, across(call.end - frame.start)) - x;
    const y = AXIS + call.row * tall;
    if (wide <= 0) continue;
    calls.box(x, y, wide > 3 ? wide - 1 : wide, tall - 1, colour(call.name), call);
    if (wide < 24 || tall < 11) continue;
    const letters = Math.floor(((wide - 8) * call.name.length) / pen.measureText(call.name).width);
    if (letters < Math.min(4, call.name.length)) continue;
    const words = letters < call.name.length ? `${call.name.slice(0, letters - 1)}…` : call.name;
    calls.text(words, x + 3, y + tall / 2, known.get(call.name)?.span ? "#10161d" : "#eef2f5");
  }
}

function summary(recent, frame) {
  if (!frame) return "No whole frame has been counted yet.";
  const lengths = recent.map((each) => each.cycles);
  const mean = lengths.reduce((sum, each) => sum + each, 0) / lengths.length;
  const which = session.frame ? "The chosen frame" : "The last frame";
  const rate = `${(SECOND / mean).toFixed(1)} a second`;
  return `${which} took ${whole(frame.cycles)} cycles. Of the last ${lengths.length}, the mean is ${whole(mean)} (${rate}) and the longest ${whole(Math.max(...lengths))}.`;
}

onRedraw(() => {
  markFrames();
  known = new Map(session.engine.profile.routines().map((routine) => [routine.name, routine]));
  const recent = drawFrames();
  drawCalls(shownFrame());
  byId("frame-summary").textContent = summary(recent, shownFrame());
});

// Several overlays may have the label, so it is looked up afresh as they come and go.
function markFrames() {
  const label = marker && lookUp(marker);
  byId("marker").ariaInvalid = Boolean(marker) && !label?.span?.isCode;
  session.engine.profile.frameAt = label?.span?.isCode ? label : null;
}

export function clearProfile() {
  session.engine.profile.clear();
  session.frame = null;
  redraw();
}

byId("clear").onclick = clearProfile;
byId("marker").value = marker;
byId("marker").onchange = ({ target }) => {
  marker = target.value.trim();
  remember("marker", marker);
  target.blur();
  clearProfile();
};
