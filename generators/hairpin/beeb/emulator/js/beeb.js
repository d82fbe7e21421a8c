// Makes a jsbeeb machine from what setup.py describes: a model, its ROMs, and a disc or a tape.
// The headless driver and the page share this folder, so nothing in it uses Node or the DOM.
// It reaches into jsbeeb's internals, which is why that is pinned to one version.

export const SECOND = 2_000_000;
const TICK = SECOND / 25; // How long a key is held, and how often booting is looked at
const LONGEST_RESET = 3 * SECOND;
const BANK = 0x4000;
const SECTOR = 256;
const SHIFT = [0, 0];
const SERVICE_ENTRY = 0x8003;
const BOOT_SERVICE = 3;
const CMOS_FILING_SYSTEM = 19;
const MASTER_ADFS_BANK = 13;

export function fromBase64(text) {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
}

/** `load(name)` imports one of jsbeeb's modules. The machine is left at its first instruction. */
export async function powerOn(load, setup, { video, soundChip }) {
  const names = ["disc", "fake6502", "fdc", "models", "tapes"];
  const jsbeeb = Object.assign({}, ...(await Promise.all(names.map(load))));
  const model = Object.create(jsbeeb.findModel(setup.model.name));
  if (setup.model.roms) model.os = setup.model.roms;
  model.swram = model.swram.map((isRam) => isRam && model.isMaster); // A stock B has none
  const cpu = jsbeeb.fake6502(model, { video, soundChip, tube: setup.model.tube });
  await cpu.initialise();

  const beeb = new Beeb(jsbeeb, cpu, setup);
  for (const rom of setup.roms) beeb.fitRom(fromBase64(rom));
  if (setup.kind === "uef") {
    cpu.acia.setTape(await jsbeeb.loadTapeFromData("tape.uef", fromBase64(setup.image)));
  } else if (setup.kind) {
    beeb.insert(fromBase64(setup.image), setup.kind);
    beeb.disc.isWriteable = !setup.writeProtect;
  }
  cpu.cmos.store = [...cpu.cmos.store]; // jsbeeb's machines would otherwise share one
  if (beeb.isAdfs) {
    cpu.cmos.store[CMOS_FILING_SYSTEM] &= 0xf0;
    cpu.cmos.store[CMOS_FILING_SYSTEM] |= MASTER_ADFS_BANK;
  }
  beeb.autoboot();
  return beeb;
}

class Beeb {
  #jsbeeb;
  #setup;
  #kind = null;
  #fitted = new Set();
  #fingers = null;
  #hasOfferedBoot = false;
  #task;

  /** What is in drive 0, as jsbeeb has it. */
  disc = null;

  constructor(jsbeeb, cpu, setup) {
    this.#jsbeeb = jsbeeb;
    this.#setup = setup;
    this.cpu = cpu;
    this.#task = cpu.scheduler.newTask(() => this.#tick());
  }

  get cycles() {
    return this.cpu.cycleSeconds * SECOND + this.cpu.currentCycles;
  }

  get isAdfs() {
    return this.#kind === "adf" || this.#kind === "adl";
  }

  /** Runs for `cycles`, or until `hook(pc, opcode)`, called before each instruction, is true. */
  run(cycles, hook = null) {
    const { cpu } = this;
    const end = this.cycles + cycles;
    const whileBooting = (pc, opcode) => {
      this.#hasOfferedBoot ||= pc === SERVICE_ENTRY && cpu.a === BOOT_SERVICE;
      return hook?.(pc, opcode);
    };
    cpu.breakpointResume = false;
    do {
      cpu._debugInstruction = this.isBooting ? whileBooting : hook;
      cpu.targetCycles = cpu.currentCycles;
    } while (this.cycles < end && cpu.execute(Math.min(end - this.cycles, SECOND / 2)));
    cpu._debugInstruction = null;
  }

  setKey([row, column], isDown) {
    if (isDown) this.cpu.sysvia.keyDownRaw([column, row]);
    else this.cpu.sysvia.keyUpRaw([column, row]);
  }

  // Starting what is in the machine

  get isBooting() {
    return this.#fingers !== null;
  }

  /** Call this at a reset. As the machine runs, it holds SHIFT or types what starts the tape. */
  autoboot() {
    this.#fingers?.return();
    this.#fingers = this.#boot();
    this.#tick();
  }

  #tick() {
    if (this.#fingers?.next().done) this.#fingers = null;
    else this.#task.reschedule(TICK);
  }

  *#boot() {
    let held = this.disc ? [SHIFT] : [];
    const hold = (isDown) => {
      for (const key of held) this.setKey(key, isDown);
    };
    try {
      hold(true);
      this.#hasOfferedBoot = false;
      for (let wait = 0; wait < LONGEST_RESET && !this.#hasOfferedBoot; wait += TICK) yield;
      yield; // For the filing system to look at the keys, and to start
      hold(false);
      this.cpu.acia.rewindTape();
      for (held of this.#setup.typing) {
        yield;
        yield;
        hold(true);
        yield;
        hold(false);
      }
    } finally {
      hold(false);
    }
  }

  // ROMs

  /** Puts a ROM in the highest empty socket. */
  fitRom(rom) {
    const { ramRomOs, romOffset, model } = this.cpu;
    for (let bank = 15; bank >= 0; bank--) {
      const socket = ramRomOs.subarray(romOffset + bank * BANK, romOffset + (bank + 1) * BANK);
      if (model.swram[bank] || this.#fitted.has(bank) || socket.some(Boolean)) continue;
      socket.set(rom);
      this.#fitted.add(bank);
      return;
    }
    throw new Error("there are more ROMs than the machine has empty sockets");
  }

  /** Whether an address is just now in one of the ROMs that the machine came with. */
  isStockRom(address) {
    const { memStat, romsel } = this.cpu;
    return memStat[address >> 8] === 2 && !(address < 0xc000 && this.#fitted.has(romsel & 15));
  }

  // Discs

  /** `kind` is "ssd", "dsd", "adf" or "adl". */
  insert(image, kind, drive = 0) {
    const disc = this.#jsbeeb.discFor(this.cpu.fdc, `disc.${kind}`, image);
    disc.isWriteable = true;
    this.cpu.fdc.loadDisc(drive, disc);
    if (drive === 0) [this.disc, this.#kind] = [disc, kind];
  }

  /** The disc in drive 0, as the guest has left it. */
  image() {
    const { disc } = this;
    if (!disc) throw new Error("there is no disc in drive 0");
    if (!this.isAdfs) return this.#jsbeeb.toSsdOrDsd(disc);
    const [sides, sectors] = [this.#kind === "adl" ? 2 : 1, 16];
    const image = new Uint8Array(disc.tracksUsed * sides * sectors * SECTOR);
    for (let track = 0; track < disc.tracksUsed * sides; track++) {
      const surface = disc.getTrack(track % sides === 1, Math.floor(track / sides));
      for (const { sectorNumber, sectorData } of surface.findSectors()) {
        image.set(sectorData, (track * sectors + sectorNumber) * SECTOR);
      }
    }
    return image;
  }
}
