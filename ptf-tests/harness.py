"""The base of every test: configure, send, and compare all that came out and all that was counted.

Frames are written without VLAN tags and for two ports. `exchange` adds and checks the configured tags,
and uses one port on a stick. Counter names leave out `-packets`.
"""

from collections import Counter
from dataclasses import replace
from ipaddress import ip_address
from typing import NamedTuple

import network as net
import ptf
from ptf import testutils
from ptf.base_tests import BaseTest
from scapy.layers.inet6 import ICMPv6DestUnreach, IPv6
from scapy.layers.l2 import Ether
from scapy.packet import Raw
from scapy.utils import mac2str
from testbed import SETTLE_SECONDS, Setup, Testbed

from lwaftr._domain import PRESETS, FilterSlot, FilterSource, Instance, Interface, Policy, Settings, Softwire

INTERNET, ACCESS = 0, 1
# BMv2's queues hold 64 packets, and overflow without a word.
BURST = 32


def softwire_of(subscriber):
    ipv4, _, b4, psid, length, offset, br = subscriber
    return Softwire(net.number(ipv4), psid, length, offset, net.number(b4), net.number(br))


def make_setup(
    preset="rfc",
    subscribers=net.SUBSCRIBERS,
    vlans=(None, None),
    resolve=False,
    ipv4=None,
    ipv6=None,
    filters=None,
    on_a_stick=False,
    punt_rate=Setup.punt_rate,
    announce=False,
    host=False,
    records=(),
    **settings,
):
    def interface(ip, mac, router, router_mac, vlan):
        next_hop = (ip_address(router), None) if resolve else (None, mac2str(router_mac))
        return Interface(ip_address(ip), mac2str(mac), *next_hop, vlan)

    def policy(mtu, changes):
        return replace(Policy(mtu, error_packets=1_000_000), **changes or {})

    instance = Instance(
        "ptf",
        interface(net.OWN4, net.OWN4_MAC, net.ROUTER4, net.ROUTER4_MAC, vlans[0]),
        interface(net.OWN6, net.OWN6_MAC, net.ROUTER6, net.ROUTER6_MAC, vlans[1]),
    )
    policies = policy(net.IPV4_MTU, ipv4), policy(net.IPV6_MTU, ipv6)
    sources = {FilterSlot(slot): FilterSource(text) for slot, text in (filters or {}).items()}
    softwires = tuple(map(softwire_of, subscribers))
    whole = Settings((instance,), PRESETS[preset], *policies, sources, **settings)
    return Setup(whole, softwires, on_a_stick, punt_rate, announce, host, tuple(records))


class Seen(NamedTuple):
    internet: list[bytes]
    access: list[bytes]
    counters: Counter


class LwaftrTest(BaseTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        self.dataplane, self.testbed = ptf.dataplane_instance, Testbed.current
        self.dataplane.flush()
        self.options, self._received = {}, []
        self._unsettled = self._settled = 0

    # Configuration. Options are those of `make_setup`, and add up during a test.

    def configure(self, **options):
        self.start_configuring(**options).result()

    def start_configuring(self, **options):
        self.options |= options
        return self.testbed.start_applying(make_setup(**self.options))

    def under_both_presets(self):
        for preset in ("snabb", "rfc"):
            self.configure(preset=preset)
            yield preset

    @property
    def is_rfc(self):
        return self.options.get("preset", "rfc") == "rfc"

    # Frames in and out.

    def send(self, side, frame, as_given=False):
        frame = frame if as_given else net.tagged(frame, self._vlan(side))
        testutils.send_packet(self, INTERNET if self.options.get("on_a_stick") else side, frame)
        self._unsettled += 1

    def wait_for(self, frame):
        """Keep all that comes out, until this frame has."""
        while True:
            result = testutils.dp_poll(self, timeout=SETTLE_SECONDS)
            self.assertIsNotNone(result.packet, f"this never came out: {Ether(frame)!r}")
            self._received.append((result.port, result.packet))
            if result.packet == frame:
                return

    def exchange(self, internet=(), access=(), as_given=False):
        """Send frames from either side, and return all that has happened since the last exchange."""
        self.configure()
        for side, frames in ((INTERNET, internet), (ACCESS, access)):
            for frame in frames:
                if self._unsettled >= BURST:
                    self._settle()
                self.send(side, frame, as_given)
        self._settle()
        counters = Counter({name.removesuffix("-packets"): n for name, n in self.testbed.counted().items()})
        seen, received, self._received = Seen([], [], counters), self._received, []
        self._settled = 0
        for port, frame in received:
            side = port
            if self.options.get("on_a_stick"):
                self.assertEqual(port, INTERNET, "a frame left by the unused port")
                side = ACCESS if IPv6 in Ether(frame) else INTERNET
            bare = frame if self._vlan(side) is None else frame[:12] + frame[16:]
            self.assertEqual(frame, net.tagged(bare, self._vlan(side)), "a frame has the wrong VLAN tag")
            seen[side].append(bare)
        return seen

    def _settle(self):
        def collect():
            while (result := testutils.dp_poll(self, timeout=0)).packet is not None:
                self._received.append((result.port, result.packet))
            return len(self._received) - self._settled

        sent, self._unsettled = self._unsettled, 0
        self.testbed.settle(sent, collect)
        self._settled = len(self._received)

    def _vlan(self, side):
        return self.options.get("vlans", (None, None))[side]

    # Assertions.

    def check(self, internet=(), access=(), *, to_internet=(), to_access=(), counters, as_given=False):
        """Exactly these frames come out, in any order, and `counters` holds."""
        seen = self.exchange(internet, access, as_given)
        self.assert_frames(seen, to_internet, to_access)
        self.assert_counters(seen, counters)

    def assert_frames(self, seen, to_internet=(), to_access=()):
        faults = []
        for side, frames, wanted in (("IPv4", seen.internet, to_internet), ("IPv6", seen.access, to_access)):
            got, wanted = Counter(frames), Counter(map(bytes, wanted))
            for what, odd in (("missing", wanted - got), ("unexpected", got - wanted)):
                faults += [f"{what} on the {side} side: {_describe(frame)}" for frame in list(odd)[:3]]
        if faults:
            self.fail("\n".join([f"with {self.options}", *faults, f"counted: {dict(seen.counters)}"]))

    def assert_counters(self, seen, counters):
        """The named counters moved by exactly so much, and nothing was dropped for another reason."""
        drops = [name for name in seen.counters if name.startswith("drop-") and not name.endswith("-bytes")]
        wanted = {name: 0 for name in drops if not name.startswith("drop-all-")} | counters
        got = {name: seen.counters[name] for name in wanted}
        self.assertEqual(got, wanted, f"with {self.options}, of {dict(seen.counters)}")

    # What the lwAFTR makes of a packet.

    def encapsulated(self, subscriber, packet):
        label = net.flow_hash(packet) if self.is_rfc else self.options.get("flow_label", 0)
        outer = IPv6(src=subscriber.br, dst=subscriber.b4, tc=packet.tos, fl=label, hlim=255)
        return net.to_access(outer / net.aged(packet))

    def decapsulated(self, packet):
        return net.to_internet(net.aged(packet) if self.is_rfc else packet)

    def policy_failure(self, frame, source=None):
        outer = frame[IPv6]
        head = IPv6(src=source or outer.dst, dst=outer.src, hlim=255) / ICMPv6DestUnreach(code=5)
        return net.to_access(head / Raw(bytes(outer)[: 1280 - 48]))

    # The usual outcomes. A case is a subscriber and an IPv4 packet, or a subscriber alone for plain UDP.

    def assert_encapsulates(self, *cases):
        cases = _with_packets(cases, net.inbound)
        frames = [net.from_internet(packet) for _, packet in cases]
        wanted = [self.encapsulated(*case) for case in cases]
        self.check(frames, to_access=wanted, counters=volume("in-ipv4", frames) | volume("out-ipv6", wanted))

    def assert_decapsulates(self, *cases):
        cases = _with_packets(cases, net.outbound)
        frames = [net.from_b4(*case) for case in cases]
        wanted = [self.decapsulated(packet) for _, packet in cases]
        counters = volume("in-ipv6", frames) | volume("out-ipv4", wanted)
        self.check(access=frames, to_internet=wanted, counters=counters)

    def assert_unreachable(self, *cases):
        packets = [packet for _, packet in _with_packets(cases, net.inbound)]
        frames = [net.from_internet(packet) for packet in packets]
        errors = [net.to_internet(net.icmp_error(packet, 3, 1)) for packet in packets]
        counters = volume("drop-no-dest-softwire-ipv4", frames) | volume("drop-all-ipv4-iface", frames)
        self.check(frames, to_internet=errors, counters=counters | volume("out-icmpv4-error", errors))

    def assert_refuses_source(self, *cases, error_from=None):
        frames = [net.from_b4(*case) for case in _with_packets(cases, net.outbound)]
        errors = [self.policy_failure(frame, error_from) for frame in frames]
        counters = volume("drop-no-source-softwire-ipv6", frames) | volume("drop-all-ipv6-iface", frames)
        self.check(access=frames, to_access=errors, counters=counters | volume("out-icmpv6-error", errors))

    def assert_drops(self, *reasons, internet=(), access=(), as_given=False):
        """Nothing comes out, and every frame is counted under each of the reasons."""
        counters = dict.fromkeys(reasons, len(internet) + len(access))
        self.check(internet, access, counters=counters, as_given=as_given)


def volume(name, frames):
    return {name: len(frames), f"{name}-bytes": sum(map(len, frames))}


def _with_packets(cases, make):
    return [(case, make(case)) if isinstance(case, net.Subscriber) else case for case in cases]


def _describe(frame):
    return f"{len(frame)} bytes, {Ether(frame).summary()}\n    {frame[:128].hex()}"
