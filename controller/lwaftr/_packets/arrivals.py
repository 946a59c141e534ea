"""Turns the packets of a capture into whole frames, as they reached an lwAFTR.

What the capture lacks is made up only where it cannot change the packet's fate: the lwAFTR's own MAC and
tag, and the payload. A packet that lacks part of a header is left out, since port 0 is someone else's.
"""

from collections import defaultdict
from dataclasses import replace

from lwaftr._domain import Instance
from lwaftr._packets.captures import Capture, Packet, remarks

_ETHERNET = 14
_VLAN, _TYPE_IPV6 = b"\x81\x00", b"\x86\xdd"
_HOP_BY_HOP, _ICMP, _IPV4, _TCP, _IPV6, _FRAGMENT, _ICMPV6, _OPTIONS = 0, 1, 4, 6, 41, 44, 58, 60
_PROTOCOL_OF_TYPE = {b"\x08\x00": _IPV4, _TYPE_IPV6: _IPV6}
_QUOTING = {_ICMP: (3, 4, 5, 11, 12), _ICMPV6: range(128)}
_WHOLE = "capture whole packets with `tcpdump -s 0`"
_MERGED = (
    "left out: no frame is over {:,} bytes, so receive offload probably merged several; "
    "capture after `ethtool -K DEVICE gro off lro off tso off gso off`"
)


def arrivals(capture: Capture, instance: Instance | None, longest: int) -> Capture:
    """The same capture with every frame whole. A cooked one is addressed to `instance`."""
    packets = []
    notes: defaultdict[str, list[int]] = defaultdict(list)
    for packet in capture.packets:
        if packet.cooked and instance:
            packet = _addressed(packet, instance)
        elif packet.cooked:
            notes["addressed to MAC zero, as the capture has no MACs"].append(packet.number)
        if packet.length > longest:
            notes[_MERGED.format(longest)].append(packet.number)
        elif packet.length < _ETHERNET:
            notes["left out: shorter than an Ethernet header"].append(packet.number)
        elif len(packet.data) == packet.length:
            packets.append(packet)
        elif frame := _filled(packet):
            notes[f"cut by the snap length, and filled with zeros; {_WHOLE}"].append(packet.number)
            packets.append(replace(packet, data=frame))
        else:
            notes[f"left out: the snap length cut a header; {_WHOLE}"].append(packet.number)
    warnings = (*capture.warnings, *(f"{capture.path}: {remark}" for remark in remarks(notes)))
    return replace(capture, packets=tuple(packets), warnings=warnings)


def _addressed(packet: Packet, instance: Instance) -> Packet:
    data = packet.data
    tagged = data[12:14] == _VLAN
    side = instance.ipv6 if (data[16:18] if tagged else data[12:14]) == _TYPE_IPV6 else instance.ipv4
    tag = b"" if tagged or side.vlan is None else _VLAN + side.vlan.to_bytes(2)
    frame = (data[:6] if data[0] else side.mac) + data[6:12] + tag + data[12:]
    return replace(packet, data=frame, length=packet.length + len(tag))


def _filled(packet: Packet) -> bytes | None:
    """A snapped frame with zeros for the rest of its payload, and an ICMP checksum that fits them."""
    frame = bytearray(packet.data.ljust(packet.length, b"\0"))
    at = _ETHERNET + 4 * (frame[12:14] == _VLAN)
    protocol = _PROTOCOL_OF_TYPE.get(bytes(frame[at - 2 : at]))
    if protocol is None:
        return bytes(frame) if len(packet.data) >= at + 28 else None  # as much as ARP needs
    pseudo_header, icmp, fragmented = b"", None, False
    try:
        while protocol is not None:
            header = packet.data[at:]
            if protocol == _IPV4:
                fragmented |= icmp is None and bool(header[6] & 0x20)
                size = max(header[0] & 15, 5) * 4
                protocol = None if header[6] & 0x1F or header[7] else header[9]
            elif protocol == _IPV6:
                pseudo_header, size, protocol = header[8:40] + header[4:6] + b"\0\x3a", 40, header[6]
            elif protocol == _FRAGMENT:
                fragmented |= icmp is None
                size, protocol = 8, None if header[2] or header[3] >> 3 else header[0]
            elif protocol in (_HOP_BY_HOP, _OPTIONS):
                size, protocol = 8 + 8 * header[1], header[0]
            elif protocol in _QUOTING and icmp is None:
                icmp = at, pseudo_header if protocol == _ICMPV6 else b""
                quoted = _IPV4 if protocol == _ICMP else _IPV6
                size, protocol = 8, quoted if header[0] in _QUOTING[protocol] else None
            else:
                size, protocol = 16 if protocol == _TCP and icmp is None else 8, None
            at += size
    except IndexError:
        return None
    if at > len(packet.data):
        return None
    if icmp and not fragmented:
        at, pseudo_header = icmp
        frame[at + 2 : at + 4] = bytes(2)
        message = pseudo_header + frame[at:] + bytes((len(frame) - at) % 2)
        frame[at + 2 : at + 4] = (-int.from_bytes(message) % 0xFFFF).to_bytes(2)
    return bytes(frame)
