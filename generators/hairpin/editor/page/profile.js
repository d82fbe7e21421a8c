// The heights round the lap, from the start line, with a dot to drag at the start of each section.

import { byId, metres } from "./dom.js";
import { chooseAt, edit, fromLine, on, placeAt, startDrag, store, update } from "./store.js";
import { apart, colour, roundStep, Surface } from "./surface.js";

const MARGIN = { left: 52, right: 16, top: 22, bottom: 22 };
const LEAST_RANGE = 40;
const REACH = 9;

const profile = new Surface(byId("profile"), paint);
let range = [0, LEAST_RANGE];
let held = null; // The index of the dot that is under the pointer, or is being dragged
let isDragging = false;

const across = () => profile.width - MARGIN.left - MARGIN.right;
const upwards = () => (profile.height - MARGIN.top - MARGIN.bottom) / (range[1] - range[0]);
const xOf = (along) => MARGIN.left + (along / store.scene.length) * across();
const yOf = (height) => profile.height - MARGIN.bottom - (height - range[0]) * upwards();

export const spotPixel = ({ distance, height }) => [xOf(fromLine(distance)), yOf(height)];

function distanceAt([x]) {
  const share = Math.min(0.9999, Math.max(0, (x - MARGIN.left) / across()));
  return (store.scene.startLine + share * store.scene.length) % store.scene.length;
}

/** Call `draw` for a line of distances and heights, twice over, since it may cross the start line. */
function wrapped(places, draw) {
  const { startLine, length } = store.scene;
  for (const laps of [-1, 0, 1, 2]) {
    draw(
      places.map(([distance, height]) => [xOf(distance - startLine + laps * length), yOf(height)]),
    );
  }
}

function paint() {
  if (!store.scene) return;
  const { sections, spots, lowest, highest } = store.scene;
  const spare = Math.max((LEAST_RANGE - (highest - lowest)) / 2, (highest - lowest) / 6);
  if (!isDragging) range = [lowest - spare, highest + spare];
  drawAxes();
  profile.context.save();
  profile.context.beginPath();
  profile.context.rect(MARGIN.left, 0, across(), profile.height - MARGIN.bottom);
  profile.context.clip();
  const placesOf = (section) => section.points.map((point) => [point[3], point[2]]);
  const shade = (style) => (line) =>
    profile.fill([...line, [line.at(-1)[0], profile.height], [line[0][0], profile.height]], style);
  wrapped(sections.flatMap(placesOf), shade("#46aaff22"));
  sections.forEach((section, index) => {
    const isChosen = index === store.selected;
    const style = colour(section.isSteep ? "error" : isChosen ? "chosen" : "accent");
    if (isChosen) wrapped(placesOf(section), shade("#ffd24a40"));
    wrapped(placesOf(section), (line) => profile.stroke(line, style, isChosen ? 3 : 2));
  });
  if (spots[held]?.room) wrapped(spots[held].room, drawRoom);
  profile.context.restore();
  drawMarks();
}

function drawAxes() {
  const step = roundStep((range[1] - range[0]) / 4);
  for (let height = Math.ceil(range[0] / step) * step; height <= range[1]; height += step) {
    const y = yOf(height);
    profile.stroke(
      [
        [MARGIN.left, y],
        [MARGIN.left + across(), y],
      ],
      "#ffffff10",
      1,
    );
    profile.text(metres(height + 0), [MARGIN.left - 8, y], colour("faint"), "right", 11);
  }
  const stride = roundStep((store.scene.length * 70) / across());
  for (let along = 0; xOf(along) < profile.width - 30; along += stride) {
    const words = along ? metres(along) : "Start";
    profile.text(words, [xOf(along), profile.height - 10], colour("faint"), "center", 11);
  }
}

/** The heights that a dot can take within the gradient limit, seen from the dots to each side. */
function drawRoom([before, top, after, bottom]) {
  profile.fill([before, top, after, bottom], "#5adc9618");
  profile.stroke([before, top, after, bottom, before], "#5adc96", 1, { dash: [4, 4] });
}

function drawMarks() {
  const { spots, gradientLimit } = store.scene;
  for (const [distance, style] of [
    [store.hover, "#ffffff50"],
    [store.camera, colour("text")],
  ]) {
    if (distance === null) continue;
    const x = xOf(fromLine(distance));
    profile.stroke(
      [
        [x, MARGIN.top],
        [x, profile.height - MARGIN.bottom],
      ],
      style,
      1,
    );
  }
  spots.forEach((spot, index) => {
    const style = colour(spot.section === store.selected || index === held ? "chosen" : "text");
    if (index === held) profile.dot(spotPixel(spot), 6, style);
    else if (spot.isGiven) profile.dot(spotPixel(spot), spots.length > 60 ? 3 : 4.5, style);
    else profile.dot(spotPixel(spot), 2.5, colour("ground"), style);
  });
  let words = "Heights: drag a dot, or double-click to make one";
  if (spots[held]) {
    const where = spots[held].room ? ", between the green lines" : "";
    words = `${spots[held].height.toFixed(1)} m high. Keep gradients within ${gradientLimit}${where}`;
  } else if (store.hover !== null) {
    const [behind, here, ahead] = [-2, 0, 2].map((by) => placeAt(store.hover + by).height);
    const gradient = ((ahead - behind) * 25).toFixed(1);
    words = `${here.toFixed(1)} m high, at a gradient of ${gradient}%. The limit is ${gradientLimit}`;
  }
  profile.text(words, [MARGIN.left, 12], colour("faint"), "left", 11);
}

function spotAt(pixel) {
  if (!pixel || !store.scene) return null;
  const gaps = store.scene.spots.map((spot) => apart(pixel, spotPixel(spot)) - 2 * spot.isGiven);
  return Math.min(...gaps) < REACH ? gaps.indexOf(Math.min(...gaps)) : null;
}

function press(from) {
  held = spotAt(from);
  if (!store.scene) return {};
  if (held === null) {
    const scrub = (pixel) => chooseAt(distanceAt(pixel));
    return { click: () => scrub(from), move: scrub };
  }
  const { section, part, distance, height } = store.scene.spots[held];
  const drag = startDrag(([to]) => ({ kind: "height", section, part, height: to }), [height]);
  chooseAt(distance);
  return {
    move(pixel) {
      isDragging = true;
      drag.move([height + (from[1] - pixel[1]) / upwards()]);
    },
    async drop() {
      await drag.drop();
      isDragging = false;
      profile.redraw();
    },
  };
}

profile.onGesture(press, (pixel) => {
  held = spotAt(pixel);
  profile.canvas.style.cursor = held === null ? "" : "ns-resize";
  update("hover", { hover: pixel && store.scene ? distanceAt(pixel) : null });
});

profile.canvas.ondblclick = (event) => {
  const pixel = profile.pixelOf(event);
  if (store.scene && spotAt(pixel) === null) edit("spot", { distance: distanceAt(pixel) });
};

on("file scene choice hover", () => profile.redraw());
