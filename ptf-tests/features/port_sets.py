"""Whole and shared addresses, PSID length and offset, and several BR addresses."""

from harness import LwaftrTest
from network import ALICE, BOB, CAROL, LOWEST, WHOLE, Subscriber


class WholeAddress(LwaftrTest):
    def runTest(self):
        ends = [WHOLE.at(port) for port in (0, 1, 1023, 1024, 65535)]
        self.assert_encapsulates(*ends)
        self.assert_decapsulates(*ends)


class EdgesOfSharedSets(LwaftrTest):
    def runTest(self):
        edges = [LOWEST.at(0), LOWEST.at(1023), ALICE.at(1024), ALICE.at(2047), BOB.at(2048), BOB.at(3071)]
        self.assert_encapsulates(*edges)
        self.assert_decapsulates(*edges)
        self.assert_unreachable(BOB.at(3072), BOB.at(65535))


class OffsetRepeatsTheSet(LwaftrTest):
    """With an offset of 6, a set is one run of ports in every 1,024."""

    def runTest(self):
        runs = [run * 1024 + 5 * 64 for run in (1, 2, 33, 63)]
        inside = [CAROL.at(start + step) for start in runs for step in (0, 63)]
        outside = [CAROL.at(start + step) for start in runs for step in (-1, 64)]
        for _ in self.under_both_presets():
            self.assert_encapsulates(*inside)
            self.assert_decapsulates(*inside)
            self.assert_unreachable(*outside)
            self.assert_refuses_source(*outside)


class EveryPsidLength(LwaftrTest):
    """The two highest PSIDs of each length, with and without an offset, each pair on its own address."""

    def runTest(self):
        layouts = [(length, 0) for length in range(1, 17)] + [(1, 15), (12, 4), (10, 6), (8, 1), (3, 9)]
        subscribers = []
        for index, (length, offset) in enumerate(layouts):
            for below in (0, 1):
                port, psid = 0xFFFF - (below << 16 - offset - length), (1 << length) - 1 - below
                address, b4 = f"198.51.100.{100 + index}", f"2001:db8:5::{index:x}:{below}"
                subscribers.append(Subscriber(address, port, b4, psid, length, offset))
        self.configure(subscribers=subscribers)
        self.assert_encapsulates(*subscribers)
        self.assert_decapsulates(*subscribers)


class BrAddressForEachSoftwire(LwaftrTest):
    """Even the softwires of one IPv4 address may each end at another BR address."""

    def runTest(self):
        subscribers = [
            Subscriber(ALICE.ipv4, psid << 12, f"2001:db8:6::{psid:x}", psid, 4, br=f"2001:db8:b::1:{psid:x}")
            for psid in range(16)
        ]
        self.configure(subscribers=subscribers)
        self.assert_encapsulates(*subscribers)
        self.assert_decapsulates(*subscribers)
        first, second = subscribers[:2]
        self.assert_refuses_source(first._replace(br=second.br), error_from=first.br)
