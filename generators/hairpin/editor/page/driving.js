// Driving from the camera: in the emulator's page, or in another emulator.

import { askUntilDone, attempt, whileBusy } from "./dialogs.js";
import { byId, make, toast } from "./dom.js";
import { orInstalling } from "./results.js";
import { store } from "./store.js";

const BUILDING = "Building the disc…";

const dialog = byId("driving");

export async function drive() {
  const { isInPage, refusal } =
    (await attempt(BUILDING, async ({ work }) => {
      const distance = store.camera;
      byId("busy").querySelector("p").textContent = await orInstalling(BUILDING);
      return work("drive", { distance });
    })) ?? {};
  if (isInPage) return play();
  if (!refusal) return;
  const text = `${refusal}\n\nTill then the disc can open in a desktop emulator, or failing that in jsbeeb’s public site.`;
  const choices = { elsewhere: "Open it elsewhere" };
  await askUntilDone({ title: "The game cannot run in this page", text, choices }, openElsewhere);
}

function play() {
  const allow = "autoplay; fullscreen; gamepad";
  const frame = make("iframe", { src: "play/?arrows", allow, title: "The game" });
  frame.onload = () => frame.contentWindow?.focus();
  byId("screen").replaceChildren(frame);
  dialog.showModal();
}

dialog.onclose = () => byId("screen").replaceChildren();

async function openElsewhere() {
  const job = ({ work }) => work("drive-elsewhere", { distance: store.camera });
  const { address, note } = (await whileBusy(BUILDING, job)) ?? {};
  if (note) toast(note);
  if (!address) return;
  // After a slow build, a browser lets only a fresh click open a tab.
  const run = () => open(address, "_blank", "noopener");
  toast("The disc is ready.", "", { label: "Open it in jsbeeb’s public site", run });
}

export function driveElsewhere() {
  dialog.close();
  openElsewhere().catch((error) => toast(error.message, "error"));
}
