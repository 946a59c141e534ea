"""The configurations and frames of the replay. Nothing here says what must come out: the reference does."""

import random
from collections.abc import Iterator
from dataclasses import replace
from ipaddress import IPv4Address, IPv6Address
from typing import Any, NamedTuple

from scapy.layers.inet import ICMP, IP, TCP, UDP, IPOption_NOP
from scapy.layers.inet6 import ICMPv6EchoRequest, ICMPv6ND_NS, ICMPv6PacketTooBig, IPv6
from scapy.layers.l2 import ARP, Ether

from lwaftr._domain import (
    PRESETS,
    BindingTable,
    Blocklist,
    Edit,
    FilterSlot,
    FilterSource,
    Instance,
    Interface,
    Match,
    Records,
    Restriction,
    Settings,
    Softwire,
    blocklists,
)
from lwaftr._formats import parse_prefix
from lwaftr._service.blocking import in_buckets
from lwaftr._tables import Side

OWN_IPV4, OWN_IPV6, HOST = "203.0.113.1", "2001:db8:fffe::1", "198.51.100.7"
WHOLE, SHARED, OFFSET, NOBODY = "192.0.2.1", "192.0.2.10", "192.0.2.20", "192.0.2.99"
B4_WHOLE, B4_ONE, B4_TWO, B4_OFFSET = (f"2001:db8:b4::{number}" for number in (1, 11, 12, 20))
BR, OTHER_BR = "2001:db8:ffff::1", "2001:db8:ffff::2"
_MACS = {Side.IPV4: "02:00:00:00:04:01", Side.IPV6: "02:00:00:00:06:01"}
_NEIGHBOUR = "02:00:00:00:00:99"
_DATA = bytes(range(80))
_MUTATED_BYTES = 100


class Case(NamedTuple):
    name: str
    side: Side
    frame: bytes


def bindings() -> BindingTable:
    rows = (
        (WHOLE, 0, 0, 0, B4_WHOLE, BR),
        (SHARED, 1, 6, 0, B4_ONE, BR),
        (SHARED, 2, 6, 0, B4_TWO, BR),
        (OFFSET, 0, 4, 6, B4_OFFSET, OTHER_BR),
    )
    return BindingTable(
        Softwire(int(IPv4Address(ipv4)), psid, length, offset, int(IPv6Address(b4)), int(IPv6Address(br)))
        for ipv4, psid, length, offset, b4, br in rows
    )


def plain(preset: str) -> Settings:
    ipv4, ipv6 = (bytes.fromhex(mac.replace(":", "")) for mac in _MACS.values())
    instance = Instance(
        "replay",
        Interface(IPv4Address(OWN_IPV4), ipv4, next_hop_mac=bytes.fromhex("020000000402")),
        Interface(IPv6Address(OWN_IPV6), ipv6, next_hop_mac=bytes.fromhex("020000000602")),
    )
    return Settings((instance,), PRESETS[preset], flow_label=0xABCDE)


def filtered(preset: str) -> Settings:
    """Four filters, VLAN tags and MSS clamping."""
    settings, chance = plain(preset), random.Random(1)
    (instance,) = settings.instances
    instance = replace(instance, ipv4=replace(instance.ipv4, vlan=44), ipv6=replace(instance.ipv6, vlan=4066))
    hosts = " and ".join(f"not src host {IPv4Address(chance.getrandbits(32))}" for _ in range(100))
    texts = {
        FilterSlot.IPV4_INGRESS: f"not udp src port 1900 and not (tcp[13] & 4 != 0) and {hosts}",
        FilterSlot.IPV4_EGRESS: "not tcp dst port 25 and not dst net 198.18.0.0/15",
        FilterSlot.IPV6_INGRESS: "not src net 2001:db8:bad::/48 and not ip6[7] < 3",
        FilterSlot.IPV6_EGRESS: f"not (dst host {B4_TWO} and ip6[4:2] > 500)",
    }
    filters = {slot: FilterSource(text) for slot, text in texts.items()}
    return replace(settings, instances=(instance,), filters=filters, clamp_tcp_mss=True)


def restricted() -> Records:
    """Blocklists that overlap, and a suspension."""
    lists = {
        "sources": (0, Match.SOURCE, ["198.18.0.0/15", "2001:db8:bad::/48", "fe80::/10", B4_OFFSET]),
        "both": (31, Match.BOTH, ["198.19.0.0/16", NOBODY, "2001:db8:ffff::3"]),
    }
    edits = Restriction(suspended=True).edits(Records(), _shared(1))
    for name, (slot, match, texts) in lists.items():
        buckets = in_buckets(name, map(parse_prefix, texts), blocklists.NEVER)
        edits.append(Edit(blocklists.LISTS, name, None, Blocklist(slot, match, len(texts)).encode()))
        edits += (Edit(blocklists.BUCKETS, key, None, value) for key, value in buckets.items())
    return Records().changed(edits)


def limited() -> Records:
    """A thousand bytes a second towards port 2048 of the shared address."""
    return Records().changed(Restriction(down=8000).edits(Records(), _shared(2)))


def _shared(psid: int) -> Softwire:
    softwire = bindings().get(int(IPv4Address(SHARED)), psid)
    assert softwire
    return softwire


def _down(dst: str, rest: Any, src: str = HOST, data: bytes = _DATA, **fields: Any) -> Any:
    return IP(src=src, dst=dst, id=7, **fields) / rest / data


def _up(b4: str, src: str, rest: Any, dst: str = HOST, br: str = BR, tc: int = 0, **fields: Any) -> Any:
    return IPv6(src=b4, dst=br, tc=tc) / _down(dst, rest, src, **fields)


def _udp(sport: int = 53, dport: int = 53) -> Any:
    return UDP(sport=sport, dport=dport)


def _syn(sport: int, dport: int, mss: int) -> Any:
    return TCP(sport=sport, dport=dport, flags="S", options=[("MSS", mss)])


def _from_the_internet() -> Iterator[tuple[str, Any]]:
    for port in (1023, 1024, 2047, 2048, 3072):
        yield f"to port {port} of a shared address", _down(SHARED, _udp(dport=port))
    for port in (0, 63, 64, 1023, 1024, 1088, 64512):
        yield f"to port {port} under a PSID offset", _down(OFFSET, _udp(dport=port))
    for ttl in (0, 1, 2, 255):
        yield f"TTL {ttl} inwards", _down(WHOLE, _udp(), ttl=ttl, tos=0xB9)
    for words in range(1, 11):
        yield f"{words} option words", _down(SHARED, _udp(dport=1024), options=[IPOption_NOP()] * 4 * words)
    for size in (600, 1432, 1433):
        for flags in ("DF", 0):
            yield (
                f"{size} bytes in, flags {flags}",
                _down(SHARED, _udp(53, 2048), data=bytes(size), flags=flags),
            )
    for address in (WHOLE, SHARED, NOBODY):
        yield f"GRE to {address}", _down(address, b"", proto=47)
        yield f"ping to {address}", _down(address, ICMP(id=1024))
        yield f"ping reply to {address}", _down(address, ICMP(type=0, id=2048))
    for number, piece in enumerate(_down(SHARED, _udp(dport=1024), data=bytes(300)).fragment(200)):
        yield f"fragment {number} inwards", piece
    yield "SYN with a large MSS inwards", _down(WHOLE, _syn(80, 80, 9000))
    yield "SYN with a small MSS inwards", _down(WHOLE, _syn(80, 80, 536))
    yield "reset", _down(WHOLE, TCP(flags="R"))
    yield "from port 1900", _down(WHOLE, _udp(1900))
    for source in ("198.18.0.1", "198.19.0.1"):
        yield f"from {source}", _down(WHOLE, _udp(), source)
    yield "to nobody", _down(NOBODY, _udp())
    yield "wrong header checksum inwards", _down(WHOLE, _udp(), chksum=0x1234)
    yield "wrong ICMP checksum", _down(WHOLE, ICMP(chksum=1))
    yield "ICMP error", _down(SHARED, ICMP(type=3, code=3) / IP(src=SHARED, dst=HOST) / _udp(2048))
    yield "total length below the headers", _down(WHOLE, _udp(), len=24)
    yield "IP version 5", _down(WHOLE, _udp(), version=5)
    yield "ping to the lwAFTR", _down(OWN_IPV4, ICMP())
    yield "ARP", ARP(hwsrc=_NEIGHBOUR, psrc="203.0.113.2", pdst=OWN_IPV4)
    yield "IPv6 on the IPv4 side", _up(B4_WHOLE, WHOLE, _udp())


def _from_subscribers() -> Iterator[tuple[str, Any]]:
    for port in (1023, 1024, 2047, 2048):
        yield f"from port {port} of a shared address", _up(B4_ONE, SHARED, _udp(port))
    for port in (0, 1024):
        yield f"from port {port} under a PSID offset", _up(B4_OFFSET, OFFSET, _udp(port), br=OTHER_BR)
    # The last two differ alike in both halves, which p4c-dpdk's own comparison takes for no difference.
    for bits in (1, 1 << 63, 1 << 64, 1 << 112, 1 << 64 | 1, 0xFF00 << 64 | 0xFF00):
        spoofed = str(IPv6Address(int(IPv6Address(B4_WHOLE)) ^ bits))
        yield f"spoofed by {spoofed}", _up(spoofed, WHOLE, _udp())
    for br in (OTHER_BR, "2001:db8:ffff::3"):
        yield f"to the wrong BR address {br}", _up(B4_WHOLE, WHOLE, _udp(), br=br)
    for outer in range(4):
        for inner in range(4):
            yield f"ECN {inner} in {outer}", _up(B4_WHOLE, WHOLE, _udp(), tc=outer, tos=0xB8 | inner)
    for ttl in (1, 2):
        yield f"TTL {ttl} outwards", _up(B4_WHOLE, WHOLE, _udp(), ttl=ttl)
        yield f"hairpin with TTL {ttl}", _up(B4_WHOLE, WHOLE, _udp(dport=1024), SHARED, ttl=ttl)
    for flags in ("DF", 0):
        yield f"too big outwards, flags {flags}", _up(B4_WHOLE, WHOLE, _udp(), data=bytes(3000), flags=flags)
    for b4 in (B4_ONE, B4_WHOLE):
        yield f"later fragment from {b4}", _up(b4, SHARED, b"", proto=17, frag=20)
    limit = bytes.fromhex("0400040104010100")
    yield "encapsulation limit", IPv6(src=B4_WHOLE, dst=BR, nh=60) / limit / _down(HOST, _udp(), WHOLE)
    yield "hairpin to a neighbour", _up(B4_ONE, SHARED, _syn(1024, 2048, 9000), SHARED)
    yield "long hairpin", _up(B4_ONE, SHARED, _udp(1024, 2048), SHARED, data=bytes(600))
    yield "hairpin to nobody's port", _up(B4_ONE, SHARED, _udp(1024, 9), SHARED)
    yield "spoofed hairpin", _up(B4_TWO, SHARED, _udp(1024, 2048), SHARED)
    yield "from nobody", _up(B4_WHOLE, NOBODY, _udp())
    yield "SYN with a large MSS outwards", _up(B4_WHOLE, WHOLE, _syn(80, 80, 9000))
    yield "to port 25", _up(B4_WHOLE, WHOLE, TCP(dport=25))
    yield "to a filtered network", _up(B4_WHOLE, WHOLE, _udp(), "198.19.0.1")
    yield "from a filtered network", _up("2001:db8:bad::1", WHOLE, _udp())
    yield "low hop limit", IPv6(src=B4_WHOLE, dst=BR, hlim=2) / _down(HOST, _udp(), WHOLE)
    yield "wrong header checksum outwards", _up(B4_WHOLE, WHOLE, _udp(), chksum=0)
    yield "ping outwards", _up(B4_ONE, SHARED, ICMP(id=1024))
    yield "ping reply outwards", _up(B4_ONE, SHARED, ICMP(type=0, id=1024))
    yield "inner length over the outer", _up(B4_WHOLE, WHOLE, _udp(), len=999)
    yield "TCP in IPv6", IPv6(src=B4_WHOLE, dst=BR) / TCP() / _DATA
    yield "ping6", IPv6(src=B4_WHOLE, dst=OWN_IPV6) / ICMPv6EchoRequest(data=_DATA)
    yield "solicitation", IPv6(src="fe80::1", dst=OWN_IPV6, hlim=255) / ICMPv6ND_NS(tgt=OWN_IPV6)
    quoted = IPv6(src=BR, dst=B4_WHOLE) / _down(WHOLE, _udp())
    yield "packet too big", IPv6(src="2001:db8::9", dst=BR) / ICMPv6PacketTooBig(mtu=1400) / quoted
    yield "IPv4 on the IPv6 side", _down(WHOLE, _udp())


def _framed(side: Side, packet: Any, mac: str | None = None) -> bytes:
    return bytes(Ether(src=_NEIGHBOUR, dst=mac or _MACS[side]) / packet)


def cases() -> list[Case]:
    """Untagged frames."""
    sources = (Side.IPV4, _from_the_internet()), (Side.IPV6, _from_subscribers())
    found = [Case(name, side, _framed(side, packet)) for side, packets in sources for name, packet in packets]
    for mac in ("ff:ff:ff:ff:ff:ff", "02:01:00:00:04:01", "02:00:00:00:04:03"):
        found.append(Case(f"to MAC {mac}", Side.IPV4, _framed(Side.IPV4, _down(WHOLE, _udp()), mac)))
    frame = _framed(Side.IPV4, _down(WHOLE, _udp()))
    found.append(Case("padded", Side.IPV4, frame + bytes(9)))
    found.append(Case("in another VLAN", Side.IPV4, tagged(frame, 7)))
    found.append(Case("forged reentry header", Side.IPV4, bytes(10) + b"\x00\x04\x88\xb5" + frame))
    return found


def mutants(originals: list[Case], count: int, seed: int) -> Iterator[Case]:
    """Frames with one bit changed in their headers. PNA cannot tell one that claims more than it has."""
    chance = random.Random(seed)
    long_enough = [case for case in originals if len(case.frame) > _MUTATED_BYTES]
    while count:
        name, side, frame = chance.choice(long_enough)
        place, bit = chance.randrange(_MUTATED_BYTES), 1 << chance.randrange(8)
        frame = frame[:place] + bytes((frame[place] ^ bit,)) + frame[place + 1 :]
        if claimed_length(frame) <= len(frame):
            count -= 1
            yield Case(f"{name}, with byte {place} ^ {bit:#04x}", side, frame)


def tagged(frame: bytes, vlan: int | None) -> bytes:
    return frame if vlan is None else frame[:12] + b"\x81\x00" + vlan.to_bytes(2) + frame[12:]


def claimed_length(frame: bytes) -> int:
    """The length that an untagged frame has by its headers."""
    lengths = {
        0x0800: 14 + int.from_bytes(frame[16:18]),
        0x86DD: 54 + int.from_bytes(frame[18:20]),
        0x0806: 42,
    }
    return lengths.get(int.from_bytes(frame[12:14]), 14)
