// Building the page's elements. Everything goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const isPressed = (button) => button.ariaPressed === "true";

/** Make a button stay in or out. It is as it was left last time, and `changed` hears of both. */
export function toggle(id, changed) {
  const button = byId(id);
  const set = (on) => {
    button.ariaPressed = on;
    changed(on);
  };
  button.onclick = () => {
    set(!isPressed(button));
    remember(id, isPressed(button));
  };
  set(recall(id, isPressed(button)));
}

// The browser keeps these by the page's port, which is the same each time for one disc.
export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));
export const recall = (name, otherwise) => JSON.parse(localStorage.getItem(name)) ?? otherwise;
