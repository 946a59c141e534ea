"""The `host` stage: what Linux is given and may send, on a port for each side."""

from collections import Counter

import network as net
from harness import BURST, LwaftrTest, volume
from network import (
    ALICE,
    OWN4,
    OWN4_MAC,
    OWN6,
    OWN6_MAC,
    ROUTER4,
    ROUTER6,
    from_access,
    from_internet,
    inbound,
    outbound,
    to_access,
    to_internet,
)
from ptf import testutils
from scapy.layers.inet import GRE, ICMP, IP, TCP, UDP
from scapy.layers.inet6 import (
    ICMPv6EchoReply,
    ICMPv6EchoRequest,
    ICMPv6ND_RA,
    ICMPv6ND_Redirect,
    ICMPv6PacketTooBig,
    IPv6,
    IPv6ExtHdrDestOpt,
    IPv6ExtHdrFragment,
    IPv6ExtHdrHopByHop,
)
from scapy.layers.l2 import Ether

HOST_PORTS = 2, 3
LINK_LOCAL = "fe80::ff:fe00:601"
BGP, BGP_ANSWER = TCP(sport=40000, dport=179), TCP(sport=179, dport=40000, flags="A")
BFD = UDP(sport=49152, dport=3784) / net.filler(24)


def to_us4(payload, **fields):
    return from_internet(IP(**{"src": ROUTER4, "dst": OWN4, **fields}) / payload)


def to_us6(payload, **fields):
    return from_access(IPv6(**{"src": ROUTER6, "dst": OWN6, **fields}) / payload)


def from_us4(payload, **fields):
    return to_internet(IP(**{"src": OWN4, "dst": ROUTER4, **fields}) / payload)


def from_us6(payload, **fields):
    return to_access(IPv6(**{"src": OWN6, "dst": ROUTER6, **fields}) / payload)


def lldp(source):
    return Ether(src=source, dst="01:80:c2:00:00:0e", type=0x88CC) / net.filler(46)


class HostTest(LwaftrTest):
    def setUp(self):
        super().setUp()
        self.options, self._at_host = {"host": True}, []

    def _settle(self):
        super()._settle()
        self._at_host += [each for each in self._received if each[0] in HOST_PORTS]
        self._received = [each for each in self._received if each[0] not in HOST_PORTS]
        self._settled = len(self._received)

    def send_from_host(self, ipv4=(), ipv6=()):
        self.configure()
        for port, frames in zip(HOST_PORTS, (ipv4, ipv6), strict=True):
            for frame in frames:
                if self._unsettled >= BURST:
                    self._settle()
                testutils.send_packet(self, port, bytes(frame))
                self._unsettled += 1

    def taken_by_host(self):
        taken, self._at_host = Counter(self._at_host), []
        return taken

    def assert_host_got(self, ipv4=(), ipv6=()):
        sides = zip(HOST_PORTS, (ipv4, ipv6), strict=True)
        self.assertEqual(self.taken_by_host(), Counter((p, bytes(f)) for p, frames in sides for f in frames))

    def assert_passes_both_ways(self):
        ipv4 = [
            to_us4(BGP, ttl=1),
            to_us4(BGP_ANSWER),
            to_us4(BFD, ttl=255),
            to_us4(net.ping(7, "echo-reply")),
        ]
        ipv6 = [to_us6(BGP, hlim=1), to_us6(BFD, src="fe80::9", dst=LINK_LOCAL), to_us6(ICMPv6EchoReply())]
        counters = volume("to-host-ipv4", ipv4) | volume("to-host-ipv6", ipv6) | volume("in-ipv6", ipv6)
        self.check(ipv4, ipv6, counters=counters)
        self.assert_host_got(ipv4, ipv6)

        ipv4 = [from_us4(BGP), from_us4(BFD), from_us4(net.ping(7))]
        ipv6 = [from_us6(BGP), from_us6(BFD, src=LINK_LOCAL), from_us6(ICMPv6EchoRequest())]
        self.send_from_host(ipv4, ipv6)
        counters = volume("out-from-host-ipv4", ipv4) | volume("out-from-host-ipv6", ipv6)
        self.check(to_internet=ipv4, to_access=ipv6, counters=counters | {"in-ipv4": 0, "out-ipv4": 0})

    def assert_refuses(self, ipv4=(), ipv6=()):
        self.send_from_host(ipv4, ipv6)
        self.check(counters=volume("drop-host-ipv4", ipv4) | volume("drop-host-ipv6", ipv6))
        self.assert_host_got()


class OwnSessionsPassAndDrawNoError(HostTest):
    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_passes_both_ways()


class OffByDefault(HostTest):
    def runTest(self):
        self.configure()
        self.configure(host=False)
        session = to_us4(BGP)
        self.send_from_host([from_us4(BGP)])
        self.check(
            [session, net.arp_reply(ROUTER4, net.ROUTER4_MAC, OWN4, OWN4_MAC)],
            [to_us6(BGP), net.solicitation(LINK_LOCAL)],
            to_internet=[to_internet(net.icmp_error(session[IP], 3, 1))],
            counters={"drop-no-dest-softwire-ipv4": 1, "drop-unknown-protocol-ipv6": 1, "drop-wrong-vlan": 1},
        )
        self.assert_host_got()


class TagsAndSticks(HostTest):
    def runTest(self):
        for stick, vlans in ((False, (100, 200)), (True, (100, 200)), (True, (None, None))):
            self.configure(on_a_stick=stick, vlans=vlans)
            self.assert_passes_both_ways()


class Lldp(HostTest):
    def runTest(self):
        heard, said = (lldp(net.ROUTER4_MAC), lldp(net.ROUTER6_MAC)), (lldp(OWN4_MAC), lldp(OWN6_MAC))
        nothing = dict.fromkeys(("ipv4-ingress", "ipv4-egress", "ipv6-ingress", "ipv6-egress"), "len < 0")
        for vlans in ((None, None), (100, 200)):
            self.configure(vlans=vlans, filters=nothing)
            self.check(heard[:1], heard[1:], counters={"to-host-ipv4": 1, "to-host-ipv6": 1}, as_given=True)
            self.assert_host_got(heard[:1], heard[1:])
            self.send_from_host(said[:1], said[1:])
            self._settle()
            self.assertEqual(sorted(self._received), list(enumerate(map(bytes, said))))
            self._received, self._settled = [], 0


class NoSubscribersPacketReachesTheHost(HostTest):
    def runTest(self):
        tunnelled = ALICE._replace(br=OWN6)
        self.configure(subscribers=[tunnelled, net.WHOLE])
        to_us = IP(src=ALICE.ipv4, dst=OWN4) / TCP(sport=ALICE.port, dport=179)
        self.assert_encapsulates(tunnelled, (net.WHOLE, inbound(net.WHOLE, BGP)))
        self.assert_decapsulates(tunnelled, (tunnelled, to_us))
        self.assert_unreachable(net.UNBOUND_PORT, net.UNBOUND_ADDRESS, (None, to_us4(GRE())[IP]))
        self.assert_refuses_source((tunnelled, outbound(net.UNBOUND_PORT)))
        self.assert_drops("drop-unknown-protocol-ipv6", access=[to_us6(BGP, dst=net.BR)])
        self.assert_drops("drop-unknown-protocol-icmpv6", access=[to_us6(ICMPv6ND_RA(), dst=LINK_LOCAL)])
        self.assert_host_got()


class AnAddressInThePoolIsNotTheHosts(HostTest):
    def runTest(self):
        holder = ALICE._replace(ipv4=OWN4)
        self.configure(subscribers=[holder])
        self.assert_encapsulates(holder)
        self.assert_unreachable(holder.at(179))
        self.assert_refuses([to_internet(outbound(holder)), from_us4(BGP_ANSWER)])


class TheHostSendsInNobodyElsesName(HostTest):
    def runTest(self):
        inner, claim = inbound(ALICE), net.advertisement(ALICE.b4)[IPv6].payload
        self.assert_refuses(
            [
                to_internet(outbound(ALICE)),
                from_us4(BGP, src=ROUTER4),
                net.changed(from_us4(BGP), src=net.STRANGE_MAC),
                from_us4(outbound(ALICE)),
                net.arp_request(ROUTER4, ALICE.ipv4, OWN4_MAC),
                net.arp_reply(OWN4),
                from_us6(BGP),
            ],
            [
                from_us6(BGP, src=ALICE.b4),
                from_us6(inner, src=net.BR, dst=ALICE.b4),
                *(
                    from_us6(way / inner)
                    for way in (IPv6ExtHdrDestOpt(), IPv6ExtHdrHopByHop(), IPv6ExtHdrFragment())
                ),
                from_us6(inner, dst=ALICE.b4),
                from_us6(claim, hlim=255),
                *(from_us6(way / claim, hlim=255) for way in (IPv6ExtHdrHopByHop(), IPv6ExtHdrFragment())),
                from_us6(ICMPv6ND_Redirect(), hlim=255),
                from_us4(BGP),
            ],
        )
        as_slow_path = bytes(10) + b"\x00\x04\x88\xb5" + bytes(to_internet(outbound(ALICE)))
        self.send_from_host([as_slow_path, net.tagged(from_us4(BGP), 7)])
        self.check(counters={"drop-wrong-vlan": 2})


class TheSlowPathAnswersAndTheHostOverhears(HostTest):
    def runTest(self):
        self.check(
            [net.arp_request(OWN4), net.arp_request("192.0.2.77"), to_us4(net.ping(7))],
            [
                net.solicitation(OWN6),
                net.solicitation(LINK_LOCAL),
                net.advertisement(ROUTER6, asker=ALICE.b4, mac=OWN6_MAC),
            ],
            to_internet=[net.arp_reply(OWN4), from_us4(net.ping(7, "echo-reply"))],
            to_access=[net.advertisement(OWN6), net.advertisement(LINK_LOCAL)],
            counters={},
        )
        self.assert_host_got()

        questions = (
            [net.arp_request("192.0.2.9", OWN4, OWN4_MAC)],
            [net.solicitation("fe80::9", LINK_LOCAL, OWN6_MAC)],
        )
        arp = [net.arp_reply("192.0.2.9", net.STRANGE_MAC, OWN4, OWN4_MAC), net.arp_request(ROUTER4)]
        ndp = [net.advertisement("fe80::9", net.STRANGE_MAC, LINK_LOCAL, OWN6_MAC)]
        self.send_from_host(*questions)
        counters = volume("to-host-ipv4", arp) | volume("to-host-ipv6", ndp)
        self.check(arp, ndp, to_internet=questions[0], to_access=questions[1], counters=counters)
        self.assert_host_got(arp, ndp)


class ErrorsGoToWhoeverSentThePacket(HostTest):
    def runTest(self):
        tunnelled = ALICE._replace(br=OWN6)
        self.configure(subscribers=[tunnelled])
        packet = inbound(ALICE, flags="DF")
        ours4 = to_us4(ICMP(type=3, code=4, nexthopmtu=1400) / from_us4(BGP)[IP])
        ours6, tunnels = (
            to_us6(ICMPv6PacketTooBig(mtu=1400) / frame[IPv6])
            for frame in (from_us6(BGP), self.encapsulated(tunnelled, packet))
        )
        relayed = to_internet(net.icmp_error(net.aged(packet), 3, 4, 1360))
        self.check([ours4], [ours6, tunnels], to_internet=[relayed], counters={})
        self.assert_host_got([ours4], [ours6])


class FragmentsArriveWhole(HostTest):
    def runTest(self):
        whole = to_us4(UDP(sport=53, dport=40000) / net.filler(2000))
        pieces = [from_internet(piece) for piece in net.ipv4_fragments(whole[IP], 1200)]
        self.check(pieces, counters={"to-host-ipv4": 1})
        self.assert_host_got([whole])


class TheFiltersApply(HostTest):
    def runTest(self):
        slots = ("ipv4-ingress", "ipv4-egress", "ipv6-ingress", "ipv6-egress")
        self.configure(filters=dict.fromkeys(slots, "not tcp port 22"))
        ssh = TCP(sport=22, dport=22)
        self.send_from_host([from_us4(ssh)], [from_us6(ssh)])
        counters = {f"drop-{way}-filter-ipv{v}": 1 for way in ("ingress", "egress") for v in (4, 6)}
        self.check([to_us4(ssh)], [to_us6(ssh)], counters=counters)
        self.assert_host_got()
        self.assert_passes_both_ways()


class AFloodStarvesNoSession(HostTest):
    """Every kind is at one packet a second. The floods come from beyond the link."""

    def runTest(self):
        self.configure(punt_rate=1)
        self.configure(resolve=True)
        self.exchange()
        floods4 = [to_us4(each, ttl=254) for each in (BFD, BGP, net.ping(7, "echo-reply"))]
        floods6 = [to_us6(BFD, hlim=254), to_us6(BGP, src=ALICE.b4)]
        sessions4 = [to_us4(BFD, ttl=255), to_us4(BGP, ttl=255)]
        sessions6 = [to_us6(BFD, hlim=255), to_us6(BGP, hlim=1)]
        rounds, flood = 4, 50
        ipv4, ipv6 = (
            (list(map(bytes, floods)) * flood + sessions) * rounds
            for floods, sessions in ((floods4, sessions4), (floods6, sessions6))
        )
        seen = self.exchange(ipv4, ipv6)
        taken = self.taken_by_host()
        for port, version, frames, floods, sessions in (
            (HOST_PORTS[0], 4, ipv4, floods4, sessions4),
            (HOST_PORTS[1], 6, ipv6, floods6, sessions6),
        ):
            self.assertEqual([taken[port, bytes(frame)] for frame in sessions], [rounds] * len(sessions))
            self.assertTrue(all(0 < taken[port, bytes(frame)] < rounds * flood for frame in floods))
            passed = sum(count for (at, _), count in taken.items() if at == port)
            counted = [seen.counters[f"{name}-ipv{version}"] for name in ("to-host", "drop-over-host-rate")]
            self.assertEqual(counted, [passed, len(frames) - passed])
        self.assert_frames(seen)
