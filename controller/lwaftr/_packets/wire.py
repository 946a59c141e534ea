"""Reading and writing headers. Frames are Ethernet without a VLAN tag, and packets start at IP.

Readers raise `Malformed` rather than trust a length. A checksum is the whole buffer as one integer
modulo 0xffff, which equals the one's complement sum of its words and takes a single pass in C.
"""

import struct
from typing import NamedTuple

ETHERNET, IPV4_HEADER, IPV6_HEADER = 14, 20, 40
IPV6_PAYLOAD = ETHERNET + IPV6_HEADER
TYPE_IPV4, TYPE_ARP, TYPE_IPV6 = b"\x08\x00", b"\x08\x06", b"\x86\xdd"
ARP_FORMAT = b"\x00\x01\x08\x00\x06\x04"  # Ethernet and IPv4, with their address lengths

HOP_BY_HOP, ICMP, IPV4, TCP, ROUTING, FRAGMENT, ICMPV6, DESTINATION = 0, 1, 4, 6, 43, 44, 58, 60
OPTION_HEADERS = frozenset({HOP_BY_HOP, ROUTING, DESTINATION})
WITH_PORTS = frozenset({TCP, 17, 33, 132, 136})  # and UDP, DCCP, SCTP, UDP-Lite

ECHO_REPLY, UNREACHABLE, ECHO_REQUEST, TIME_EXCEEDED, BAD_PARAMETER = 0, 3, 8, 11, 12
QUOTING_ERRORS = frozenset({UNREACHABLE, TIME_EXCEEDED, BAD_PARAMETER})
ECHO6_REQUEST, SOLICIT, ADVERTISE = 128, 135, 136

DONT_FRAGMENT, MORE_FRAGMENTS, OFFSET = 0x4000, 0x2000, 0x1FFF
ECN, CAPABLE_1, CAPABLE_0, CONGESTED = 3, 1, 2, 3

_IPV4 = struct.Struct("!BBHHHBBxxII")
_NEW_IPV6 = struct.Struct("!IHBB")


class Malformed(Exception):
    """A header is cut short, or contradicts itself."""


class Ipv4(NamedTuple):
    """An IPv4 packet without its padding. If it is quoted in an error, `data` may be less than `length`."""

    data: bytes
    header_length: int
    length: int
    identification: int
    fragment: int  # flags and offset
    ttl: int
    protocol: int
    src: int
    dst: int

    @property
    def icmp_type(self) -> int | None:
        if self.protocol != ICMP or self.fragment & OFFSET or len(self.data) <= self.header_length:
            return None
        return self.data[self.header_length]


class Ipv6(NamedTuple):
    """An IPv6 packet without its padding."""

    data: bytes
    next_header: int
    src: bytes
    dst: bytes


def read_ipv4(data: bytes, at: int = ETHERNET, *, quoted: bool = False) -> Ipv4:
    if len(data) < at + IPV4_HEADER:
        raise Malformed
    first, _, length, identification, fragment, ttl, protocol, src, dst = _IPV4.unpack_from(data, at)
    header_length = (first & 15) * 4
    packet = data[at : at + length]
    if not 0x45 <= first <= 0x4F or len(packet) < header_length or (len(packet) < length and not quoted):
        raise Malformed
    return Ipv4(packet, header_length, length, identification, fragment, ttl, protocol, src, dst)


def read_ipv6(data: bytes, at: int = ETHERNET, *, quoted: bool = False) -> Ipv6:
    if len(data) < at + IPV6_HEADER or data[at] >> 4 != 6:
        raise Malformed
    end = at + IPV6_HEADER + word(data, at + 4)
    if len(data) < end and not quoted:
        raise Malformed
    return Ipv6(data[at:end], data[at + 6], data[at + 8 : at + 24], data[at + 24 : at + 40])


def skip_options(packet: bytes) -> tuple[int, int]:
    """Walk an IPv6 packet's option headers. Gives where the next header's type is, and where it starts."""
    type_at, at = 6, IPV6_HEADER
    while packet[type_at] in OPTION_HEADERS:
        if len(packet) < at + 8:
            raise Malformed
        type_at, at = at, at + 8 + 8 * packet[at + 1]
    if len(packet) < at:
        raise Malformed
    return type_at, at


def read_tunnel(frame: bytes, *, quoted: bool = False) -> Ipv4:
    outer = read_ipv6(frame, quoted=quoted)
    type_at, at = skip_options(outer.data)
    if outer.data[type_at] != IPV4:
        raise Malformed
    return read_ipv4(outer.data, at, quoted=quoted)


def word(data: bytes | bytearray, at: int) -> int:
    return data[at] << 8 | data[at + 1]


def checksum(data: bytes | bytearray) -> int:
    """The Internet checksum, which is 0 for data that holds its own."""
    total = int.from_bytes(data) << 8 * (len(data) & 1)
    return -total % 0xFFFF if total else 0xFFFF


def replace_word(data: bytearray, at: int, value: int, checksum_at: int) -> None:
    """Change a word and adjust a checksum by the difference, so that a wrong one stays wrong."""
    adjusted = (word(data, checksum_at) + word(data, at) - value) % 0xFFFF
    data[at : at + 2] = value.to_bytes(2)
    data[checksum_at : checksum_at + 2] = adjusted.to_bytes(2)


def with_lower_ttl(packet: bytes) -> bytes:
    if not packet[8]:
        return packet
    changed = bytearray(packet)
    replace_word(changed, 8, word(packet, 8) - 0x100, 10)
    return bytes(changed)


def sealed(header: bytes | bytearray) -> bytes:
    """An IPv4 header with a fresh checksum."""
    before, after = header[:10], header[12:]
    return b"".join((before, checksum(b"".join((before, after))).to_bytes(2), after))


def ipv6_header(src: bytes, dst: bytes, next_header: int, length: int, class_and_label: int = 0) -> bytes:
    return _NEW_IPV6.pack(6 << 28 | class_and_label, length, next_header, 255) + src + dst
