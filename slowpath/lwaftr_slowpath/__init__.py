"""The slow path's C library (start at `_c/slow_path.c`): building it, and hosting it in this process."""

import ctypes
import functools
import weakref
from importlib.resources import files
from pathlib import Path

from cached_build import build, read_sources

_RESERVE = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


class _Host(ctypes.Structure):
    _fields_ = (("now_ns", ctypes.c_uint64), ("reserve", _RESERVE))


class _Plugin(ctypes.Structure):
    _fields_ = (
        ("version", ctypes.c_uint32),
        ("open", ctypes.CFUNCTYPE(ctypes.c_void_p)),
        (
            "frame",
            ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(_Host), ctypes.c_char_p, ctypes.c_size_t),
        ),
        ("tick", ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(_Host))),
        ("close", ctypes.CFUNCTYPE(None, ctypes.c_void_p)),
    )


def sources() -> dict[str, str]:
    """The library's C files, with the softswitch's header that says what a plug-in is."""
    contract = files("p4softswitch") / "_c" / "plugin.h"
    return read_sources(Path(__file__).with_name("_c")) | {contract.name: contract.read_text()}


def library(*, sanitize: bool = True) -> Path:
    """The shared object, which is a plug-in port for the softswitch."""
    return build(
        "slow-path", sources(), shared=True, flags=["-fvisibility=hidden", "-flto"], sanitize=sanitize
    )


@functools.cache
def _plugin() -> _Plugin:
    # A process that was not built with the sanitizers cannot load a library that was.
    return _Plugin.in_dll(ctypes.CDLL(str(library(sanitize=False))), "plugin")


class Hosted:
    """One slow path. Each method returns the frames that it made."""

    def __init__(self) -> None:
        self._plugin = _plugin()
        self._state = self._plugin.open()
        if not self._state:
            raise MemoryError
        weakref.finalize(self, self._plugin.close, self._state)
        made: list[ctypes.Array[ctypes.c_char]] = []

        def reserve(_: int, size: int) -> int:
            made.append(ctypes.create_string_buffer(size))
            return ctypes.addressof(made[-1])

        self._made, self._host = made, _Host(0, _RESERVE(reserve))

    def frame(self, frame: bytes, now_ns: int) -> list[bytes]:
        self._host.now_ns = now_ns
        self._plugin.frame(self._state, self._host, frame, len(frame))
        return self._taken()

    def tick(self, now_ns: int) -> list[bytes]:
        self._host.now_ns = now_ns
        self._plugin.tick(self._state, self._host)
        return self._taken()

    def _taken(self) -> list[bytes]:
        frames = [each.raw for each in self._made]
        self._made.clear()
        return frames
