// What the page knows, and how it asks the server to change it.

import { ask, toast } from "./dom.js";

const POLL_MILLISECONDS = 600;
const RETREATS = 3;

export const store = {
  file: null, // The server's last word: the text, its revision, its forms and its scene
  scene: null, // What is drawn: the file's, or a drag's preview
  report: null, // The slower results of checking, perhaps of an earlier revision
  target: "hairpin",
  selected: null, // A section's index
  camera: null, // Metres from the start of the first section
  hover: null, // Likewise
  mode: null, // A tool that has taken over the map
  holds: new Set(), // Unfinished edits. While there are any, the file is not read again.
  isLost: false,
};

const events = new EventTarget();

/** Listen for "file", "scene", "report", "choice" or "hover", with spaces between. */
export function on(names, listener) {
  for (const name of names.split(" ")) events.addEventListener(name, listener);
}

export function update(name, changes = {}) {
  Object.assign(store, changes);
  events.dispatchEvent(new Event(name));
}

/** Gives the answer as JSON or a Blob, or throws the server's own words. */
export async function call(route, body = {}) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const request = { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}`, request).catch(() => null);
  const isLost = !response || response.status === 403;
  if (isLost !== store.isLost) update("report", { isLost });
  if (isLost) throw new Error("The editor has stopped. Start `hairpin track edit` again.");
  if (!response.ok) throw new Error((await response.json()).error);
  return response.headers.get("Content-Type").includes("json") ? response.json() : response.blob();
}

let queue = Promise.resolve();

/** Changes go one at a time, each against the revision that the one before it gave. */
function inTurn(job) {
  const result = queue.then(job);
  queue = result.catch(() => {});
  return result;
}

async function accept(file) {
  if (!file.revision) return;
  const count = file.scene?.sections.length ?? 0;
  const selected = file.select ?? store.selected;
  const isNewChoice = selected !== store.selected;
  store.selected = selected !== null && count ? Math.min(selected, count - 1) : null;
  if (isNewChoice) store.camera = file.scene?.sections[store.selected].viewpoint;
  store.camera = file.scene ? (store.camera ?? file.scene.startLine) % file.scene.length : null;
  update("file", { file, scene: file.scene });
  if (file.note) toast(file.note);
  if (file.isInConflict) {
    const { choice } = await ask({
      title: `${file.name} has changed in another program too`,
      text: "Which should the file hold? Undo brings back the other.",
      choices: { file: "The other program’s version", page: "The version on this page" },
      mustAnswer: true,
    });
    await accept(await call("resolve", { keep: choice }));
  }
}

/** Change the file, or throw. */
export function send(route, body = {}) {
  return inTurn(async () => {
    const address = `${route}${route.includes("?") ? "&" : "?"}revision=${store.file.revision}`;
    await accept(await call(address, body));
  });
}

/** Change the file, and say whether that worked. */
export async function change(route, body) {
  try {
    await send(route, body);
    return true;
  } catch (error) {
    toast(error.message, "error");
    update("scene", { scene: store.file.scene });
    return false;
  }
}

export const edit = (kind, details = {}) => change("edit", { kind, ...details });

/** Keep up with the file as other programs change it. */
export async function watch() {
  const poll = () => call(`poll?revision=${store.file?.revision ?? 0}`).then(accept);
  await inTurn(() => (store.holds.size ? null : poll())).catch(() => {});
  setTimeout(watch, POLL_MILLISECONDS);
}

/** A function that runs `job`, but never twice at once: calls meanwhile make it run once more. */
export function latestOnly(job) {
  let running = null;
  let isWanted = false;
  async function run() {
    while (isWanted) {
      isWanted = false;
      await job();
    }
  }
  return () => {
    isWanted = true;
    running ??= run().finally(() => {
      running = null;
    });
    return running;
  };
}

/**
 * An edit that follows the pointer. `editAt(values)` describes it for a list of numbers, which
 * starts as `from`. Where the lap cannot follow, it goes as far as it can.
 */
export function startDrag(editAt, from) {
  let wanted = from;
  let reached = from;
  const drag = {};
  const preview = latestOnly(async () => {
    const asked = wanted;
    let tried = asked;
    for (let attempt = 0; attempt <= RETREATS && (!attempt || wanted === asked); attempt++) {
      const route = `preview?revision=${store.file.revision}`;
      const { scene, refusal } = await call(route, editAt(tried)).catch((error) => ({
        refusal: error.message,
      }));
      if (!attempt) toast(refusal ?? "");
      if (scene) {
        reached = tried;
        return update("scene", { scene });
      }
      tried = tried.map((value, index) => (value + reached[index]) / 2);
    }
  });
  let shown;
  drag.move = (values) => {
    store.holds.add(drag);
    wanted = values;
    shown = preview();
  };
  drag.drop = async () => {
    await shown;
    if (reached !== from) await change("edit", editAt(reached));
    store.holds.delete(drag);
  };
  return drag;
}

export function sectionAt(distance) {
  return Math.max(
    0,
    store.scene.sections.findLastIndex((section) => section.start <= distance + 1e-6),
  );
}

/** Metres from the start line, for a distance from the start of the first section. */
export function fromLine(distance) {
  const { startLine, length } = store.scene;
  return (distance - startLine + length + 1e-6) % length;
}

/** The drawn point at a distance: x, z, height, and the way ahead as east and north. */
export function placeAt(distance) {
  const within = (distance + store.scene.length) % store.scene.length;
  const { points } = store.scene.sections[sectionAt(within)];
  const next = Math.max(
    1,
    points.findIndex((point) => point[3] >= within - 0.01),
  );
  const [a, b] = points.slice(next - 1);
  const share = (within - a[3]) / (b[3] - a[3] || 1);
  const [x, z, height] = [0, 1, 2].map((axis) => a[axis] + (b[axis] - a[axis]) * share);
  const step = Math.hypot(b[0] - a[0], b[1] - a[1]) || 1;
  return { x, z, height, east: (b[0] - a[0]) / step, north: (b[1] - a[1]) / step };
}

/** Choose a section, and put the camera where it is best seen from. */
export function choose(selected) {
  update("choice", { selected, camera: store.scene.sections[selected].viewpoint, hover: null });
}

/** Put the camera at a distance, and choose the section there. */
export function chooseAt(distance) {
  const camera = (distance + store.scene.length) % store.scene.length;
  update("choice", { camera, selected: sectionAt(camera) });
}
