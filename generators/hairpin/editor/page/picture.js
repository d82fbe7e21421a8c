// A picture under the map: its place, and its scale.

import { ask, askUntilDone, attempt, whileBusy } from "./dialogs.js";
import { byId, make, toast } from "./dom.js";
import { fit, layers, map, toGround, toPixel, view } from "./map_view.js";
import { call } from "./requests.js";
import { on, store } from "./store.js";
import { colour } from "./surface.js";
import { changeTracing, dragTracing, followPointer, setMode, trace, tracing } from "./tracing.js";

const SAMPLE_PIXELS = 64;

const images = new Map(); // By digest. One that is still being fetched is null.

async function load(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode();
  return { image, backdrop: backdropFor(image) };
}

/** What to put behind a picture's transparent parts: white, unless it is drawn in light ink. */
function backdropFor(image) {
  const size = { width: SAMPLE_PIXELS, height: SAMPLE_PIXELS };
  const context = make("canvas", size).getContext("2d");
  context.drawImage(image, 0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
  const { data } = context.getImageData(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
  let lightness = 0;
  for (let at = 0; at < data.length; at += 4) {
    lightness += ((data[at] + data[at + 1] + data[at + 2]) / 3 - 200) * data[at + 3];
  }
  return lightness > 0 ? "#000" : "#fff";
}

async function fetchImage({ digest, media_type: type }) {
  images.set(digest, null);
  try {
    images.set(digest, await load(new Blob([await call("picture", { digest })], { type })));
  } catch (error) {
    if (error.isLost) images.delete(digest);
    else toast("The picture for tracing is no longer kept. Drop it again.", "error");
  }
  map.redraw();
}

export async function usePicture(file) {
  const { points, picture: old } = tracing();
  if (old && points.length) {
    const title = `Replace the picture and its ${points.length} points?`;
    const question = { title, text: "Undo brings them back.", choices: { yes: "Replace them" } };
    if (!(await ask(question))) return;
  }
  const picture = await attempt(`Reading ${file.name}…`, async ({ work }) => {
    const loaded = await load(file).catch(() => {
      throw new Error(`${file.name} is not a picture that this browser can show.`);
    });
    const { digest } = await work("add-picture", {}, [file]);
    images.set(digest, loaded);
    const { width, height } = loaded.image;
    const scale = Math.min(map.width / width, map.height / height) / view.scale / 2;
    const corner = (way) => [view.x + way * width * scale, view.z - way * height * scale];
    return { digest, media_type: file.type, corners: [-1, 1].map(corner) };
  });
  if (!picture) return;
  changeTracing((now) => ({ ...now, picture, ...(old && { points: [], is_fitted: false }) }));
  measure(trace);
  fit(picture.corners);
}

export function removePicture() {
  if (!store.mode?.isTracing) setMode(null);
  changeTracing((now) => ({ ...now, picture: null }));
}

/** Two clicks and the distance between them give the picture its scale. */
export function measure(next = () => setMode(null)) {
  const ends = [];
  const question = {
    title: "How far apart are those two places?",
    fields: [{ key: "distance", label: "Distance", placeholder: "500 m, or 0.5 km" }],
    choices: { scale: "Scale the picture" },
  };
  async function click(pixel) {
    if (ends.length === 2) return;
    ends.push(toGround(pixel));
    map.redraw();
    if (ends.length < 2) return;
    const scale = ({ values }) =>
      whileBusy("Scaling…", ({ edit }) => edit({ kind: "measure", ends, ...values }));
    const isScaled = await askUntilDone(question, scale);
    ends.length = 0;
    if (!isScaled) return map.redraw();
    next();
    fit(tracing().picture?.corners);
  }
  setMode({
    words: "To scale the picture, click two places that are a known distance apart.",
    hidesTrack: true,
    needsPicture: true,
    ends,
    press: (pixel) => ({ click: () => click(pixel) }),
    hover: followPointer,
  });
}

/** Any points go with it, since they mark places on it. */
export function movePicture() {
  const by = (from, to) => (now) => {
    const [east, north] = [0, 1].map((axis) => to[axis] - from[axis]);
    const moved = (points) => points.map(([x, z]) => [x + east, z + north]);
    const picture = now.picture && { ...now.picture, corners: moved(now.picture.corners) };
    return { ...now, picture, points: moved(now.points) };
  };
  setMode({
    words: "Drag the picture into place under the track.",
    needsPicture: true,
    press: (from) => dragTracing((to) => by(toGround(from), toGround(to))),
  });
}

layers.under.push(() => {
  const picture = store.file && tracing().picture;
  const { image, backdrop } = images.get(picture?.digest) ?? {};
  if (!image) return;
  const [[left, top], [right, bottom]] = picture.corners.map(toPixel);
  const { context } = map;
  context.save();
  context.transform(right - left, 0, 0, bottom - top, left, top);
  context.fillStyle = backdrop;
  context.fillRect(0, 0, 1, 1);
  context.drawImage(image, 0, 0, 1, 1);
  // It is faded as a whole, so that the backdrop does not show through the ink.
  const strength = Number(byId("opacity").value) * (store.mode?.hidesTrack ? 1.3 : 0.5);
  Object.assign(context, { globalAlpha: Math.max(0, 1 - strength), fillStyle: colour("ground") });
  context.fillRect(0, 0, 1, 1);
  context.restore();
});

layers.over.push(() => {
  const { ends = [], pointer } = store.mode ?? {};
  if (!ends.length) return;
  const line = [...ends.map(toPixel), ...(pointer ? [pointer] : [])].slice(0, 2);
  map.stroke(line, colour("accent"), 2.5);
  for (const end of ends) map.dot(toPixel(end), 5, colour("accent"));
});

on("file hover", () => {
  if (!store.file) return;
  const { picture } = tracing();
  byId("picture-tools").hidden = !picture;
  if (picture && !images.has(picture.digest)) fetchImage(picture);
  if (!picture && store.mode?.needsPicture) setMode(null);
});

byId("opacity").oninput = () => map.redraw();
