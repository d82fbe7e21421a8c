// The file itself, for typing in. It is how a file with errors is mended.

import { byId } from "./dom.js";
import { change, on, store, update } from "./store.js";

const PAUSE_MILLISECONDS = 400;

const area = byId("text");
let timer = null;

async function save() {
  clearTimeout(timer);
  timer = null;
  if (!store.holds.has(area)) return;
  const isSent = await change("text", { text: area.value });
  if (isSent && timer === null) {
    store.holds.delete(area);
    showText();
  }
}

function showText() {
  const text = store.file.text.replace(/\r\n?/g, "\n");
  if (!store.holds.has(area) && area.value !== text) area.value = text;
}

export function toggleText(isShown = area.hidden) {
  area.hidden = !isShown;
  update("choice");
  if (isShown && store.selected !== null) goTo(store.scene.sections[store.selected].line);
}

function goTo(line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (line - 5) * Number.parseFloat(getComputedStyle(area).lineHeight);
}

export function showLine(line) {
  toggleText(true);
  if (line) goTo(line);
}

area.oninput = () => {
  store.holds.add(area);
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MILLISECONDS);
};
area.onblur = save;

on("file", () => {
  showText();
  if (!store.scene && area.hidden) toggleText(true);
});

addEventListener("beforeunload", (event) => {
  const { file, holds } = store;
  if (holds.size || file?.isInConflict || file?.saveFault) event.preventDefault();
  document.activeElement?.blur(); // Which sends what was being typed
});
