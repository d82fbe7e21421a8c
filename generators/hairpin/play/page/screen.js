// The television. jsbeeb draws on a raster with 16 pixels to the microsecond and two to a line.

import { byId } from "./dom.js";

const RASTER = { width: 1024, height: 625 };
const SHOWN = { x: 136, y: 24, width: 768, height: 584 };

const canvas = Object.assign(byId("screen"), { width: SHOWN.width, height: SHOWN.height });
const context = canvas.getContext("2d", { alpha: false });
const picture = new ImageData(RASTER.width, RASTER.height);
const finished = new Uint32Array(picture.data.buffer);
let isFresh = false;

/** What the beam is drawing on. */
export const raster = new Uint32Array(finished.length);

export function keepField() {
  finished.set(raster);
  isFresh = true;
}

/** Show the newest whole field, if it is not showing already. */
export function paint() {
  if (isFresh) context.putImageData(picture, -SHOWN.x, -SHOWN.y);
  isFresh = false;
}

/** Show a stopped machine: the new field down to the beam, and the last one below it. */
export function paintBeam({ bitmapX, bitmapY }) {
  finished.set(raster.subarray(0, Math.max(0, bitmapY) * RASTER.width));
  context.putImageData(picture, -SHOWN.x, -SHOWN.y);
  context.fillStyle = "#ffd24a80";
  context.fillRect(0, bitmapY - SHOWN.y, SHOWN.width, 2);
  context.fillStyle = "#ffd24a";
  context.fillRect(bitmapX - SHOWN.x - 4, bitmapY - SHOWN.y - 3, 8, 8);
  isFresh = false;
}

byId("full-screen").onclick = async () => {
  await byId("television").requestFullscreen();
  canvas.focus();
  // Where a browser allows it, ESCAPE goes to the game, and holding it down leaves full screen.
  navigator.keyboard?.lock?.(["Escape"]).catch(() => {});
};
