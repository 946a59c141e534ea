"""The fragment formats of IPv4 and IPv6: frames to pieces, pieces to a frame, a frame to fragments."""

import struct

from lwaftr._packets import CONGESTED, ECN, ETHERNET, IPV6_HEADER, IPV6_PAYLOAD, MORE_FRAGMENTS, OFFSET, wire
from lwaftr._slowpath.reassembly import Piece, Whole

_FRAGMENT_HEADER = struct.Struct("!BxHI")
_END_OF_OPTIONS, _NO_OPERATION, _COPIED = 0, 1, 0x80


def ipv4_piece(frame: bytes) -> Piece:
    packet = wire.read_ipv4(frame)
    return Piece(
        (packet.src, packet.dst, packet.protocol, packet.identification),
        frame[: ETHERNET + packet.header_length],
        (packet.fragment & OFFSET) * 8,
        packet.data[packet.header_length :],
        bool(packet.fragment & MORE_FRAGMENTS),
        packet.data[1] & ECN == CONGESTED,
    )


def ipv6_piece(frame: bytes) -> Piece | None:
    """None if the option headers lead to no fragment header. The head is made to name what follows it."""
    packet = wire.read_ipv6(frame)
    data = packet.data
    type_at, at = wire.skip_options(data)
    if data[type_at] != wire.FRAGMENT:
        return None
    if len(data) < at + _FRAGMENT_HEADER.size:
        raise wire.Malformed
    place = wire.word(data, at + 2)
    return Piece(
        data[8:IPV6_HEADER] + data[at + 4 : at + 8],
        frame[: ETHERNET + type_at] + data[at : at + 1] + data[type_at + 1 : at],
        place & ~7,
        data[at + _FRAGMENT_HEADER.size :],
        bool(place & 1),
        data[1] >> 4 & ECN == CONGESTED,
    )


def join_ipv4(whole: Whole) -> bytes | None:
    """None if the datagram is longer than its header can say."""
    header = bytearray(whole.head[ETHERNET:])
    length = len(header) + len(whole.payload)
    if length > 0xFFFF:
        return None
    if whole.congested and header[1] & ECN:
        header[1] |= CONGESTED
    header[2:4], header[6:8] = length.to_bytes(2), bytes(2)
    return whole.head[:ETHERNET] + wire.sealed(header) + whole.payload


def join_ipv6(whole: Whole) -> bytes | None:
    """None if the datagram is too long, holds another fragment, or is neighbour discovery (RFC 6980)."""
    length = len(whole.head) - IPV6_PAYLOAD + len(whole.payload)
    if length > 0xFFFF:
        return None
    header = bytearray(whole.head[ETHERNET:])
    if whole.congested and header[1] >> 4 & ECN:
        header[1] |= CONGESTED << 4
    header[4:6] = length.to_bytes(2)
    packet = bytes(header) + whole.payload
    type_at, at = wire.skip_options(packet)
    if packet[type_at] == wire.FRAGMENT:
        return None
    if packet[type_at] == wire.ICMPV6 and at < len(packet) and packet[at] in (wire.SOLICIT, wire.ADVERTISE):
        return None
    return whole.head[:ETHERNET] + packet


def split_ipv4(frame: bytes, mtu: int) -> list[bytes]:
    """The packet may be a fragment already, so its offset and its more-fragments flag carry over."""
    packet = wire.read_ipv4(frame)
    header, payload = bytearray(packet.data[: packet.header_length]), packet.data[packet.header_length :]
    base = packet.fragment & OFFSET
    if base * 8 + len(payload) > 0xFFFF:
        raise wire.Malformed
    fragments, at = [], 0
    while at < len(payload):
        room = max(mtu - len(header), 8)
        last = len(payload) - at <= room
        share = payload[at:] if last else payload[at : at + (room & ~7)]
        more = packet.fragment & MORE_FRAGMENTS if last else MORE_FRAGMENTS
        header[2:4] = (len(header) + len(share)).to_bytes(2)
        header[6:8] = (more | base + at // 8).to_bytes(2)
        fragments.append(frame[:ETHERNET] + wire.sealed(header) + share)
        if not at and len(header) > wire.IPV4_HEADER:
            header = _with_copied_options(header)
        at += len(share)
    return fragments


def _with_copied_options(header: bytearray) -> bytearray:
    """The header of the later fragments, which hold only the options that ask for it (RFC 791)."""
    kept, at = header[: wire.IPV4_HEADER], wire.IPV4_HEADER
    while at + 1 < len(header) and header[at] != _END_OF_OPTIONS:
        if header[at] == _NO_OPERATION:
            at += 1
            continue
        size = header[at + 1]
        if size < 2 or at + size > len(header):
            break
        if header[at] & _COPIED:
            kept += header[at : at + size]
        at += size
    kept += bytes(-len(kept) % 4)
    kept[0] = 0x40 | len(kept) // 4
    return kept


def split_ipv6(frame: bytes, mtu: int, identification: int) -> list[bytes]:
    """The packet is the lwAFTR's own, so it has no option headers."""
    packet = wire.read_ipv6(frame)
    payload = packet.data[IPV6_HEADER:]
    before, after = frame[: ETHERNET + 4], bytes((wire.FRAGMENT,)) + frame[ETHERNET + 7 : IPV6_PAYLOAD]
    room = max(mtu - IPV6_HEADER - _FRAGMENT_HEADER.size, 8)
    fragments, at = [], 0
    while at < len(payload):
        last = len(payload) - at <= room
        share = payload[at:] if last else payload[at : at + (room & ~7)]
        header = _FRAGMENT_HEADER.pack(packet.next_header, at | (not last), identification)
        fragments.append(before + (len(header) + len(share)).to_bytes(2) + after + header + share)
        at += len(share)
    return fragments
