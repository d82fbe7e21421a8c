// Hardware that jsbeeb's models lack, fitted for tests: ROMs, an SD card, shadow RAM and an Econet.
// jsbeeb_driver.mjs calls `fit` before the machine's first instruction. See fittings.py.
import fs from "node:fs";

const BANK = 0x4000;
const BLOCK = 512;

export async function fit({ beeb, cpu, commands, load }, { roms, os, opus, card, econet, shadow }) {
    if (os) {
        const image = fs.readFileSync(os); // a Master's: the OS, then banks 9 to 15
        cpu.ramRomOs.set(image.subarray(0, BANK), cpu.osOffset);
        cpu.ramRomOs.set(image.subarray(BANK), cpu.romOffset + 9 * BANK);
    }
    for (const { bank, file, writable } of roms) {
        cpu.ramRomOs.fill(0, cpu.romOffset + bank * BANK, cpu.romOffset + (bank + 1) * BANK);
        cpu.ramRomOs.set(fs.readFileSync(file), cpu.romOffset + bank * BANK);
        cpu.model.swram[bank] = writable;
    }
    if (opus) fitOpusBoard(cpu);
    if (card) fitCard(cpu, commands, card);
    if (shadow) fitShadowBoard(cpu);
    cpu.reset(true);
    beeb.autoboot();
    if (econet) fitEconet(cpu, commands, await load("econet")); // a reset would add a file server
}

function fitOpusBoard({ fdc }) {
    const remap = fdc._opusRemapVal;
    fdc._isOpus = true;
    // jsbeeb has the control register's drive and density bits upside down.
    fdc._opusRemapVal = (address, value) => remap(address, address < 4 ? value ^ 0x41 : value);
    // DDOS stops a write of several sectors while jsbeeb still has the last one's checksum to put
    // down, which spoils that sector even for *SAVE. So let the sector finish.
    const stop = fdc._handleForceInterrupt.bind(fdc);
    fdc._handleForceInterrupt = (command) => {
        if (fdc._isCommandWrite && fdc._isCommandMulti) fdc._isCommandMulti = false;
        else stop(command);
    };
}

// An Integra-B. The processor may see shadow RAM from &3000, but the screen is always main memory.
function fitShadowBoard(cpu) {
    const [ROMSEL, RAMSEL, CLOCK_ADDRESS, CLOCK_DATA] = [0xfe30, 0xfe34, 0xfe38, 0xfe3c];
    const [board, clock] = [new Uint8Array(0xb000), new Uint8Array(256)];
    // Enough of a configuration for its ROM: BASIC in bank 12, DFS in 14, and MODE 7.
    clock.set([0xcc, 0xff, 0xff, 0x78, 0, 0x17, 0x20, 0x19, 5, 0x0a, 0x2d, 0xa1, 0xfe], 0x13);
    Object.assign(board, { 0x83b2: 4, 0x83b5: 20, 0x83b8: 0xff, 0x83b9: 0xff, 0x83ba: 0x90 });
    let [romsel, ramsel, register] = [0, 0, 0];
    const isOnBoard = (address) => {
        if (address < 0x8000) return address >= 0x3000 && ramsel & 0x80 && !(romsel & 0x80);
        const bits = address < 0x8400 ? 0x60 : address < 0x9000 ? 0x20 : address < 0xb000 ? 0x10 : 0;
        return romsel & 0x40 && ramsel & bits;
    };
    const [read, write] = [cpu.readmem.bind(cpu), cpu.writemem.bind(cpu)];
    cpu.readmem = (address) => {
        if (address === CLOCK_DATA) return clock[register];
        return isOnBoard(address) ? board[address] : read(address);
    };
    cpu.writemem = (address, value) => {
        if (address === ROMSEL) romsel = value;
        if (isOnBoard(address)) board[address] = value;
        else if (address === RAMSEL) ramsel = value;
        else if (address === CLOCK_ADDRESS) register = value;
        else if (address === CLOCK_DATA) clock[register] = value;
        else write(address, value);
    };
}

// An SDHC card in SPI mode. It is a generator that is given each byte from the host and yields
// the next one that it sends.
function* sdCard(blocks) {
    function* take(count) {
        const bytes = [];
        while (bytes.length < count) bytes.push(yield 0xff);
        return Buffer.from(bytes);
    }
    for (;;) {
        const first = yield 0xff;
        if (first >> 6 !== 1) continue;
        const command = first & 0x3f;
        const at = (yield* take(5)).readUInt32BE() * BLOCK;
        const data = (bytes) => [0, 0xfe, ...bytes, 0x12, 0x34]; // a token, then a dummy checksum
        const replies = {
            0: () => [1], // reset
            8: () => [1, 0, 0, 1, 0xaa], // voltage
            10: () => data(Buffer.alloc(16, 0x5d)), // identity
            17: () => data(blocks.subarray(at, at + BLOCK)), // read
            58: () => [0, 0xc0, 0xff, 0x80, 0], // capacity: high
        };
        for (const byte of replies[command]?.() ?? [0]) yield byte;
        if (command === 24) {
            while ((yield 0xff) !== 0xfe);
            blocks.set((yield* take(BLOCK + 2)).subarray(0, BLOCK), at);
            yield 0xe5; // accepted
        }
    }
}

// MMFS's user-port wiring: PB0 sends, PB1 is the clock, and replies enter the shift register.
// jsbeeb's VIA has no shift register, so that is here too.
function fitCard(cpu, commands, { file, imageAt, imageSize }) {
    const [ORB, SR, ACR, IFR] = [0, 10, 11, 13];
    const blocks = fs.readFileSync(file);
    const card = sdCard(blocks);
    let sending = card.next().value;
    let [heard, bits, shifted, port] = [0, 0, 0xff, 3];

    function clock(bit) {
        shifted = ((shifted << 1) | ((sending >> (7 - bits)) & 1)) & 0xff;
        heard = ((heard << 1) | bit) & 0xff;
        if (++bits < 8) return;
        bits = 0;
        sending = card.next(heard).value;
    }

    const via = cpu.uservia;
    const [read, write] = [via.read.bind(via), via.write.bind(via)];
    const clocksItself = () => (read(ACR) & 0x1c) === 0x08;
    via.write = (address, value) => {
        if ((address & 15) === ORB) {
            if (value & ~port & 2) clock(value & 1);
            port = value;
        }
        write(address, value);
    };
    via.read = (address) => {
        if ((address & 15) === IFR) return read(address) | (clocksItself() ? 4 : 0);
        if ((address & 15) !== SR) return read(address);
        const value = shifted;
        if (clocksItself()) for (let i = 0; i < 8; i++) clock(1);
        return value;
    };
    commands.disc = () => blocks.subarray(imageAt, imageAt + imageSize).toString("base64");
}

// A network on which another station broadcasts twenty times a second.
function fitEconet(cpu, commands, { Econet, EconetPacket }) {
    const PERIOD = 100_000;
    const network = (cpu.econet = new Econet(101));
    network.reset();
    cpu.cmos.store[14] = network.stationId; // where a Master looks for it
    cpu.filestore = { polltime() {} };
    const poll = network.polltime.bind(network);
    let [wait, interrupts, asserted] = [PERIOD, 0, false];
    network.polltime = (cycles) => {
        if ((wait -= cycles) < 0) {
            wait = PERIOD;
            network.beebRx = new EconetPacket(255, 255, 7, 0, 0x80, 0x9c, ...Buffer.alloc(8, 1));
        }
        poll(cycles);
        const now = network.econetNMIEnabled && network.ADLC.status1 & 0x80;
        if (now && !asserted) {
            cpu._nmiEdge = true;
            interrupts++;
        }
        asserted = now;
        return false;
    };
    // jsbeeb's own NMI would hold the line after the first, and so hide all the rest.
    cpu.handleEconetNMIEnable = () => ((network.econetNMIEnabled = true), 0xff);
    cpu.polltime = cpu.buildPolltime();
    const state = commands.state;
    commands.state = () => ({ ...state(), networkInterrupts: interrupts });
}
