// The words round the map: the figures, the list of sections and the problems.

import { attempt } from "./dialogs.js";
import { button, byId, make, metres, setText, showRows } from "./dom.js";
import { fit } from "./map_view.js";
import { change, holdSection, tell } from "./requests.js";
import { choose, chooseAt, freshReport, fromLine, idOf, indexOf, on, store } from "./store.js";
import { isInConflict, isTextShown, showLine } from "./text.js";

function saveFault() {
  const { file, isLost, draft, waiting } = store;
  if (isLost) return `${draft || waiting ? "Not saved: the" : "The"} editor has stopped`;
  if (isInConflict()) return "Not saved: choose a version";
  return file.saveFault && `Not saved: ${file.saveFault}`;
}

function showFigures() {
  const { file, scene, report, draft, waiting } = store;
  if (!file) return;
  document.title = `${scene?.name ?? file.name} – Hairpin`;
  setText(byId("name"), scene?.name ?? file.name);
  const fault = saveFault();
  setText(byId("saved"), fault || (draft || waiting ? "Saving…" : `Saved in ${file.name}`));
  byId("saved").title = fault || file.path;
  byId("saved").classList.toggle("failed", Boolean(fault));
  byId("stopped").hidden = !store.isLost;
  setText(byId("length"), scene ? metres(scene.length) : "–");
  setText(byId("hills"), scene ? metres(scene.highest - scene.lowest) : "–");
  setText(byId("lap-time"), report?.lapTime ?? "–");
  for (const id of ["lap-time", "problems", "verdict"]) {
    byId(id).classList.toggle("stale", !freshReport());
  }
}

function sectionRow({ key }) {
  const parts = ["number", "name", "at", "detail"].map((className) => make("span", { className }));
  return make("li", {}, make("button", { onclick: () => choose(indexOf(key)) }, ...parts));
}

function fillSection(row, { section }, index) {
  const [number, name, at, detail] = row.firstChild.children;
  const unnamed = { left: "Left", right: "Right", straight: "Straight" }[section.kind];
  setText(number, String(index + 1));
  setText(name, section.name || unnamed);
  setText(at, `at ${metres(fromLine(section.start))}`);
  setText(detail, section.detail);
  name.classList.toggle("unnamed", !section.name);
  row.className = freshReport()?.problems.find((each) => each.section === index)?.kind ?? "";
  row.firstChild.ariaCurrent = String(index === store.selected);
}

function showList() {
  if (!store.file) return;
  const sections = store.file.scene?.sections ?? [];
  const items = sections.map((section, index) => ({ key: idOf(index), section }));
  byId("whole").ariaCurrent = String(store.selected === null);
  showRows(byId("sections"), items, sectionRow, fillSection);
}

/** Advice is for the track that it was given on, so its button waits for a fresh check. */
function follow({ label, ...fix }) {
  if (!freshReport() || store.waiting) return;
  if (fix.kind === "scale") return attempt("Scaling…", ({ edit }) => edit(fix)).then(() => fit());
  const section = holdSection(fix.section ?? null);
  change("edit", () => ({ ...fix, section: section() }));
}

function problemRow({ kind, id, fix }) {
  const row = make("li", { className: kind }, button("", null, "problem"));
  if (id) row.append(button("Dismiss", () => tell("dismiss", { notice: id })));
  if (fix) row.append(button("", null, "fix"));
  return row;
}

function fillProblem(row, { text, line, distance = null, fix }) {
  setText(row.firstChild, line ? `Line ${line}: ${text}` : text);
  row.firstChild.onclick = () => {
    if (distance !== null && store.scene) chooseAt(distance);
    if (line && (distance === null || isTextShown())) showLine(line);
  };
  if (!fix) return;
  setText(row.lastChild, fix.label);
  row.lastChild.onclick = () => follow(fix);
}

function counted(items, kind) {
  const count = items.filter((item) => item.kind === kind).length;
  return count ? [`${count} ${kind}${count > 1 ? "s" : ""}`] : [];
}

function showProblems() {
  if (!store.file) return;
  const { problems = [], notes = [], target } = store.report ?? {};
  const kinds = ["error", "warning", "note"];
  const items = [...problems, ...store.file.notices, ...notes.map((text) => ({ text }))]
    .map((item) => ({ kind: "note", ...item }))
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  const seen = new Map(); // Two may be word for word the same
  for (const item of items) {
    const key = item.id ?? `${item.kind} ${Boolean(item.fix)} ${item.text}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    item.key = `${key} ${seen.get(key)}`;
  }
  showRows(byId("problems"), items, problemRow, fillProblem);
  const game = target === "revs" ? "Revs" : "Hairpin";
  const counts = kinds.flatMap((kind) => counted(items, kind)).join(", ");
  const worst = kinds.slice(0, 2).find((kind) => items.some((item) => item.kind === kind));
  const verdict = `${worst === "error" ? "Not ready" : "Ready"} to race in ${game}`;
  setText(byId("verdict"), target ? `${verdict}${counts ? `: ${counts}` : ""}.` : "Checking…");
  byId("verdict").dataset.worst = worst ?? "";
  const list = byId("problems");
  const isCutShort = list.scrollHeight > list.clientHeight + 1;
  byId("more").hidden = !(isCutShort || (list.classList.contains("whole") && items.length));
}

byId("more").onclick = () => {
  const isWhole = byId("problems").classList.toggle("whole");
  byId("more").textContent = isWhole ? "Show fewer" : "Show all";
  showProblems();
};

on("file scene report status", showFigures);
on("file report choice", showList);
on("file report", showProblems);

let scrolledTo = null;
on("choice", () => {
  const row = byId("sections").children[store.selected];
  // Not one that was clicked, or the next click would land on another.
  if (row !== scrolledTo && !row?.matches(":hover")) row?.scrollIntoView({ block: "nearest" });
  scrolledTo = row;
});
