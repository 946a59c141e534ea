"""A suspension or a limit meets one subscriber's packets, by whichever way they come, and nobody else's."""

import time

import network as net
from harness import LwaftrTest, softwire_of
from network import ALICE, BOB, WHOLE, from_b4, from_internet, inbound, outbound
from scapy.layers.inet import TCP

from lwaftr._domain import Records, Restriction

SUSPENDED = Restriction(suspended=True)
# The least rate, in bytes a second, and its burst.
RATE, BURST = 1000, 20_480


def records(subscriber, restriction):
    return restriction.edits(Records(), softwire_of(subscriber))


class Suspension(LwaftrTest):
    def runTest(self):
        self.configure(records=records(ALICE, SUSPENDED) + records(WHOLE, SUSPENDED))
        for _ in self.under_both_presets():
            down = [from_internet(inbound(who, ttl=ttl)) for who in (ALICE, WHOLE) for ttl in (1, 64)]
            self.assert_drops("drop-suspended-ipv4", internet=down)
            self.assert_drops("drop-suspended-ipv6", access=[from_b4(ALICE, outbound(ALICE))])
            self.assert_encapsulates(BOB)
            self.assert_decapsulates(BOB)
        self.configure(records=records(WHOLE, SUSPENDED))
        self.assert_encapsulates(ALICE)
        self.assert_decapsulates(ALICE)


class NoWayRoundASuspension(LwaftrTest):
    def runTest(self):
        self.configure(records=records(ALICE, SUSPENDED), clamp_tcp_mss=True)
        syn = TCP(sport=ALICE.port, flags="S", options=[("NOP", None), ("MSS", 9000)])
        error = net.icmp_error(outbound(ALICE), 3, 1)
        down = [from_internet(each) for each in (*net.ipv4_fragments(inbound(ALICE, size=1200), 400), error)]
        up = [
            *net.ipv6_fragments(from_b4(ALICE, outbound(ALICE, size=1200)), 400),
            *(from_b4(ALICE, each) for each in net.ipv4_fragments(outbound(ALICE, size=700), 400)),
            from_b4(ALICE, outbound(ALICE, syn)),
            from_b4(ALICE, net.udp(ALICE, BOB)),
            from_b4(BOB, net.udp(BOB, ALICE)),
        ]
        self.check(down, up, counters={"drop-suspended-ipv4": 3, "drop-suspended-ipv6": 5})


class Rates(LwaftrTest):
    def assert_polices(self, side, frame, counter):
        start = time.monotonic()
        seen = self.exchange(**{side: [bytes(frame)] * 40})
        passed, allowed = len(seen.internet + seen.access), BURST + RATE * (time.monotonic() - start)
        self.assertTrue(BURST // len(frame) <= passed <= allowed / len(frame), passed)
        self.assert_counters(seen, {counter: 40 - passed})

    def runTest(self):
        down, up = inbound(ALICE, size=1400), outbound(ALICE, size=1400)
        self.configure(records=records(ALICE, Restriction(down=8 * RATE)))
        self.assert_polices("internet", from_internet(down), "drop-over-limit-ipv4")
        self.assert_decapsulates(*[(ALICE, up)] * 20)
        self.assert_encapsulates(*[(BOB, inbound(BOB, size=1400))] * 20)

        self.configure(records=records(ALICE, Restriction(down=10**9, up=8 * RATE)))
        self.assert_refuses_source(*[(BOB, up)] * 20)
        self.assert_polices("access", from_b4(ALICE, up), "drop-over-limit-ipv6")
        self.assert_encapsulates(*[(ALICE, down)] * 20)


class ADatagramTooLongForTheMeter(LwaftrTest):
    def runTest(self):
        self.configure(records=records(ALICE, Restriction(down=8 * RATE)))
        pieces = [from_internet(each) for each in net.ipv4_fragments(inbound(ALICE, size=24_000), 1400)]
        seen = self.exchange(pieces)
        self.assertEqual((seen.access, seen.counters["drop-over-limit-ipv4"]), ([], 1))
        self.testbed.advance(3)
        self.exchange()


class ThroughARestartAndNotToTheNextHolder(LwaftrTest):
    def runTest(self):
        self.configure(records=records(ALICE, SUSPENDED) + records(BOB, Restriction(10**9, 10**9)))
        self.assertEqual(self.testbed.restart_controller(), 0)
        self.assert_drops("drop-suspended-ipv4", internet=[from_internet(inbound(ALICE))])

        # The same PSID under another length is other ports.
        moved = ALICE._replace(psid_length=5, port=2500)
        self.configure(subscribers=[moved], records=records(ALICE, SUSPENDED))
        self.assert_drops("drop-suspended-ipv4", internet=[from_internet(inbound(moved))])

        newcomer = moved._replace(b4="2001:db8:2::99")
        self.configure(subscribers=[newcomer], records=[])
        self.assert_encapsulates(newcomer)
