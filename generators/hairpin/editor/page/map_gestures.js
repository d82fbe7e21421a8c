// Clicking, dragging and zooming on the map.

import { startDrag } from "./dragging.js";
import { flagPixel, map, pixelNear, roadPixels, toGround, view, zoom } from "./map_view.js";
import { holdPlace, holdSection } from "./requests.js";
import { choose, chooseAt, on, sectionAt, store, update } from "./store.js";
import { apart, nearestOnLine } from "./surface.js";

const REACH = 7;

/** The nearest place on the road to a pixel, as its distance round the lap and the pixels to it. */
function nearest(pixel) {
  const points = store.scene.sections.flatMap((section) => section.points);
  const { gap, index, share } = nearestOnLine(points, toGround(pixel));
  const [a, b] = points.slice(index);
  return { pixels: gap * view.scale, distance: a[3] + (b[3] - a[3]) * share };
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
  const index = sectionAt(distance);
  const { start, length } = store.scene.sections[index];
  const [section, place] = [holdSection(index), holdPlace(distance)];
  const share = (distance - start) / length;
  const grabbed = toGround(from);
  const edit = ([east, north]) => ({ kind: "pull", section: section(), share, east, north });
  const drag = startDrag(edit, [0, 0]);
  let isChosen = false;
  return {
    ...drag,
    click: () => chooseAt(store.scene === store.file.scene ? place() : distance),
    move(pixel) {
      if (!isChosen) choose(section());
      isChosen = true;
      drag.move(toGround(pixel).map((value, axis) => value - grabbed[axis]));
    },
  };
}

function moveStart() {
  const drag = startDrag(([distance]) => ({ kind: "start", distance }), [store.scene.startLine]);
  return { ...drag, move: (pixel) => drag.move([nearest(pixel).distance]) };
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
map.onZoom(zoom);

// A section that is chosen elsewhere is brought into view.
on("choice", () => {
  if (!store.scene || store.selected === null || store.hover !== null || map.isPressed) return;
  const pixel = pixelNear(store.camera);
  const [x, y] = pixel;
  if (x < 0 || y < 0 || x > map.width || y > map.height) [view.x, view.z] = toGround(pixel);
});
