// The words round the map: the figures, the list of sections, the keys and the problems.

import { byId, fieldRow, make, metres } from "./dom.js";
import { choose, chooseAt, edit, fromLine, on, startDrag, store } from "./store.js";
import { showLine } from "./text.js";

const RADII = [8, 1000];

function showFigures() {
  const { file, scene, report, isLost } = store;
  if (!file) return;
  document.title = `${scene?.name ?? file.name} – Hairpin`;
  byId("name").textContent = scene?.name ?? file.name;
  const fault = isLost
    ? "The editor has stopped"
    : file.saveFault && `Not saved: ${file.saveFault}`;
  const textContent = fault || `Saved in ${file.name}`;
  Object.assign(byId("saved"), { textContent, title: fault || file.path });
  byId("saved").classList.toggle("failed", Boolean(fault));
  byId("length").textContent = scene ? metres(scene.length) : "–";
  byId("hills").textContent = scene ? metres(scene.highest - scene.lowest) : "–";
  byId("lap-time").textContent = report?.lapTime ?? "–";
  const isFresh = report?.revision === file.revision && report.target === store.target;
  for (const id of ["lap-time", "problems"]) {
    byId(id).classList.toggle("stale", !isFresh || scene !== file.scene);
  }
}

function showList() {
  const rows = (store.file.scene?.sections ?? []).map((section, index) => {
    const unnamed = { left: "Left", right: "Right", straight: "Straight" }[section.kind];
    const row = make(
      "button",
      { type: "button", onclick: () => choose(index) },
      make("span", { className: "number" }, String(index + 1)),
      make("span", { className: section.name ? "" : "unnamed" }, section.name || unnamed),
      make("span", { className: "at" }, metres(fromLine(section.start))),
      make("span", { className: "detail" }, section.detail),
    );
    return make("li", {}, row);
  });
  byId("sections").replaceChildren(...rows);
}

function markList() {
  const problems = store.report?.revision === store.file?.revision ? store.report.problems : [];
  byId("whole").ariaCurrent = String(store.selected === null);
  [...byId("sections").children].forEach((row, index) => {
    row.className = problems.find((problem) => problem.section === index)?.kind ?? "";
    row.firstChild.ariaCurrent = String(index === store.selected);
  });
}

function radiusSlider(section) {
  const [min, max] = RADII.map(Math.log);
  const { radius } = store.file.scene.sections[section];
  const slider = make("input", { type: "range", min, max, step: 0.01, ariaLabel: "Radius" });
  slider.value = Math.log(radius);
  let drag = null;
  slider.oninput = () => {
    drag ??= startDrag(([to]) => ({ kind: "radius", section, radius: to }), [radius]);
    drag.move([Math.round(Math.exp(slider.value))]);
    slider.parentNode.querySelector("input").value = Math.round(Math.exp(slider.value));
  };
  slider.onchange = () => {
    drag?.drop();
    drag = null;
  };
  return slider;
}

function keyRow(field, value, section) {
  const row = fieldRow(field, value);
  const input = row.querySelector("input, select");
  input.defaultValue = value;
  input.oninput = () => store.holds.add(input);
  input.onblur = () => store.holds.delete(input);
  input.onchange = async () => {
    input.defaultValue = input.value;
    input.ariaInvalid = String(
      !(await edit("set", { section, key: field.key, text: input.value })),
    );
    store.holds.delete(input);
  };
  if (field.key === "radius" && store.file.scene) row.append(radiusSlider(section));
  return row;
}

let formOf;

function showForm() {
  const { selected, file } = store;
  const values = selected === null ? file.values : file.sectionValues[selected];
  const fields = selected === null ? file.trackFields : file.sectionFields;
  const section = file.scene?.sections[selected];
  const title = section && `${selected + 1}. ${section.name || section.detail}`;
  byId("form-title").textContent = title ?? "Whole track";
  // The form is made afresh, but a field that is being typed in must not notice.
  const old = formOf === selected && byId("form").querySelector(":focus");
  const shown = fields.filter((field) => field.key in (values ?? {}));
  const rows = shown.map((field) => keyRow(field, values[field.key], selected));
  if (old) old.onchange = null;
  byId("form").replaceChildren(...rows);
  formOf = selected;
  if (!old) return;
  store.holds.delete(old);
  const inputs = [...byId("form").querySelectorAll("input, select")];
  const input = inputs.find((each) => each.name === old.name);
  input?.focus();
  if (input?.type !== "text") return;
  if (old.value === old.defaultValue) return input.select();
  input.value = "";
  document.execCommand("insertText", false, old.value); // Unlike setting it, this counts as typing
}

function problemRow({ text, kind, line, distance, isGap }) {
  const onclick = () => {
    if (distance === null || !byId("text").hidden) showLine(line);
    else chooseAt(distance);
  };
  const words = line ? `Line ${line}: ${text}` : text;
  const row = make("li", { className: kind });
  row.append(make("button", { type: "button", className: "problem", onclick }, words));
  if (isGap) row.append(make("button", { onclick: () => edit("close") }, "Close the lap"));
  return row;
}

function showProblems() {
  if (!store.report) return;
  const { problems, verdict, notes } = store.report;
  byId("problems").replaceChildren(
    ...problems.map(problemRow),
    ...(verdict ? [make("li", {}, verdict)] : []),
    ...notes.map((note) => make("li", { className: "note" }, note)),
  );
}

on("file scene report", showFigures);
on("file", showList);
on("file report choice", markList);
on("file", showForm);
on("report", showProblems);
on("choice", () => {
  if (formOf !== store.selected) showForm();
  byId("sections").children[store.selected]?.scrollIntoView({ block: "nearest" });
});
