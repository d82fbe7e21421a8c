"""Running a disc's library routines, as its own bytes have them, against exact maths."""

from collections.abc import Sequence

from hairpin.beeb.disc import Disc
from hairpin.build.record.routines import RoutineRecord
from hairpin.tables.locate import Report

_SAMPLE = 4096
"""Inputs for each routine, besides the edges. The tests of the library try them all."""


def check_routines(disc: Disc, records: Sequence[RoutineRecord], report: Report) -> Report:
    from hairpin.beeb.emulator.cpu import Cpu
    from hairpin.tables.routines.running import try_routine
    from hairpin.tables.routines.variants import VARIANTS

    variants = {each.key: each for each in VARIANTS}
    for label, key, init, work, pieces in records:
        if not pieces or key not in variants:
            why = "no file on the disc holds it as it is" if not pieces else f"{key} is not at hand"
            report = report.adding(unknown=[f"the routine {label}: {why}"])
            continue
        cpu = Cpu()
        for address, length, name, offset in pieces:
            file = disc.find(name)
            cpu.load(address, file.data[offset:][:length] if file else b"")
        entry, _, name, _ = pieces[0]
        trial = try_routine(cpu, variants[key], entry, init, work, _SAMPLE)
        if trial.fault:
            report = report.adding(problems=[f"the routine {label} in {name}: {trial.fault}"])
        else:
            ran = f"the routine {label} in {name} is right for {trial.inputs:,} inputs"
            report = report.adding(checked=[ran])
    return report
