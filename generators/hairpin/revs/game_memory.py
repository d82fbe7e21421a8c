"""The places in Revs that both the hook and the proving run use, the same in every release.

`asm/revs/game.asm.j2` is given these, and holds those that only the hook needs.
"""

FRONT_SLOT = 0x24
"""Three times the place of the newest segment in the buffer."""
FACING = 0x25
"""Bit 7 is set while the player faces backwards."""
HORIZON_POINT = 0x51
"""The edge point that drawing starts from."""

OBJECT_SECTIONS = 0x06E8
"""For each car, its section times eight."""
OBJECT_OFFSETS = 0x0880
"""For each car, how many segments it is into its section."""
FRONT_OBJECT = 23
"""The front of the segment buffer, which the game moves as if it were a car."""

BUFFER_SEGMENTS = 40
