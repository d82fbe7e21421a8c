"""Headless machines behind one interface, and launching desktop emulators."""
