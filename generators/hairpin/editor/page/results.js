// What takes the server longer: checking, the driver's view, discs and driving.

import { byId, make, metres, toast } from "./dom.js";
import { call, fromLine, latestOnly, on, store, update } from "./store.js";

export const check = latestOnly(async () => {
  const report = await call("check", { target: store.target }).catch((error) => {
    toast(error.message, "error");
    return null;
  });
  if (report) update("report", { report });
});

let viewed = null;

const look = latestOnly(async () => {
  const [picture, message] = [byId("view-picture"), byId("view-message")];
  const wanted = `${store.file.revision} ${store.camera}`;
  if (wanted === viewed) return;
  viewed = wanted;
  picture.classList.add("stale");
  try {
    const blob = await call("view", { distance: store.camera ?? 0 });
    URL.revokeObjectURL(picture.src);
    Object.assign(picture, { src: URL.createObjectURL(blob), hidden: false, className: "" });
    message.hidden = true;
  } catch (error) {
    Object.assign(message, { textContent: error.message, hidden: false });
  }
});

/** Run a slow job with words on the screen. Gives its result, or null after saying why not. */
export async function whileBusy(words, job) {
  toast(words, "lasting");
  document.body.classList.add("busy");
  try {
    const result = await job();
    if (byId("toast").textContent === words) toast("");
    return result;
  } catch (error) {
    toast(error.message, "error");
    return null;
  } finally {
    document.body.classList.remove("busy");
  }
}

export async function download(kind) {
  const request = { kind, distance: store.camera ?? 0 };
  const disc = await whileBusy("Building the disc…", () => call("disc", request));
  if (!disc) return;
  const stem = store.file.name.replace(/\.toml$/i, "");
  const href = URL.createObjectURL(disc);
  make("a", { href, download: `${stem}${kind === "game" ? "" : `-${kind}`}.ssd` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

on("file", check);
on("file choice", () => {
  if (!store.file) return;
  byId("where").textContent = store.scene ? `${metres(fromLine(store.camera))} from the line` : "";
  look();
});
