"""A flood of one kind of punt is metered and counted, and starves nothing else."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, from_b4, from_internet, inbound, outbound

ROUNDS, FLOOD = 8, 28


class FloodTest(LwaftrTest):
    def flood(self, frame, side, reason):
        """Mix ARP, NDP and ordinary traffic into a flood, with every class at one packet a second."""
        self.configure(punt_rate=1)
        sides = {
            "internet": [net.arp_request(net.OWN4), from_internet(inbound(ALICE))],
            "access": [net.solicitation(net.OWN6), from_b4(ALICE, outbound(ALICE))],
        }
        sides[side] = [frame] * FLOOD + sides[side]
        seen = self.exchange(**{name: list(map(bytes, frames)) * ROUNDS for name, frames in sides.items()})
        self.punted, self.metered = seen.counters[f"punt-{reason}"], seen.counters[f"punt-metered-{reason}"]
        self.assertGreater(self.punted, 0)
        self.assertGreater(self.metered, 0)
        self.assertEqual(self.punted + self.metered, ROUNDS * FLOOD)
        return seen

    def assert_served(self, seen, counters, to_internet=(), to_access=()):
        self.assert_frames(
            seen,
            [net.arp_reply(net.OWN4), self.decapsulated(outbound(ALICE))] * ROUNDS + list(to_internet),
            [net.advertisement(net.OWN6), self.encapsulated(ALICE, inbound(ALICE))] * ROUNDS
            + list(to_access),
        )
        self.assert_counters(seen, counters | {"punt-neighbour": 2 * ROUNDS, "punt-metered-neighbour": 0})


class Fragments(FloodTest):
    def runTest(self):
        seen = self.flood(from_internet(inbound(ALICE, size=68, flags="MF")), "internet", "reassemble")
        counters = {"drop-over-punt-rate": self.metered, "in-ipv4-frag-needs-reassembly": self.punted}
        self.assert_served(seen, counters)


class ForeignArp(FloodTest):
    def runTest(self):
        self.configure(punt_rate=1)
        frames = [net.arp_request("192.0.2.77")] * FLOOD + [net.arp_request(net.OWN4)]
        seen = self.exchange(list(map(bytes, frames)) * ROUNDS)
        self.assertGreater(seen.counters["punt-metered-neighbour"], 0)
        self.assert_frames(seen, [net.arp_reply(net.OWN4)] * ROUNDS)


class UnboundPackets(FloodTest):
    def runTest(self):
        packet = inbound(net.UNBOUND_PORT)
        seen = self.flood(from_internet(packet), "internet", "no-destination")
        errors = [bytes(net.to_internet(net.icmp_error(packet, 3, 1)))] * self.punted
        self.assert_served(seen, {"drop-no-dest-softwire-ipv4": ROUNDS * FLOOD}, to_internet=errors)


class SpoofedPackets(FloodTest):
    def runTest(self):
        frame = from_b4(BOB, outbound(ALICE))
        seen = self.flood(frame, "access", "no-source")
        errors = [bytes(self.policy_failure(frame))] * self.punted
        self.assert_served(seen, {"drop-no-source-softwire-ipv6": ROUNDS * FLOOD}, to_access=errors)
