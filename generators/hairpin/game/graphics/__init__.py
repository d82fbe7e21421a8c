"""The race program's graphics, made from the editable files in `asm/race/art`."""
