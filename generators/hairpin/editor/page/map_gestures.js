// Clicking, dragging and zooming on the map.

import { flagPixel, map, pixelNear, roadPixels, toGround, view, zoom } from "./map_view.js";
import { choose, chooseAt, on, sectionAt, startDrag, store, update } from "./store.js";
import { apart } from "./surface.js";

const REACH = 7;

/** The nearest place on the road to a pixel, as its distance round the lap and the pixels to it. */
function nearest(pixel) {
  const [x, z] = toGround(pixel);
  let best = { pixels: Infinity };
  for (const { points } of store.scene.sections) {
    points.slice(1).forEach((b, index) => {
      const a = points[index];
      const [dx, dz] = [b[0] - a[0], b[1] - a[1]];
      const along = ((x - a[0]) * dx + (z - a[1]) * dz) / (dx * dx + dz * dz || 1);
      const share = Math.min(0.999, Math.max(0, along));
      const pixels = apart([x, z], [a[0] + dx * share, a[1] + dz * share]) * view.scale;
      if (pixels < best.pixels) best = { pixels, distance: a[3] + (b[3] - a[3]) * share };
    });
  }
  return best;
}

function under(pixel) {
  if (!pixel || !store.scene || store.mode) return {};
  if (apart(pixel, flagPixel()) < 12) return { isFlag: true };
  const { pixels, distance } = nearest(pixel);
  return pixels < roadPixels() / 2 + REACH ? { distance } : {};
}

function pan(from) {
  const { x, z } = view;
  return (pixel) => {
    view.x = x - (pixel[0] - from[0]) / view.scale;
    view.z = z + (pixel[1] - from[1]) / view.scale;
    map.redraw();
  };
}

function pull(from, distance) {
  const section = sectionAt(distance);
  const { start, length } = store.scene.sections[section];
  const share = (distance - start) / length;
  const grabbed = toGround(from);
  const drag = startDrag((by) => ({ kind: "pull", section, share, by }), [0, 0]);
  return {
    click: () => chooseAt(distance),
    move(pixel) {
      if (store.selected !== section || store.hover !== null) choose(section);
      drag.move(toGround(pixel).map((value, axis) => value - grabbed[axis]));
    },
    drop: drag.drop,
  };
}

function moveStart() {
  const drag = startDrag(([distance]) => ({ kind: "start", distance }), [store.scene.startLine]);
  return { move: (pixel) => drag.move([nearest(pixel).distance]), drop: drag.drop };
}

function press(pixel, event) {
  if (event.button) return { move: pan(pixel) };
  if (store.mode) return { move: pan(pixel), ...store.mode.press(pixel) };
  const { isFlag, distance } = under(pixel);
  if (isFlag) return moveStart();
  if (distance !== undefined) return pull(pixel, distance);
  return { move: pan(pixel), click: () => store.scene && chooseAt(nearest(pixel).distance) };
}

function hover(pixel) {
  const { isFlag, distance = null } = under(pixel);
  const usual = isFlag || distance !== null ? "grab" : "";
  map.canvas.style.cursor = store.mode ? "crosshair" : usual;
  store.mode?.hover?.(pixel);
  if (distance !== store.hover) update("hover", { hover: distance });
}

map.onGesture(press, hover);

map.canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), map.pixelOf(event)); // Ctrl is a pinch
  },
  { passive: false },
);

// A section that is chosen elsewhere is brought into view.
on("choice", () => {
  if (store.selected === null || store.hover !== null || map.isPressed) return;
  const pixel = pixelNear(store.camera);
  const [x, y] = pixel;
  if (x < 0 || y < 0 || x > map.width || y > map.height) [view.x, view.z] = toGround(pixel);
});
