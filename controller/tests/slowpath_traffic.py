"""Seeded frames of every kind that the lwAFTR tells apart, sound and damaged."""

import random

from scapy.layers import inet6
from scapy.layers.inet import ICMP, IP, TCP, UDP, IPOption_NOP, IPOption_Router_Alert, fragment
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import ARP, Ether
from scapy.packet import Raw
from slowpath_support import (
    ALICE,
    BOB,
    BR,
    CAROL,
    DAVE,
    HOP4,
    HOP6,
    OTHER_BR,
    OWN4,
    OWN6,
    ROUTER4,
    ROUTER6,
    SERVER,
    SHARED,
    SPREAD,
    WHOLE,
    from_access,
    from_internet,
    payload,
)

_ENDS = [
    (SHARED, 1500, ALICE, BR),
    (SHARED, 2500, BOB, BR),
    (WHOLE, 80, CAROL, BR),
    (SPREAD, 1030, DAVE, OTHER_BR),
    (SPREAD, 30, DAVE, OTHER_BR),
    (SHARED, 9000, ALICE, BR),
    (SHARED, 2500, ALICE, BR),
    (SHARED, 1500, ALICE, OTHER_BR),
    (OWN4, 1500, BOB, BR),
]


def _ipv4(rng, src, sport, dst, dport, may_quote=True):
    header = IP(src=src, dst=dst, id=rng.getrandbits(16), tos=rng.choice([0, 0, 1, 2, 3, 0xB8]))
    header.ttl, header.flags = rng.choice([64] * 8 + [0, 1, 2]), rng.choice([0, 0, "DF"])
    if rng.random() < 0.1:
        header.options = [IPOption_Router_Alert()] + [IPOption_NOP()] * rng.randrange(37)
    data = payload(rng.choice([0, 9, 9, 100, 100, 1432, 1433]))
    kind = rng.randrange(8 if may_quote else 6)
    if kind < 2:
        return header / UDP(sport=sport, dport=dport) / data
    if kind == 2:
        options = [("MSS", rng.choice([536, 1420, 1421, 8960]))] * rng.randrange(2)
        options = [("NOP", None)] * rng.choice([0, 0, 1, 4]) + options
        return header / TCP(sport=sport, dport=dport, flags=rng.choice(["S", "SA", "A"]), options=options)
    if kind == 3:
        header.proto = rng.choice([33, 47, 50, 132, 136])
        return header / Raw(sport.to_bytes(2) + dport.to_bytes(2) + data)
    if kind < 6:
        return header / ICMP(type=rng.choice([0, 8, 8, 13]), id=rng.choice([sport, dport])) / data
    quote = bytes(_ipv4(rng, dst, dport, src, sport, may_quote=False))[: rng.choice([20, 28, 200, 200])]
    return header / ICMP(type=rng.choice([3, 11, 12, 5])) / quote


def _inbound(rng):
    address, port, _, _ = rng.choice(_ENDS)
    packet = _ipv4(rng, SERVER, 7000, address, port)
    return [from_internet(part) for part in (fragment(packet, 600) if rng.random() < 0.3 else [packet])]


def _outbound(rng):
    address, port, b4, br = rng.choice(_ENDS)
    peer = rng.choice(_ENDS)[:2] if rng.random() < 0.3 else (SERVER, 7000)
    packet, frames = _ipv4(rng, address, port, *peer), []
    for part in fragment(packet, 600) if rng.random() < 0.3 else [packet]:
        outer = IPv6(src=b4, dst=br, tc=rng.choice([0, 0, 0, 1, 3]))
        if rng.random() < 0.15:
            outer /= inet6.IPv6ExtHdrHopByHop()
        if rng.random() < 0.25:
            outer /= inet6.IPv6ExtHdrDestOpt(options=[inet6.HBHOptUnknown(otype=4, optdata=b"\x04")])
        if rng.random() < 0.15:
            split = inet6.fragment6(outer / inet6.IPv6ExtHdrFragment(id=rng.getrandbits(32)) / part, 800)
            frames += map(from_access, split)
        else:
            frames.append(from_access(outer / part))
    return frames


def _control(rng):
    address, port, b4, br = rng.choice(_ENDS)
    quote = bytes(IPv6(src=br, dst=b4) / _ipv4(rng, SERVER, 7000, address, port))[:300]
    own = rng.choice([OWN6, BR, ALICE])
    link = IPv6(src=ROUTER6, dst=own, hlim=rng.choice([255, 255, 64]))
    choices = [
        link / inet6.ICMPv6ND_NS(tgt=own) / inet6.ICMPv6NDOptSrcLLAddr(lladdr=HOP6),
        link / inet6.ICMPv6ND_NA(tgt=ROUTER6) / inet6.ICMPv6NDOptDstLLAddr(lladdr=HOP6),
        link / inet6.ICMPv6EchoRequest(data=b"ping"),
        link / inet6.ICMPv6EchoReply(),
        link / TCP(),
        IPv6(src=ROUTER6, dst=br) / inet6.ICMPv6PacketTooBig(mtu=1400) / quote,
        IPv6(src=ROUTER6, dst=br) / inet6.ICMPv6TimeExceeded(code=rng.randrange(2)) / quote,
    ]
    if rng.random() < 0.2:
        request = ARP(hwsrc=HOP4, psrc=ROUTER4, pdst=rng.choice([OWN4, SHARED]))
        return [bytes(Ether(src=HOP4, dst="ff:ff:ff:ff:ff:ff") / request)]
    return [from_access(rng.choice(choices))]


def long_frames():
    """Datagrams in fragments that are longer than an MTU or a frame, for every way that they can go."""
    made = []
    for size in (3000, 12_000):
        for packet in (UDP(dport=1500), UDP(dport=80), UDP(dport=9000), ICMP(type=0, id=2500)):
            made += map(from_internet, fragment(IP(src=SERVER, dst=SHARED) / packet / payload(size), 1480))
        made += map(from_internet, fragment(IP(src=SERVER, dst=OWN4) / ICMP() / payload(size), 1480))
        for dst, packet in (
            (BR, IP(src=SHARED, dst=SERVER) / UDP(sport=1500)),
            (BR, IP(src=SHARED, dst=SERVER, flags="DF") / UDP(sport=1500)),
            (BR, IP(src=SHARED, dst=SERVER) / UDP(sport=2500)),
            (BR, IP(src=SHARED, dst=SHARED) / UDP(sport=1500, dport=2500)),
            (BR, IP(src=SHARED, dst=OWN4) / ICMP(id=1500)),
            (OWN6, inet6.ICMPv6EchoRequest()),
        ):
            whole = IPv6(src=ALICE, dst=dst) / inet6.IPv6ExtHdrFragment(id=len(made)) / packet / payload(size)
            made += map(from_access, inet6.fragment6(whole, 1500))
    return made


def damaged(rng, frame):
    """The Ethernet type is left alone, so that the frame still belongs on its side."""
    data = bytearray(frame)
    match rng.randrange(5):
        case 0:
            del data[rng.randrange(14, min(len(data), 110)) :]
        case 1:
            data += rng.randbytes(rng.randrange(1, 20))
        case 2:
            data[0] ^= rng.choice([1, 4])
        case _:
            for _ in range(rng.randrange(1, 3)):
                at = rng.randrange(14, min(len(data), 110))
                data[at] = rng.choice([0, 1, 4, 44, 60, 255, data[at] ^ 1 << rng.randrange(8)])
    return bytes(data)


def frames(seed, count, damage=0.25):
    rng, made = random.Random(seed), []
    while len(made) < count:
        group = rng.choice([_inbound, _inbound, _outbound, _outbound, _outbound, _control])(rng)
        rng.shuffle(group)
        made += [damaged(rng, frame) if rng.random() < damage else frame for frame in group]
    return made
