"""Undoing BeebEm's write protection, for which it has no option, by way of its menu."""

import ctypes
import sys
from typing import Any

_WINDOW_CLASS = "BEEBWIN"
_WRITE_PROTECT_DRIVE_0 = 40064
_WM_COMMAND = 0x111
_MF_CHECKED = 0x8
_NO_SUCH_ITEM = -1


def unprotect(process_id: int) -> bool:
    """Untick Write Protect 0 in one BeebEm's window. False if it is not there or not ticked."""
    windows, window, owner = _windows(), None, ctypes.c_ulong()
    while window := windows.FindWindowExW(None, ctypes.c_void_p(window), _WINDOW_CLASS, None):
        handle = ctypes.c_void_p(window)
        windows.GetWindowThreadProcessId(handle, ctypes.pointer(owner))
        if owner.value != process_id:
            continue
        # It has no menu in full screen, and the tick appears only once it has loaded the disc.
        menu = ctypes.c_void_p(windows.GetMenu(handle))
        state = windows.GetMenuState(menu, _WRITE_PROTECT_DRIVE_0, 0)
        if state != _NO_SUCH_ITEM and state & _MF_CHECKED:
            return bool(windows.PostMessageW(handle, _WM_COMMAND, _WRITE_PROTECT_DRIVE_0, 0))
    return False


def _windows() -> Any:
    if sys.platform == "win32":
        user32 = ctypes.WinDLL("user32")
        user32.FindWindowExW.restype = user32.GetMenu.restype = ctypes.c_void_p
        return user32
    raise NotImplementedError
