"""Checking how a disc or a tape starts, and where its files lie."""

from collections.abc import Sequence

from hairpin.beeb.disc import BootOption
from hairpin.beeb.disc.model import Side, name_key
from hairpin.build.record.manifest import Manifest
from hairpin.tables.locate import Report


def check_order(tape: Side, manifest: Manifest, report: Report) -> Report:
    """A tape starts with its first file, which loads the others as they come."""
    found = [name_key(file.name) for file in tape.disc.files]
    wanted = [key for record in manifest.files if (key := name_key(record.name)) in found]
    if found[: len(wanted)] != wanted:
        return report.adding(problems=["its files are not in the order in which they were built"])
    return report.adding(checked=["its blocks are sound, and its files are in their order"])


def check_sides(
    sides: Sequence[Side], manifest: Manifest, usual: BootOption | None, report: Report
) -> Report:
    """`usual` is the target's boot option, for a seal does not record one."""
    wanted: Sequence[int | None] = [*manifest.boot_options] or [usual]
    for drive, side, option in zip(("", "on drive 2, "), sides, wanted, strict=False):
        found = f"{drive}its boot option is {side.disc.boot_option.name}"
        if option is None:
            report = report.adding(unknown=[f"{found}; whether it was built so"])
        elif option != side.disc.boot_option:
            report = report.adding(
                problems=[f"{found}, and was built as {BootOption(option).name}"]
            )
        else:
            report = report.adding(checked=[f"{found}, as it was built"])
    moved = ", ".join(
        was.name
        for was, now in zip(manifest.files, manifest.placed(sides).files, strict=True)
        if was.crc is not None
        and None not in (was.start_sector, now.start_sector)
        and was.start_sector != now.start_sector
    )
    return report.adding(
        checked=["its catalogue is sound, and no files overlap"],
        unknown=[f"whether it loads by sector, for these have moved: {moved}"] * bool(moved),
    )
