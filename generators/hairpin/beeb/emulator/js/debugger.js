// What runs beside the processor: breakpoints, write watches, stepping and the call stack.
// With none of them in use, the machine runs at its full speed.
import { Breakpoints, Code } from "./code.js";
import { Profile } from "./profile.js";

const [JSR, RTI, RTS] = [0x20, 0x40, 0x60];

const OS_ENTRIES = new Map([
  [0xffb9, "OSRDSC"],
  [0xffce, "OSFIND"],
  [0xffd1, "OSGBPB"],
  [0xffd4, "OSBPUT"],
  [0xffd7, "OSBGET"],
  [0xffda, "OSARGS"],
  [0xffdd, "OSFILE"],
  [0xffe0, "OSRDCH"],
  [0xffe3, "OSASCI"],
  [0xffe7, "OSNEWL"],
  [0xffee, "OSWRCH"],
  [0xfff1, "OSWORD"],
  [0xfff4, "OSBYTE"],
  [0xfff7, "OSCLI"],
]);

export class Debugger {
  /** Whether to keep the call stack and the profile. A step keeps them too, while it lasts. */
  isTracking = false;
  /**
   * The calls and interrupts that have not returned, outermost first. Each has the `name` and
   * `address` that it entered, the address that it came `from` and the `span` there, `isInterrupt`
   * and `isWithinRom`.
   */
  stack = [];

  #breakpoints;
  #watched = null;
  #goal = null;
  #stop = null;
  #stoppedAt = -1;
  #wasInSync = false;
  /** The instruction that is running or has just run, and the cycle up to which all is counted. */
  #last = { span: null, address: 0, isRom: false, routine: null, opcode: -1 };
  #isCounted = true;
  #counted = 0;

  constructor(beeb, programs) {
    this.beeb = beeb;
    this.cpu = beeb.cpu;
    this.code = new Code(beeb, programs);
    this.profile = new Profile(beeb, this.code);
    this.setBreakpoints([]);
  }

  get registers() {
    const { a, x, y, s, pc, p } = this.cpu;
    return { a, x, y, s, pc, p: p.asByte() };
  }

  /** See `Breakpoints` for what a point is. */
  setBreakpoints(points) {
    this.#breakpoints = new Breakpoints(this.beeb, this.code, points);
  }

  /** Stop after any instruction that stores in one of these [start, stop) ranges. */
  setWatches(ranges) {
    this.#watched = ranges.length ? new Uint8Array(0x10000) : null;
    for (const [start, stop] of ranges) this.#watched.fill(1, start, stop);
  }

  /**
   * Sets where `run` is to stop: after one "instruction", at the next line ("in"), at the next
   * line of this routine ("over") or back in its caller ("out"). Lines are not stopped at in
   * interrupts that come meanwhile, nor in code that has no source. Null cancels it.
   */
  step(kind) {
    const { pc, s } = this.cpu;
    const from = { cycle: this.beeb.cycles, span: this.code.at(pc), depth: this.stack.length, s };
    this.#goal = kind && { kind, ...from };
    if (kind) this.#stoppedAt = from.cycle;
  }

  /**
   * Runs for `cycles` and returns null, or stops sooner and says why: {reason, pc, span}, where
   * the reason is "breakpoint", "step" or "write". A write also has its `address` and `value`,
   * and its `pc` and `span` are those of the instruction that made it.
   */
  run(cycles) {
    const { beeb, cpu } = this;
    const isTracking = this.isTracking || this.#goal !== null;
    if (!isTracking) this.stack.length = 0;
    if (!isTracking && !this.#watched && !this.#breakpoints.points.length) {
      beeb.run(cycles);
      return null;
    }
    const [interrupt, watcher] = [cpu.brk, cpu._debugWrite];
    if (this.#watched) cpu._debugWrite = (address, value) => this.#written(address, value);
    if (isTracking) cpu.brk = (isIrq) => this.#interrupted(interrupt, isIrq);
    this.#counted = beeb.cycles;
    beeb.run(cycles, (pc, opcode) => this.#before(pc, opcode, isTracking));
    [cpu.brk, cpu._debugWrite] = [interrupt, watcher];
    if (isTracking) this.#count();
    this.profile.book(this.stack);

    const stop = this.#stop;
    if (stop) [this.#stop, this.#goal] = [null, null];
    return stop;
  }

  #before(pc, opcode, isTracking) {
    if (isTracking) this.#count();
    if (this.#stop) return true;
    const span = isTracking ? this.code.at(pc) : null;
    const isBreakpoint = this.#breakpoints.has(pc);
    if ((isBreakpoint || this.#goal) && this.beeb.cycles !== this.#stoppedAt) {
      if (isBreakpoint || this.#isGoal(pc, span)) {
        this.#stop = { reason: isBreakpoint ? "breakpoint" : "step", pc, span: this.code.at(pc) };
        this.#stoppedAt = this.beeb.cycles;
        return true;
      }
    }
    const last = this.#last;
    last.address = pc;
    if (isTracking) {
      const isRom = !span && this.beeb.isStockRom(pc);
      const call = this.stack[this.stack.length - 1];
      if (isRom && !last.isRom && call) call.job = OS_ENTRIES.get(pc) ?? call.job; // By a JMP
      last.span = span;
      last.opcode = opcode;
      last.isRom = isRom;
      last.routine = this.#routineOf(last, call?.job);
      this.#isCounted = false;
      if (this.#startsFrame(pc)) this.profile.startFrame(this.stack);
    }
    return false;
  }

  #written(address, value) {
    if (!this.#watched[address] || this.#stop) return;
    const pc = this.#last.address;
    this.#stop = { reason: "write", address, value, pc, span: this.code.at(pc) };
  }

  #startsFrame(pc) {
    const { frameAt } = this.profile;
    if (frameAt)
      return pc === frameAt.address && (!frameAt.span || this.code.isThere(frameAt.span));
    const wasInSync = this.#wasInSync;
    this.#wasInSync = this.cpu.video.inVSync;
    return this.#wasInSync && !wasInSync;
  }

  // The call stack. A call is over once the stack pointer is back, whatever brought that about,
  // so routines that drop their return address or reset the stack leave nothing behind.

  /** Books the last instruction's cycles, and what it did to the stack. */
  #count() {
    if (this.#isCounted) return;
    this.#isCounted = true;
    const { stack, profile, cpu } = this;
    const now = this.beeb.cycles;
    profile.add(this.#last, now - this.#counted, stack);
    this.#counted = now;
    if (this.#last.opcode === JSR) this.#enter(this.#last, cpu.s + 2, false);
    while (stack.length && cpu.s >= stack[stack.length - 1].s) {
      profile.book(stack);
      profile.noteCall(stack.pop(), stack.length);
    }
  }

  /** The seven cycles of an interrupt go to its handler's first instruction. */
  #interrupted(interrupt, isIrq) {
    if (isIrq) this.#count();
    const from = isIrq ? this.#placeOf(this.cpu.pc) : this.#last;
    interrupt.call(this.cpu, isIrq);
    this.#count();
    this.#enter(from, this.cpu.s + 3, true);
  }

  #enter(from, s, isInterrupt) {
    const { stack } = this;
    this.profile.book(stack);
    const to = this.#placeOf(this.cpu.pc);
    const outer = stack[stack.length - 1]?.job;
    // What the machine's own ROMs do is named after the way in to them.
    const within = from.isRom ? outer : undefined;
    const job = isInterrupt ? "(system interrupts)" : (within ?? OS_ENTRIES.get(to.address));
    const callee = this.#routineOf(to, job);
    const isWithinRom = from.isRom && to.isRom && !isInterrupt;
    if (!isWithinRom) callee.calls++;
    stack.push({
      name: callee.name,
      address: to.address,
      from: from.address,
      span: from.span,
      isInterrupt,
      isWithinRom,
      callee,
      caller: this.#routineOf(from, outer),
      job,
      start: this.beeb.cycles,
      s: Math.min(s, 0xff),
    });
  }

  #routineOf({ span, address, isRom }, job) {
    const rom = job ?? (address < 0xc000 ? "(paged ROM)" : "(operating system)");
    return this.profile.routineOf(span, isRom ? rom : "(no label)");
  }

  #placeOf(address) {
    const span = this.code.at(address);
    return { span, address, isRom: !span && this.beeb.isStockRom(address) };
  }

  // Stepping

  #isGoal(pc, span) {
    const goal = this.#goal;
    const { stack } = this;
    if (goal.kind === "instruction") return true;
    const hasReturned = stack.length < goal.depth;
    if (goal.kind === "out") {
      const isReturn = this.#last.opcode === RTS || this.#last.opcode === RTI;
      // With no stack to go by, as when tracking began within the routine, any return will do.
      if (!goal.depth) return isReturn && !stack.length && this.cpu.s > goal.s;
      return hasReturned;
    }
    if (hasReturned) goal.depth = stack.length;
    for (let depth = goal.depth; depth < stack.length; depth++) {
      if (goal.kind === "over" || stack[depth].isInterrupt) return false;
    }
    if (!goal.span) return true; // There are no lines here, so go an instruction at a time
    if (!span) return false;
    const isSameLine = span.file === goal.span.file && span.line === goal.span.line;
    return !isSameLine || hasReturned || pc <= goal.span.address;
  }
}
