// A picture under the map, its scale, and a new lap clicked out over it.

import { ask, byId, metres, toast } from "./dom.js";
import { fit, layers, map, toGround, toPixel, view } from "./map_view.js";
import { whileBusy } from "./results.js";
import { send, store, update } from "./store.js";
import { apart, colour } from "./surface.js";

const FEWEST_POINTS = 3;
const REACH = [8, 4]; // Pixels round the first point, which closes the lap, and round the rest

/** The picture's file, its top left corner and metres to a pixel; and the unfinished lap. */
let work = { picture: null, points: [] };
let image = null;

// The work is kept in the browser, because the server writes nothing but the track.
const database = new Promise((resolve, reject) => {
  const request = indexedDB.open("hairpin");
  request.onupgradeneeded = () => request.result.createObjectStore("tracing");
  request.onsuccess = () => resolve(request.result);
  request.onerror = reject;
});
const shelf = async () =>
  (await database).transaction("tracing", "readwrite").objectStore("tracing");

function changed() {
  const { path } = store.file;
  localStorage.setItem(path, JSON.stringify(work.points)); // Which is done before a tab can close
  shelf().then((kept) => kept.put(work.picture, path), console.warn);
  byId("picture-tools").hidden = !work.picture;
  update("hover");
}

export async function restoreTracing() {
  const request = (await shelf()).get(store.file.path);
  await new Promise((resolve) => request.addEventListener("success", resolve));
  const points = JSON.parse(localStorage.getItem(store.file.path)) ?? [];
  work = { picture: request.result, points };
  if (work.picture) image = await load(work.picture.file);
  changed();
  if (!work.points.length) return;
  trace();
  fit(work.picture ? corners() : work.points);
}

async function load(file) {
  const loaded = new Image();
  loaded.src = URL.createObjectURL(file);
  await loaded.decode();
  return loaded;
}

function corners() {
  const { x, z, scale } = work.picture;
  return [
    [x, z],
    [x + image.width * scale, z - image.height * scale],
  ];
}

function setMode(mode) {
  update("choice", { mode, hover: null });
  document.body.classList.toggle("tracing", Boolean(mode?.hidesTrack));
  byId("prompt").hidden = !mode;
  byId("tools").hidden = Boolean(mode);
  byId("prompt-text").textContent = mode?.words ?? "";
}

export async function usePicture(file) {
  const loaded = await load(file).catch(() => null);
  if (!loaded) return toast(`${file.name} is not a picture that this browser can show.`, "error");
  image = loaded;
  const scale = Math.min(map.width / image.width, map.height / image.height) / view.scale;
  const [x, z] = [view.x - (image.width * scale) / 2, view.z + (image.height * scale) / 2];
  work = { picture: { file, x, z, scale }, points: [] };
  changed();
  measure(trace);
  fit(corners());
}

export function removePicture() {
  work.picture = null;
  setMode(null);
  changed();
}

/** Two clicks and the distance between them give the picture its scale. */
export function measure(next = () => setMode(null)) {
  const ends = [];
  async function click(pixel) {
    ends.push(toGround(pixel));
    map.redraw();
    if (ends.length < 2) return;
    const answer = await ask({
      title: "How far apart are those two places?",
      fields: [{ key: "distance", label: "Distance", unit: "m" }],
      choices: { scale: "Scale the picture" },
    });
    const typed = (answer?.values.distance ?? "").replace(/[, ](?=\d{3}\b)|\s*m$/g, "");
    const factor = Number(typed.replace(",", ".")) / apart(...ends);
    const [pivot] = ends.splice(0);
    if (!(factor > 0 && Number.isFinite(factor))) {
      if (answer) toast("Click two different places, then type a number of metres.", "error");
      return map.redraw();
    }
    const scaled = (point) =>
      point.map((value, axis) => pivot[axis] + (value - pivot[axis]) * factor);
    const [x, z] = scaled([work.picture.x, work.picture.z]);
    Object.assign(work.picture, { x, z, scale: work.picture.scale * factor });
    work.points = work.points.map(scaled);
    changed();
    fit(corners());
    next();
  }
  setMode({
    words: "To scale the picture, click two places that are a known distance apart.",
    hidesTrack: true,
    points: ends,
    press: (pixel) => ({ click: () => click(pixel) }),
    hover: follow,
  });
}

export function movePicture() {
  setMode({
    words: "Drag the picture into place under the track.",
    press(from) {
      const { x, z } = work.picture;
      const move = (pixel) => {
        work.picture.x = x + (pixel[0] - from[0]) / view.scale;
        work.picture.z = z - (pixel[1] - from[1]) / view.scale;
        map.redraw();
      };
      const drop = () => {
        setMode(null);
        changed();
      };
      return { move, drop };
    },
  });
}

export function trace() {
  const { points } = work;
  function press(pixel) {
    const index = points.findIndex((point, at) => apart(toPixel(point), pixel) < REACH[at ? 1 : 0]);
    const add = () => {
      points.push(toGround(pixel));
      changed();
    };
    if (index < 0) return { click: add };
    const move = (to) => {
      points[index] = toGround(to);
      map.redraw();
    };
    return { click: index ? null : finishTrace, move, drop: changed };
  }
  setMode({
    words:
      "Click round the middle of the road from the start line, more often in the bends. Backspace takes one back.",
    hidesTrack: true,
    points,
    press,
    hover: follow,
    canFinish: () => points.length >= FEWEST_POINTS,
    back() {
      points.pop();
      changed();
    },
  });
}

export async function finishTrace() {
  if (!store.mode?.canFinish?.()) return;
  const job = () => send("trace", { points: work.points }).then(() => true);
  if (!(await whileBusy("Fitting straights and bends…", job))) return;
  work.points = [];
  setMode(null);
  changed();
  fit();
  update("choice", { selected: null, camera: store.scene.startLine });
}

export async function cancelMode() {
  if (store.mode?.canFinish?.()) {
    const title = `Throw away these ${work.points.length} points?`;
    if (!(await ask({ title, choices: { discard: "Throw them away" } }))) return;
  }
  if (store.mode?.back) work.points = [];
  setMode(null);
  changed();
}

function follow(pixel) {
  store.mode.pointer = pixel;
  map.redraw();
}

layers.under.push(() => {
  if (!work.picture) return;
  const [[left, top], [right, bottom]] = corners().map(toPixel);
  map.context.globalAlpha = Number(byId("opacity").value) * (store.mode?.hidesTrack ? 1.3 : 0.5);
  map.context.fillStyle = "#fff"; // A drawing is often black on nothing
  if (work.picture.file.type.includes("svg"))
    map.context.fillRect(left, top, right - left, bottom - top);
  map.context.drawImage(image, left, top, right - left, bottom - top);
  map.context.globalAlpha = 1;
});

layers.over.push(() => {
  const { points = [], pointer } = store.mode ?? {};
  if (!points.length) return;
  const line = [...points.map(toPixel), ...(pointer ? [pointer] : [])];
  map.stroke(line, colour("ground"), 5);
  map.stroke(line, colour("chosen"), 2.5);
  points.forEach((point, index) => {
    map.dot(toPixel(point), index ? 3.5 : 7, colour(index ? "chosen" : "text"));
  });
  if (pointer && store.mode.back) {
    const pixels = line.slice(1).reduce((sum, pixel, index) => sum + apart(pixel, line[index]), 0);
    map.text(
      metres(pixels / view.scale),
      [pointer[0] + 14, pointer[1] - 14],
      colour("text"),
      "left",
    );
  }
});

byId("opacity").oninput = () => map.redraw();
