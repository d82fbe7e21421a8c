// Driving from the camera: in the page, a picture at a time, or in another emulator.

import { byId, toast } from "./dom.js";
import { whileBusy } from "./results.js";
import { call, store } from "./store.js";

const FRAME_MILLISECONDS = 40;
const BBC_KEYS = {
  ArrowLeft: "L",
  ArrowRight: ";",
  ArrowUp: "S",
  ArrowDown: "A",
  Semicolon: ";",
  Space: "SPACE",
  Tab: "TAB",
};

const dialog = byId("driving");
const held = new Set();
const tapped = new Set(); // So that a press between two pictures is not missed

export async function drive(route = "drive") {
  const start = () => call(route, { distance: store.camera });
  const { isInPage, address, note } = (await whileBusy("Building the disc…", start)) ?? {};
  if (isInPage) play().catch((error) => toast(error.message, "error"));
  if (note) toast(note);
  if (!address) return;
  // After a slow build, a browser lets only a fresh click open a tab.
  const tab = open("", "_blank");
  if (tab) Object.assign(tab, { opener: null, location: address });
  else toast("The disc is ready, but its tab was blocked. Press the button again.");
}

async function play() {
  const screen = byId("screen");
  held.clear();
  dialog.showModal();
  let last = performance.now();
  try {
    while (dialog.open) {
      const now = performance.now();
      const request = { keys: [...held, ...tapped], seconds: (now - last) / 1000 };
      last = now;
      tapped.clear();
      const pause = new Promise((resolve) => setTimeout(resolve, FRAME_MILLISECONDS));
      const picture = await createImageBitmap(await call("drive-on", request));
      Object.assign(screen, { width: picture.width, height: picture.height });
      screen.getContext("2d").drawImage(picture, 0, 0);
      picture.close();
      await pause;
    }
  } finally {
    dialog.close();
  }
}

dialog.onkeydown = dialog.onkeyup = (event) => {
  const key = BBC_KEYS[event.code] ?? /^Key([A-Z])$/.exec(event.code)?.[1];
  if (!key || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.type === "keyup") return held.delete(key);
  held.add(key);
  tapped.add(key);
};

addEventListener("blur", () => held.clear());
