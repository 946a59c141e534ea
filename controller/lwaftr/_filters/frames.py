"""Which frames of a capture get as far as a filter, by the rules of the P4 parser and length checks.

This serves the commands that work without a configuration, so it knows no MAC address and no VLAN.
"""

from enum import StrEnum

from lwaftr._filters.key import ARP, ARP_FOR_IPV4, ETHERNET_BYTES, IPV4, IPV6, OFFSET_MASK, TCP, TRANSPORTS

_VLAN = b"\x81\x00"
_IPV4_BYTES, _ARP_BYTES, _IPV6_BYTES, _TCP_BYTES = 20, 28, 40, 20
_IPV4_IN_IPV6, _DESTINATION_OPTIONS = 4, 60
_ENCAPSULATION_LIMIT = b"\x04\x00\x04\x01"


class Kind(StrEnum):
    IPV4 = "IPv4"  # and ARP
    IPV6 = "IPv6"
    FOREIGN = "not IPv4, IPv6 or ARP"
    MALFORMED = "truncated or malformed"


def untagged(frame: bytes) -> bytes:
    return frame[:12] + frame[16:] if frame[12:14] == _VLAN else frame


def kind_of(frame: bytes, snapped: bool = False) -> Kind:
    """The side whose filters an untagged frame meets, or why it meets none. `snapped` ones count as sound."""
    ether_type, packet = frame[12:ETHERNET_BYTES], frame[ETHERNET_BYTES:]
    if ether_type == IPV4:
        return Kind.IPV4 if snapped or _is_whole_ipv4(packet) else Kind.MALFORMED
    if ether_type == ARP:
        return Kind.IPV4 if len(packet) >= _ARP_BYTES and packet.startswith(ARP_FOR_IPV4) else Kind.MALFORMED
    if ether_type == IPV6:
        return Kind.IPV6 if snapped or _is_whole_ipv6(packet) else Kind.MALFORMED
    return Kind.FOREIGN if len(frame) >= ETHERNET_BYTES else Kind.MALFORMED


def _is_whole_ipv4(packet: bytes) -> bool:
    if len(packet) < _IPV4_BYTES or not 0x45 <= packet[0] <= 0x4F:
        return False
    parsed = header = 4 * (packet[0] & 15)
    if not int.from_bytes(packet[6:8]) & OFFSET_MASK and packet[9] in TRANSPORTS:
        parsed += 8
        if packet[9] == TCP:
            flags = int.from_bytes(packet[header + 12 : header + 14])
            syn_with_options = flags & 2 and flags >> 12 > 5
            parsed = header + _TCP_BYTES + (4 if syn_with_options else 0)
    return parsed <= int.from_bytes(packet[2:4]) <= len(packet)


def _is_whole_ipv6(packet: bytes) -> bool:
    payload, length = packet[_IPV6_BYTES:], int.from_bytes(packet[4:6])
    if len(payload) < max(4, length) or packet[0] >> 4 != 6:
        return False
    if packet[6] == _IPV4_IN_IPV6:
        return _is_whole_ipv4(payload[:length])
    if packet[6] == _DESTINATION_OPTIONS and payload.startswith(_ENCAPSULATION_LIMIT):
        return _is_whole_ipv4(payload[8:length])
    return packet[6] != TCP or len(payload) >= _TCP_BYTES
