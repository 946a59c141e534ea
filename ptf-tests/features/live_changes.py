"""Filters and bindings change while packets flow.

Traffic goes in rounds. Each ends with a packet that no change touches, and the next starts when that one
has come out. So the switch is never idle for long, and never has a queue to overflow.
"""

from itertools import groupby

import network as net
from harness import ACCESS, INTERNET, LwaftrTest
from network import ALICE, BOB, CAROL, WHOLE, Subscriber, from_b4, from_internet, inbound, outbound


class LiveTest(LwaftrTest):
    def route(self, side, subscriber):
        """A frame from one side, and what it becomes if it is forwarded in this subscriber's name."""
        if side == INTERNET:
            packet = inbound(subscriber)
            return bytes(from_internet(packet)), bytes(self.encapsulated(subscriber, packet))
        packet = outbound(subscriber)
        return bytes(from_b4(subscriber, packet)), bytes(self.decapsulated(packet))

    def change_under_traffic(self, side, frames, **options):
        """Return what came of each round, from one before the change to one after it, and the counters."""
        last_in, last_out = self.route(side, WHOLE)

        def send_round():
            for frame in (*frames, last_in):
                self.send(side, frame)
            self.wait_for(last_out)

        send_round()
        change, count = self.start_configuring(**options), 2
        while not change.done():
            send_round()
            count += 1
        change.result()
        send_round()
        seen = self.exchange()
        self.assertEqual(seen[side], [])
        rounds = [[]]
        for frame in seen[1 - side]:
            if frame == last_out:
                rounds.append([])
            else:
                rounds[-1].append(frame)
        self.assertEqual((rounds.pop(), len(rounds)), ([], count))
        return rounds, seen


class FilterSwapTest(LiveTest):
    """Both filters pass Whole and deny Carol, each by many rows, so half of either would show."""

    def assert_swaps(self, slot, side, clause):
        def only(subscriber, spare):
            others = [Subscriber(f"10.{spare}.{n}.{n}", 1, f"2001:db8:{spare}:{n}::{n}") for n in range(30)]
            return {slot: " or ".join(f"({clause(who)})" for who in (subscriber, *others, WHOLE))}

        (alice_in, alice_out), (bob_in, bob_out), (carol_in, _) = (
            self.route(side, who) for who in (ALICE, BOB, CAROL)
        )
        frames, denials = [alice_in, carol_in, bob_in], f"drop-{slot[5:]}-filter-{slot[:4]}"
        self.configure(filters=only(ALICE, 10))
        for subscriber, spare, order in ((BOB, 20, ["alice", "bob"]), (ALICE, 30, ["bob", "alice"])):
            rounds, seen = self.change_under_traffic(side, frames, filters=only(subscriber, spare))
            self.assertLessEqual({frame for passed in rounds for frame in passed}, {alice_out, bob_out})
            # Each packet of Alice's or Bob's tells whose filter it met. A switch may look at the packets
            # of one round in any order.
            met = []
            for passed in rounds:
                pair = "alice" if alice_out in passed else "bob", "bob" if bob_out in passed else "alice"
                met += sorted(pair, key=order.index)
            self.assertEqual([name for name, _ in groupby(met)], order)
            self.assert_counters(seen, {denials: 3 * len(rounds) - sum(map(len, rounds))})


class SwapIpv4Ingress(FilterSwapTest):
    def runTest(self):
        self.assert_swaps("ipv4-ingress", INTERNET, lambda s: f"dst host {s.ipv4} and udp dst port {s.port}")


class SwapIpv4Egress(FilterSwapTest):
    def runTest(self):
        self.assert_swaps("ipv4-egress", ACCESS, lambda s: f"src host {s.ipv4} and udp src port {s.port}")


class SwapIpv6Ingress(FilterSwapTest):
    def runTest(self):
        self.assert_swaps("ipv6-ingress", ACCESS, lambda s: f"src host {s.b4}")


class SwapIpv6Egress(FilterSwapTest):
    def runTest(self):
        self.assert_swaps("ipv6-egress", INTERNET, lambda s: f"dst host {s.b4}")


class AddMoveAndRemove(LwaftrTest):
    def runTest(self):
        newcomer = net.UNBOUND_PORT._replace(psid=3, b4="2001:db8:2::3")
        moved = newcomer._replace(b4="2001:db8:2::33", br="2001:db8:b::3")
        self.assert_unreachable(newcomer)
        self.configure(subscribers=(*net.SUBSCRIBERS, newcomer))
        self.assert_encapsulates(newcomer, BOB)
        self.assert_decapsulates(newcomer, BOB)
        self.configure(subscribers=(*net.SUBSCRIBERS, moved))
        self.assert_encapsulates(moved, BOB)
        self.assert_decapsulates(moved, BOB)
        self.assert_refuses_source(newcomer, error_from=moved.br)
        self.configure(subscribers=net.SUBSCRIBERS)
        self.assert_unreachable(moved)
        self.assert_refuses_source(moved)


def sharers(length):
    """All the subscribers of one address. Each length has B4s and a BR address of its own."""
    br = f"2001:db8:b::{length}:1"
    return [
        Subscriber(ALICE.ipv4, 0, f"2001:db8:{length}::{n}", n, length, br=br) for n in range(1 << length)
    ]


def holder(length, port):
    return sharers(length)[port >> 16 - length].at(port)


class RelayoutTest(LiveTest):
    """An address changes its PSID length. A port is its old holder's or its new one's, and no third's."""

    PORTS = (0x0400, 0x1400, 0x8C00, 0xFFFF)

    def assert_changes_hands(self, side, frames, reason, policy):
        quiet = {"generate_icmp_errors": False}
        self.configure(subscribers=[WHOLE, *sharers(6)], ipv4=quiet, ipv6=quiet)
        for old, new in ((6, 4), (4, 7), (7, 6)):
            before, after = (
                [self.route(side, holder(n, port))[1] for port in self.PORTS] for n in (old, new)
            )
            sent = frames(old, new)
            rounds, seen = self.change_under_traffic(side, sent, subscribers=[WHOLE, *sharers(new)])
            self.assertEqual((rounds[0], rounds[-1]), (before, after))
            self.assertLessEqual({frame for passed in rounds for frame in passed}, {*before, *after})
            dropped = len(sent) * len(rounds) - sum(map(len, rounds))
            self.assert_counters(seen, {reason: dropped, policy: dropped})


class RelayoutInbound(RelayoutTest):
    def runTest(self):
        frames = [self.route(INTERNET, ALICE.at(port))[0] for port in self.PORTS]
        reasons = "drop-no-dest-softwire-ipv4", "drop-out-by-policy-icmpv4"
        self.assert_changes_hands(INTERNET, lambda *_: frames, *reasons)


class RelayoutOutbound(RelayoutTest):
    """The impostors hold the rows that a port would find under the other layout's mask."""

    def runTest(self):
        def frames(old, new):
            rightful = [self.route(ACCESS, holder(n, port))[0] for port in self.PORTS for n in (old, new)]
            impostors = [
                (holder(n, port >> 16 - other << 16 - other), holder(n, port))
                for port in self.PORTS
                for n, other in ((old, new), (new, old))
            ]
            forged = [
                from_b4(who, outbound(victim, id=666)) for who, victim in impostors if who.b4 != victim.b4
            ]
            return rightful + list(map(bytes, forged))

        self.assert_changes_hands(ACCESS, frames, "drop-no-source-softwire-ipv6", "drop-out-by-policy-icmpv6")
