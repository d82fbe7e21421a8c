// Runs one jsbeeb machine for jsbeeb.py: a JSON request a line on stdin, a reply a line on stdout.
// It ends when stdin does, so it cannot outlive its parent. It reaches into jsbeeb's internals,
// which is why the version is pinned.
import path from "node:path";
import readline from "node:readline";
import { deflateSync } from "node:zlib";
import { pathToFileURL } from "node:url";

console.log = () => {}; // jsbeeb chatters, and stdout is ours

const root = process.argv[2];
const load = (name) => import(pathToFileURL(path.join(root, "src", `${name}.js`)));
const { toSsdOrDsd } = await load("disc");
const { fake6502 } = await load("fake6502");
const { discFor } = await load("fdc");
const { findModel } = await load("models");
const { SoundChip } = await load("soundchip");
const { setNodeBasePath } = await load("utils");
const { Video } = await load("video");

const SECOND = 2_000_000;
const WIDTH = 1024;
const HEIGHT = 625;

// Keeps the last two fields. Pixels that the beam left blank stay zero, unlike displayed black,
// so that the displayed area can be found however the 6845 was programmed.
class Screen extends Video {
    constructor(isMaster) {
        super(isMaster, new Uint32Array(WIDTH * HEIGHT), () => {});
        this.last = new Uint32Array(WIDTH * HEIGHT);
        this.previous = new Uint32Array(WIDTH * HEIGHT);
    }

    clearPaintBuffer() {
        if (!this.last) return; // still in Video's constructor
        [this.fb32, this.last, this.previous] = [this.previous.fill(0), this.fb32, this.last];
        this.woven = this.interlacedSyncAndVideo;
    }

    picture() {
        const pixels = this.woven ? this.last.map((p, i) => p || this.previous[i]) : this.last;
        const packed = deflateSync(pixels, { level: 1 }); // A hundredth of the size
        return { pixels: encode(packed), size: [WIDTH, HEIGHT], woven: !!this.woven };
    }
}

// Only the registers are wanted, and making samples is slow.
class MuteSoundChip extends SoundChip {
    generate() {}
}

let cpu, disc;
let lastHitCycle = -1;
const writes = [];

const encode = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString("base64");
const decode = (text) => new Uint8Array(Buffer.from(text, "base64"));
const now = () => cpu.cycleSeconds * SECOND + cpu.currentCycles;

// Runs for `cycles`, or until `hook`, called before each instruction, returns true.
function execute(cycles, hook = null) {
    const end = now() + cycles;
    cpu._debugInstruction = hook;
    cpu.breakpointResume = false;
    do {
        cpu.targetCycles = cpu.currentCycles;
    } while (now() < end && cpu.execute(Math.min(end - now(), SECOND / 2)));
    cpu._debugInstruction = null;
}

const commands = {
    async start({ name, roms, tube, image, file, writeProtect }) {
        setNodeBasePath(root);
        const model = findModel(name);
        if (roms) model.os = roms;
        if (!model.isMaster) model.swram = model.swram.map(() => false); // a stock B has none
        cpu = fake6502(model, { video: new Screen(model.isMaster), soundChip: new MuteSoundChip(() => {}), tube });
        await cpu.initialise();
        disc = discFor(cpu.fdc, file, decode(image));
        disc.isWriteable = !writeProtect;
        cpu.fdc.loadDisc(0, disc);
    },

    fit: async ({ module, options }) => (await import(module)).fit({ cpu, commands, load }, options),

    state: () => ({ cycles: now(), pc: cpu.pc }),

    run: ({ cycles }) => execute(cycles),

    trace({ addresses, cycles, peek, maxHits }) {
        const traced = new Uint8Array(0x10000);
        for (const address of addresses) traced[address] = 1;
        const hits = [];
        execute(cycles, (pc) => {
            if (!traced[pc] || now() === lastHitCycle) return false;
            lastHitCycle = now();
            hits.push([pc, lastHitCycle, peek.map((address) => cpu.peekmem(address))]);
            return hits.length === maxHits;
        });
        return hits;
    },

    profile({ cycles }) {
        const spent = new Float64Array(0x10000);
        let lastPc = cpu.pc;
        let since = now();
        const account = (pc) => {
            spent[lastPc] += now() - since;
            since = now();
            lastPc = pc;
            return false;
        };
        execute(cycles, account);
        account(cpu.pc);
        return [...spent.entries()].filter(([, total]) => total);
    },

    peek: ({ address, length }) => encode(Uint8Array.from({ length }, (_, i) => cpu.peekmem((address + i) & 0xffff))),

    poke({ address, data }) {
        const watch = cpu._debugWrite;
        cpu._debugWrite = null;
        decode(data).forEach((value, i) => cpu.writemem(address + i, value));
        cpu._debugWrite = watch;
    },

    watch({ ranges, most }) {
        const watched = new Uint8Array(0x10000);
        for (const [start, stop] of ranges) watched.fill(1, start, stop);
        const record = (address, value) => {
            if (watched[address] && writes.length < most) writes.push([address, value, cpu.getPrevPc(0), now()]);
        };
        cpu._debugWrite = ranges.length ? record : null;
    },

    writes: () => writes.splice(0),

    key({ row, column, down }) {
        if (down) cpu.sysvia.keyDownRaw([column, row]);
        else cpu.sysvia.keyUpRaw([column, row]);
    },

    reset: ({ down }) => cpu.setReset(down),

    joystick({ channels, fire }) {
        const source = (value) => ({ getValue: () => value, dispose() {} });
        channels.forEach((value, channel) => cpu.adconverter.setChannelSource(channel, source(value)));
        cpu.sysvia.setJoystickButton(0, fire);
    },

    // jsbeeb keeps each volume as an amplitude: a quarter at the loudest, then a tenth of a decade a step.
    sound: () =>
        Array.from(cpu.soundChip.volume, (volume, channel) => [
            cpu.soundChip.registers[channel],
            volume ? Math.round(-10 * Math.log10(4 * volume)) : 15,
        ]),

    disc: () => encode(toSsdOrDsd(disc)),

    insert({ image, drive }) {
        const inserted = discFor(cpu.fdc, "disc.ssd", decode(image));
        inserted.isWriteable = true;
        cpu.fdc.loadDisc(drive, inserted);
        if (drive === 0) disc = inserted;
    },

    teletext() {
        const { regs, teletextMode } = cpu.video;
        const start = (regs[12] << 8) | regs[13];
        const length = teletextMode ? regs[1] * regs[6] : 0;
        return encode(Uint8Array.from({ length }, (_, i) => cpu.videoRead(0x7c00 | ((start + i) & 0x3ff))));
    },

    picture: () => cpu.video.picture(),
};

for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    let reply;
    try {
        reply = { result: (await commands[request.command](request)) ?? null };
    } catch (error) {
        reply = { error: String(error?.message ?? error) };
    }
    process.stdout.write(`${JSON.stringify(reply)}\n`);
}
