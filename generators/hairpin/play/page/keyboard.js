// The BBC Micro's keyboard: worked from the computer's, from the one on the page, or by pasting.

import { byId, isPressed, make, toggle } from "./dom.js";

// Each BBC key that is not a letter, a digit or F1 to F9, and the keys that lie in its place.
const PLACES = {
  ESCAPE: "Escape",
  F0: "F10",
  BREAK: "F12 Pause",
  "-": "Minus",
  "^": "Equal",
  "\\": "Home IntlBackslash",
  TAB: "Tab",
  "@": "BracketLeft",
  "[": "BracketRight",
  _: "Backquote",
  CAPSLOCK: "CapsLock",
  CTRL: "ControlLeft ControlRight",
  ";": "Semicolon",
  ":": "Quote",
  "]": "Backslash",
  RETURN: "Enter NumpadEnter",
  SHIFTLOCK: "PageDown",
  SHIFT: "ShiftLeft ShiftRight",
  ",": "Comma",
  ".": "Period",
  "/": "Slash",
  DELETE: "Backspace Delete",
  COPY: "End",
  SPACE: "Space",
  LEFT: "ArrowLeft",
  RIGHT: "ArrowRight",
  UP: "ArrowUp",
  DOWN: "ArrowDown",
};
const DRIVING = { ArrowLeft: "L", ArrowRight: ";", ArrowUp: "S", ArrowDown: "A" };
const ROWS = [
  "F0 F1 F2 F3 F4 F5 F6 F7 F8 F9 BREAK",
  "ESCAPE 1 2 3 4 5 6 7 8 9 0 - ^ \\ LEFT RIGHT",
  "TAB Q W E R T Y U I O P @ [ _ UP DOWN",
  "CAPSLOCK CTRL A S D F G H J K L ; : ] RETURN",
  "SHIFTLOCK SHIFT Z X C V B N M , . / DELETE COPY",
  "SPACE",
];
const CAPS = { LEFT: "←", RIGHT: "→", UP: "↑", DOWN: "↓", CAPSLOCK: "CAPS", SHIFTLOCK: "LOCK" };
const HOST_CAPS = { Equal: "=", BracketLeft: "[", BracketRight: "]", Backquote: "`", Quote: "'" };
Object.assign(HOST_CAPS, { Backslash: "\\", PageDown: "PgDn", Home: "Home", End: "End" });
Object.assign(HOST_CAPS, { F10: "F10", F12: "F12" });

// The OS looks at the keyboard 100 times a second, and a game perhaps only once for each picture,
// so a key stays down, or up, for at least this many cycles.
const SHORTEST = 100_000;

const byPlace = new Map(
  Object.entries(PLACES).flatMap(([key, codes]) => codes.split(" ").map((code) => [code, key])),
);
if (new URLSearchParams(location.search).has("arrows"))
  for (const [code, key] of Object.entries(DRIVING)) byPlace.set(code, key);

let layout = { matrix: {}, typing: {} };
const waiting = []; // Changes that the machine has not yet seen, as [key, isDown]
const changedAt = new Map();
const held = new Map(); // The BBC key that each of the computer's keys is holding down
const caps = new Map();

function change(key, isDown) {
  waiting.push([key, isDown]);
  caps.get(key)?.classList.toggle("down", isDown);
}

/** Press keys together, and let them go. */
export function tap(...keys) {
  for (const key of keys) change(key, true);
  for (const key of keys.toReversed()) change(key, false);
}

/** Pass on the changes that are due. `now` is the machine's count of cycles. */
export function workKeys(beeb, now) {
  while (waiting.length && !(now < changedAt.get(waiting[0][0]) + SHORTEST)) {
    const [key, isDown] = waiting.shift();
    changedAt.set(key, now);
    if (key === "BREAK") beeb.cpu.setReset(isDown);
    else beeb.setKey(layout.matrix[key], isDown);
  }
}

/** Start afresh, given each key's row and column, and the keys that type each character. */
export function plugInKeyboard(given) {
  layout = given;
  waiting.length = 0;
  changedAt.clear();
  if (!caps.size)
    byId("keyboard").append(...ROWS.map((row) => make("div", {}, ...row.split(" ").map(cap))));
}

function cap(key) {
  const shifted = Object.keys(layout.typing).find((c) => `${layout.typing[c]}` === `SHIFT,${key}`);
  const button = make(
    "button",
    { tabIndex: -1, ariaLabel: key },
    make("span", {}, shifted ?? ""),
    CAPS[key] ?? key,
    make("small", {}, HOST_CAPS[PLACES[key]?.split(" ")[0]] ?? ""),
  );
  button.onpointerdown = (event) => {
    event.preventDefault();
    button.setPointerCapture(event.pointerId);
    const isModifier = key === "SHIFT" || key === "CTRL"; // With one pointer, these must stay down
    if (isModifier && held.has(key)) letGo(key);
    else hold(key, key);
    button.onlostpointercapture = isModifier
      ? null
      : () => ["SHIFT", "CTRL", key].toReversed().forEach(letGo);
  };
  caps.set(key, button);
  return button;
}

function hold(holder, key) {
  held.set(holder, key);
  change(key, true);
}

function letGo(holder) {
  const key = held.get(holder);
  if (held.delete(holder) && !isHeld(key)) change(key, false);
}

const isHeld = (key) => [...held.values()].includes(key);

/** Hold the key that types a character, with SHIFT as the BBC Micro needs it. */
function holdSymbol(code, keys) {
  const needsShift = keys.length > 1;
  if (needsShift !== isHeld("SHIFT")) change("SHIFT", needsShift);
  hold(code, keys.at(-1));
  held.set(`${code} shift`, "SHIFT");
}

const isForTheMachine = (event) =>
  !event.defaultPrevented && !event.target.closest("input, select");

addEventListener("keydown", (event) => {
  if (!isForTheMachine(event) || event.metaKey) return;
  if (event.ctrlKey && event.code === "KeyV") return; // The browser turns it into a paste
  const isSymbol = isPressed(byId("by-symbol")) && /^[^a-z ]$/i.test(event.key);
  const symbol = isSymbol && layout.typing[event.key];
  const key =
    byPlace.get(event.code) ?? /^(?:Key|Digit|Numpad|(?=F))(F?\d|[A-Z])$/.exec(event.code)?.[1];
  if (!symbol && (!key || event.altKey)) return;
  event.preventDefault();
  if (event.repeat) return;
  if (symbol) holdSymbol(event.code, symbol);
  else if (key === "CAPSLOCK")
    tap(key); // A Mac does not say when it is let go
  else hold(event.code, key);
});

addEventListener("keyup", (event) => {
  letGo(event.code);
  if (held.delete(`${event.code} shift`)) change("SHIFT", isHeld("SHIFT"));
});

addEventListener("blur", () => [...held.keys()].forEach(letGo));

addEventListener("paste", (event) => {
  if (!isForTheMachine(event)) return;
  [...held.keys()].forEach(letGo);
  for (const character of event.clipboardData.getData("text").replaceAll("\r\n", "\n"))
    tap(...(layout.typing[character.toUpperCase()] ?? []));
});

byId("break").onclick = () => tap("BREAK");
toggle("by-symbol", () => {});
toggle("show-keyboard", (on) => {
  byId("keys").hidden = !on;
});
