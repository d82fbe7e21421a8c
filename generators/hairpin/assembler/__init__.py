"""The built-in assembler and the beebasm wrapper, behind one interface."""
