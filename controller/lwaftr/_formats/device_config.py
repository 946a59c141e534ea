"""Packs the Tofino compiler's output folder as the device config that a P4Runtime server expects.

Stratum takes a `BfPipelineConfig` message (stratum/hal/lib/barefoot/bf.proto). open-p4studio takes the
program's name, its binary and its context, each after a little-endian 32-bit length
(`_pi_update_device_start` in pkgsrc/bf-drivers/src/pi/pi_imp.c).
"""

import json
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lwaftr._domain import InputError

PROGRAM = "lwaftr"
_ALL_PIPES = bytes((0, 1, 2, 3))  # a packed list of numbers
_REMEDY = "run `make tofino`"


@dataclass(frozen=True, slots=True)
class TofinoOutput:
    """A compiled program with one pipeline."""

    pipeline: str
    binary: bytes
    context: bytes
    bfrt: bytes


def read_output(folder: Path, chip: str) -> TofinoOutput:
    manifest = folder / "manifest.json"
    try:
        (program,) = json.loads(_read(manifest))["programs"]
        (pipeline,) = program["pipes"]
        name = pipeline["pipe_name"]
        inner = folder / name
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"this does not describe one program with one pipeline: {_REMEDY}", manifest
        ) from None
    return TofinoOutput(
        name, _read(inner / f"{chip}.bin"), _read(inner / "context.json"), _read(folder / "bfrt.json")
    )


def _read(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read the compiler's output ({error.strerror}): {_REMEDY}", path) from None
    if not content:
        raise InputError(f"the compiler's output is empty: {_REMEDY}", path)
    return content


def _varint(number: int) -> bytes:
    rest = number >> 7
    return bytes((number & 0x7F | 0x80,)) + _varint(rest) if rest else bytes((number,))


def _message(*fields: bytes) -> bytes:
    """A protobuf message whose fields are all length-delimited, and numbered from 1."""
    return b"".join(_varint(tag << 3 | 2) + _varint(len(each)) + each for tag, each in enumerate(fields, 1))


def _for_stratum(output: TofinoOutput) -> bytes:
    profile = _message(output.pipeline.encode(), output.context, output.binary, _ALL_PIPES)
    return _message(PROGRAM.encode(), output.bfrt, profile)


def _for_open_p4studio(output: TofinoOutput) -> bytes:
    """The driver reads a fourth length without looking for the end, and 0 there says that no more follows."""
    parts = PROGRAM.encode(), output.binary, output.context, b""
    return b"".join(struct.pack("<I", len(part)) + part for part in parts)


PACKERS: dict[str, Callable[[TofinoOutput], bytes]] = {
    "stratum": _for_stratum,
    "open-p4studio": _for_open_p4studio,
}
