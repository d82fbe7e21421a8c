// A build's programs, as loadable.py describes them, and which of them is in memory just now.
//
// Overlays and sideways banks put different code at one address, and nothing announces a change.
// So each question is answered from the bytes that the processor would see. Opcodes say whether
// some code is there at all, since programs rewrite their operands. Where two pieces of code both
// seem to be, the nearest bytes in which they differ decide.

const WINDOW = 8; // Instructions that are compared at a time. Three quarters of them must match
const VOTES = 16; // Differing bytes that choose between two pieces
const SAMPLES = 256; // Instructions that tell whether a whole program is loaded
const NONE = [];

/** An unbroken run of assembled bytes. */
class Piece {
  bytes = [];
  /** The address of each instruction. */
  opcodes = [];
  #differences = new Map();

  constructor(start) {
    this.start = start;
  }

  get end() {
    return this.start + this.bytes.length;
  }

  byte(address) {
    return this.bytes[address - this.start];
  }

  /** The addresses that both pieces fill, but differently. */
  differencesFrom(other) {
    if (!this.#differences.has(other)) {
      const found = [];
      const end = Math.min(this.end, other.end);
      for (let at = Math.max(this.start, other.start); at < end; at++) {
        if (this.byte(at) !== other.byte(at)) found.push(at);
      }
      this.#differences.set(other, found);
    }
    return this.#differences.get(other);
  }
}

export class Code {
  /** Every program's instructions and runs of data. A span's `id` is its index here. */
  spans = [];
  #beeb;
  #cpu;
  #covering = new Array(0x10000).fill(NONE);

  constructor(beeb, { files, programs }) {
    this.#beeb = beeb;
    this.#cpu = beeb.cpu;
    this.files = files;
    this.programs = programs.map((program) => this.#read(program));
  }

  #read({ name, symbols, labels, spans, routines }) {
    const place = ([file, line]) => ({ file: this.files[file], line });
    const program = { name, symbols };
    let piece = null;
    program.spans = spans.map(([address, hex, isCode, places], index) => {
      if (piece?.end !== address) piece = new Piece(address);
      const bytes = hex.match(/../g).map((pair) => Number.parseInt(pair, 16));
      const [own, ...parents] = places.map(place);
      const span = {
        id: this.spans.length,
        program: name,
        address,
        bytes,
        isCode,
        file: own?.file,
        line: own?.line,
        parents,
        routine: routines[index],
        piece,
        nth: piece.opcodes.length,
      };
      if (isCode) piece.opcodes.push(address);
      for (const byte of bytes) {
        this.#covering[piece.end] = [...this.#covering[piece.end], span];
        piece.bytes.push(byte);
      }
      this.spans.push(span);
      return span;
    });
    program.labels = labels.map(([label, address, next, at]) => {
      const span = program.spans[next];
      return { name: label, address, span: span?.address === address ? span : null, ...place(at) };
    });
    return program;
  }

  // Finding places to stop. Each is {address, span}, for `Breakpoints`.

  /** Where a line's code starts: once for each time that it was assembled. */
  onLine(file, line) {
    const isHere = (place) => place.file === file && place.line === line;
    const isOn = (span) => span?.isCode && (isHere(span) || span.parents.some(isHere));
    const follows = (span, before) => before?.piece === span.piece && isOn(before);
    return this.spans
      .filter((span) => isOn(span) && !follows(span, this.spans[span.id - 1]))
      .map((span) => ({ address: span.address, span }));
  }

  labelled(name) {
    return this.programs
      .flatMap((program) => program.labels.filter((label) => label.name === name))
      .map(({ address, span }) => ({ address, span, isLabel: true }));
  }

  // What is there now

  /** The span that the processor would find at an address, or null for anything unknown. */
  at(address) {
    let best = null;
    for (const span of this.#covering[address]) {
      if (this.#isIntact(span, address) && (!best || this.#beats(span, best, address))) best = span;
    }
    return best;
  }

  /** Identical overlays are all there when one is. */
  isThere(span) {
    const { address } = span;
    const isBetter = (rival) => this.#isIntact(rival, address) && this.#beats(rival, span, address);
    return this.#isIntact(span, address) && !this.#covering[address].some(isBetter);
  }

  /** The programs: first the one that is running, then those most nearly whole in memory. */
  inMemory() {
    const running = this.at(this.#cpu.pc)?.program;
    const rank = (program) => {
      if (program.name === running) return 2;
      const code = program.spans.filter((span) => span.isCode);
      const sample = code.filter((_, index) => index % Math.ceil(code.length / SAMPLES) === 0);
      const found = sample.filter((span) => this.#holds(span.piece, span.address)).length;
      return 2 * found > sample.length ? found / sample.length : 0;
    };
    const ranks = new Map(this.programs.map((program) => [program, rank(program)]));
    return [...this.programs].sort((one, other) => ranks.get(other) - ranks.get(one));
  }

  #holds(piece, address) {
    return this.#cpu.peekmem(address) === piece.byte(address);
  }

  #isIntact(span, address) {
    const { piece, nth } = span;
    // So few instructions could be in a ROM by chance.
    if (piece.opcodes.length < WINDOW / 2 && this.#beeb.isStockRom(address)) return false;
    if (span.isCode && this.#holds(piece, span.address)) {
      // What is on one side of it may have been overwritten.
      if (this.#matches(piece, nth) || this.#matches(piece, nth + 1 - WINDOW)) return true;
    }
    // It may have been rewritten itself, or be a buffer for code that is made at run time.
    if (this.#matches(piece, nth - WINDOW / 2)) return true;
    if (span.isCode) return false;
    // Or it may be code that was included as bytes.
    const start = Math.max(piece.start, Math.min(address, piece.end - WINDOW));
    for (let at = start; at < Math.min(start + WINDOW, piece.end); at++) {
      if (!this.#holds(piece, at)) return false;
    }
    return true;
  }

  #matches(piece, from) {
    const { opcodes } = piece;
    const size = Math.min(WINDOW, opcodes.length);
    const first = Math.max(0, Math.min(from, opcodes.length - size));
    let spare = size >> 2;
    for (let index = first; index < first + size; index++) {
      if (!this.#holds(piece, opcodes[index]) && spare-- === 0) return false;
    }
    return size > 0;
  }

  #beats({ piece }, { piece: rival }, address) {
    const differences = piece.differencesFrom(rival);
    let [low, high] = [0, differences.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (differences[middle] < address) low = middle + 1;
      else high = middle;
    }
    const first = Math.max(0, Math.min(low - VOTES / 2, differences.length - VOTES));
    let lead = 0;
    for (const at of differences.slice(first, first + VOTES)) {
      lead += this.#holds(piece, at) - this.#holds(rival, at);
    }
    return lead > 0;
  }
}

/**
 * Places to stop, each {address, span, isLabel, when}. One with a span of code counts only while
 * that is there. Any other label counts unless one of the machine's own paged ROMs is, and a bare
 * address always does. `when` is a function that may veto the stop.
 */
export class Breakpoints {
  #marked = new Uint8Array(0x10000);

  constructor(beeb, code, points) {
    this.beeb = beeb;
    this.code = code;
    this.points = points;
    for (const { address } of points) this.#marked[address] = 1;
  }

  has(pc) {
    return (
      this.#marked[pc] === 1 &&
      this.points.some((point) => this.#counts(point, pc) && (point.when?.() ?? true))
    );
  }

  #counts({ address, span, isLabel }, pc) {
    if (address !== pc) return false;
    if (span?.isCode) return this.code.isThere(span);
    return !(isLabel && pc < 0xc000 && this.beeb.isStockRom(pc));
  }
}
