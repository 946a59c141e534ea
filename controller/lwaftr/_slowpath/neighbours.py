"""ARP (RFC 826) and neighbour discovery (RFC 4861).

Each side has one neighbour that matters, its next hop, so there is no cache to fill. The next hop is
asked for by broadcast, which also finds a router that was replaced, and is learnt from its own
questions and announcements too. While it is silent its last MAC stays in use.
"""

import struct

from lwaftr._domain import Interface
from lwaftr._packets import ADVERTISE, ETHERNET, IPV6_HEADER, SOLICIT, wire
from lwaftr._slowpath.context import Context, Tally

RETRY_SECONDS, REFRESH_SECONDS = 3, 30

_ARP = struct.Struct("!6sH6s4s6s4s")
_REQUEST, _REPLY = 1, 2
_ROUTER, _SOLICITED, _OVERRIDE = 0x80, 0x40, 0x20
_SOURCE_MAC, _TARGET_MAC = 1, 2
_ALL_NODES = bytes.fromhex("ff02" + "00" * 13 + "01")
_SOLICITED_NODES = bytes.fromhex("ff02" + "00" * 9 + "01ff")


class NextHop:
    """What is known of one side's next hop, and when to ask again."""

    def __init__(self, interface: Interface) -> None:
        self.mac = interface.next_hop_mac
        self._wanted = self._address_to_resolve(interface)
        self._ask_at = float("-inf")

    @staticmethod
    def _address_to_resolve(interface: Interface) -> bytes | None:
        return interface.next_hop_ip.packed if interface.next_hop_ip and not interface.next_hop_mac else None

    def reconfigure(self, interface: Interface) -> None:
        wanted = self._address_to_resolve(interface)
        if wanted is None or wanted != self._wanted:
            self.mac, self._wanted, self._ask_at = interface.next_hop_mac, wanted, float("-inf")

    def adopt(self, mac: bytes | None) -> None:
        if self._wanted and self.mac is None:
            self.mac = mac

    def learn(self, address: bytes, mac: bytes, now: float) -> None:
        if address == self._wanted and any(mac) and not mac[0] & 1:
            self.mac, self._ask_at = mac, now + REFRESH_SECONDS

    def due(self, now: float) -> bytes | None:
        """The address to ask for, if it is time."""
        if now < self._ask_at:
            return None
        self._ask_at = now + RETRY_SECONDS
        return self._wanted


def arp_request(interface: Interface, address: bytes) -> bytes:
    body = _ARP.pack(wire.ARP_FORMAT, _REQUEST, interface.mac, interface.ip.packed, bytes(6), address)
    return b"\xff" * 6 + interface.mac + wire.TYPE_ARP + body


def receive_arp(context: Context, hop: NextHop, tally: Tally, frame: bytes, now: float) -> bytes | None:
    """Learn from an ARP frame, and give the answer to it if there is one."""
    if len(frame) < ETHERNET + _ARP.size:
        raise wire.Malformed
    form, operation, sender_mac, sender, _, target = _ARP.unpack_from(frame, ETHERNET)
    if form != wire.ARP_FORMAT or operation not in (_REQUEST, _REPLY) or sender_mac[0] & 1:
        raise wire.Malformed
    tally.packet("in-arp-request" if operation == _REQUEST else "in-arp-reply", len(frame))
    hop.learn(sender, sender_mac, now)
    interface = context.instance.ipv4
    proxied = context.settings.proxy_arp and int.from_bytes(target) in context.bindings.addresses
    # A request for the sender's own address is an announcement, and not a question.
    if operation != _REQUEST or not (target == interface.ip.packed or (proxied and sender != target)):
        return None
    body = _ARP.pack(wire.ARP_FORMAT, _REPLY, interface.mac, target, sender_mac, sender)
    tally.packet("out-arp-reply", ETHERNET + len(body))
    return bytes(sender_mac + interface.mac + wire.TYPE_ARP + body)


def solicitation(interface: Interface, address: bytes) -> bytes:
    group = _SOLICITED_NODES + address[13:]
    body = bytes(4) + address + bytes((_SOURCE_MAC, 1)) + interface.mac
    packet = wire.icmpv6_packet(interface.ip.packed, group, SOLICIT, 0, body)
    return _group_mac(group) + interface.mac + wire.TYPE_IPV6 + packet


def receive_ndp(context: Context, hop: NextHop, tally: Tally, frame: bytes, now: float) -> bytes | None:
    """Learn from a solicitation or advertisement that is valid by RFC 4861 section 7.1, and answer it."""
    packet = wire.read_ipv6(frame)
    message, sender_mac = packet.data[IPV6_HEADER:], frame[6:12]
    if packet.next_header != wire.ICMPV6 or packet.data[7] != 255 or len(message) < 24:
        raise wire.Malformed
    kind, code, flags, target = message[0], message[1], message[4], message[8:24]
    if kind not in (SOLICIT, ADVERTISE) or code or target[0] == 0xFF or packet.src[0] == 0xFF:
        raise wire.Malformed
    if wire.icmpv6_checksum(packet.src, packet.dst, message):
        raise wire.Malformed
    mac = _mac_option(message, _SOURCE_MAC if kind == SOLICIT else _TARGET_MAC)

    if kind == ADVERTISE:
        if flags & _SOLICITED and packet.dst[0] == 0xFF:
            raise wire.Malformed
        tally.packet("in-ndp-na", len(frame))
        # An answer counts without Override too, which proxies and anycast routers never set.
        if flags & _SOLICITED:
            hop.learn(target, mac or hop.mac or sender_mac, now)
        elif mac and (flags & _OVERRIDE or hop.mac is None):
            hop.learn(target, mac, now)
        return None

    probing = not any(packet.src)  # duplicate address detection
    if probing and (mac or not packet.dst.startswith(_SOLICITED_NODES)):
        raise wire.Malformed
    tally.packet("in-ndp-ns", len(frame))
    if mac:
        hop.learn(packet.src, mac, now)
    if not context.owns_ipv6(target):
        return None
    own_mac = context.instance.ipv6.mac
    asker, asker_mac = (_ALL_NODES, _group_mac(_ALL_NODES)) if probing else (packet.src, sender_mac)
    body = bytes((_ROUTER if probing else _ROUTER | _SOLICITED, 0, 0, 0)) + target
    body += bytes((_TARGET_MAC, 1)) + own_mac
    answer = asker_mac + own_mac + wire.TYPE_IPV6 + wire.icmpv6_packet(target, asker, ADVERTISE, 0, body)
    tally.packet("out-ndp-na", len(answer))
    return answer


def _mac_option(message: bytes, kind: int) -> bytes | None:
    mac, at = None, 24
    while at < len(message):
        size = 8 * message[at + 1] if at + 1 < len(message) else 0
        if not size or at + size > len(message):
            raise wire.Malformed
        if message[at] == kind and size == 8:
            mac = message[at + 2 : at + 8]
        at += size
    return mac


def _group_mac(group: bytes) -> bytes:
    return b"\x33\x33" + group[12:]
