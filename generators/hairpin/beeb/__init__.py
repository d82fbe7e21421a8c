"""The BBC Micro itself: its discs, assemblers, emulators and disassembly."""
