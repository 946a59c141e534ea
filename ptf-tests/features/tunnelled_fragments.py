"""IPv4 fragments inside a tunnel leave as they came."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, CAROL, WHOLE, from_b4, ipv4_fragments, outbound


def pieces(subscriber):
    return ipv4_fragments(outbound(subscriber, size=1200), 400)


class InAnyOrder(LwaftrTest):
    """Only a later fragment on a shared address needs the slow path."""

    def runTest(self):
        cases = [(who, piece) for who in (ALICE, WHOLE) for piece in reversed(pieces(who))]
        for _ in self.under_both_presets():
            self.check(
                access=[from_b4(*case) for case in cases],
                to_internet=[self.decapsulated(piece) for _, piece in cases],
                counters={"out-ipv4": 6, "punt-later-fragment": 2, "punt-reassemble": 0},
            )


class FirstGetsTheSourceCheck(LwaftrTest):
    def runTest(self):
        self.assert_refuses_source((BOB, pieces(ALICE)[0]))


class LaterNeedsASoftwireOnTheAddress(LwaftrTest):
    """Its payload is not read as ports, and it gets no error."""

    def runTest(self):
        later = outbound(ALICE, frag=50)
        self.assert_decapsulates((BOB, later))
        senders = (CAROL, WHOLE, ALICE._replace(br=net.OTHER_BR))
        frames = [from_b4(who, later) for who in senders]
        frames += [from_b4(ALICE, pieces(who)[1]) for who in (WHOLE, net.UNBOUND_ADDRESS)]
        for _ in self.under_both_presets():
            self.assert_drops("drop-no-source-softwire-ipv6", access=frames)


class HairpinnedAreReassembled(LwaftrTest):
    """Only the first says which subscriber they are for."""

    def runTest(self):
        packet = net.udp(ALICE, BOB, size=1200)
        self.check(
            access=[from_b4(ALICE, piece) for piece in ipv4_fragments(packet, 400)],
            to_access=[self.encapsulated(BOB, packet)],
            counters={"hairpin-ipv4": 3, "in-ipv4-frag-reassembled": 1, "out-ipv6": 1},
        )
