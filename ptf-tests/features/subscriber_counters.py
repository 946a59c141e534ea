"""Each subscriber's packets are counted once, in its own account, whichever way they take."""

import time
from operator import sub

import network as net
from harness import LwaftrTest, softwire_of
from network import ALICE, BOB, CAROL, from_b4, from_internet, inbound, outbound

from lwaftr._domain import Records, Traffic, counting_edit
from lwaftr._switches import Accounts, Usage

NOTHING = Traffic()


class CountingTest(LwaftrTest):
    def usage(self, subscriber):
        softwire = softwire_of(subscriber)
        return self.testbed.ask(lambda session: session.stage(Accounts).usage([softwire]))[softwire]

    def moved(self, internet=(), access=(), who=(ALICE, BOB)):
        """By how much each subscriber's counts go up, down and then up."""
        self.configure()
        before = [self.usage(each) for each in who]
        self.exchange(internet, access)
        ways = [
            zip(self.usage(each)[:2], old[:2], strict=True) for each, old in zip(who, before, strict=True)
        ]
        return [tuple(Traffic(*map(sub, new, old)) for new, old in pairs) for pairs in ways]


class EachWay(CountingTest):
    def runTest(self):
        down, up = from_internet(inbound(ALICE, size=500)), from_b4(ALICE, outbound(ALICE, size=100))
        alice, bob = self.moved([down] * 3, [up] * 2)
        self.assertEqual(alice, (Traffic(3, 3 * len(down)), Traffic(2, 2 * len(up))))
        self.assertEqual(bob, (NOTHING, NOTHING))


class Drops(CountingTest):
    def runTest(self):
        self.configure(filters={"ipv4-ingress": "not ip[8] = 9", "ipv4-egress": "not ip[8] = 6"})
        down = [from_internet(inbound(ALICE, ttl=ttl)) for ttl in (1, 9)]
        up = [from_b4(ALICE, outbound(ALICE, ttl=7)), from_b4(ALICE, outbound(ALICE), dst=net.OTHER_BR)]
        alice, _ = self.moved(down, up)
        self.assertEqual(alice, (Traffic(0, 0, 2, 2 * len(down[0])), Traffic(0, 0, 2, 2 * len(up[0]))))


class NotWhatOthersSendInItsName(CountingTest):
    def runTest(self):
        excluded = from_internet(inbound(CAROL.at(CAROL.port & 0x3FF)))
        moved = self.moved([excluded], [from_b4(BOB, outbound(ALICE))], who=(ALICE, BOB, CAROL))
        self.assertEqual(moved, [(NOTHING, NOTHING)] * 3)


class Hairpins(CountingTest):
    def runTest(self):
        alice, bob = self.moved(access=[from_b4(ALICE, net.udp(ALICE, BOB))])
        self.assertEqual([way.packets for way in (*alice, *bob)], [0, 1, 1, 0])


class ByWayOfTheSlowPath(CountingTest):
    def runTest(self):
        down = [from_internet(each) for each in net.ipv4_fragments(inbound(ALICE, size=3000), 1000)]
        up = net.ipv6_fragments(from_b4(ALICE, outbound(ALICE, size=3000)), 1000)
        alice, _ = self.moved(down, up)
        self.assertEqual(
            [(way.packets, way.bytes // 1000, way.dropped_packets) for way in alice], [(1, 3, 0)] * 2
        )


class LastSeenAndANewHolder(CountingTest):
    def runTest(self):
        newcomer, start = ALICE._replace(b4="2001:db8:2::99"), time.time()
        self.exchange(access=[from_b4(ALICE, outbound(ALICE))])
        time.sleep(0.5)
        seen = self.usage(ALICE)
        self.assertTrue(start - 0.1 < seen.last_seen < time.time() - 0.4, (start, seen))
        self.assertEqual(self.testbed.restart_controller(), 0)
        self.assertEqual(self.usage(ALICE)[:2], seen[:2])

        self.configure(subscribers=[newcomer, BOB])
        self.assertEqual(self.usage(newcomer), Usage())
        self.exchange([down := from_internet(inbound(ALICE))])
        self.assertEqual(self.usage(newcomer), Usage(down=Traffic(1, len(down))))


class TurnedOff(CountingTest):
    def runTest(self):
        self.configure(records=[counting_edit(Records(), False)])
        alice, _ = self.moved([from_internet(inbound(ALICE))], [from_b4(ALICE, outbound(ALICE))])
        self.assertEqual(alice, (NOTHING, NOTHING))
