// The commands, each with its buttons and its key, and the start of the page.

import { ask, byId, make, toast } from "./dom.js";
import { drive } from "./driving.js";
import "./dropping.js";
import "./map_gestures.js";
import { fit, zoom } from "./map_view.js";
import "./panels.js";
import "./profile.js";
import { check, download } from "./results.js";
import { change, choose, chooseAt, edit, on, store, update, watch } from "./store.js";
import { toggleText } from "./text.js";
import * as tracing from "./tracing.js";

const CAMERA_STEP = 20;
const RADIUS_STEP = 1.1;

const section = () => store.scene?.sections[store.selected];
const hasLap = () => Boolean(store.scene) && !store.mode;
const hasSection = () => hasLap() && Boolean(section());
const hasBend = () => hasSection() && section().radius > 0;

/** An edit at the camera, or in the middle of the chosen section if the camera is at its end. */
const here = (kind) => () => {
  const { start, length } = section();
  const isWithin = store.camera > start + 1 && store.camera < start + length - 1;
  return edit(kind, { distance: isWithin ? store.camera : start + length / 2 });
};

const resize = (factor) => () =>
  edit("radius", { section: store.selected, radius: Math.round(section().radius * factor) });

const step = (by) => () => {
  const { sections } = store.scene;
  choose(((store.selected ?? (by > 0 ? -1 : 0)) + by + sections.length) % sections.length);
};

const checkFor = (target) => ({
  run() {
    update("report", { target });
    check();
  },
  isOn: () => store.target === target,
});

const transform = (kind, details) => change("transform", { kind, ...details }).then(() => fit());

async function scale() {
  const answer = await ask({
    title: "Scale the track",
    text: "Lengths and heights change, and the road’s width does not.",
    fields: [{ key: "length", label: "Lap length", unit: "m" }],
    values: { length: String(Math.round(store.scene.length)) },
    choices: { scale: "Scale" },
  });
  if (answer) transform("scale", answer.values);
}

function dismissHint() {
  byId("hint").hidden = true;
  // biome-ignore lint/suspicious/noDocumentCookie: unlike storage, it is shared between ports
  document.cookie = "hairpinHint=seen; path=/; max-age=31536000; samesite=strict";
}

/** `keys` are as `keyOf` gives them. A command with `words` is listed in the help. */
const commands = {
  undo: {
    keys: ["Ctrl+Z"],
    words: "Undo",
    run: () => (store.mode?.back ?? (() => change("undo")))(),
    can: () => store.file.canUndo || store.mode?.back,
  },
  redo: {
    keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
    words: "Redo",
    run: () => change("redo"),
    can: () => store.file.canRedo,
  },
  save: { keys: ["Ctrl+S"], run: () => change("save") },
  previous: { keys: ["↑"], words: "Previous section", run: step(-1), can: hasLap },
  next: { keys: ["↓"], words: "Next section", run: step(1), can: hasLap },
  back: {
    keys: ["←"],
    words: "Camera back",
    run: () => chooseAt(store.camera - CAMERA_STEP),
    can: hasLap,
  },
  ahead: {
    keys: ["→"],
    words: "Camera on",
    run: () => chooseAt(store.camera + CAMERA_STEP),
    can: hasLap,
  },
  tighten: { keys: ["["], words: "Tighten the bend", run: resize(1 / RADIUS_STEP), can: hasBend },
  widen: { keys: ["]"], words: "Widen the bend", run: resize(RADIUS_STEP), can: hasBend },
  bend: { keys: ["B"], words: "Add a bend", run: here("bend"), can: hasSection },
  chicane: { keys: ["C"], words: "Add a chicane", run: here("chicane"), can: hasSection },
  straight: { keys: ["A"], words: "Add a straight in a bend", run: here("straight"), can: hasBend },
  split: { keys: ["S"], words: "Split the section", run: here("split"), can: hasSection },
  delete: {
    keys: ["Delete", "Backspace"],
    words: "Delete the section",
    run: () => (store.mode?.back ?? (() => edit("delete", { section: store.selected })))(),
    can: () => hasSection() || store.mode?.back,
  },
  deleteChicane: {
    run: () => edit("delete", { section: section().chicane[0], count: section().chicane[1] }),
    isShown: () => hasSection() && section().chicane,
  },
  start: {
    keys: ["L"],
    words: "Start line at the camera",
    run: () => edit("start", { distance: store.camera }),
    can: hasLap,
  },
  drive: { keys: ["D"], words: "Drive from here", run: () => drive(), can: hasLap },
  zoomIn: { keys: ["+", "="], words: "Zoom in", run: () => zoom(1.4) },
  zoomOut: { keys: ["-"], words: "Zoom out", run: () => zoom(1 / 1.4) },
  fit: { keys: ["F"], words: "Fit the map", run: () => fit() },
  text: {
    keys: ["T"],
    words: "Show the TOML",
    run: () => toggleText(),
    isOn: () => !byId("text").hidden,
  },
  cancel: {
    keys: ["Escape"],
    run: () => (store.mode ? tracing.cancelMode() : commands.deselect.run()),
  },
  help: { keys: ["?"], words: "This help", run: () => byId("help").showModal() },
  deselect: { run: () => update("choice", { selected: null }) },
  checkHairpin: checkFor("hairpin"),
  checkRevs: checkFor("revs"),
  open: { run: () => byId("chooser").click() },
  reverse: { run: () => transform("reverse"), can: hasLap },
  mirror: { run: () => transform("mirror"), can: hasLap },
  flatten: { run: () => transform("flatten"), can: hasLap },
  scale: { run: scale, can: hasLap },
  revert: { run: () => change("revert").then(() => fit()) },
  driveElsewhere: { run: () => drive("drive-elsewhere") },
  gameDisc: { run: () => download("game"), can: hasLap },
  practiceDisc: { run: () => download("practice"), can: hasLap },
  revsDisc: { run: () => download("revs"), can: hasLap },
  trace: {
    run() {
      toggleText(false);
      tracing.trace();
    },
  },
  finishTrace: {
    keys: ["Enter"],
    run: tracing.finishTrace,
    isShown: () => store.mode?.canFinish?.(),
  },
  measure: { run: () => tracing.measure() },
  movePicture: { run: tracing.movePicture },
  removePicture: { run: tracing.removePicture },
  dismissHint: { run: dismissHint },
};

const isPossible = (command) =>
  Boolean(store.file && (command.can ?? command.isShown ?? (() => true))());

function keyOf({ key = "", ctrlKey, metaKey, shiftKey }) {
  const arrows = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };
  const name = arrows[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const isTyping = event.target.matches("input, select, textarea");
  if (isTyping && (key === "Escape" || key === "Ctrl+S")) event.target.blur();
  // In a field with nothing new in it, Undo is the file's.
  const isUndoing = /^Ctrl.*[YZ]$/.test(key) && !store.holds.has(event.target);
  if (document.querySelector("dialog[open]") || event.altKey) return;
  if (isTyping && key !== "Ctrl+S" && !isUndoing) return;
  const command = Object.values(commands).find((each) => each.keys?.includes(key));
  if (!command || !isPossible(command)) return;
  event.preventDefault();
  command.run();
});

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (target !== menu.firstElementChild) menu.open = false;
  }
  commands[target.dataset?.do]?.run();
});

function showButtons() {
  for (const button of document.querySelectorAll("[data-do]")) {
    const command = commands[button.dataset.do];
    button[command.isShown ? "hidden" : "disabled"] = !isPossible(command);
    if (command.isOn) button.ariaPressed = String(command.isOn());
    if (command.words) button.title = `${command.words} (${command.keys[0]})`;
  }
  if (store.mode || store.file?.canUndo) byId("hint").hidden = true;
}

for (const { keys, words } of Object.values(commands)) {
  if (words) byId("shortcuts").append(make("dt", {}, keys[0]), make("dd", {}, words));
}
byId("hint").hidden = document.cookie.includes("hairpinHint=seen");

let isFitted = false;
on("file choice report hover", showButtons);
on("file", () => {
  if (!isFitted) fit();
  isFitted ||= Boolean(store.scene);
});
await watch();
await tracing
  .restoreTracing()
  .catch(() => toast("This browser cannot keep a picture for tracing."));
