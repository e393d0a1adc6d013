"""Whether this computer can run networks. Pixels needs neither ONNX nor ONNX Runtime."""

import importlib
from functools import cache

from teacup.errors import Refusal


class Missing(Refusal):
    def __init__(self) -> None:
        super().__init__("no-runtime")


def works() -> bool:
    return _loads("teacup.learn.networks.running") and _loads("onnx")


def require() -> None:
    if not works():
        raise Missing


def require_for_export() -> None:
    if not _loads("onnx"):
        raise Refusal("no-onnx")


@cache
def _loads(module: str) -> bool:
    try:
        importlib.import_module(module)
    except (ImportError, OSError):  # it is not installed, or a library of the system's is not
        return False
    return True
