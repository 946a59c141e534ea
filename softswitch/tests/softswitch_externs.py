"""Frames for externs.p4, and a switch whose workers replay some."""

import contextlib
import enum
import struct
from typing import NamedTuple

import pytest
from softswitch_rig import Client, Softswitch, write_capture

departs = pytest.mark.bmv2_departs
# A frame that turns rare after its operation starts over in the general code.
on_both_paths = pytest.mark.parametrize("rare", [False, True], ids=["common", "rare"])
GREEN, YELLOW, RED = range(3)
_PROBE, _COPY, _MARK = struct.Struct("!BBIQQB"), struct.Struct("!BHHBBH"), b"\xee"
PROBE_BYTES = _PROBE.size

Op = enum.IntEnum(
    "Op",
    "DIRECT HASHED MASKED STEADY TWO_METERS TIME ADD SWAP PEEK TRANSFER "
    "CLONE_IN CLONE_OUT TRUNCATE RECIRCULATE INCREMENT NOTE PLAIN",
    start=0,
)


class Answer(NamedTuple):
    result: int
    colour: int


def frame(op, key=0, operand=0, payload=b"", result=0, colour=0, drop=False, rare=False, to_wire=False):
    return _PROBE.pack(op, drop << 2 | rare << 1 | to_wire, key, operand, result, colour) + payload


def marked(content, rare):
    return _MARK * rare + content


def copy_header(instance_type, instance, length, kept, port=255):
    return _COPY.pack(instance_type, instance, length, kept, 0, port)


def answers(client, *frames):
    return [Answer(*_PROBE.unpack_from(each.removeprefix(_MARK))[4:]) for each in client.exchange(frames)]


@contextlib.contextmanager
def replaying(folder, frames, workers, sanitize=False):
    """The switch and its client. What the frames send to port 1 is discarded."""
    capture = write_capture(folder / "frames.pcap", frames)
    options = f"--port=1=replay:{capture}", f"--workers={workers}"
    with Softswitch(*options, sanitize=sanitize) as switch, Client(switch.address, "externs") as client:
        yield switch, client
