"""Just enough of Ethernet, IPv4, IPv6 and UDP to build test frames and to find the IPv4 packet in one."""

import struct
from typing import NamedTuple

ETHERNET_HEADER = 14
IPV6_HEADER = 40
SMALLEST_UDP = 28
_IPV4, _IPV6, _VLAN = b"\x08\x00", b"\x86\xdd", b"\x81\x00"
_IN_IP, _UDP, _DESTINATION_OPTIONS = 4, 17, 60
_HOP_LIMIT = 64


class Carried(NamedTuple):
    """The IPv4 packet of a frame. `ends` is the tunnel's source and destination, if it is in one."""

    offset: int
    packet: bytes
    ends: bytes | None


def checksum(data: bytes) -> int:
    """The Internet checksum of an even number of bytes. It is zero over data that includes a right one."""
    return -int.from_bytes(data) % 0xFFFF


def udp_packet(source: int, source_port: int, destination: int, destination_port: int, length: int) -> bytes:
    addresses = struct.pack("!II", source, destination)
    start = struct.pack("!BBHHHBB", 0x45, 0, length, 1, 0, _HOP_LIMIT, _UDP)
    udp = struct.pack("!HHH", source_port, destination_port, length - 20)
    udp_checksum = checksum(addresses + struct.pack("!HH", _UDP, length - 20) + udp) or 0xFFFF
    header = start + checksum(start + addresses).to_bytes(2) + addresses
    return header + udp + udp_checksum.to_bytes(2) + bytes(length - SMALLEST_UDP)


def tunnel_ends(source: int, destination: int) -> bytes:
    return source.to_bytes(16) + destination.to_bytes(16)


def tunnelled(ends: bytes, packet: bytes) -> bytes:
    return struct.pack("!IHBB", 6 << 28, len(packet), _IN_IP, _HOP_LIMIT) + ends + packet


def ethernet(destination: bytes, source: bytes, vlan: int | None, packet: bytes) -> bytes:
    tag = b"" if vlan is None else _VLAN + vlan.to_bytes(2)
    return destination + source + tag + (_IPV6 if packet[0] >> 4 == 6 else _IPV4) + packet


def link_header(frame: bytes) -> int:
    return ETHERNET_HEADER + 4 * (frame[12:14] == _VLAN)


def carried(frame: bytes) -> Carried | None:
    at, ends = link_header(frame), None
    kind = frame[at - 2 : at]
    if kind == _IPV6 and len(frame) >= at + IPV6_HEADER + 20:
        following, ends = frame[at + 6], frame[at + 8 : at + IPV6_HEADER]
        at += IPV6_HEADER
        if following == _DESTINATION_OPTIONS and frame[at + 1] == 0:
            following, at = frame[at], at + 8
        if following != _IN_IP:
            return None
    elif kind != _IPV4:
        return None
    length = int.from_bytes(frame[at + 2 : at + 4])
    if length < 20 or at + length > len(frame) or frame[at] >> 4 != 4:
        return None
    return Carried(at, frame[at : at + length], ends) if 20 <= (frame[at] & 15) * 4 <= length else None
