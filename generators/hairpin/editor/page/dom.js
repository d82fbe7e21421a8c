// Building the page's elements. Everything goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick, className = "") =>
  make("button", { type: "button", className, onclick }, label);

export const metres = (value) => `${Math.round(value).toLocaleString("en-GB")} m`;

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Give `parent` a child for each item, which `create` makes and `fill` brings up to date. One whose
 * `key` is there already is kept, so that it loses neither the focus nor a click that is half made.
 */
export function showRows(parent, items, create, fill) {
  const keys = new Set(items.map((item) => item.key));
  const kept = new Map();
  for (const row of [...parent.children]) {
    if (keys.has(row.dataset.key)) kept.set(row.dataset.key, row);
    else row.remove();
  }
  items.forEach((item, index) => {
    const row = kept.get(item.key) ?? create(item);
    row.dataset.key = item.key;
    if (parent.children[index] !== row) parent.insertBefore(row, parent.children[index] ?? null);
    fill(row, item, index);
  });
}

let toastTimer;

/**
 * A line under the map. A refusal stays until a change succeeds, and anything else passes.
 * One with an `action`, `{label, run}`, holds something that was typed, and stays until answered.
 */
export function toast(text, kind = "", action = null) {
  const box = byId("toast");
  if (action) {
    const row = make("p", { className: kind }, make("span", {}, text));
    const answer = (run) => () => {
      row.remove();
      run?.();
    };
    if (action.label) row.append(button(action.label, answer(action.run)));
    row.append(button("Dismiss", answer()));
    byId("offers").append(row);
    return row;
  }
  Object.assign(box, { textContent: text, className: kind, hidden: !text });
  clearTimeout(toastTimer);
  if (text && !kind) toastTimer = setTimeout(() => toast(""), 4000 + 50 * text.length);
}

/** A labelled input for a field: `{key, label, unit, help, choices, placeholder, isFlag}`. */
export function fieldRow(field, value = "") {
  const options = field.choices && [...new Set(["", ...field.choices, value])];
  const input = options
    ? make("select", {}, ...options.map((choice) => new Option(choice || "default", choice)))
    : make("input", {
        type: field.isFlag ? "checkbox" : "text",
        placeholder: field.placeholder ?? "",
        autocomplete: "off",
        spellcheck: false,
      });
  Object.assign(input, field.isFlag ? { checked: Boolean(value) } : { value }, { name: field.key });
  const label = make("span", {}, field.label, make("i", {}, field.unit ? ` ${field.unit}` : ""));
  return make("label", { className: "field", title: field.help ?? "" }, label, input);
}
