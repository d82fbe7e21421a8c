// The commands, each with its buttons and its key, and the start of the page.

import { askUntilDone, attempt, whileBusy } from "./dialogs.js";
import { byId, make, toast } from "./dom.js";
import { drive, driveElsewhere } from "./driving.js";
import "./dropping.js";
import { listenForKeys } from "./keys.js";
import "./map_gestures.js";
import { fit, zoom } from "./map_view.js";
import "./panels.js";
import { measure, movePicture, removePicture } from "./picture.js";
import { zoomProfile } from "./profile.js";
import { change, editAt, holdSection, tell, watch } from "./requests.js";
import { checkFor, download } from "./results.js";
import "./roadside.js";
import { choose, chooseAt, on, stillIdle, store, update } from "./store.js";
import { isInConflict, isTextShown, saveText, settleConflict, toggleText } from "./text.js";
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
  return editAt(kind, isWithin ? store.camera : start + length / 2);
};

/** An edit to the chosen section, as it will be when the edits before this one have been made. */
function editChosen(describe) {
  const held = holdSection(store.selected);
  return change("edit", () => describe(held(), store.file.scene.sections[held()]));
}

const resize = (factor) => () =>
  editChosen((section, { radius }) => ({
    kind: "radius",
    section,
    radius: Math.round(radius * factor),
  }));

const deleteSection = () => editChosen((section) => ({ kind: "delete", section }));

const deleteChicane = () =>
  editChosen((_, { chicane }) => {
    if (!chicane) throw new Error("That chicane is no longer there.");
    return { kind: "delete", section: chicane[0], count: chicane[1] };
  });

/** Undo or redo. If that brings back an unfinished trace, or the track made of it, show that. */
async function travel(route) {
  saveText();
  const isIdle = stillIdle();
  const traced = () =>
    JSON.stringify([store.file.tracing.points.length, tracing.tracing().is_fitted]);
  const before = traced();
  if ((await change(route)) && isIdle() && traced() !== before) tracing.resumeTracing();
}

const step = (by) => () => {
  const { sections } = store.scene;
  choose(((store.selected ?? (by > 0 ? -1 : 0)) + by + sections.length) % sections.length);
};

const target = (name) => ({ run: () => checkFor(name), isOn: () => store.target === name });

function showTransformed(isDone) {
  if (!isDone) return;
  fit();
  if (store.selected !== null) choose(store.selected);
}

const transform = (kind) => ({
  run: () =>
    attempt("Changing the whole track…", ({ edit }) => edit({ kind })).then(showTransformed),
  can: hasLap,
});

function scale() {
  const question = {
    title: "Scale the track",
    text: "Lengths, heights and any picture change, and the road’s width does not.",
    fields: [{ key: "length", label: "Lap length", placeholder: "4500 m, or 4.5 km" }],
    values: { length: `${Math.round(store.scene.length)} m` },
    choices: { scale: "Scale" },
  };
  const use = ({ values }) =>
    whileBusy("Scaling…", ({ edit }) => edit({ kind: "scale", ...values }));
  return askUntilDone(question, use).then(showTransformed);
}

function dismissHint() {
  byId("hint").hidden = true;
  // biome-ignore lint/suspicious/noDocumentCookie: unlike storage, it is shared between ports
  document.cookie = "hairpinHint=seen; path=/; max-age=31536000; samesite=strict";
}

/** A command with `words` is listed in the help. One that `repeats` does so while its key is held. */
const commands = {
  undo: {
    keys: ["Ctrl+Z"],
    words: "Undo",
    run: () => travel("undo"),
    can: () => (store.file.canUndo || store.waiting || store.draft) && !isInConflict(),
    repeats: true,
  },
  redo: {
    keys: ["Ctrl+Y", "Ctrl+Shift+Z"],
    words: "Redo",
    run: () => travel("redo"),
    can: () => (store.file.canRedo || store.waiting) && !isInConflict(),
    repeats: true,
  },
  save: {
    keys: ["Ctrl+S"],
    run: () => {
      saveText();
      tell("save").then(() => store.isLost || toast("Every change is saved as you make it."));
    },
  },
  previous: { keys: ["↑"], words: "Previous section", run: step(-1), can: hasLap, repeats: true },
  next: { keys: ["↓"], words: "Next section", run: step(1), can: hasLap, repeats: true },
  back: {
    keys: ["←"],
    words: "Camera back",
    run: () => chooseAt(store.camera - CAMERA_STEP),
    can: hasLap,
    repeats: true,
  },
  ahead: {
    keys: ["→"],
    words: "Camera on",
    run: () => chooseAt(store.camera + CAMERA_STEP),
    can: hasLap,
    repeats: true,
  },
  tighten: {
    keys: ["["],
    words: "Tighten the bend",
    run: resize(1 / RADIUS_STEP),
    can: hasBend,
    repeats: true,
  },
  widen: {
    keys: ["]"],
    words: "Widen the bend",
    run: resize(RADIUS_STEP),
    can: hasBend,
    repeats: true,
  },
  bend: { keys: ["B"], words: "Add a bend", run: here("bend"), can: hasSection },
  chicane: { keys: ["C"], words: "Add a chicane", run: here("chicane"), can: hasSection },
  straight: { keys: ["A"], words: "Add a straight in a bend", run: here("straight"), can: hasBend },
  split: { keys: ["S"], words: "Split the section", run: here("split"), can: hasSection },
  delete: {
    keys: ["Delete", "Backspace"],
    words: "Delete the section or point",
    run: () => (store.mode ? tracing.deletePoint() : deleteSection()),
    can: () => hasSection() || tracing.hasPoints(),
  },
  deleteChicane: { run: deleteChicane, isShown: () => hasSection() && section().chicane },
  name: {
    keys: ["N"],
    words: "Type its name",
    run: () => byId("form").querySelector("[name=name]").select(),
    can: hasLap,
  },
  start: {
    keys: ["L"],
    words: "Start line at the camera",
    run: () => editAt("start", store.camera),
    can: hasLap,
  },
  drive: { keys: ["D"], words: "Drive from here", run: drive, can: hasLap },
  zoomIn: { keys: ["+", "="], words: "Zoom in", run: () => zoom(1.4), repeats: true },
  zoomOut: { keys: ["-"], words: "Zoom out", run: () => zoom(1 / 1.4), repeats: true },
  fit: { keys: ["F"], words: "Fit the map", run: () => fit() },
  text: {
    keys: ["T"],
    words: "Show the TOML",
    run: () => toggleText(),
    isOn: isTextShown,
  },
  cancel: {
    keys: ["Escape"],
    run: () => (store.mode ? tracing.setMode(null) : commands.deselect.run()),
  },
  help: { keys: ["?"], words: "This help", run: () => byId("help").showModal() },
  deselect: { run: () => update("choice", { selected: null }) },
  checkHairpin: target("hairpin"),
  checkRevs: target("revs"),
  profileIn: { run: () => zoomProfile(2), can: hasLap },
  profileOut: { run: () => zoomProfile(1 / 2), can: hasLap },
  keepFile: { run: () => settleConflict(true) },
  keepPage: { run: () => settleConflict(false) },
  open: { run: () => byId("chooser").click() },
  reverse: transform("reverse"),
  mirror: transform("mirror"),
  flatten: transform("flatten"),
  scale: { run: scale, can: hasLap },
  revert: { run: () => change("revert").then(() => fit()) },
  driveElsewhere: { run: driveElsewhere },
  gameDisc: { run: () => download("game"), can: hasLap },
  practiceDisc: { run: () => download("practice"), can: hasLap },
  revsDisc: { run: () => download("revs"), can: hasLap },
  trace: { run: tracing.trace },
  finishTrace: { keys: ["Enter"], run: tracing.finishTrace, isShown: tracing.canFinish },
  deletePoint: { run: tracing.deletePoint, isShown: tracing.hasPoints },
  clearPoints: { run: tracing.clearPoints, isShown: tracing.hasPoints },
  measure: { run: () => measure() },
  movePicture: { run: movePicture },
  removePicture: { run: removePicture },
  dismissHint: { run: dismissHint },
};

const isPossible = (command) =>
  Boolean(store.file && (command.can ?? command.isShown ?? (() => true))());

listenForKeys((key) =>
  Object.values(commands).find((each) => each.keys?.includes(key) && isPossible(each)),
);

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
  if (store.mode || store.selected !== null || store.file?.canUndo) byId("hint").hidden = true;
}

for (const { keys, words } of Object.values(commands)) {
  if (words) byId("shortcuts").append(make("dt", {}, keys[0]), make("dd", {}, words));
}
byId("hint").hidden = document.cookie.includes("hairpinHint=seen");

let isFitted = false;
let isStarted = false;
on("file choice report status hover", showButtons);
on("file", () => {
  if (!isStarted) tracing.resumeTracing();
  isStarted = true;
  if (isFitted) return;
  const { picture, points } = store.file.tracing;
  fit(store.mode ? (picture?.corners ?? points) : undefined);
  isFitted = Boolean(store.scene || store.mode);
});
watch();
