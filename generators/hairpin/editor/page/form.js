// The chosen section's keys, or the whole track's. A reply never disturbs what is being typed.

import { byId, fieldRow, make, setText, showRows, toast } from "./dom.js";
import { startDrag } from "./dragging.js";
import { holdSection, send } from "./requests.js";
import { idOf, on, store } from "./store.js";

const RADII = [8, 1000];
const WIDE = new Set(["name", "credit"]);

const valuesOf = (index) => (index === null ? store.file.values : store.file.sectionValues[index]);

/** Inputs that hold something that the file does not have yet. */
const unsent = new WeakMap();

export const isUnsent = (input) => unsent.has(input);

function keyRow({ field, index, value }) {
  const row = fieldRow(field, value);
  const input = row.querySelector("input, select");
  const section = holdSection(index);
  let offer = null;

  /** `seen` is the file as it was when the typing began. */
  async function commit(text, seen) {
    const details = () => {
      const theirs = valuesOf(section())?.[field.key];
      if (seen.era !== store.era && theirs !== seen.value && theirs !== text) {
        const cause = `Another program or tab has just made it “${theirs ?? ""}”.`;
        throw Object.assign(new Error(cause), { isClash: true });
      }
      return { kind: "set", section: section(), key: field.key, text };
    };
    const error = await send("edit", details, { isDurable: true }).then(
      () => null,
      (thrown) => thrown,
    );
    const isLatest = unsent.get(input) === seen && input.value === text;
    const isCorrectable = error && !error.isClash && input.isConnected;
    input.ariaInvalid = String(Boolean(isCorrectable));
    offer?.remove();
    if (isLatest && !isCorrectable) unsent.delete(input);
    if (isCorrectable) toast(error.message, "error");
    else if (error) {
      const again = { label: `Use “${text}”`, run: () => commit(text, { era: store.era }) };
      const words = `${field.label} was not set to “${text}”. ${error.message}`;
      offer = toast(words, "error", error.isClash ? again : {});
    }
    showForm();
  }

  input.oninput = () => {
    if (!unsent.has(input)) unsent.set(input, { era: store.era, value: input.dataset.shown });
  };
  input.onchange = () => {
    input.oninput();
    commit(input.value, unsent.get(input));
  };
  input.onblur = () => {
    if (input.value === input.dataset.shown && !store.waiting) forget(input);
  };
  input.onfocus = () => setText(byId("form-help"), field.help);
  row.classList.toggle("wide", WIDE.has(field.key));
  return row;
}

/** Throw away what was typed in a field, for the file's own value. */
export function forget(input) {
  if (!unsent.delete(input)) return;
  input.value = input.dataset.shown;
  input.ariaInvalid = "false";
}

function fillKey(row, { value }) {
  const input = row.querySelector("input, select");
  input.dataset.shown = value;
  if (unsent.has(input) || input.value === value) return;
  const isAllChosen = input.selectionStart === 0 && input.selectionEnd === input.value.length;
  if (input.options && ![...input.options].some((option) => option.value === value)) {
    input.add(new Option(value));
  }
  input.value = value;
  if (isAllChosen && input === document.activeElement) input.select();
}

function sliderRow({ index }) {
  const [min, max] = RADII.map(Math.log);
  const slider = make("input", { type: "range", min, max, step: 0.01, ariaLabel: "Radius" });
  const section = holdSection(index);
  let drag = null;
  let from;
  slider.oninput = () => {
    if (!drag) {
      from = Number(slider.dataset.shown);
      const radius = (to) => Math.round(Math.exp(to));
      const edit = ([to]) => ({ kind: "radius", section: section(), radius: radius(to) });
      unsent.set(slider, true);
      const own = startDrag(edit, [from], () => {
        if (drag && drag !== own) return;
        unsent.delete(slider);
        showForm();
      });
      drag = own;
    }
    if (!unsent.has(slider)) slider.value = from; // The drag was cancelled
    drag.move([Number(slider.value)]);
  };
  // A slider that ends where it began reports no change, so the drag ends on any of these.
  slider.onchange =
    slider.onpointerup =
    slider.onblur =
      () => {
        drag?.drop();
        drag = null;
      };
  return make("div", { className: "field" }, slider);
}

function fillSlider(row, { index }) {
  const slider = row.firstChild;
  if (unsent.has(slider)) return;
  slider.value = Math.log(store.file.scene.sections[index].radius);
  slider.dataset.shown = slider.value;
}

let shownId = null;

function showForm() {
  const { selected: index, file } = store;
  if (!file) return;
  const section = file.scene?.sections[index];
  const values = valuesOf(index) ?? {};
  const id = idOf(index);
  if (id !== shownId) {
    if (byId("form").contains(document.activeElement)) document.activeElement.blur(); // To send it
    setText(byId("form-help"), "");
  }
  shownId = id;
  const title = section && `${index + 1}. ${section.name || section.detail}`;
  setText(byId("form-title"), title ?? "Whole track");
  const items = (index === null ? file.trackFields : file.sectionFields)
    .filter((field) => field.key in values)
    .flatMap((field) => [
      { key: `${id} ${field.key}`, field, index, value: values[field.key] },
      ...(field.key === "radius" && section?.radius ? [{ key: `${id} slider`, index }] : []),
    ]);
  const create = (item) => (item.field ? keyRow : sliderRow)(item);
  showRows(byId("form"), items, create, (row, item) =>
    (item.field ? fillKey : fillSlider)(row, item),
  );
}

on("file choice", showForm);
on("scene", () => {
  const radius = byId("form").querySelector("[name=radius]");
  const now = store.scene?.sections[store.selected]?.radius;
  if (store.scene === store.file.scene) showForm();
  else if (radius && now && !unsent.has(radius)) radius.value = Math.round(now * 100) / 100;
});
