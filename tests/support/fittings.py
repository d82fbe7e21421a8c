"""Machines with other ROMs, an SD card, shadow RAM or an Econet, in jsbeeb.

The ROMs are other people's, so each comes from an environment variable, and a test that needs
one is skipped without it. docs/hardware.md lists them.
"""

import contextlib
import os
import struct
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

from hairpin.beeb.emulator import jsbeeb, jsbeeb_install
from hairpin.beeb.emulator import setup as emulated
from hairpin.beeb.emulator.machine import SECOND, Machine
from hairpin.beeb.emulator.names import Names
from support.emulators import need_emulator

DFS_BANK = {"b": 14, "b-dfs090": 14, "b-1770": 14, "master": 9}
BLOCK = 512


class Setup(NamedTuple):
    model: str = "b"
    rom: str | None = None
    """The environment variable that names a filing system's ROM, which replaces the model's."""
    writable: bool = False
    """Whether that is in sideways RAM."""
    os: str | None = None
    """The variable that names a Master's whole 128K of ROM."""
    opus: bool = False
    card: str | None = None
    """What holds the disc on an SD card: "mmb" or "fat"."""
    econet: bool = False
    shadow: bool = False
    board_rom: str | None = None
    """The variable that names the ROM which works the shadow RAM."""


SETUPS = {
    "econet": Setup(econet=True),
    "master-econet": Setup("master", econet=True),
    "mos-3.50": Setup("master", os="MOS350_ROM"),
    "watford": Setup("b", "WATFORD_DFS_ROM"),
    "watford-1770": Setup("b-1770", "WATFORD_DDFS_ROM"),
    "opus": Setup("b-1770", "OPUS_DDOS_ROM", opus=True),
    "e00": Setup("b", "E00_DFS_ROM", writable=True),
    "mmfs": Setup("b", "MMFS_ROM", card="mmb"),
    "mmfs-swram": Setup("b", "SWMMFS_ROM", writable=True, card="mmb"),
    "mmfs-master": Setup("master", "MAMMFS_ROM", card="mmb"),
    "mmfs2": Setup("b", "MMFS2_ROM", card="fat"),
    "mmfs2-swram": Setup("b", "SWMMFS2_ROM", writable=True, card="fat"),
    "mmfs2-master": Setup("master", "MAMMFS2_ROM", card="fat"),
}


def named_rom(variable):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to that ROM's file")
    return str(Path(os.environ[variable]).absolute())


def mmb_card(image):
    """A card that is one BEEB.MMB, with the image unlocked in slot 0, and where the image is."""
    index = bytes([0, 1, 2, 3]).ljust(16, b"\0") + b"HAIRPIN".ljust(15, b"\0") + b"\x0f"
    index += (bytes(15) + b"\xf0") * 510  # Unformatted
    return index + image, len(index)


def fat_card(image):
    """A FAT32 card whose one file is HAIRPIN.SSD, and where that is."""
    reserved, fat_blocks, cluster_blocks = 32, 520, 8
    cluster = cluster_blocks * BLOCK
    boot = b"\xeb\x58\x90HAIRPIN " + struct.pack("<HBHB", BLOCK, cluster_blocks, reserved, 1)
    boot = boot.ljust(36, b"\0") + struct.pack("<III", fat_blocks, 0, 2)  # The root is cluster 2
    boot = boot.ljust(BLOCK - 2, b"\0") + b"\x55\xaa"
    last = 0x0FFFFFFF
    chain = [last, last, last, *range(4, 3 + len(image) // cluster), last]
    root = b"HAIRPIN SSD\x20".ljust(26, b"\0") + struct.pack("<HI", 3, len(image))
    before = (
        boot.ljust(reserved * BLOCK, b"\0")
        + struct.pack(f"<{len(chain)}I", *chain).ljust(fat_blocks * BLOCK, b"\0")
        + root.ljust(cluster, b"\0")
    )
    return before + image, len(before)


@contextlib.contextmanager
def fitted(image, setup):
    """A machine that has been told to boot the image, as docs/hardware.md says to."""
    need_emulator()
    options = {"roms": [], "opus": setup.opus, "econet": setup.econet, "shadow": setup.shadow}
    if setup.rom:
        bank = DFS_BANK[setup.model]
        options["roms"] += [
            {"bank": bank, "file": named_rom(setup.rom), "writable": setup.writable}
        ]
    if setup.board_rom:
        options["roms"] += [
            {"bank": 12, "file": str(jsbeeb_install.package() / "public/roms/BASIC.ROM")},
            {"bank": 15, "file": named_rom(setup.board_rom)},
        ]
    if setup.os:
        options["os"] = named_rom(setup.os)
    if setup.econet and setup.model == "master":  # A Model B's is in one ROM with DFS 1.20
        anfs = jsbeeb_install.package() / "public/roms/master/anfs-4.25.rom"
        options["roms"] += [{"bank": 8, "file": str(anfs), "writable": False}]

    with tempfile.TemporaryDirectory() as folder:
        if setup.card:
            blocks, at = {"mmb": mmb_card, "fat": fat_card}[setup.card](image)
            (file := Path(folder, "card")).write_bytes(blocks)
            options["card"] = {"file": str(file), "imageAt": at, "imageSize": len(image)}
        with jsbeeb.power_on(emulated.Setup.of(image, setup.model)) as ask:
            ask("fit", module=Path(__file__).with_suffix(".mjs").as_uri(), options=options)
            bbc = Machine(ask, Names())
            if setup.card:
                bbc.key_up("SHIFT")  # Before the OS looks at it
            ask("finishBooting")
            if setup.card:
                bbc.run_to_text(">")
                bbc.type("*DBOOT 0" if setup.card == "mmb" else "*DBOOT HAIRPIN", SECOND // 25)
                bbc.key_down("RETURN")
                bbc.run(SECOND // 25)
                bbc.key_up("RETURN")
            yield bbc


def network_interrupts(bbc):
    """How many NMIs the Econet has raised."""
    return bbc._ask("state")["networkInterrupts"]
