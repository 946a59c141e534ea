"""Seeded frames of every kind that an lwAFTR meets: valid, mutated, and truncated at every length.

A kind is a method of `Generator` that returns a train: one side, and the frames of one datagram. The
kinds take turns, so that even a short run has them all. Plain `struct` keeps long runs quick.
"""

import random
import struct
from ipaddress import IPv4Address, IPv6Address
from itertools import count, cycle

from lwaftr._domain import Softwire
from lwaftr._tables import Side

OWN4, HOST, POOL = (int(IPv4Address(text)) for text in ("192.0.2.1", "203.0.113.7", "198.51.100.0"))
OWN6, ROUTER6, B4S, BRS = (int(IPv6Address(f"2001:db8:{net}::1")) for net in ("f", "e", "4", "b"))
MACS = bytes.fromhex("020000000401"), bytes.fromhex("020000000601")
ROUTER_MACS = bytes.fromhex("0200000004fe"), bytes.fromhex("0200000006fe")
IPV4, ARP, IPV6, VLAN, REENTRY = b"\x08\x00", b"\x08\x06", b"\x86\xdd", b"\x81\x00", b"\x88\xb5"
ICMP, TCP, UDP, ICMPV6, WITH_PORTS = 1, 6, 17, 58, (6, 17, 33, 132, 136)
DONT_FRAGMENT, MORE_FRAGMENTS = 0x4000, 0x2000
ENCAPSULATION_LIMIT = bytes.fromhex("0400040104010100")

_LAYOUTS = ((0, 0), (0, 6), (1, 0), (6, 0), (4, 6), (8, 4), (16, 0), (3, 13))
SOFTWIRES = [
    Softwire(POOL + host, psid, length, offset, B4S + (host << 64) + psid, BRS + (host + psid) % 3)
    for host, (length, offset) in enumerate(_LAYOUTS, 1)
    for psid in sorted({0, 1, 2, (1 << length) - 1})
    if psid < 1 << length
]


def checksum(data):
    total = int.from_bytes(data + bytes(len(data) % 2))
    return (0xFFFF - (total % 0xFFFF or (total and 0xFFFF))).to_bytes(2)


def summed(data, at, pseudo_header=b""):
    return data[:at] + checksum(pseudo_header + data[:at] + bytes(2) + data[at + 2 :]) + data[at + 2 :]


def sealed(packet):
    """An IPv4 packet with its header checksum made right."""
    length = max(20, (packet[0] & 15) * 4)
    return summed(packet[:length], 10) + packet[length:]


def icmpv6(source, destination, message):
    pseudo_header = source.to_bytes(16) + destination.to_bytes(16) + struct.pack("!II", len(message), ICMPV6)
    return ipv6(source, destination, ICMPV6, summed(message, 2, pseudo_header))


def ipv6(source, destination, next_header, payload, first_word=0):
    head = struct.pack("!IHBB", 6 << 28 | first_word, len(payload), next_header, 255)
    return head + source.to_bytes(16) + destination.to_bytes(16) + payload


def frame(side, ether_type, packet):
    return MACS[side] + ROUTER_MACS[side] + ether_type + packet


class Generator:
    def __init__(self, seed, vlans=(None, None)):
        self.random, self._vlans, self._identifications = random.Random(seed), vlans, count(1)

    def frames(self, wanted):
        """About `wanted` pairs of side and frame: half of the trains as they are, and half mutated."""
        made = []
        kinds = cycle([getattr(self, name) for name in dir(self) if name.startswith("kind_")])
        while len(made) < wanted:
            kind = next(kinds)
            for mutate in (False, True):
                side, train = kind()
                for each in train:
                    wire = self._tagged(side, self._mutated(each) if mutate else each)
                    made.append((side, self._mistagged(wire) if mutate and self._chance(0.1) else wire))
        return made

    def truncations(self):
        """A packet with the deepest stack of headers from each side, and two short ones, at every length."""
        softwire = self.random.choice(SOFTWIRES)
        port, options = self._port(softwire), b"\x01" * 4 * self.random.randint(1, 10)
        syn = struct.pack("!HH8xHH4xHH", port, port, 0x6002, 1000, 0x0204, 9000)
        down = self._ipv4(HOST, softwire.ipv4, TCP, syn, options=options)
        up = self._ipv4(softwire.ipv4, HOST, TCP, syn, options=options)
        wholes = [
            (Side.IPV4, frame(Side.IPV4, IPV4, down)),
            (Side.IPV6, frame(Side.IPV6, IPV6, ipv6(softwire.b4, softwire.br, 60, ENCAPSULATION_LIMIT + up))),
            *((side, train[0]) for side, train in (self.kind_arp(), self.kind_ndp())),
        ]
        wholes = [(side, self._tagged(side, whole)) for side, whole in wholes]
        return [(side, whole[:length]) for side, whole in wholes for length in range(14, len(whole) + 1)]

    # Parts.

    def _chance(self, share):
        return self.random.random() < share

    def _usually(self, usual, *others):
        return self.random.choice(others) if self._chance(0.25) else usual

    def _bytes(self, least, most):
        return self.random.randbytes(self.random.randint(least, most))

    def _port(self, softwire):
        """Most often one of the softwire's, and otherwise one from just outside its set."""
        layout = softwire.layout
        port = (
            self.random.getrandbits(self._usually(16, 4, 7, 11)) & ~layout.mask
            | softwire.psid << layout.shift
        )
        return port ^ 1 << self.random.randrange(16) if self._chance(0.1) else port

    def _end(self):
        softwire = self.random.choice(SOFTWIRES)
        return softwire, (softwire.ipv4, self._port(softwire))

    def _ipv4(self, source, destination, protocol, payload, *, options=None, flags=None, ttl=None, tos=None):
        if options is None:
            options = self._usually(b"", self.random.randbytes(4 * self.random.randint(1, 10)))
        length = 20 + len(options)
        head = struct.pack(
            "!BBHHHBBHII",
            0x40 | length // 4,
            self._usually(0, self.random.getrandbits(8)) if tos is None else tos,
            length + len(payload),
            next(self._identifications) & 0xFFFF,
            self._usually(0, DONT_FRAGMENT) if flags is None else flags,
            self._usually(64, 0, 1, 2, 255, 128) if ttl is None else ttl,
            protocol,
            0,
            source,
            destination,
        )
        return sealed(head + options + payload)

    def _udp(self, source, destination, size=None, **fields):
        data = self._bytes(0, 40) if size is None else self.random.randbytes(size)
        head = struct.pack("!HHHH", source[1], destination[1], 8 + len(data), 0)
        return self._ipv4(source[0], destination[0], UDP, head + data, **fields)

    def _packet(self, source, destination):
        """Any kind of IPv4 packet between two pairs of address and port."""
        ports, choice = struct.pack("!HH", source[1], destination[1]), self.random.randrange(7)
        if choice == 0:
            return self._udp(source, destination)
        if choice == 1:
            protocol, payload = self.random.choice((*WITH_PORTS, 4, 47, 50, 253)), ports + self._bytes(0, 30)
        elif choice in (2, 3):
            words = self._usually(self.random.randint(6, 15), 5, 0)
            flags = words << 12 | self._usually(0x02, 0x12, 0x10, 0xC2)
            option = struct.pack("!HH", self._usually(0x0204, 0x0101), self.random.getrandbits(12))
            rest = self.random.randbytes(8) + flags.to_bytes(2) + self.random.randbytes(6) + option
            protocol, payload = TCP, (ports + rest + bytes(40))[: 4 * max(words, 5)] + self._bytes(0, 9)
        elif choice in (4, 5):
            kind, identifier = (
                self.random.choice((0, 8, 0, 8, 13)),
                self.random.choice((source, destination))[1],
            )
            protocol, payload = (
                ICMP,
                summed(struct.pack("!BxxxHH", kind, identifier, 1) + self._bytes(0, 21), 2),
            )
        else:
            head = struct.pack("!BB6x", self.random.choice((3, 11, 12)), self.random.randrange(5))
            quote = self._packet(destination, source)[: self._usually(200, 20, 24, 28)]
            protocol, payload = ICMP, summed(head + quote, 2)
        return self._ipv4(source[0], destination[0], protocol, payload)

    def _far_end(self):
        return HOST, self.random.choice((53, 80, 443, self.random.getrandbits(16)))

    def _down(self, *packets):
        return Side.IPV4, [frame(Side.IPV4, IPV4, packet) for packet in packets]

    def _up(self, softwire, *payloads, next_header=4, first_word=None):
        if first_word is None:
            first_word = self._usually(0, self.random.getrandbits(28))
        packets = [ipv6(softwire.b4, softwire.br, next_header, payload, first_word) for payload in payloads]
        return Side.IPV6, [frame(Side.IPV6, IPV6, packet) for packet in packets]

    def _shares(self, payload):
        """Offsets, whether more follows, and bytes, in any order."""
        size = max(64, len(payload) // self.random.randint(2, 3) + 8 & ~7)
        shares = [
            (at, at + size < len(payload), payload[at : at + size]) for at in range(0, len(payload), size)
        ]
        self.random.shuffle(shares)
        return shares

    def _ipv4_fragments(self, source, destination):
        packet = self._udp(source, destination, self._usually(200, 1600), options=b"")
        return [
            sealed(
                packet[:2]
                + (20 + len(share)).to_bytes(2)
                + packet[4:6]
                + (more * MORE_FRAGMENTS | at // 8).to_bytes(2)
                + packet[8:20]
                + share
            )
            for at, more, share in self._shares(packet[20:])
        ]

    def _long(self, source, destination):
        size = self.random.choice((1431, 1432, 1433, 1500, 2900))
        return self._udp(
            source, destination, size, options=b"", ttl=64, flags=self.random.choice((0, DONT_FRAGMENT))
        )

    # Kinds.

    def kind_inbound(self):
        return self._down(*(self._packet(self._far_end(), self._end()[1]) for _ in range(4)))

    def kind_outbound(self):
        softwire, end = self._end()
        return self._up(softwire, *(self._packet(end, self._far_end()) for _ in range(4)))

    def kind_hairpin(self):
        softwire, end = self._end()
        return self._up(softwire, *(self._packet(end, self._end()[1]) for _ in range(2)))

    def kind_unbound(self):
        return self._down(self._packet(self._far_end(), (self._usually(POOL + 99, OWN4, 0xE0000005), 80)))

    def kind_spoofed(self):
        (softwire, end), other = self._end(), self.random.choice(SOFTWIRES)
        bit = 1 << self.random.randrange(128)
        lies = ({"b4": other.b4}, {"br": other.br}, {"b4": softwire.b4 ^ bit}, {"br": softwire.br ^ bit})
        packet = self._packet(end, self._usually(self._far_end(), self._end()[1]))
        return self._up(softwire._replace(**self.random.choice(lies)), packet)

    def kind_congested(self):
        softwire, end = self._end()
        packets = [self._udp(end, self._far_end(), tos=ecn) for ecn in (0, self.random.randint(1, 3))]
        return self._up(softwire, *packets, first_word=self._usually(3, 1, 2) << 20)

    def kind_long_inbound(self):
        return self._down(*(self._long(self._far_end(), self._end()[1]) for _ in range(2)))

    def kind_long_outbound(self):
        softwire, end = self._end()
        return self._up(
            softwire, self._long(end, self._far_end()), self._long(end, self._usually(self._far_end(), end))
        )

    def kind_option_headers(self):
        softwire, end = self._end()
        first, headers = self._usually(
            (60, ENCAPSULATION_LIMIT),
            (60, b"\x04\x01\x01\x0c" + bytes(12)),
            (0, b"\x3c\x00\x01\x04" + bytes(4) + ENCAPSULATION_LIMIT),
        )
        return self._up(softwire, headers + self._packet(end, self._far_end()), next_header=first)

    def kind_odd_option_headers(self):
        softwire, end = self._end()
        header = self._usually(b"\x04\x00\x01\x04" + bytes(4), b"\x04\x00" + self.random.randbytes(6))
        first = self.random.choice((0, 43, 60))
        return self._up(softwire, header + self._packet(end, self._far_end()), next_header=first)

    def kind_ipv4_fragments(self):
        return self._down(*self._ipv4_fragments(self._far_end(), self._end()[1]))

    def kind_tunnelled_fragments(self):
        softwire, end = self._end()
        pieces = self._ipv4_fragments(end, self._usually(self._far_end(), self._end()[1]))
        return self._up(self._usually(softwire, *SOFTWIRES), *pieces)

    def kind_ipv6_fragments(self):
        softwire, end = self._end()
        packet, identification = self._udp(end, self._far_end(), 200), next(self._identifications)
        pieces = [
            struct.pack("!BxHI", 4, at | more, identification) + data
            for at, more, data in self._shares(packet)
        ]
        return self._up(self._usually(softwire, *SOFTWIRES), *pieces, next_header=44)

    def kind_icmpv6_error(self):
        softwire, end = self._end()
        quote = ipv6(
            softwire.br, softwire.b4, 4, self._packet(self._usually(self._far_end(), self._end()[1]), end)
        )
        head = struct.pack(
            "!BBxxI", self.random.randint(1, 4), self._usually(0, 1), self.random.randrange(1500)
        )
        return Side.IPV6, [frame(Side.IPV6, IPV6, icmpv6(ROUTER6, softwire.br, head + quote))]

    def kind_other_ipv6(self):
        messages = [bytes((kind, 0)) + self._bytes(6, 30) for kind in (128, self.random.randint(129, 143))]
        packets = [icmpv6(ROUTER6, self._usually(OWN6, BRS, B4S), message) for message in messages]
        packets.append(ipv6(ROUTER6, OWN6, self.random.choice((TCP, UDP, 41, 59)), self._bytes(0, 40)))
        return Side.IPV6, [frame(Side.IPV6, IPV6, packet) for packet in packets]

    def kind_ping(self):
        return self._down(self._ipv4(HOST, OWN4, ICMP, summed(b"\x08\0" + self._bytes(6, 30), 2)))

    def kind_arp(self):
        operation, target = self._usually(1, 2), self._usually(OWN4, POOL + 1, HOST)
        body = struct.pack("!HHBBH6sI6xI", 1, 0x800, 6, 4, operation, ROUTER_MACS[0], OWN4 + 1, target)
        return Side.IPV4, [b"\xff" * 6 + ROUTER_MACS[0] + ARP + body]

    def kind_ndp(self):
        target = self._usually(OWN6, BRS, B4S)
        message = (
            bytes((self._usually(135, 136),)) + bytes(7) + target.to_bytes(16) + b"\1\1" + ROUTER_MACS[1]
        )
        return Side.IPV6, [frame(Side.IPV6, IPV6, icmpv6(ROUTER6, target, message))]

    def kind_misplaced(self):
        side, train = self.random.choice((self.kind_inbound, self.kind_outbound, self.kind_arp))()
        return Side(1 - side), [train[0], frame(side, b"\x88\xcc", self._bytes(0, 60))]

    def kind_other_mac(self):
        side, train = self.random.choice((self.kind_inbound, self.kind_outbound))()
        return side, [self.random.choice((b"\xff" * 6, ROUTER_MACS[side])) + train[0][6:]]

    def kind_forged_reentry(self):
        side, train = self.random.choice((self.kind_inbound, self.kind_spoofed))()
        claim = struct.pack(
            "!8xHBB", self.random.getrandbits(16), self._usually(side, 2), self.random.randrange(6)
        )
        return side, [claim + REENTRY + train[0]]

    # Damage.

    def _mutated(self, whole):
        data, choice = bytearray(whole), self.random.randrange(8)
        if choice == 0:
            return whole[: self.random.randint(14, len(whole))]
        if choice == 1:
            return whole + self._bytes(1, 30)
        if choice == 2:
            return whole[:14] + self._bytes(0, 120)
        inner = 54 if whole[12:14] == IPV6 else 14
        if choice == 3 and len(data) >= inner + 4:
            at = self.random.choice((inner + 2, 18))
            length = int.from_bytes(data[at : at + 2])
            wrong = self.random.choice((0, self.random.randrange(64), length - 1, length + 1, 0xFFFF))
            data[at : at + 2] = (wrong & 0xFFFF).to_bytes(2)
        else:
            for _ in range(self.random.randint(1, 3)):
                at = self.random.randrange(min(len(data), inner + 48))
                data[at] = self._usually(data[at] ^ 1 << self.random.randrange(8), 0, 255)
        # Most damage is hidden from the checksum, or nothing behind that check would see any.
        if len(data) >= inner + 20 and self._chance(0.7):
            return bytes(data[:inner]) + sealed(bytes(data[inner:]))
        return bytes(data)

    def _tagged(self, side, bare):
        vlan = self._vlans[side]
        if vlan is None:
            return bare
        return bare[:12] + VLAN + (self._usually(0, 0x1000, 0xA000) | vlan).to_bytes(2) + bare[12:]

    def _mistagged(self, wire):
        extra = self._usually(VLAN, b"\x88\xa8") + self.random.choice((0, 4, 6, 4095)).to_bytes(2)
        return (
            wire[:12]
            + self._usually(extra, b"")
            + wire[16 if wire[12:14] == VLAN and len(wire) > 17 else 12 :]
        )
