// Drawing the kerbs, and what stands beside the road.

import { layers, map, pixelNear, roadPixels, view } from "./map_view.js";
import { freshReport, sectionAt, store } from "./store.js";

const STEP_PIXELS = 4;

/** Each is a row of dots or a dashed band, some pixels from the road's edge. */
const LOOKS = {
  kerb: { words: "Kerbs", ink: "#e8413a", under: "#fff", out: 0.5, width: 2.5, dash: [4, 4] },
  trees: { words: "Trees", ink: "#27683f", out: 8, width: 6, every: 9 },
  bushes: { words: "Bushes", ink: "#5a7a3b", out: 6, width: 3.5, every: 7 },
  rocks: { words: "Rocks", ink: "#6f6a62", out: 6, width: 4, every: 10 },
  posts: { words: "Posts", ink: "#66727e", out: 4, width: 2, every: 9 },
  stand: { words: "Stands", ink: "#aeb8c2", out: 8, width: 6, dash: [11, 2] },
  buildings: { words: "Buildings", ink: "#b98a62", out: 8, width: 7, dash: [7, 3] },
  hoardings: { words: "Hoardings", ink: "#d8b23c", out: 5, width: 2, dash: [7, 3] },
};

function drawRun(line, { ink, under, width, dash, every }, size = 1) {
  const lineCap = every ? "round" : "butt";
  const pattern = (dash ?? [0, every]).map((length) => length * size);
  if (under) map.stroke(line, under, width * size, { lineCap });
  map.stroke(line, ink, width * size, { dash: pattern, lineCap });
}

layers.beside.push(() => {
  const size = Math.min(2, Math.max(1, view.scale));
  for (const { kind, side, start, length } of freshReport()?.beside ?? []) {
    const look = LOOKS[kind] ?? LOOKS.posts;
    const count = Math.ceil(Math.min(length / 2, (length * view.scale) / STEP_PIXELS));
    const line = Array.from({ length: count + 1 }, (_, step) => {
      const distance = (start + (length * step) / count) % store.scene.length;
      const edge = roadPixels(store.scene.sections[sectionAt(distance)]) / 2;
      return pixelNear(distance, side * (edge + look.out * size));
    });
    drawRun(line, look, size);
  }
});

layers.key.push(() => {
  const kinds = new Set(store.report?.beside?.map((run) => run.kind));
  return Object.entries(LOOKS)
    .filter(([kind]) => kinds.has(kind))
    .map(([, look]) => [look.words, (ends) => drawRun(ends, look)]);
});
