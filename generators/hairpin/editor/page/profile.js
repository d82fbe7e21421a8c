// The heights round the lap, from the start line, with a dot to drag at the start of each section.

import { byId, metres } from "./dom.js";
import { startDrag } from "./dragging.js";
import { editAt, holdSection } from "./requests.js";
import { chooseAt, fromLine, on, placeAt, store, update } from "./store.js";
import { apart, colour, roundStep, Surface } from "./surface.js";

const MARGIN = { left: 52, right: 16, top: 22, bottom: 22 };
const LEAST_RANGE = 40;
const LEAST_ZOOMED_RANGE = 4;
const NARROWEST = 60;
const REACH = 9;

const profile = new Surface(byId("profile"), paint);
let range = [0, LEAST_RANGE];
let shown = [0, 1]; // The shares of the lap, from the start line, at the left and the right
let held = null; // The index of the dot that is under the pointer, or is being dragged
let isDragging = false;

const across = () => profile.width - MARGIN.left - MARGIN.right;
const upwards = () => (profile.height - MARGIN.top - MARGIN.bottom) / (range[1] - range[0]);
const span = () => shown[1] - shown[0];
const xOf = (along) => MARGIN.left + ((along / store.scene.length - shown[0]) / span()) * across();
const shareAt = (x) => shown[0] + ((x - MARGIN.left) / across()) * span();
const limit = () => store.scene.gradients[store.target];
const yOf = (height) => profile.height - MARGIN.bottom - (height - range[0]) * upwards();

export const spotPixel = ({ distance, height }) => [xOf(fromLine(distance)), yOf(height)];

function distanceAt([x]) {
  const share = Math.min(0.9999, Math.max(0, shareAt(x)));
  return (store.scene.startLine + share * store.scene.length) % store.scene.length;
}

function show(left, width) {
  const from = Math.min(1 - width, Math.max(0, left));
  shown = [from, from + width];
  profile.redraw();
}

/** About a pixel, or else about the camera. The heights zoom with it, to fit what is in view. */
export function zoomProfile(factor, pixel) {
  if (!store.scene) return;
  const about = pixel ? shareAt(pixel[0]) : fromLine(store.camera) / store.scene.length;
  const width = Math.min(1, Math.max(NARROWEST / store.scene.length, span() / factor));
  show(about - width * (pixel ? (about - shown[0]) / span() : 0.5), width);
}

function heightsInView() {
  const { sections, length } = store.scene;
  const isInView = (share) => share >= shown[0] && share <= shown[1];
  const points = sections.flatMap((section) => section.points);
  const heights = [
    ...points.filter((point) => isInView(fromLine(point[3]) / length)).map((point) => point[2]),
    ...[MARGIN.left, MARGIN.left + across()].map((x) => placeAt(distanceAt([x])).height),
  ];
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const least = Math.max(LEAST_ZOOMED_RANGE, LEAST_RANGE * span());
  const spare = Math.max((least - (highest - lowest)) / 2, (highest - lowest) / 6);
  return [lowest - spare, highest + spare];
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
  const { sections, spots } = store.scene;
  if (!isDragging) range = heightsInView();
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
    const style = colour(
      section.steepest > limit().peak ? "error" : isChosen ? "chosen" : "accent",
    );
    if (isChosen) wrapped(placesOf(section), shade("#ffd24a40"));
    wrapped(placesOf(section), (line) => profile.stroke(line, style, isChosen ? 3 : 2));
  });
  if (spots[held]?.between) wrapped(roomOf(spots[held]), drawRoom);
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
  const stride = roundStep((store.scene.length * span() * 70) / across());
  const first = Math.ceil((shown[0] * store.scene.length) / stride) * stride;
  for (let along = first; xOf(along) < profile.width - 30; along += stride) {
    const words = along ? metres(along) : "Start";
    profile.text(words, [xOf(along), profile.height - 10], colour("faint"), "center", 11);
  }
}

/** The heights that a dot can take within the gradient limit, seen from the dots to each side. */
function roomOf({ distance, between }) {
  const reach = (way) =>
    between.map(([at, height]) => height + way * limit().mean * Math.abs(at - distance));
  const [top, bottom] = [Math.min(...reach(1)), Math.max(...reach(-1))];
  return [between[0], [distance, top], between[1], [distance, bottom]];
}

function drawRoom([before, top, after, bottom]) {
  profile.fill([before, top, after, bottom], "#5adc9618");
  profile.stroke([before, top, after, bottom, before], "#5adc96", 1, { dash: [4, 4] });
}

function drawMarks() {
  const { spots } = store.scene;
  const gradientLimit = `${Number((100 * limit().mean).toFixed(1))}%`;
  for (const [distance, style] of [
    [store.hover, "#ffffff50"],
    [store.camera, colour("text")],
  ]) {
    if (distance === null) continue;
    const x = xOf(fromLine(distance));
    if (x < MARGIN.left) continue;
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
    if (Math.abs(spotPixel(spot)[0] - MARGIN.left - across() / 2) > across() / 2 + 1) return;
    const style = colour(spot.section === store.selected || index === held ? "chosen" : "text");
    if (index === held) profile.dot(spotPixel(spot), 6, style);
    else if (spot.isGiven) profile.dot(spotPixel(spot), spots.length > 60 ? 3 : 4.5, style);
    else profile.dot(spotPixel(spot), 2.5, colour("ground"), style);
  });
  let words = `Drag a dot, double-click to make one, or scroll to zoom. The limit is ${gradientLimit}`;
  if (spots[held]) {
    const where = spots[held].between ? ", between the green lines" : "";
    words = `${spots[held].height.toFixed(1)} m high. Keep gradients within ${gradientLimit}${where}`;
  } else if (store.hover !== null) {
    const [behind, here, ahead] = [-2, 0, 2].map((by) => placeAt(store.hover + by).height);
    const gradient = ((ahead - behind) * 25).toFixed(1);
    words = `${here.toFixed(1)} m high, at a gradient of ${gradient}%. The limit is ${gradientLimit}`;
  }
  profile.canvas.ariaDescription = words;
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
    const [left, width] = [shown[0], span()];
    const pan = (pixel) => show(left - ((pixel[0] - from[0]) / across()) * width, width);
    const scrub = (pixel) => chooseAt(distanceAt(pixel));
    return { click: () => scrub(from), move: width < 1 ? pan : scrub };
  }
  const { section: index, part, distance, height } = store.scene.spots[held];
  const section = holdSection(index);
  const edit = ([to]) => ({ kind: "height", section: section(), part, height: to });
  const drag = startDrag(edit, [height], () => {
    isDragging = Boolean(store.drag);
    profile.redraw();
  });
  chooseAt(distance);
  return {
    ...drag,
    move(pixel) {
      drag.move([height + (from[1] - pixel[1]) / upwards()]);
      isDragging = store.drag === drag;
    },
  };
}

profile.onZoom(zoomProfile);
profile.onGesture(press, (pixel) => {
  held = spotAt(pixel);
  profile.canvas.style.cursor = held === null ? "" : "ns-resize";
  update("hover", { hover: pixel && store.scene ? distanceAt(pixel) : null });
});

profile.canvas.ondblclick = (event) => {
  const pixel = profile.pixelOf(event);
  if (store.scene && spotAt(pixel) === null) editAt("spot", distanceAt(pixel));
};

on("file scene report choice hover", () => profile.redraw());
