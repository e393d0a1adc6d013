"""Work that fails as a faulty decoder would, on photos of certain widths."""

import ctypes
import re

CRASHES, STALLS = 13, 17


def width(copy):
    if copy.image.width == CRASHES:
        ctypes.string_at(0)
    if copy.image.width == STALLS:
        re.fullmatch("(a*)*b", "a" * 99)  # holds the interpreter, as a loop in C does
    return copy.image.width
