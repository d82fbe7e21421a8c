// A file that is dropped on the page, or chosen: a picture to trace, or a circuit to import.

import { ask, byId, toast } from "./dom.js";
import { fit } from "./map_view.js";
import { whileBusy } from "./results.js";
import { send, store, update } from "./store.js";
import { usePicture } from "./tracing.js";

const OPTIONS = [
  { key: "length", label: "Lap length", unit: "m", placeholder: "needed for a drawing" },
  { key: "scale", label: "Scale", placeholder: "1" },
  { key: "loop", label: "Loop", placeholder: "a number or a name" },
  { key: "start", label: "Start", placeholder: "metres, a place or a name" },
  { key: "max_gap", label: "Max gap", unit: "m", placeholder: "the widest to bridge" },
  { key: "columns", label: "Columns", placeholder: "time,lat,lon,height" },
  { key: "reverse", label: "Reverse", isFlag: true },
  { key: "mirror", label: "Mirror", isFlag: true },
];

async function receive(file) {
  if (!file || byId("ask").open) return;
  const isDrawing = file.type.includes("svg");
  if (file.type.startsWith("image/") && !isDrawing) return usePicture(file);
  if (file.size > store.file.largestUpload) {
    const most = store.file.largestUpload / 1e6;
    return toast(
      `The limit here is ${most} MB. Use \`hairpin track import\` for this file.`,
      "error",
    );
  }
  const other = isDrawing ? { picture: "Trace over it" } : { heights: "Take only its heights" };
  let text = "It will take the place of this track, which Undo brings back.";
  let values = {};
  while (text) {
    const choices = { import: "Import", ...other };
    const answer = await ask({ title: file.name, text, fields: OPTIONS, values, choices });
    if (!answer) return;
    if (answer.choice === "picture") return usePicture(file);
    values = answer.values;
    const route = `${answer.choice}?${new URLSearchParams({ ...values, file: file.name })}`;
    text = await whileBusy(`Reading ${file.name}…`, () =>
      send(route, file).catch((e) => e.message),
    );
  }
  fit();
  update("choice", { selected: null, camera: store.scene.startLine });
}

byId("chooser").onchange = ({ target }) => {
  receive(target.files[0]);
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
  receive(event.dataTransfer.files[0]);
});
addEventListener("paste", (event) => receive(event.clipboardData.files[0]));
