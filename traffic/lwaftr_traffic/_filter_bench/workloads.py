"""The built-in captures and expressions: a bulk transfer, a ping flood, and a web server's traffic.

The frames are the same on every run. Transport checksums are zero, since no filter reads them.
"""

import itertools
import random
import struct
from collections.abc import Callable, Iterator

from lwaftr._filters import ARP, ARP_FOR_IPV4, IPV4, IPV6, TCP
from lwaftr._packets import ipv6_header, sealed

_ICMP, _UDP = 1, 17
_FIN, _SYN, _PUSH, _ACK = 1, 2, 8, 16
_MACS = bytes.fromhex("020000000001"), bytes.fromhex("020000000002")
_SERVER, _CLIENT = bytes((192, 0, 2, 1)), bytes((198, 51, 100, 7))
_SERVER_6 = bytes.fromhex("20010db8").ljust(15, b"\0") + b"\1"
_SHORTEST_FRAME = 60

_BLOCKLIST = " and ".join(f"not src host 198.18.0.{n} and not ether host 2:0:0:0:1:{n}" for n in range(100))
EXPRESSIONS = (
    "",
    "ip",
    "ip6",
    "icmp",
    "tcp",
    "tcp port 5555",
    "tcp src port 80",
    "tcp[tcpflags] & tcp-syn != 0",
    "portrange 0-6000",
    "portrange 0-5",
    _BLOCKLIST,
)


def _frame(src: bytes, dst: bytes, protocol: int, payload: bytes) -> bytes:
    macs = b"".join(_MACS if dst in (_SERVER, _SERVER_6) else _MACS[::-1])
    if len(src) == len(_SERVER_6):
        return macs + IPV6 + ipv6_header(src, dst, protocol, len(payload)) + payload
    header = struct.pack("!BBHHHBBH", 0x45, 0, 20 + len(payload), 0, 0x4000, 64, protocol, 0) + src + dst
    return (macs + IPV4 + sealed(header) + payload).ljust(_SHORTEST_FRAME, b"\0")


def _segment(src: tuple[bytes, int], dst: tuple[bytes, int], flags: int, size: int = 0) -> bytes:
    header = struct.pack("!HHIIBBHI", src[1], dst[1], 0, 0, 5 << 4, flags, 0xFFFF, 0)
    return _frame(src[0], dst[0], TCP, header + bytes(size))


def _bulk_tcp() -> Iterator[bytes]:
    """Zeroes to port 5555 in segments of 1,460 bytes, with every second one acknowledged."""
    sender, receiver = (_CLIENT, 40_000), (_SERVER, 5555)
    data = _segment(sender, receiver, _ACK, 1460)
    return itertools.cycle((data, data, _segment(receiver, sender, _ACK)))


def _ping_flood() -> Iterator[bytes]:
    for sequence in itertools.cycle(range(1 << 16)):
        for src, dst, kind in ((_CLIENT, _SERVER, 8), (_SERVER, _CLIENT, 0)):
            yield _frame(src, dst, _ICMP, struct.pack("!BBHHH", kind, 0, 0, 1, sequence))


def _visit(rng: random.Random) -> Iterator[bytes]:
    """One connection, and sometimes the DNS query or the ARP that goes with it."""
    if rng.random() < 0.1:
        client, server = _SERVER_6[:4] + rng.randbytes(12), _SERVER_6
    else:
        client, server = bytes((198, 18, rng.randrange(16), rng.randrange(256))), _SERVER
    near, far = (server, rng.choices((80, 443, 22), (70, 27, 3))[0]), (client, rng.randrange(32_768, 61_000))
    if rng.random() < 0.2:
        yield _frame(_SERVER, _CLIENT, _UDP, struct.pack("!4H", far[1], 53, 48, 0) + bytes(40))
    if rng.random() < 0.02:
        request = ARP + ARP_FOR_IPV4 + b"\0\1" + _MACS[0] + _SERVER + bytes(6) + _CLIENT
        yield (b"\xff" * 6 + _MACS[0] + request).ljust(_SHORTEST_FRAME, b"\0")
    yield _segment(far, near, _SYN)
    yield _segment(near, far, _SYN | _ACK)
    yield _segment(far, near, _PUSH | _ACK, rng.randrange(200, 700))
    for sent in range(min(int(rng.paretovariate(1.1) * 2), 200)):
        yield _segment(near, far, _ACK, 1440)
        if sent % 2:
            yield _segment(far, near, _ACK)
    yield _segment(near, far, _FIN | _PUSH | _ACK, rng.randrange(1440))
    yield _segment(far, near, _FIN | _ACK)


def _web() -> Iterator[bytes]:
    """Sixteen visits at a time, interleaved."""
    rng = random.Random(0)
    visits = [_visit(rng) for _ in range(16)]
    while True:
        at = rng.randrange(len(visits))
        if frame := next(visits[at], None):
            yield frame
        else:
            visits[at] = _visit(rng)


_WORKLOADS: dict[str, Callable[[], Iterator[bytes]]] = {
    "bulk TCP": _bulk_tcp,
    "ping flood": _ping_flood,
    "web server": _web,
}


def generate(packets: int) -> Iterator[tuple[str, list[bytes]]]:
    for name, workload in _WORKLOADS.items():
        yield name, list(itertools.islice(workload(), packets))
