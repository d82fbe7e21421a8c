// Where the cycles went: by address, line, routine and frame. debugger.js feeds it.

const MOST_FRAMES = 500;
const MOST_CALLS = 2000; // In one frame

export class Profile {
  #beeb;
  #code;
  #routines = new Map();
  #routineOfSpan;
  #bookingOfSpan;
  #routine = null;
  #unbooked = 0;
  #bookings = 0;

  /** A frame starts at each vertical sync, or at each arrival at this {address, span}. */
  frameAt = null;

  constructor(beeb, code) {
    this.#beeb = beeb;
    this.#code = code;
    this.#routineOfSpan = new Array(code.spans.length).fill(null);
    this.#bookingOfSpan = new Float64Array(code.spans.length);
    this.clear();
  }

  clear() {
    this.cycles = 0;
    /**
     * The last whole frames, each {start, cycles, routines, calls}. `routines` maps names to their
     * own cycles. `calls` are {name, start, end, depth, isInterrupt}, cut at the frame's edges.
     */
    this.frames = [];
    this.frame = null;
    this.cyclesAt = new Float64Array(0x10000);
    this.cyclesOfSpan = new Float64Array(this.#code.spans.length);
    this.runsOfSpan = new Float64Array(this.#code.spans.length);
    this.calledOfSpan = new Float64Array(this.#code.spans.length);
    /** Cycles by address outside every span: first in RAM, then in the machine's own ROMs. */
    this.elsewhere = new Float64Array(0x20000);
    for (const routine of this.#routines.values()) routine.own = routine.total = routine.calls = 0;
    this.#unbooked = 0;
  }

  /**
   * [{file, line, cycles, count, called}], where `called` is the cycles within the line's JSRs.
   * A macro's cycles also count for the lines that call it.
   */
  lines() {
    const lines = new Map();
    for (const span of this.#code.spans) {
      if (!this.cyclesOfSpan[span.id] || !span.file) continue;
      const before = this.#code.spans[span.id - 1];
      const keyOf = ({ file, line }) => `${line} ${file}`;
      const begun = before?.piece === span.piece ? [before, ...before.parents].map(keyOf) : [];
      for (const [key, at] of new Map([span, ...span.parents].map((at) => [keyOf(at), at]))) {
        const line = lines.get(key) ?? {
          file: at.file,
          line: at.line,
          cycles: 0,
          count: 0,
          called: 0,
        };
        lines.set(key, line);
        line.called += this.calledOfSpan[span.id];
        line.cycles += this.cyclesOfSpan[span.id];
        if (!begun.includes(key) || !line.count) line.count += this.runsOfSpan[span.id];
      }
    }
    return [...lines.values()];
  }

  /**
   * [{name, program, span, own, total, calls}], the most `own` cycles first. `total` adds what a
   * routine calls, but not the interrupts that break into it.
   */
  routines() {
    const used = [...this.#routines.values()].filter((routine) => routine.total);
    return used.sort((one, other) => other.own - one.own);
  }

  /** The record of the routine that holds a span, or else of what is called `otherwise`. */
  routineOf(span, otherwise) {
    if (!span?.routine) return this.#named(otherwise, null);
    this.#routineOfSpan[span.id] ??= this.#named(span.routine, span);
    return this.#routineOfSpan[span.id];
  }

  #named(name, span) {
    const key = span ? `${span.program} ${name}` : name;
    if (!this.#routines.has(key)) {
      const program = this.#code.programs.find((each) => each.name === span?.program);
      const first = program?.labels.find((label) => label.name === name).span ?? null;
      const counts = { own: 0, total: 0, calls: 0, booking: 0 };
      this.#routines.set(key, { name, program: program?.name ?? null, span: first, ...counts });
    }
    return this.#routines.get(key);
  }

  /** Counts one instruction, {span, address, isRom, routine}, that ran beneath `stack`. */
  add({ span, address, isRom, routine }, cycles, stack) {
    if (routine !== this.#routine) this.book(stack);
    this.#routine = routine;
    this.#unbooked += cycles;
    this.cycles += cycles;
    this.cyclesAt[address] += cycles;
    if (span) {
      this.cyclesOfSpan[span.id] += cycles;
      this.runsOfSpan[span.id]++;
    } else {
      this.elsewhere[address + (isRom ? 0x10000 : 0)] += cycles;
    }
  }

  /** Brings routines and frames up to date. That is due before the stack changes. */
  book(stack) {
    const cycles = this.#unbooked;
    if (!cycles) return;
    this.#unbooked = 0;
    const booking = ++this.#bookings;
    const include = (routine) => {
      if (routine.booking !== booking) routine.total += cycles; // Once, however it recurses
      routine.booking = booking;
    };
    const routine = this.#routine;
    routine.own += cycles;
    include(routine);
    for (let depth = stack.length - 1; depth >= 0; depth--) {
      const { callee, caller, span, isInterrupt } = stack[depth];
      include(callee);
      if (isInterrupt) break;
      include(caller);
      if (span && this.#bookingOfSpan[span.id] !== booking) {
        this.#bookingOfSpan[span.id] = booking;
        this.calledOfSpan[span.id] += cycles;
      }
    }
    this.frame?.routines.set(routine.name, (this.frame.routines.get(routine.name) ?? 0) + cycles);
  }

  /** Notes in this frame that the call at a depth of the stack has got this far. */
  noteCall({ name, start, isInterrupt, isWithinRom }, depth) {
    const { frame } = this;
    if (!frame || isWithinRom || frame.calls.length >= MOST_CALLS) return;
    const end = this.#beeb.cycles;
    frame.calls.push({ name, start: Math.max(start, frame.start), end, depth, isInterrupt });
  }

  startFrame(stack) {
    this.book(stack);
    for (const [depth, call] of stack.entries()) this.noteCall(call, depth);
    const now = this.#beeb.cycles;
    if (this.frame) this.frames.push({ ...this.frame, cycles: now - this.frame.start });
    if (this.frames.length > MOST_FRAMES) this.frames.shift();
    this.frame = { start: now, routines: new Map(), calls: [] };
  }
}
