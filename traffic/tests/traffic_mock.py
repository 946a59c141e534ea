"""A toy lwAFTR with faults to order, for testing the generators apart from any real target.

    python traffic_mock.py FAULT (host | trex) COMMAND...

It takes a network namespace, forwards between switch4 and switch6, and runs the command against load4 and
load6, or against a TRex server on them. A fault spoils every fourth IPv4 packet, unless it says otherwise.
"""

import itertools
import select
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from traffic_support import CONF

from lwaftr._formats import load
from lwaftr_traffic import _frames, _lab

BINDINGS = load(CONF).bindings


def forwarded(packet):
    header = packet[:8] + bytes([packet[8] - 1, packet[9], 0, 0]) + packet[12:20]
    return header[:10] + _frames.checksum(header).to_bytes(2) + packet[12:]


def encapsulated(frame):
    packet = _frames.carried(frame).packet
    address, _, port = struct.unpack_from("!IHH", packet, 16)
    softwire = BINDINGS.holder(address, port, True)
    tunnel = _frames.tunnelled(_frames.tunnel_ends(softwire.br, softwire.b4), forwarded(packet))
    return _frames.ethernet(frame[6:12], frame[:6], None, tunnel)


def decapsulated(frame):
    return _frames.ethernet(frame[6:12], frame[:6], None, forwarded(_frames.carried(frame).packet))


def flipped(frame, at):
    return frame[:at] + bytes([frame[at] ^ 0x40]) + frame[at + 1 :]


# Each gives the frames to send, by side, for what was received and its right answer.
FAULTS = {
    "none": lambda got, right: [(6, right)],
    "drop": lambda got, right: [],
    "duplicate": lambda got, right: [(6, right)] * 2,
    "payload": lambda got, right: [(6, flipped(right, len(right) - 1))],
    "subscriber": lambda got, right: [(6, flipped(right, 53))],
    "checksum": lambda got, right: [(6, flipped(right, 64))],
    "truncate": lambda got, right: [(6, right[:-1])],
    "bare": lambda got, right: [(6, got)],
    "port": lambda got, right: [(4, right)],
}


def forward(fault):
    """`stick` answers on the port of arrival, `die` stops after 600 packets, and `mixed` has every fault."""
    wires = {side: socket.socket(socket.AF_PACKET, socket.SOCK_RAW, 0) for side in (4, 6)}
    for side, wire in wires.items():
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
        wire.bind((f"switch{side}", 3))
    spoilers = [FAULTS.get(fault, FAULTS["none"])]
    if fault == "mixed":
        spoilers = [FAULTS[name] for name in FAULTS if name not in ("none", "drop", "duplicate")]
    spoiler, count = itertools.cycle(spoilers), 0
    while not (fault == "die" and count > 600):
        for wire in select.select(wires.values(), [], [])[0]:
            frame, (*_, kind, _, _) = wire.recvfrom(1 << 14)
            if kind == socket.PACKET_OUTGOING or not _frames.carried(frame):
                continue
            if _frames.carried(frame).ends:
                answers = [(4, decapsulated(frame))]
            else:
                count += 1
                answers = (FAULTS["none"] if count % 4 else next(spoiler))(frame, encapsulated(frame))
            for side, answer in answers:
                (wire if fault == "stick" else wires[side]).send(answer)


def main(fault, generator, *command):
    cables = _lab.veth_cables()
    threading.Thread(target=forward, args=(fault,), daemon=True).start()
    with ExitStack() as stack:
        if generator == "trex":
            stack.enter_context(
                _lab.trex_server(cables, Path(stack.enter_context(tempfile.TemporaryDirectory())))
            )
        with subprocess.Popen(command) as process:
            signal.signal(signal.SIGTERM, lambda *_: process.terminate())
            return process.wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
