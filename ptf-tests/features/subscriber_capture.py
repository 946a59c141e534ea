"""The controller gets a copy of each chosen packet with its fate, and forwarding goes on as without it."""

import time

import network as net
from harness import LwaftrTest, softwire_of
from network import ALICE, BOB, WHOLE, from_b4, from_internet, inbound, outbound
from testbed import SETTLE_SECONDS

from lwaftr._explain import describe_copy
from lwaftr._switches import Captures
from lwaftr._tables import captures


def of(subscriber, **options):
    softwire = softwire_of(subscriber)
    return captures.Selection([softwire], softwire.b4, **options)


class CaptureTest(LwaftrTest):
    def start(self, selection):
        """Gives the list that the copies go to. It has the `slot`."""

        class Copies(list):
            slot = None

        async def start(session):
            copies.slot = session.stage(Captures).open(selection, copies.append)
            await session.flush()

        async def stop(session):
            session.stage(Captures).close(copies.slot)
            await session.flush()

        copies = Copies()
        self.configure()
        self.testbed.ask(start)
        self.addCleanup(self.testbed.ask, stop)
        return copies

    def wait_until(self, condition):
        deadline = time.monotonic() + SETTLE_SECONDS
        while not condition() and time.monotonic() < deadline:
            time.sleep(0.01)

    def assert_copied(self, copies, *wanted):
        """Each is a frame, and how the words for its fate begin."""
        self.wait_until(lambda: len(copies) >= len(wanted))
        got = [(copy.frame, describe_copy(copy).partition(":")[0]) for copy in copies]
        self.assertCountEqual(got, [(bytes(frame), words) for frame, words in wanted])
        copies.clear()


class OneSubscriber(CaptureTest):
    def runTest(self):
        self.configure(vlans=(4, 6))
        alice, address = self.start(of(ALICE)), self.start(captures.Selection(address=net.number(BOB.ipv4)))
        self.assert_encapsulates(WHOLE, BOB, ALICE)
        self.assert_decapsulates(WHOLE, BOB, ALICE)
        down, up = (
            [(net.tagged(from_internet(inbound(who)), 4), "encapsulated") for who in (ALICE, BOB)],
            [(net.tagged(from_b4(who, outbound(who)), 6), "decapsulated") for who in (ALICE, BOB)],
        )
        self.assert_copied(alice, down[0], up[0])
        self.assert_copied(address, *down, *up)


class AVeryShortDatagram(CaptureTest):
    def runTest(self):
        copies, packet = self.start(of(ALICE)), outbound(ALICE, size=31)
        self.assert_decapsulates((ALICE, packet))
        self.assert_copied(copies, (from_b4(ALICE, packet), "decapsulated"))


class DropsWithTheirReasons(CaptureTest):
    def runTest(self):
        quiet = {"generate_icmp_errors": False}
        self.configure(
            filters={"ipv4-ingress": "not ip[8] = 9", "ipv4-egress": "not ip[8] = 6"}, ipv4=quiet, ipv6=quiet
        )
        copies = self.start(of(ALICE))
        expired, filtered = (from_internet(inbound(ALICE, ttl=ttl)) for ttl in (1, 9))
        wrong_port, wrong_b4 = from_b4(ALICE, outbound(BOB)), from_b4(BOB, outbound(ALICE))
        denied = outbound(ALICE, ttl=7)
        self.exchange([expired, filtered], [wrong_port, wrong_b4, from_b4(ALICE, denied)])
        self.assert_copied(
            copies,
            (expired, "dropped (ttl-expired)"),
            (filtered, "dropped (filtered)"),
            (wrong_port, "dropped (no-source)"),
            (wrong_b4, "dropped (no-source)"),
            (from_b4(ALICE, denied), "decapsulated"),
            (self.decapsulated(denied), "dropped (egress-filter)"),
        )


class AsTheyLeave(CaptureTest):
    def runTest(self):
        both, arrivals = self.start(of(ALICE, leaving=True)), self.start(of(ALICE))
        self.assert_encapsulates(ALICE)
        arrival = from_internet(inbound(ALICE)), "encapsulated"
        self.assert_copied(both, arrival, (self.encapsulated(ALICE, inbound(ALICE)), "leaving"))
        self.assert_copied(arrivals, arrival)


class HairpinsAndTheSlowPath(CaptureTest):
    def runTest(self):
        copies = self.start(of(ALICE))
        pieces = net.ipv6_fragments(whole := from_b4(ALICE, outbound(ALICE, size=700)), 400)
        self.exchange(access=[*pieces, from_b4(BOB, net.udp(BOB, ALICE))])
        self.assert_copied(
            copies,
            *((piece, "to the slow path, which reassembles fragments") for piece in pieces),
            (whole, "decapsulated; from the slow path"),
            (net.from_access(net.udp(BOB, ALICE)), "encapsulated; after a hairpin"),
        )


class NotTheNextHolder(CaptureTest):
    def runTest(self):
        copies, newcomer = self.start(of(ALICE)), ALICE._replace(b4="2001:db8:2::99")
        self.configure(subscribers=[newcomer])
        self.assert_encapsulates(newcomer)
        self.assert_decapsulates(newcomer)
        self.exchange(access=[late := from_b4(ALICE, outbound(ALICE))])
        error = self.policy_failure(late)
        self.assert_copied(copies, (late, "dropped (no-source)"), (error, "own-ipv6; from the slow path"))


class OverItsRate(CaptureTest):
    def runTest(self):
        def misses():
            return self.testbed.ask(lambda session: session.stage(Captures).misses(copies.slot))

        self.configure(punt_rate=1)
        copies, count = self.start(of(ALICE)), captures.BURST + 100
        before, frame = misses(), bytes(from_internet(inbound(ALICE)))
        self.assertEqual(len(self.exchange([frame] * count).access), count)
        missed = misses() - before
        self.wait_until(lambda: len(copies) + missed >= count)
        self.assertEqual((len(copies) + missed, missed > 0), (count, True))
