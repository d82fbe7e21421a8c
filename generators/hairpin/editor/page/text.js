// The file itself, for typing in. It is how a file with errors is mended.

import { byId, make, setText, showRows, toast } from "./dom.js";
import { change } from "./requests.js";
import { freshReport, on, store, textRevision, update } from "./store.js";

const PAUSE_MILLISECONDS = 400;

const [pane, area] = [byId("pane"), byId("text")];
let timer = null;

/**
 * A draft is `{text, revision}`, where the revision is the one that it was typed over. The browser
 * keeps it until the file has it, so that it outlasts both the editor and the tab.
 */
function setDraft(draft) {
  const key = `draft ${store.file.path}`;
  if (draft) localStorage.setItem(key, JSON.stringify(draft));
  else localStorage.removeItem(key);
  store.draft = draft;
  showText();
}

const fileText = () => store.file.text.replace(/\r\n?/g, "\n");

export const isInConflict = () => !byId("conflict").hidden;

/** Send what has been typed. Each pause in the typing is one step to undo. */
export async function saveText() {
  if (timer === null) return;
  clearTimeout(timer);
  timer = null;
  const { draft } = store;
  const { text } = draft;
  let isSettled = false;
  const details = () => {
    if (store.draft !== draft || isInConflict()) return null;
    isSettled = text === fileText();
    if (isSettled) return null;
    if (draft.revision === textRevision()) return { text, revision: draft.revision };
    askWhichToKeep();
    return null;
  };
  if (!((await change("text", details, { isDurable: true })) || isSettled)) return;
  draft.revision = textRevision();
  if (store.draft === draft) setDraft(draft.text === text ? null : draft);
}

/** The question takes neither the focus nor any key, so typing goes on into the draft. */
function askWhichToKeep() {
  byId("conflict").hidden = false;
  toggleText(true, { isQuiet: true });
  update("status");
}

export async function settleConflict(keepsFile) {
  const { draft } = store;
  const { text } = draft;
  for (const each of byId("conflict").querySelectorAll("button")) each.inert = true;
  const isDone = await change(keepsFile ? "shelve" : "text", { text });
  for (const each of byId("conflict").querySelectorAll("button")) each.inert = false;
  if (!isDone) return;
  byId("conflict").hidden = true;
  toast("Undo brings back the other version.");
  if (draft.text === text) return setDraft(null);
  if (!keepsFile) draft.revision = textRevision();
  typed(); // There was more typing meanwhile
}

function typed() {
  const draft = store.draft ?? { revision: textRevision() };
  setDraft(Object.assign(draft, { text: area.value }));
  clearTimeout(timer);
  timer = setTimeout(saveText, PAUSE_MILLISECONDS);
}

function showText() {
  const [old, text] = [area.value, store.draft?.text ?? fileText()];
  if (old !== text) {
    // The caret stays with the text round it, wherever the change was.
    let same = 0;
    while (same < old.length && old[same] === text[same]) same++;
    const moved = (at) => (at <= same ? at : Math.max(same, at + text.length - old.length));
    const { selectionStart, selectionEnd, scrollTop } = area;
    area.value = text;
    area.setSelectionRange(moved(selectionStart), moved(selectionEnd));
    area.scrollTop = scrollTop;
  }
  showNumbers();
  update("status");
}

function showNumbers() {
  if (pane.hidden) return;
  const problems = (!store.draft && freshReport()?.problems) || [];
  const lines = area.value.split("\n").map((_, index) => ({ key: String(index + 1) }));
  const fill = (row, { key }, index) => {
    setText(row, key);
    row.className = problems.find((problem) => problem.line === index + 1)?.kind ?? "";
  };
  showRows(byId("numbers"), lines, () => make("div"), fill);
  area.onscroll();
}

export const isTextShown = () => !pane.hidden;

/** `isQuiet` is for when the user did not ask, and so the focus must stay where it is. */
export function toggleText(isShown = pane.hidden, { isQuiet = false } = {}) {
  pane.hidden = !(isShown || isInConflict());
  showNumbers();
  update("choice");
  const line = store.scene?.sections[store.selected]?.line;
  if (!(isShown && line) || isQuiet) return;
  goTo(line);
  area.selectionEnd = area.selectionStart; // Or the first key would type over the heading
}

const lineHeight = () => Number.parseFloat(getComputedStyle(area).lineHeight);

function scrollTo(line) {
  area.scrollTop = (line - 5) * lineHeight();
}

// The list of problems grows from below, and must not hide the line that is being typed.
let height = 0;
new ResizeObserver(() => {
  const heightBefore = height;
  height = area.clientHeight;
  if (document.activeElement !== area) return;
  const line = area.value.slice(0, area.selectionEnd).split("\n").length;
  const isOnScreen = (line - 1) * lineHeight() < area.scrollTop + heightBefore;
  const least = (line + 1) * lineHeight() - area.clientHeight;
  if (isOnScreen) area.scrollTop = Math.max(area.scrollTop, least);
}).observe(area);

function goTo(line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  scrollTo(line);
}

export function showLine(line) {
  toggleText(true);
  if (line) goTo(line);
}

area.oninput = typed;
area.onblur = saveText;
area.onscroll = () => {
  byId("numbers").style.translate = `0 ${-area.scrollTop}px`;
};

let isStarted = false;
on("file", () => {
  const kept = !isStarted && JSON.parse(localStorage.getItem(`draft ${store.file.path}`));
  isStarted = true;
  if (kept) store.draft = kept;
  showText();
  if (kept) typed();
  if (!store.scene && pane.hidden) toggleText(true, { isQuiet: true });
});
on("report", showNumbers);

let followed = null;
on("choice", () => {
  const line = store.scene?.sections[store.selected]?.line;
  if (line && store.selected !== followed && document.activeElement !== area) scrollTo(line);
  followed = store.selected;
});

addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // Which sends what was being typed
  if (store.waiting || store.draft || store.file?.saveFault) event.preventDefault();
});
