"""`keep_state`: what answers a subscriber's flow passes an ingress filter that denies it.

Flows outlast a test, so each test has a remote port of its own.
"""

import time

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, CAROL, HOST, WHOLE, from_b4, from_internet
from scapy.layers.inet import ICMP, IP, TCP, UDP

from lwaftr._domain import StateLimits

DENY_ALL = {"ipv4-ingress": "arp"}
# A time-out of a second ends within two ticks.
EXPIRY_SECONDS = 2.2


class StateTest(LwaftrTest):
    """A case is a subscriber and a packet."""

    remote_port: int

    def setUp(self):
        super().setUp()
        self.configure(filters=DENY_ALL, keep_state=True)

    def up(self, subscriber, flags=None, offset=0, size=20):
        """UDP, or with flags TCP. `offset` chooses another remote port."""
        ports = {"sport": subscriber.port, "dport": self.remote_port + offset}
        transport = UDP(**ports) if flags is None else TCP(**ports, flags=flags)
        return subscriber, IP(src=subscriber.ipv4, dst=HOST) / transport / net.filler(size)

    def down(self, subscriber, flags=None, offset=0, size=20, source=HOST):
        ports = {"sport": self.remote_port + offset, "dport": subscriber.port}
        transport = UDP(**ports) if flags is None else TCP(**ports, flags=flags)
        return subscriber, IP(src=source, dst=subscriber.ipv4) / transport / net.filler(size)

    def assert_leaves(self, *cases, opened):
        wanted = [self.decapsulated(packet) for _, packet in cases]
        self.check(
            access=[from_b4(*case) for case in cases], to_internet=wanted, counters={"flows-opened": opened}
        )

    def assert_answers(self, *passed, denied=()):
        self.check(
            [from_internet(packet) for _, packet in (*passed, *denied)],
            to_access=[self.encapsulated(*case) for case in passed],
            counters={"flow-answers-ipv4": len(passed), "drop-ingress-filter-ipv4": len(denied)},
        )

    def assert_refused(self, counter, *cases):
        self.check(
            access=[from_b4(*case) for case in cases], counters={counter: len(cases), "flows-opened": 0}
        )


class OnlyAnswersPass(StateTest):
    remote_port = 41000

    def runTest(self):
        for offset, _ in enumerate(self.under_both_presets()):
            subscribers = WHOLE, ALICE, CAROL
            self.assert_answers(denied=[self.down(each, None, offset) for each in subscribers])
            self.assert_leaves(*(self.up(each, None, offset) for each in subscribers * 2), opened=3)
            strangers = [
                self.down(ALICE, None, offset, source="203.0.113.8"),
                self.down(ALICE, None, offset + 2),
                self.down(ALICE.at(ALICE.port + 1), None, offset),
                self.down(ALICE, "A", offset),
                self.down(BOB, None, offset),
            ]
            self.assert_answers(*(self.down(each, None, offset) for each in subscribers), denied=strangers)


class AFilterStillPermits(StateTest):
    """What it permits needs no flow, and opens none."""

    remote_port = 41100

    def runTest(self):
        self.configure(filters={"ipv4-ingress": "arp or udp"})
        frames, wanted = [from_internet(self.down(ALICE)[1])], [self.encapsulated(*self.down(ALICE))]
        self.check(frames, to_access=wanted, counters={"flow-answers-ipv4": 0, "flows-opened": 0})
        self.configure(filters=DENY_ALL)
        self.assert_answers(denied=[self.down(ALICE)])


class StateIsOffByDefault(StateTest):
    remote_port = 41200

    def runTest(self):
        self.assert_leaves(self.up(ALICE), opened=1)
        self.configure(keep_state=False)
        self.assert_leaves(self.up(BOB), opened=0)
        self.assert_answers(denied=[self.down(ALICE), self.down(BOB)])


class Pings(StateTest):
    def runTest(self):
        for identifier, _ in enumerate(self.under_both_presets(), ALICE.port):
            request, reply = net.ping(identifier), net.ping(identifier, "echo-reply")
            self.assert_leaves((ALICE, net.outbound(ALICE, request)), opened=1)
            others = request, net.ping(identifier + 2, "echo-reply"), ICMP(type=14, id=identifier)
            denied = [(None, net.inbound(ALICE, each)) for each in others]
            self.assert_answers((ALICE, net.inbound(ALICE, reply)), denied=denied)


class WhatOpensAFlow(StateTest):
    remote_port = 41300

    def runTest(self):
        self.assert_leaves(self.up(ALICE, "S"), self.up(ALICE, "A", 1), opened=2)
        self.assert_leaves(*(self.up(ALICE, flags, 2) for flags in ("SA", "R", "FA")), opened=0)
        self.assert_answers(
            self.down(ALICE, "SA"), self.down(ALICE, "A", 1), denied=[self.down(ALICE, "A", 2)]
        )

        self.assert_refuses_source((BOB, self.up(ALICE, None, 3)[1]))
        self.configure(filters=DENY_ALL | {"ipv4-egress": f"not port {self.remote_port + 4}"})
        self.assert_refused("drop-egress-filter-ipv4", self.up(ALICE, None, 4))
        self.assert_answers(denied=[self.down(ALICE, None, 3), self.down(ALICE, None, 4)])


class ByWayOfTheSlowPath(StateTest):
    remote_port = 41400

    def runTest(self):
        frames = net.ipv6_fragments(from_b4(*self.up(ALICE, size=600)), 400)
        seen = self.exchange(access=frames)
        self.assertEqual((len(seen.internet), seen.counters["flows-opened"]), (1, 1))
        answer, stranger = self.down(ALICE, size=600), self.down(ALICE, None, 1, size=600)
        stranger[1].id = 2
        self.check(
            [
                from_internet(piece)
                for _, packet in (answer, stranger)
                for piece in net.ipv4_fragments(packet, 400)
            ],
            to_access=[self.encapsulated(*answer)],
            counters={"flow-answers-ipv4": 1, "drop-ingress-filter-ipv4": 1},
        )

        self.configure(clamp_tcp_mss=True)
        options = [("NOP", None)] * 4 + [("MSS", 1460)]
        syn, syn_ack = self.up(ALICE, "S", size=0), self.down(ALICE, "SA", size=0)
        syn[1][TCP].options = syn_ack[1][TCP].options = options
        self.assertEqual(self.exchange(access=[from_b4(*syn)]).counters["flows-opened"], 1)
        self.assertEqual(len(self.exchange([from_internet(syn_ack[1])]).access), 1)


class TheNextHolderGetsNoAnswers(StateTest):
    remote_port = 41500

    def runTest(self):
        self.assert_leaves(self.up(ALICE), opened=1)
        heir = ALICE._replace(b4="2001:db8:2::99")
        self.configure(subscribers=(heir, BOB))
        self.assert_answers(denied=[self.down(heir)])
        self.assert_leaves(self.up(heir), opened=1)
        self.assert_answers(self.down(heir))


class FlowsAgeOut(StateTest):
    """Only a connection that the subscriber has acknowledged, and has not closed, gets the long time-out."""

    remote_port = 41600

    def runTest(self):
        self.configure(state=StateLimits(tcp_transitory_timeout=1, udp_timeout=1, icmp_timeout=1))
        identifier = ALICE.port + 20
        self.assert_leaves(self.up(ALICE), (ALICE, net.outbound(ALICE, net.ping(identifier))), opened=2)
        for offset, segments in enumerate((["S", "A"], ["S"], ["A"], ["A"])):
            self.assert_leaves(*(self.up(ALICE, flags, offset) for flags in segments), opened=1)
        # Apart, since within one burst the softswitch opens flows last.
        self.assert_leaves(self.up(ALICE, "FA", 2), self.up(ALICE, "A", 2), self.up(ALICE, "R", 3), opened=0)
        self.assert_answers(self.down(ALICE, "R"))
        time.sleep(EXPIRY_SECONDS)
        gone = [self.down(ALICE), *(self.down(ALICE, "A", offset) for offset in (1, 2, 3))]
        gone.append((None, net.inbound(ALICE, net.ping(identifier, "echo-reply"))))
        self.assert_answers(self.down(ALICE, "A"), denied=gone)


class AnAnswerRenewsItsFlow(StateTest):
    remote_port = 41700

    def runTest(self):
        """The flow would be gone in a second, but its answer meets a longer time-out."""
        for offset in range(20):
            self.configure(state=StateLimits(udp_timeout=1))
            self.assert_leaves(self.up(ALICE, None, offset), opened=1)
            self.configure(state=StateLimits())
            # On a busy machine that second may be over.
            if self.exchange([from_internet(self.down(ALICE, None, offset)[1])]).access:
                break
        time.sleep(EXPIRY_SECONDS)
        self.assert_answers(self.down(ALICE, None, offset))


class AFullTable(StateTest):
    """In a table of eight, every flow collides with every other."""

    remote_port = 41800

    def runTest(self):
        self.configure(state=StateLimits(max_flows=8))
        self.assert_leaves(*(self.up(ALICE, None, offset) for offset in range(4)), opened=4)
        self.assert_refused("drop-flow-quota-ipv6", self.up(ALICE, None, 4), self.up(ALICE, "S"))
        self.assert_leaves(*(self.up(BOB, None, offset) for offset in range(4)), opened=4)
        self.assert_refused("drop-flows-full-ipv6", self.up(CAROL), self.up(WHOLE, "S"))
        live = [(each, None, offset) for each in (ALICE, BOB) for offset in range(4)]
        strangers = [self.down(ALICE, None, 4), self.down(CAROL), self.down(WHOLE, "SA")]
        self.assert_answers(*(self.down(*flow) for flow in live), denied=strangers)
        self.assert_leaves(*(self.up(*flow) for flow in live), opened=0)

        self.configure(state=StateLimits(max_flows=8, udp_timeout=1))
        self.assert_leaves(self.up(*live[0]), opened=0)
        self.configure(state=StateLimits(max_flows=8))
        time.sleep(EXPIRY_SECONDS)
        self.assert_leaves(self.up(CAROL), opened=1)
        self.assert_answers(
            self.down(CAROL), *(self.down(*flow) for flow in live[1:]), denied=[self.down(*live[0])]
        )


class OneSoftwiresShare(StateTest):
    remote_port = 41900

    def runTest(self):
        self.configure(state=StateLimits(max_flows_per_softwire=8))
        seen = self.exchange(access=[from_b4(*self.up(WHOLE, None, offset)) for offset in range(40)])
        self.assert_counters(seen, {"flows-opened": 8, "out-ipv4": 8, "drop-flow-quota-ipv6": 32})
        self.assert_leaves(self.up(ALICE), self.up(BOB), opened=2)
