// Sending what is saved on the disc to its file, once the drive has finished with it.

import { make } from "./dom.js";
import { SECOND } from "./emulator/beeb.js";
import { isDriveOn, machine } from "./machine.js";
import { notify } from "./notices.js";
import { call } from "./server.js";

// One save is several writes, with seeks between them. This is longer than any seek, and is for
// programs that never let the motor stop.
const QUIET = 3 * SECOND;
const LONGEST_SAVE = 30 * SECOND;

let writtenAt = null; // The cycle of the last write that the file lacks
let sending = Promise.resolve();

export const saving = { savedAt: null };

export const isUnsaved = () =>
  Boolean(machine.boot?.keepsSaves && (writtenAt !== null || machine.beeb.disc?.isDirty));

const isIdle = () =>
  !machine.beeb.disc.isDirty && (!isDriveOn() || machine.beeb.cycles > writtenAt + QUIET);

export function followWrites() {
  const { beeb } = machine;
  writtenAt = null;
  beeb.disc?.setWriteTrackCallback(() => {
    writtenAt = beeb.cycles;
  });
}

/** Send the disc if it has changed and is idle. With `hurry`, first run the drive until it is. */
export function save({ hurry = false } = {}) {
  sending = sending.then(async () => {
    if (!isUnsaved()) return;
    const { beeb, boot } = machine;
    const limit = beeb.cycles + LONGEST_SAVE;
    while (hurry && !isIdle() && beeb.cycles < limit) beeb.run(SECOND / 10);
    if (isIdle() || hurry) await send(boot, beeb.image());
  });
  return sending;
}

async function send(boot, image) {
  const sent = writtenAt;
  try {
    const { notices } = await call("save", { boot: boot.number }, image);
    if (writtenAt === sent) writtenAt = null;
    saving.savedAt = new Date();
    notify("saving", "");
    // Word of a rescue is not to be wiped by the next save, or by the next rescue.
    for (const notice of notices) notify(notice, notice);
  } catch (error) {
    const actions = { "Download the disc": download };
    notify("saving", `Your save has not reached ${boot.name}. ${error.message}`, {
      isError: true,
      actions,
      stays: true, // It has the only way to keep the save, and to let Restart go ahead
    });
  }
}

function download() {
  const href = URL.createObjectURL(new Blob([machine.beeb.image()]));
  make("a", { href, download: machine.boot.name }).click();
  writtenAt = null;
  notify("saving", "");
}

document.addEventListener("visibilitychange", () => save({ hurry: !machine.isPaused }));
addEventListener("beforeunload", (event) => {
  if (!isUnsaved()) return;
  save({ hurry: true });
  event.preventDefault();
});
