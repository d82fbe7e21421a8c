// Files that are dropped on the page, or chosen: a picture to trace, or a circuit to import.

import { ask, askUntilDone, showNewLap, whileBusy } from "./dialogs.js";
import { byId, make, metres, toast } from "./dom.js";
import { fit } from "./map_view.js";
import { usePicture } from "./picture.js";
import { store } from "./store.js";
import { colour } from "./surface.js";
import { setMode } from "./tracing.js";

const CARD_PIXELS = [380, 280];
const OPTIONS = [
  { key: "length", label: "Lap length", unit: "m", placeholder: "needed for a drawing" },
  { key: "scale", label: "Scale", placeholder: "1" },
  { key: "loop", label: "Loop", placeholder: "a number or a name" },
  { key: "start", label: "Start", placeholder: "metres, a place or a name" },
  { key: "max_gap", label: "Widest gap", unit: "m", placeholder: "to bridge" },
  { key: "columns", label: "Columns", placeholder: "time,lat,lon,height" },
  { key: "sections", label: "Sections", placeholder: "at most" },
  { key: "direction", label: "Direction", choices: ["clockwise", "anticlockwise"] },
  { key: "mirror", label: "Mirror", choices: ["yes", "no"] },
  { key: "reverse", label: "Reverse", isFlag: true },
  { key: "trial", label: "Time trials only", isFlag: true },
];

/** A button with one choice's lap, and an arrow for its direction, over the others' in grey. */
function card(choice, index, choices) {
  const [width, height] = CARD_PIXELS;
  const canvas = make("canvas", { width, height });
  const context = canvas.getContext("2d");
  const others = "loop" in choice.answer ? choices : [choice];
  const everywhere = others.flatMap((each) => each.outline);
  const [[west, east], [south, north]] = [0, 1].map((axis) =>
    [Math.min, Math.max].map((most) =>
      everywhere.reduce((a, p) => most(a, p[axis]), everywhere[0][axis]),
    ),
  );
  const scale = Math.min((width - 40) / (east - west), (height - 40) / (north - south));
  const pixel = ([x, z]) => [
    width / 2 + (x - (west + east) / 2) * scale,
    height / 2 - (z - (south + north) / 2) * scale,
  ];
  const draw = ({ outline }, strokeStyle) => {
    Object.assign(context, { strokeStyle, lineWidth: 5, lineJoin: "round" }).beginPath();
    for (const point of outline) context.lineTo(...pixel(point));
    context.closePath();
    context.stroke();
  };
  for (const other of others) draw(other, colour("road"));
  draw(choice, colour("chosen"));
  const [from, to] = choice.outline.slice(0, 2).map(pixel);
  context.translate(...from);
  context.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
  context.fillStyle = colour("text");
  context.fill(new Path2D("M16 0L-10 12V-12Z"));
  const facts = make("span", {}, `${metres(choice.length)}, ${choice.direction}`);
  return make("button", { value: `${index}` }, canvas, make("b", {}, choice.name), facts);
}

/** Import, putting any questions that the files leave open. Gives whether the track changed. */
async function take(route, files, options) {
  const values = { options, files: files.map(({ name, size }) => [name, size]) };
  const result = await whileBusy(`Reading ${files[0].name}…`, async ({ work, edit }) => {
    const proposal = await work(route, values, files);
    return proposal.question ? proposal : edit({ kind: "adopt", ...proposal });
  });
  if (!result?.question) return Boolean(result);
  const { question: title, cause: text, choices } = result;
  const answer = await ask({ title, text, cards: choices.map(card) });
  return Boolean(answer) && take(route, files, { ...options, ...choices[answer.choice].answer });
}

/** A terrain tile has no lap, so it can only lend its heights. */
function offerTile(file) {
  const text = "Its hills will take the place of this track’s, which Undo brings back.";
  const question = { title: file.name, text, choices: { heights: "Take its heights" } };
  return askUntilDone(question, ({ choice }) => take(choice, [file], {}));
}

async function receive(files) {
  const [first] = files;
  if (!first || !store.file || document.querySelector("dialog[open]")) return;
  const { largestUpload } = store.file;
  if (files.reduce((sum, file) => sum + file.size, 0) > largestUpload) {
    return toast(`The page takes files of up to ${largestUpload / 1e6} MB.`, "error");
  }
  const isPicture = (file) => /^image\/(?!svg|tiff)/.test(file.type);
  if (files.some(isPicture)) {
    return files[1] ? toast("Drop a picture by itself.", "error") : usePicture(first);
  }
  if (!files[1] && /\.(hgt|tiff?)$/i.test(first.name)) return offerTile(first);
  const isTrack = /\.toml$/i.test(first.name);
  const isDrawing = first.type.includes("svg");
  const other = isDrawing ? { picture: "Trace over it" } : { heights: "Take only its heights" };
  const question = {
    title: files.map((file) => file.name).join(" and "),
    text: `${files[1] ? "Together they" : "It"} will take the place of this track, which Undo brings back.`,
    fields: isTrack ? [] : OPTIONS,
    choices: { import: "Import", ...(isTrack || files[1] ? {} : other) },
  };
  await askUntilDone(question, async ({ choice, values }) => {
    if (choice === "picture") return usePicture(first);
    if (!(await take(choice, files, values)) || choice === "heights") return;
    setMode(null);
    showNewLap();
    fit();
  });
}

byId("chooser").onchange = ({ target }) => {
  receive([...target.files]);
  target.value = "";
};

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  receive([...event.dataTransfer.files]);
});
addEventListener("paste", ({ target, clipboardData }) => {
  // A word processor copies a picture of its text along with the text, which is what a field wants.
  if (!target.matches("input, textarea")) receive([...clipboardData.files]);
});
