// Which keys are the editor's. Those meant for a field, a dialog or the game never edit the track.

import { forget, isUnsent } from "./form.js";
import { store } from "./store.js";

const ARROWS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

function keyOf({ key = "", ctrlKey, metaKey, shiftKey }) {
  const name = ARROWS[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

/** Escape ends the innermost thing that is going on. Gives whether there was one. */
function backOut(target) {
  const menu = document.querySelector(".menu[open]");
  if (store.drag) store.drag.cancel();
  else if (menu) menu.open = false;
  else if (target.matches("input, select, textarea")) {
    forget(target);
    target.blur();
  } else return false;
  return true;
}

/** `commandFor(key)` gives the command, if any, that a key such as "Ctrl+Z" would run now. */
export function listenForKeys(commandFor) {
  let pressedHere = null; // A key that is still down from the game or a dialog is not this one
  addEventListener("keydown", (event) => {
    const { target, repeat, code } = event;
    const isInDialog = Boolean(document.querySelector("dialog[open]"));
    if (isInDialog || !repeat) pressedHere = isInDialog ? null : code;
    if (isInDialog) return;
    if (repeat && code !== pressedHere) return event.preventDefault();
    const key = keyOf(event);
    if (event.altKey || (key === "Escape" && backOut(target)) || store.drag) return;
    if (target.matches("input, select, textarea")) {
      // In a field with nothing new in it, Undo is the file's.
      const isUndoing = /^Ctrl.*[YZ]$/.test(key) && (!isUnsent(target) || store.waiting);
      if (key === "Ctrl+S") target.blur();
      else if (!isUndoing) return;
    }
    const command = commandFor(key);
    if (!command || (key === "Enter" && target.matches("button:focus-visible"))) return;
    event.preventDefault();
    if (command.repeats || !repeat) command.run();
  });
  addEventListener("blur", () => {
    pressedHere = null;
  });
}
