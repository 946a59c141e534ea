"""The network around the lwAFTR under test, and the packets that travel in it, built with scapy alone."""

import zlib
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

from scapy.layers.inet import ICMP, IP, UDP
from scapy.layers.inet6 import (
    ICMPv6ND_NA,
    ICMPv6ND_NS,
    ICMPv6NDOptDstLLAddr,
    ICMPv6NDOptSrcLLAddr,
    IPv6,
    IPv6ExtHdrFragment,
)
from scapy.layers.l2 import ARP, Ether
from scapy.packet import Raw

OWN4, OWN4_MAC = "192.0.2.1", "02:00:00:00:04:01"
OWN6, OWN6_MAC = "2001:db8:ffff::1", "02:00:00:00:06:01"
ROUTER4, ROUTER4_MAC = "192.0.2.254", "02:00:00:00:04:fe"
ROUTER6, ROUTER6_MAC = "2001:db8:ffff::fe", "02:00:00:00:06:fe"
STRANGE_MAC, BROADCAST = "02:00:00:00:99:99", "ff:ff:ff:ff:ff:ff"
BR, OTHER_BR = "2001:db8:b::1", "2001:db8:b::2"
HOST, HOST_PORT = "203.0.113.7", 40000
IPV4_MTU, IPV6_MTU = 1460, 1500
WITH_PORTS = (6, 17, 33, 132, 136)


class Subscriber(NamedTuple):
    """A softwire, and one of its ports."""

    ipv4: str
    port: int
    b4: str
    psid: int = 0
    psid_length: int = 0
    offset: int = 0
    br: str = BR

    def at(self, port):
        return self._replace(port=port)


WHOLE = Subscriber("198.51.100.1", 5000, "2001:db8:1::1")
# These three share an address, 1,024 ports each. Nobody holds the ports from 3072 up.
LOWEST = Subscriber("198.51.100.2", 500, "2001:db8:2::100", psid=0, psid_length=6)
ALICE = Subscriber("198.51.100.2", 1500, "2001:db8:2::1", psid=1, psid_length=6)
BOB = Subscriber("198.51.100.2", 2500, "2001:db8:2::2", psid=2, psid_length=6)
# A port is six bits of offset, four of PSID, and six more.
CAROL = Subscriber("198.51.100.3", 0x8140, "2001:db8:3::5", psid=5, psid_length=4, offset=6, br=OTHER_BR)
SUBSCRIBERS = (WHOLE, LOWEST, ALICE, BOB, CAROL)
UNBOUND_PORT = ALICE.at(3072)
UNBOUND_ADDRESS = Subscriber("198.51.100.200", 5000, "2001:db8:9::9")


def filler(length):
    return Raw(bytes(index % 251 for index in range(length)))


def udp(source, destination, size=64, **fields):
    """An IPv4 packet of `size` bytes between two pairs of address and port."""
    head = IP(src=source[0], dst=destination[0], **{"id": 0x1234, **fields})
    head /= UDP(sport=source[1], dport=destination[1])
    return head / filler(size - len(head))


def inbound(subscriber, payload=None, **fields):
    """From the Internet to a subscriber, as UDP unless there is another payload."""
    if payload is None:
        return udp((HOST, HOST_PORT), subscriber, **fields)
    return IP(src=HOST, dst=subscriber.ipv4, **fields) / payload


def outbound(subscriber, payload=None, **fields):
    if payload is None:
        return udp(subscriber, (HOST, HOST_PORT), **fields)
    return IP(src=subscriber.ipv4, dst=HOST, **fields) / payload


def ping(identifier, kind="echo-request"):
    return ICMP(type=kind, id=identifier, seq=7) / filler(32)


def from_internet(packet, **fields):
    return Ether(**{"src": ROUTER4_MAC, "dst": OWN4_MAC, **fields}) / packet


def from_access(packet, **fields):
    return Ether(**{"src": ROUTER6_MAC, "dst": OWN6_MAC, **fields}) / packet


def from_b4(subscriber, packet, **fields):
    return from_access(IPv6(**{"src": subscriber.b4, "dst": subscriber.br, **fields}) / packet)


def to_internet(packet):
    return Ether(src=OWN4_MAC, dst=ROUTER4_MAC) / packet


def to_access(packet):
    return Ether(src=OWN6_MAC, dst=ROUTER6_MAC) / packet


def changed(packet, **fields):
    """A copy with other values in its first header. Checksums and lengths that were not given follow."""
    packet = packet.copy()
    for name, value in fields.items():
        setattr(packet, name, value)
    return packet


def aged(packet):
    return changed(packet, ttl=packet.ttl - 1)


def tagged(frame, vlan, priority=0):
    frame = bytes(frame)
    return (
        frame if vlan is None else frame[:12] + b"\x81\x00" + (priority << 13 | vlan).to_bytes(2) + frame[12:]
    )


def flow_hash(packet):
    """20 bits of the CRC-32 of the addresses, the protocol and the ports."""
    data = bytes(packet)
    start = (data[0] & 15) * 4
    ports = data[start : start + 4] if data[9] in WITH_PORTS else bytes(4)
    return zlib.crc32(data[12:20] + data[9:10] + ports) & 0xFFFFF


def icmp_error(about, kind, code, mtu=0):
    """The lwAFTR's own error, which quotes `about`."""
    message = ICMP(type=kind, code=code, **({"nexthopmtu": mtu} if mtu else {}))
    return IP(src=OWN4, dst=about.src, ttl=255, id=0) / message / Raw(bytes(about)[: 576 - 28])


def arp_request(address, asker=ROUTER4, mac=ROUTER4_MAC):
    return Ether(src=mac, dst=BROADCAST) / ARP(
        op=1, hwsrc=mac, psrc=asker, hwdst="00:" * 5 + "00", pdst=address
    )


def arp_reply(address, owner=OWN4_MAC, asker=ROUTER4, mac=ROUTER4_MAC):
    return Ether(src=owner, dst=mac) / ARP(op=2, hwsrc=owner, psrc=address, hwdst=mac, pdst=asker)


def solicitation(address, asker=ROUTER6, mac=ROUTER6_MAC, hop_limit=255):
    group = IPv6Address(int(IPv6Address("ff02::1:ff00:0")) | int(IPv6Address(address)) & 0xFFFFFF)
    head = Ether(src=mac, dst="33:33:" + group.packed[12:].hex(":"))
    head /= IPv6(src=asker, dst=str(group), hlim=hop_limit)
    return head / ICMPv6ND_NS(tgt=address) / ICMPv6NDOptSrcLLAddr(lladdr=mac)


def advertisement(address, owner=OWN6_MAC, asker=ROUTER6, mac=ROUTER6_MAC, **flags):
    head = Ether(src=owner, dst=mac) / IPv6(src=address, dst=asker, hlim=255)
    message = ICMPv6ND_NA(tgt=address, **{"R": 1, "S": 1, "O": 1, **flags})
    return head / message / ICMPv6NDOptDstLLAddr(lladdr=owner)


def number(address):
    return int(IPv6Address(address) if ":" in address else IPv4Address(address))


def ipv4_fragments(packet, share):
    """A packet without options, which may be a fragment already, in pieces with `share` bytes of payload."""
    whole, payload = IP(bytes(packet)[:20]), bytes(packet)[20:]
    pieces = []
    for at in range(0, len(payload), share):
        flags = "MF" if at + share < len(payload) else whole.flags
        head = changed(whole, flags=flags, frag=whole.frag + at // 8, len=None, chksum=None)
        pieces.append(head / Raw(payload[at : at + share]))
    return pieces


def ipv6_fragments(frame, share, identification=7):
    """A tunnel frame in pieces with `share` bytes of payload."""
    head, payload = frame.copy(), bytes(frame[IPv6].payload)
    head[IPv6].remove_payload()
    return [
        head
        / IPv6ExtHdrFragment(nh=4, offset=at // 8, m=at + share < len(payload), id=identification)
        / Raw(payload[at : at + share])
        for at in range(0, len(payload), share)
    ]


def fragment_identifications(frames):
    """Those that the lwAFTR chose for its IPv6 fragments, in order of appearance."""
    layers = [Ether(frame).getlayer(IPv6ExtHdrFragment) for frame in frames]
    return list(dict.fromkeys(layer.id for layer in layers if layer))
