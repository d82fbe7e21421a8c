// Building the page's elements. Everything goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const metres = (value) => `${Math.round(value).toLocaleString("en-GB")} m`;

let toastTimer;

export function toast(text, kind = "") {
  const box = byId("toast");
  Object.assign(box, { textContent: text, className: kind, hidden: !text });
  clearTimeout(toastTimer);
  if (kind !== "lasting")
    toastTimer = setTimeout(() => toast("", "lasting"), 2500 + 45 * text.length);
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
  const row = make("label", { className: "field", title: field.help ?? "" });
  row.append(make("span", {}, field.label), input, make("span", {}, field.unit ?? ""));
  row.append(make("small", {}, field.help ?? ""));
  return row;
}

/** Put a question. Gives `{choice, values}`, or null if it is dismissed. */
export function ask({ title, text = "", fields = [], values = {}, choices, mustAnswer = false }) {
  const dialog = byId("ask");
  const form = dialog.firstElementChild;
  form.querySelector("h2").textContent = title;
  form.querySelector("p").textContent = text;
  form.querySelector(".fields").replaceChildren(...fields.map((f) => fieldRow(f, values[f.key])));
  const buttons = Object.entries(mustAnswer ? choices : { ...choices, "": "Cancel" }).map(
    ([value, label], index) => make("button", { value, className: index ? "" : "primary" }, label),
  );
  form.querySelector(".choices").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const choice = dialog.returnValue;
      if (!choice && mustAnswer) dialog.showModal();
      else resolve(choice ? { choice, values: Object.fromEntries(new FormData(form)) } : null);
    };
  });
}
