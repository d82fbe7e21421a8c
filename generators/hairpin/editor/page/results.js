// What takes the server longer: checking, the driver's view and discs.

import { attempt } from "./dialogs.js";
import { byId, make, metres, toast } from "./dom.js";
import { call, latestOnly } from "./requests.js";
import { freshReport, fromLine, on, store, textRevision, update } from "./store.js";

const INSTALLING = "Installing jsbeeb, the emulator, through npm. This is needed only once…";

const check = latestOnly(async () => {
  if (freshReport()) return;
  try {
    update("report", { report: await call("check", { target: store.target }) });
  } catch (error) {
    if (!error.isLost) toast(error.message, "error");
  }
});

export function checkFor(target) {
  localStorage.setItem("target", target);
  update("report", { target });
  check();
}

/** Words for a wait, which say so if the emulator is about to be installed. */
export async function orInstalling(words) {
  const { willInstall } = await call("emulator").catch(() => ({}));
  return willInstall ? INSTALLING : words;
}

let viewed = null;

const look = latestOnly(async () => {
  const [picture, message] = [byId("view-picture"), byId("view-message")];
  const wanted = `${textRevision()} ${store.camera}`;
  if (wanted === viewed) return;
  picture.classList.add("stale");
  if (viewed === null) message.textContent = await orInstalling("Starting the game…");
  viewed = wanted;
  try {
    const blob = await call("view", { distance: store.camera ?? 0 });
    URL.revokeObjectURL(picture.src);
    Object.assign(picture, { src: URL.createObjectURL(blob), hidden: false, className: "" });
    message.hidden = true;
  } catch (error) {
    if (error.isLost) viewed = "";
    Object.assign(message, { textContent: error.message, hidden: false });
  }
});

export async function download(kind) {
  const request = { kind, distance: store.camera ?? 0 };
  const disc = await attempt("Building the disc…", ({ work }) => work("disc", request));
  if (!disc) return;
  const stem = store.file.name.replace(/\.toml$/i, "");
  const name = `${stem}${kind === "game" ? "" : `-${kind}`}.ssd`;
  const bytes = Uint8Array.from(atob(disc.image), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const warnings = `${disc.warnings} warning${disc.warnings > 1 ? "s" : ""}`;
  if (!disc.warnings) return toast(`Made ${name}.`);
  checkFor(kind === "revs" ? "revs" : "hairpin");
  toast(`Made ${name}, with ${warnings}, which you can read below.`, "warning");
}

on("file", check);
on("file choice", () => {
  if (!store.file) return;
  byId("where").textContent = store.scene ? `${metres(fromLine(store.camera))} from the line` : "";
  look();
});
