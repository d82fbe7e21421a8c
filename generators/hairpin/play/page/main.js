// Booting the disc, and booting it again for each new build.

import { byId, isPressed } from "./dom.js";
import { isTapeOn, machine, switchOn } from "./machine.js";
import { notify } from "./notices.js";
import { followWrites, isUnsaved, save, saving } from "./saving.js";
import { call } from "./server.js";

const LOOK_MILLISECONDS = 400;
const SLOW = 0.9;

const debug = byId("debug");
let work = Promise.resolve();

/** Do one thing at a time, and show why if it fails. */
function inTurn(action) {
  work = work.then(action).catch((error) => notify("fault", error.message, { isError: true }));
  return work;
}

async function restart() {
  await save({ hurry: true });
  if (isUnsaved()) return; // The player has been told why, and can download the disc
  const boot = await call("boot");
  if (!machine.boot) debug.ariaPressed = boot.isDebugging;
  await switchOn(boot);
  followWrites();
  document.title = byId("name").textContent = boot.name;
  notify("fault", "");
  await showDebugger();
}

async function showDebugger() {
  const isOpen = isPressed(debug);
  try {
    if (isOpen || document.body.matches(".has-debugger")) {
      const { close, open } = await import("./debug/main.js");
      await (isOpen ? open() : close());
    }
  } finally {
    debug.ariaPressed = document.body.matches(".has-debugger");
    machine.isPaused = false;
  }
}

async function look() {
  await save();
  const asked = call("news", { boot: machine.boot.number, ...machine.pace });
  const news = await asked.catch((error) => ({ fault: error.message }));
  notify(
    "server",
    news.fault && `${news.fault} What is saved from now on will not reach the file.`,
  );
  notify(
    "build",
    news.error && `The build failed, so this is still the last good disc.\n${news.error}`,
    { isError: true },
  );
  // An edit that changes no byte still moves the lines that the debugger shows.
  if (news.isWatched && (news.isStale || isPressed(debug))) return restart();
  const actions = { "Boot it": byId("restart").onclick };
  notify("stale", news.isStale && "The disc has changed since it was booted.", { actions });
}

let lastPace = { ...machine.pace };
let speed = 1;

function status() {
  const { emulated, real } = machine.pace;
  if (real > lastPace.real + 2) {
    speed = (emulated - lastPace.emulated) / (real - lastPace.real);
    lastPace = { emulated, real };
  }
  if (isUnsaved()) return "Saving…";
  if (machine.isPaused) return "Stopped";
  if (isTapeOn()) return "Loading the tape, at top speed";
  const saved = saving.savedAt && `Saved to the file at ${saving.savedAt.toLocaleTimeString()}`;
  const slow = speed < SLOW && `Running at ${Math.round(100 * speed)}% of full speed`;
  return [saved, slow].filter(Boolean).join(". ");
}

byId("restart").onclick = () => inTurn(restart);
debug.onclick = () => {
  debug.ariaPressed = !isPressed(debug);
  inTurn(showDebugger);
};
// Or the next press of SPACE or RETURN would be meant for both the button and the machine.
addEventListener("click", ({ target }) => target.closest("button") && byId("screen").focus());

await inTurn(restart);
byId("screen").focus();
(async () => {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MILLISECONDS));
    if (!machine.boot) continue;
    await inTurn(look);
    byId("status").textContent = status();
  }
})();
