// Questions, and slow jobs. While either is on the screen, nothing else can edit the track.

import { byId, fieldRow, make, toast } from "./dom.js";
import { call, change, inTurn, send } from "./requests.js";
import { store, update } from "./store.js";

/**
 * Put a question. Gives `{choice, values}`, or null if it is dismissed. `choices` are the buttons'
 * labels by their values, and `cards` are buttons that show a picture.
 */
export function ask({ title, text = "", refusal = "", fields = [], values = {}, ...answers }) {
  const dialog = byId("ask");
  const form = dialog.firstElementChild;
  form.querySelector("h2").textContent = title;
  form.querySelector("p").textContent = text;
  form.querySelector(".refusal").textContent = refusal;
  form.querySelector(".fields").replaceChildren(...fields.map((f) => fieldRow(f, values[f.key])));
  form.querySelector(".cards").replaceChildren(...(answers.cards ?? []));
  const buttons = Object.entries({ ...answers.choices, "": "Cancel" }).map(([value, label], at) =>
    make("button", { value, className: at || !value ? "" : "primary" }, label),
  );
  form.querySelector(".choices").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  // Never a button, or a key that was meant for something else would answer.
  const first = form.querySelector("input[type=text]");
  (first ?? form.querySelector("h2")).focus();
  first?.select();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const choice = dialog.returnValue;
      resolve(choice ? { choice, values: Object.fromEntries(new FormData(form)) } : null);
    };
  });
}

/** Ask until `use(answer)` does not throw, keeping what was typed. Gives what that gave. */
export async function askUntilDone(question, use) {
  let again = {};
  for (;;) {
    const answer = await ask({ ...question, ...again });
    if (!answer) return null;
    try {
      return await use(answer);
    } catch (error) {
      again = { values: answer.values, refusal: error.message };
    }
  }
}

/**
 * Run a slow job behind a Cancel button. Gives its result, or null if it is cancelled.
 *
 * The job is given `work(route, values, files)`, which has the server do something for the track
 * as it was when the job began, and `edit(details)`, which changes that track and no other.
 */
export async function whileBusy(words, job) {
  const dialog = byId("busy");
  const { era } = store;
  const stop = new AbortController();
  const { signal } = stop;
  const ticket = crypto.randomUUID();
  async function work(route, values, files) {
    const revision = await inTurn(() => store.file.revision);
    return call(route, { ...values, revision, ticket }, { files, signal });
  }
  async function edit(details) {
    const before = await inTurn(() => store.file.revision);
    await send("edit", () => (signal.aborted ? null : details), { era });
    if (signal.aborted && store.file.revision !== before) await change("undo", {}, { era });
    return true;
  }
  dialog.querySelector("p").textContent = words;
  dialog.showModal();
  dialog.querySelector("p").focus();
  const cancelled = new Promise((resolve) => {
    dialog.querySelector("button").onclick = () => dialog.close();
    dialog.onclose = () => {
      if (dialog.open) return; // That was the job before
      stop.abort();
      call("cancel", { ticket }).catch(() => {});
      toast("Cancelled.");
      resolve(null);
    };
  });
  const running = job({ work, edit }).catch((error) => {
    if (!signal.aborted) throw error;
    return null;
  });
  try {
    return await Promise.race([running, cancelled]);
  } finally {
    dialog.onclose = null;
    dialog.close();
  }
}

/** The same, but saying why if it fails. */
export const attempt = (words, job) =>
  whileBusy(words, job).catch((error) => {
    toast(error.message, "error");
    return null;
  });

/** Look at a new lap from its start line. */
export function showNewLap() {
  update("choice", { selected: null, camera: store.scene?.startLine ?? null });
}
