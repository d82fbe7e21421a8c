// What the page knows, and what the user has chosen.

export const store = {
  file: null, // The server's last word: the text, its revision, its forms and its scene
  scene: null, // What is drawn: the file's, or a drag's preview
  report: null, // The slower results of checking, perhaps of an earlier revision
  target: localStorage.getItem("target") ?? "hairpin",
  selected: null, // A section's index
  camera: null, // Metres from the start of the first section
  hover: null, // Likewise
  mode: null, // A tool that has taken over the map
  drag: null, // The drag that Escape would cancel
  draft: null, // Typing in the TOML that the file does not have yet
  waiting: 0, // How many changes have yet to be answered
  era: 0, // Goes up whenever the file is changed by anything but this page
  isLost: false,
};

const events = new EventTarget();

/** Listen for "file", "scene", "report", "status", "choice" or "hover", with spaces between. */
export function on(names, listener) {
  for (const name of names.split(" ")) events.addEventListener(name, listener);
}

export function update(name, changes = {}) {
  Object.assign(store, changes);
  events.dispatchEvent(new Event(name));
}

/** The part of the revision that stands for the file, without the tracing. */
export const textRevision = (revision = store.file.revision) => revision.split("-")[0];

/** The report, if it is about what is on the map. */
export function freshReport() {
  const { report, file, scene, target } = store;
  const isFresh = report?.target === target && textRevision(report.revision) === textRevision();
  return isFresh && scene === file.scene ? report : null;
}

// A section's index changes as others come and go, so whatever has to wait holds its id instead.
const successors = new Map(); // Each run of the server has its own ids

export const idOf = (index) => (index === null ? null : store.file.ids[index]);

export function indexOf(id) {
  return successors.has(id) ? indexOf(successors.get(id)) : store.file.ids.indexOf(id);
}

/** Show a new state of the file. The same section stays chosen, if it is still there. */
export function showFile(file) {
  const { file: old, selected: was } = store;
  const id = idOf(was);
  if (old && old.run !== file.run && old.ids.length === file.ids.length) {
    for (const [index, each] of old.ids.entries()) successors.set(each, file.ids[index]);
  }
  store.file = file;
  const { scene } = file;
  const selected = id !== null && indexOf(id) >= 0 ? indexOf(id) : null;
  const [before, after] = [old?.scene?.sections[was], scene?.sections[selected]];
  const shift = before && after ? after.start - before.start : 0;
  const camera =
    scene &&
    ((store.camera ?? after?.viewpoint ?? scene.startLine) + shift + scene.length) % scene.length;
  update("file", { scene, selected, camera });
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

let acts = 0;
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => acts++, true);

/** Gives a function that says whether the user has done nothing since. */
export function stillIdle() {
  const then = acts;
  return () => acts === then;
}
