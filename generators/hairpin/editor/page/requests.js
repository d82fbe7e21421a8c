// Asking the server. Changes go one at a time, and each names the revision that it was made on.

import { toast } from "./dom.js";
import { choose, idOf, indexOf, sectionAt, showFile, stillIdle, store, update } from "./store.js";

const POLL_MILLISECONDS = 600;
const STOPPED = "The editor has stopped. Start it again, and this page will carry on.";
const STALE = "The track changed elsewhere just then, so that was not done.";

const failure = (message, facts) => Object.assign(new Error(message), facts);
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));

/** Gives the answer as JSON or a Blob, or throws the server's own words. */
export async function call(route, values = {}, { files, signal } = {}) {
  const json = JSON.stringify(values);
  const headers = { "Content-Type": files ? "application/octet-stream" : "application/json" };
  const address = `api/${route}${files ? `?${new URLSearchParams({ json })}` : ""}`;
  const request = { method: "POST", headers, body: files ? new Blob(files) : json, signal };
  const response = await fetch(address, request).catch(() => null);
  const isJson = response?.headers.get("Content-Type")?.includes("json");
  const answer = await response?.[isJson ? "json" : "blob"]().catch(() => null);
  signal?.throwIfAborted();
  const isLost = !answer || response.status === 403;
  if (isLost !== store.isLost) update("status", { isLost });
  if (isLost) throw failure(STOPPED, { isLost });
  if (response.ok) return answer;
  throw failure(answer.error ?? "That failed, through a fault in Hairpin.", {
    isStale: response.status === 409,
  });
}

let queue = Promise.resolve();

/** Run a job once all those before it have ended. */
export function inTurn(job) {
  const result = queue.then(job);
  queue = result.catch(() => {});
  return result;
}

async function poll() {
  const file = await call("poll", { stamp: store.file?.stamp });
  if (!file.stamp) return;
  if (store.file && file.revision !== store.file.revision) {
    store.era++;
    if (file.text !== store.file.text) toast("The file was changed in another program or tab.");
  }
  showFile(file);
}

/** Keep up with the file as other programs and tabs change it. */
export async function watch() {
  for (;;) {
    await inTurn(poll).catch((error) => error.isLost || toast(error.message, "error"));
    await pause();
  }
}

/**
 * Change the file, or throw. `details` may be a function, which is called when its turn comes.
 *
 * A change is refused if anything but this page has changed the file since its `era`. A durable
 * one, which is for what was typed or traced, is instead tried again on the new revision, for as
 * long as `details` gives anything. It also waits for an editor that has stopped.
 */
export function send(route, details = {}, { isDurable = false, era = store.era } = {}) {
  if (store.isLost && !isDurable) return Promise.reject(new Error(STOPPED));
  const isIdle = stillIdle();
  async function attempt() {
    if (era !== store.era && !isDurable) throw new Error(STALE);
    const values = await (typeof details === "function" ? details() : details);
    if (!values) return false;
    const file = await call(route, { revision: store.file.revision, ...values });
    if (route === "shelve" && file.revision !== store.file.revision) store.era++;
    showFile(file);
    toast(file.note ?? "");
    if (file.scene?.sections[file.select] && file.select !== store.selected && isIdle()) {
      choose(file.select);
    }
    return true;
  }
  async function job() {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (error.isStale) await poll().catch(pause);
        if (!(isDurable && (error.isStale || error.isLost))) throw error;
        if (error.isLost) await pause();
      }
    }
  }
  update("status", { waiting: store.waiting + 1 });
  return inTurn(job).finally(() => update("status", { waiting: store.waiting - 1 }));
}

/** Change the file, and say why not if that fails. Gives whether it was changed. */
export function change(route, details, options) {
  return send(route, details, options).catch((error) => {
    toast(error.message, "error");
    update("scene", { scene: store.file.scene });
    return false;
  });
}

/** Ask for something that leaves the track as it is. */
export function tell(route, values) {
  return inTurn(() => call(route, values).then(poll)).catch((e) => toast(e.message, "error"));
}

/** Hold on to a section. Gives a function for its index later, which throws if it has gone. */
export function holdSection(index) {
  const id = idOf(index);
  return () => {
    if (id === null) return null;
    if (indexOf(id) < 0) throw new Error("That section is no longer there.");
    return indexOf(id);
  };
}

/** The same for a place on the road, and its distance. */
export function holdPlace(distance) {
  const index = sectionAt(distance);
  const { start, length } = store.scene.sections[index];
  const section = holdSection(index);
  return () => {
    const now = store.file.scene.sections[section()];
    return now.start + ((distance - start) / length) * now.length;
  };
}

export function editAt(kind, distance) {
  const place = holdPlace(distance);
  return change("edit", () => ({ kind, distance: place() }));
}

/** A function that runs `job`, but never twice at once: calls meanwhile make it run once more. */
export function latestOnly(job) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}
