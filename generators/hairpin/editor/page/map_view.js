// Drawing the circuit from above.

import { byId, metres } from "./dom.js";
import { freshReport, on, placeAt, store } from "./store.js";
import { apart, colour, roundStep, Surface } from "./surface.js";

const NARROWEST_ROAD = 9;
const NARROWEST_WITH_KEY = 560;
const LONGEST_LABEL = 28;

export const map = new Surface(byId("map"), paint);

/** The ground at the middle of the map, and the pixels in a metre. */
export const view = { x: 0, z: 0, scale: 0.5 };

/** Functions that draw under the road, beside it and over everything, or give rows of the key. */
export const layers = { under: [], beside: [], over: [], key: [] };

export const toPixel = ([x, z]) => [
  map.width / 2 + (x - view.x) * view.scale,
  map.height / 2 - (z - view.z) * view.scale,
];

export const toGround = ([x, y]) => [
  view.x + (x - map.width / 2) / view.scale,
  view.z - (y - map.height / 2) / view.scale,
];

export const roadPixels = (section = store.scene) =>
  Math.max(NARROWEST_ROAD, section.width * view.scale);

export function fit(points = store.scene?.sections.flatMap((section) => section.points)) {
  if (!points) return;
  settle();
  const [xs, zs] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [west, east, south, north] = [xs, zs].flatMap((v) => [Math.min(...v), Math.max(...v)]);
  view.scale = Math.min(
    Math.max(map.width - 200, map.width * 0.7) / Math.max(east - west, 50),
    Math.max(map.height - 90, map.height * 0.7) / Math.max(north - south, 50),
  );
  Object.assign(view, { x: (west + east) / 2, z: (south + north) / 2 });
  fitted = { ...view, points };
  map.redraw();
}

/** About a pixel, or else about the chosen section. */
export function zoom(factor, about) {
  const isChosen = store.selected !== null && !store.mode;
  const pixel = about ?? (isChosen ? pixelNear(store.camera) : [map.width / 2, map.height / 2]);
  const [x, z] = toGround(pixel);
  view.scale = Math.min(30, Math.max(0.005, view.scale * factor));
  const [movedX, movedZ] = toGround(pixel);
  Object.assign(view, { x: view.x + x - movedX, z: view.z + z - movedZ });
  map.redraw();
}

/** The pixel that is some way to the right of a place on the road, and some way ahead of it. */
export function pixelNear(distance, right = 0, ahead = 0) {
  const { x, z, east, north } = placeAt(distance);
  const [left, top] = toPixel([x, z]);
  return [left + north * right + east * ahead, top + east * right - north * ahead];
}

/** 1 if the outside of the circuit is on the driver's right, else -1. */
const outside = () => (store.scene.direction === "clockwise" ? -1 : 1);

export const flagPixel = () =>
  pixelNear(store.scene.startLine, outside() * (roadPixels() / 2 + 20));

let lastSize = [map.width, map.height];
let fitted = null;

/**
 * The map keeps its top edge still as the list of problems grows, so that it does not jump. It is
 * fitted again only if part of the circuit would be hidden, and the user has not moved it.
 */
function settle() {
  const [width, height] = lastSize;
  const isFitted = fitted?.x === view.x && fitted.z === view.z && fitted.scale === view.scale;
  lastSize = [map.width, map.height];
  view.z -= (map.height - height) / 2 / view.scale;
  if (!isFitted || (width === map.width && height === map.height)) return;
  fitted.z = view.z;
  const isHidden = fitted.points.some((point) => toPixel(point)[1] > map.height);
  if (!map.isPressed && (isHidden || width !== map.width)) fit(fitted.points);
}

let lastScene = null;

function paint() {
  settle();
  drawGraticule();
  for (const layer of layers.under) layer();
  lastScene = store.scene ?? lastScene;
  if (!store.scene && !store.mode?.hidesTrack) {
    // Text that is half typed has no lap, so the last one stays in view, faintly.
    for (const section of lastScene?.sections ?? []) {
      map.stroke(section.points.map(toPixel), colour("edge"), 2, { dash: [4, 4] });
    }
  } else if (!store.mode?.hidesTrack) {
    const lines = store.scene.sections.map((section) => section.points.map(toPixel));
    drawRoad(lines);
    for (const layer of layers.beside) layer();
    drawGrids();
    drawRacingLine();
    if (store.file.source.length) {
      const loop = [...store.file.source, store.file.source[0]].map(toPixel);
      map.stroke(loop, "#ffffff80", 1, { dash: [3, 4] });
    }
    drawStart();
    drawNames(lines);
    drawProblems();
    drawCamera();
  }
  for (const layer of layers.over) layer();
  drawKey();
}

function drawGraticule() {
  const step = roundStep(70 / view.scale);
  const [west, north] = toGround([0, 0]);
  const [x, y] = toPixel([Math.floor(west / step) * step, Math.ceil(north / step) * step]);
  for (let along = 0; along < Math.max(map.width, map.height) + 200; along += step * view.scale) {
    map.stroke(
      [
        [x + along, 0],
        [x + along, map.height],
      ],
      "#ffffff09",
      1,
    );
    map.stroke(
      [
        [0, y + along],
        [map.width, y + along],
      ],
      "#ffffff09",
      1,
    );
  }
}

function drawRoad(lines) {
  const { sections, isClosed } = store.scene;
  const widths = sections.map(roadPixels);
  lines.forEach((line, index) => {
    map.stroke(line, colour("edge"), widths[index] + 2);
  });
  if (lines[store.selected]) {
    const width = widths[store.selected];
    map.stroke(lines[store.selected], "#ffd24a30", width + 16, { lineCap: "butt" });
    map.stroke(lines[store.selected], colour("chosen"), width + 5, { lineCap: "butt" });
  }
  lines.forEach((line, index) => {
    map.stroke(line, colour("road"), widths[index]);
  });
  sections.forEach(({ start }, index) => {
    const ends = [-1, 1].map((side) => pixelNear(start + 0.001, (side * widths[index]) / 2));
    map.stroke(ends, colour("edge"), 1);
  });
  if (!isClosed) {
    map.stroke([lines.at(-1).at(-1), lines[0][0]], colour("error"), 2, { dash: [6, 6] });
  }
}

/** Each game's grid is a bracket along the inside of the road. */
function gridLines() {
  return store.scene.grids.map((grid, row) => {
    const right = -outside() * (roadPixels() / 2 + 15 + 5 * row);
    const front = store.scene.startLine + (row ? (store.report?.revsLineMoved ?? 0) : 0);
    const along = Array.from({ length: 25 }, (_, step) => (grid.metres * step) / 24);
    return along.map((back) => pixelNear(front - back, right));
  });
}

function drawGrids() {
  gridLines().forEach((line, row) => {
    map.stroke(line, colour(row ? "revs" : "accent"), 3, { lineCap: "butt", dash: [5, 2] });
  });
}

function drawRacingLine() {
  const line = freshReport()?.line;
  if (!line) return;
  const width = Math.min(5, Math.max(2.5, view.scale * 2));
  const pixels = line.map(toPixel);
  pixels.forEach((pixel, index) => {
    map.stroke([pixel, pixels[(index + 1) % pixels.length]], line[index][2], width);
  });
}

function chequer(corner, size, columns) {
  for (let square = 0; square < 2 * columns; square++) {
    const [across, along] = [Math.floor(square / 2) - columns / 2, (square % 2) - 1];
    const steps = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ];
    const shade = (Math.floor(square / 2) + square) % 2 ? "#000" : "#fff";
    map.fill(
      steps.map(([a, b]) => corner((across + a) * size, (along + b) * size)),
      shade,
    );
  }
}

function drawStart() {
  const { startLine } = store.scene;
  const near = (right, ahead) => pixelNear(startLine, right, ahead);
  const flag = flagPixel();
  const side = outside() * (roadPixels() / 2 + 20);
  map.stroke([near(0, 0), flag, near(side, 40)], colour("text"), 1.5);
  map.fill([near(side, 50), near(side - 5, 38), near(side + 5, 38)], colour("text"));
  chequer(near, (roadPixels() + 4) / 4, 4);
  map.dot(flag, 10, colour("raised"), colour("text"));
  for (const up of [-3, 3]) chequer((x, y) => [flag[0] + x, flag[1] + y + up], 3, 4);
}

/** Each name goes on whichever side of the road has room, or is left for a closer view. */
function drawNames(lines) {
  const { sections, startLine } = store.scene;
  const side = outside() * (roadPixels() / 2 + 20);
  const taken = [-8, 8].flatMap((out) =>
    [0, 22, 44].map((on) => pixelNear(startLine, side + out, on)),
  );
  const obstacles = [...lines.flat(), ...taken, ...gridLines().flat()];
  const boxes = [];
  const first = (index) => (index === store.selected ? 2 : Number(sections[index].radius > 0));
  for (const index of [...sections.keys()].sort((a, b) => first(b) - first(a))) {
    const { name, start, length, kind } = sections[index];
    if (!name) continue;
    const text = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    const half = map.measure(text) / 2 + 3;
    const middle = pixelNear(start + length / 2);
    const away = { left: 1, right: -1, straight: outside() }[kind];
    const spots = [away, -away, 2.2 * away].map((way) => {
      const [x, y] = pixelNear(start + length / 2, way * (roadPixels() / 2 + 14));
      const [dx, dy] = [x - middle[0], y - middle[1]].map((part) => part / apart([x, y], middle));
      return [x + Math.max(-1, Math.min(1, 2 * dx)) * half, y + dy * 9, half];
    });
    const isClear = ([x, y]) =>
      y > 8 &&
      y < map.height - 8 &&
      !boxes.some((box) => Math.abs(box[0] - x) < box[2] + half && Math.abs(box[1] - y) < 15) &&
      !obstacles.some(([a, b]) => Math.abs(a - x) < half + 4 && Math.abs(b - y) < 12);
    const spot = spots.find(isClear) ?? (index === store.selected ? spots[0] : null);
    if (spot) {
      boxes.push(spot);
      map.text(text, spot, colour(index === store.selected ? "chosen" : "label"));
    }
  }
}

function drawProblems() {
  for (const { distance, kind } of freshReport()?.problems.toReversed() ?? []) {
    if (distance === null) continue;
    const pixel = pixelNear(distance);
    map.dot(pixel, roadPixels() / 2 + 11, "#0000", colour(kind));
    const badge = [pixel[0] + roadPixels() / 2 + 8, pixel[1] - roadPixels() / 2 - 8];
    map.dot(badge, 8, colour(kind));
    Object.assign(map.context, { fillStyle: "#000", font: "bold 12px sans-serif" });
    Object.assign(map.context, { textAlign: "center" }).fillText("!", badge[0], badge[1] + 1);
  }
}

function drawCamera() {
  if (store.hover !== null) map.dot(pixelNear(store.hover), 4, colour("text"));
  if (store.camera === null) return;
  const near = (right, ahead) => pixelNear(store.camera, right, ahead);
  const glow = map.context.createRadialGradient(...near(0, 0), 0, ...near(0, 0), 52);
  glow.addColorStop(0, "#ffffffa0");
  glow.addColorStop(1, "#ffffff00");
  map.fill([near(0, 0), near(-34, 52), near(34, 52)], glow);
  map.dot(near(0, 0), 5.5, colour("accent"), colour("text"));
}

/** The scale, and what the colours mean. */
function drawKey() {
  const step = roundStep(70 / view.scale);
  const [left, y] = [14, map.height - 16];
  const right = left + step * view.scale;
  map.stroke(
    [
      [left, y - 4],
      [left, y],
      [right, y],
      [right, y - 4],
    ],
    colour("faint"),
    1,
  );
  map.text(metres(step), [right + 6, y - 1], colour("faint"), "left", 11);
  if (!store.scene || store.mode?.hidesTrack || map.width < NARROWEST_WITH_KEY) return;
  const band = (shades) => (ends) => {
    const size = (ends[1][0] - ends[0][0]) / shades.length;
    shades.forEach((shade, step) => {
      const part = [step, step + 1].map((end) => [ends[0][0] + end * size, ends[0][1]]);
      map.stroke(part, shade, 3, { lineCap: "butt" });
    });
  };
  const { grids } = store.scene;
  const rows = grids.map((grid, row) => [grid.name, band([colour(row ? "revs" : "accent")])]);
  if (store.report?.speeds) rows.push([store.report.speeds, band(store.report.shades)]);
  if (store.file.source.length) {
    rows.push(["Source", band(["#fff8", "#0000", "#fff8", "#0000", "#fff8"])]);
  }
  [...rows, ...layers.key.flatMap((layer) => layer())].forEach(([words, draw], row) => {
    const top = y - 20 - 14 * row;
    draw([0, 22].map((along) => [left + along, top]));
    map.text(words, [left + 28, top], colour("faint"), "left", 11);
  });
}

on("file scene report choice hover", () => map.redraw());
