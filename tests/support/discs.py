"""A small disc with one of everything."""

from hairpin.beeb.disc import HOST, BootOption, Disc, DiscFile

DISC = Disc(
    (
        DiscFile("!BOOT", b"*RUN GAME\r"),
        DiscFile("GAME", bytes(range(1, 251)) * 280, HOST | 0x1900, HOST | 0x1923, locked=True),
        DiscFile("T.DATA", b"data", 0x23000, 0x10001),
    ),
    title="Sample disc",
    boot_option=BootOption.EXEC,
)


def interleave(front, back):
    """Make a DSD of two full-length sides."""
    starts = range(0, len(front), 2560)
    return b"".join(side[at : at + 2560] for at in starts for side in (front, back))
