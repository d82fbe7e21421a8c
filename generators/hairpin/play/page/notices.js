// What the page has to tell the player, in a strip for each subject.

import { byId, make } from "./dom.js";

const strips = new Map();

/**
 * Replace what is said about a subject. No text takes it away. `actions` name their buttons.
 * A strip that `stays` cannot be dismissed.
 */
export function notify(subject, text, { isError = false, actions = {}, stays = false } = {}) {
  const before = strips.get(subject);
  if (before?.firstChild.textContent === text) return; // Even if it has been dismissed
  before?.remove();
  strips.delete(subject);
  if (!text) return;
  const strip = make("div", { className: isError ? "error" : "" }, make("p", {}, text));
  const buttons = stays ? actions : { ...actions, Dismiss: () => strip.remove() };
  for (const [label, onclick] of Object.entries(buttons))
    strip.append(make("button", { onclick }, label));
  strips.set(subject, strip);
  byId("notices").append(strip);
}
