// Runs one jsbeeb machine for jsbeeb.py: a JSON request a line on stdin, a reply a line on stdout.
// It ends when stdin does, so it cannot outlive its parent.
import path from "node:path";
import readline from "node:readline";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { fromBase64, powerOn } from "./js/beeb.js";
import { Breakpoints } from "./js/code.js";
import { Debugger } from "./js/debugger.js";

console.log = () => {}; // jsbeeb chatters, and stdout is ours

const root = process.argv[2];
const load = (name) => import(pathToFileURL(path.join(root, "src", `${name}.js`)));
const { SoundChip } = await load("soundchip");
const { setNodeBasePath } = await load("utils");
const { FRAMESKIPENABLE, Video } = await load("video");

const WIDTH = 1024;
const HEIGHT = 625;
const LAST_FIELDS = 200_000; // Cycles at the end of a run that hold two whole fields, with room to spare

// Keeps the last two fields. Pixels that the beam left blank stay zero, unlike displayed black,
// so that the displayed area can be found however the 6845 was programmed.
class Screen extends Video {
    constructor(isMaster) {
        super(isMaster, new Uint32Array(WIDTH * HEIGHT), () => {});
        this.last = new Uint32Array(WIDTH * HEIGHT);
        this.previous = new Uint32Array(WIDTH * HEIGHT);
    }

    // Fields that will be gone before anyone can ask for a picture are not painted.
    paintAndClear() {
        super.paintAndClear();
        if (beeb?.cycles < this.unseenUntil) this.dispEnabled &= ~FRAMESKIPENABLE;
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
    advance() {}
}

let beeb, cpu, debug;
let lastHitCycle = -1;
const writes = [];

const encode = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString("base64");

const commands = {
    async start({ setup }) {
        setNodeBasePath(root);
        const parts = { video: new Screen(setup.model.isMaster), soundChip: new MuteSoundChip(() => {}) };
        beeb = await powerOn(load, setup, parts);
        cpu = beeb.cpu;
    },

    fit: async ({ module, options }) => (await import(module)).fit({ beeb, cpu, commands, load }, options),

    finishBooting() {
        while (beeb.isBooting) beeb.run(10_000);
    },

    describe({ programs }) {
        debug = new Debugger(beeb, programs);
    },

    inMemory: ({ spans }) => [
        debug.code.inMemory().map((program) => program.name),
        spans.filter((id) => debug.code.spans[id]?.isCode && debug.code.isThere(debug.code.spans[id])),
    ],

    state: () => ({ cycles: beeb.cycles, registers: [cpu.a, cpu.x, cpu.y, cpu.s, cpu.pc, cpu.p.asByte()] }),

    run({ cycles }) {
        cpu.video.unseenUntil = beeb.cycles + cycles - LAST_FIELDS;
        beeb.run(cycles);
    },

    trace({ points, cycles, peek, maxHits }) {
        const places = points.map(([address, id, isLabel]) => ({ address, span: debug?.code.spans[id], isLabel }));
        const traced = new Breakpoints(beeb, debug?.code, places);
        const hits = [];
        if (!maxHits) cpu.video.unseenUntil = beeb.cycles + cycles - LAST_FIELDS;
        beeb.run(cycles, (pc) => {
            if (!traced.has(pc) || beeb.cycles === lastHitCycle) return false;
            lastHitCycle = beeb.cycles;
            hits.push([pc, lastHitCycle, peek.map((address) => cpu.peekmem(address))]);
            return hits.length === maxHits;
        });
        return hits;
    },

    profile({ cycles }) {
        const used = (totals) => [...totals.entries()].filter(([, total]) => total);
        debug.profile.clear();
        debug.isTracking = true;
        debug.run(cycles);
        const { cyclesAt, cyclesOfSpan, elsewhere } = debug.profile;
        return [cyclesAt, cyclesOfSpan, elsewhere].map(used);
    },

    peek: ({ address, length }) => encode(Uint8Array.from({ length }, (_, i) => cpu.peekmem((address + i) & 0xffff))),

    poke({ address, data }) {
        const watch = cpu._debugWrite;
        cpu._debugWrite = null;
        fromBase64(data).forEach((value, i) => cpu.writemem(address + i, value));
        cpu._debugWrite = watch;
    },

    watch({ ranges, most }) {
        const watched = new Uint8Array(0x10000);
        for (const [start, stop] of ranges) watched.fill(1, start, stop);
        const record = (address, value) => {
            if (watched[address] && writes.length < most) writes.push([address, value, cpu.getPrevPc(0), beeb.cycles]);
        };
        cpu._debugWrite = ranges.length ? record : null;
    },

    writes: () => writes.splice(0),

    key: ({ position, down }) => beeb.setKey(position, down),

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

    disc: () => encode(beeb.image()),

    insert: ({ image, kind, drive }) => beeb.insert(fromBase64(image), kind, drive),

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
