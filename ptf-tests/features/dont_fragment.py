"""A packet that is too long and may not be fragmented is dropped, counted and reported with 3/4."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, aged, from_b4, icmp_error, inbound, outbound

REPORTED = {"drop-over-mtu-but-dont-fragment-ipv4": 1, "punt-too-big": 1, "out-icmpv4-error": 1}


class OverTheIpv6Mtu(LwaftrTest):
    def runTest(self):
        self.configure(ipv6={"mtu": 1400})
        fits, too_long = (inbound(ALICE, size=size, flags="DF") for size in (1360, 1361))
        for _ in self.under_both_presets():
            self.check(
                [net.from_internet(fits), net.from_internet(too_long)],
                to_internet=[net.to_internet(icmp_error(aged(too_long), 3, 4, 1360))],
                to_access=[self.encapsulated(ALICE, fits)],
                counters=REPORTED,
            )


class OverTheIpv4Mtu(LwaftrTest):
    def runTest(self):
        self.configure(ipv4={"mtu": 1000})
        fits, too_long = (outbound(ALICE, size=size, flags="DF") for size in (1000, 1001))
        for _ in self.under_both_presets():
            quoted = aged(too_long) if self.is_rfc else too_long
            self.check(
                access=[from_b4(ALICE, fits), from_b4(ALICE, too_long)],
                to_internet=[self.decapsulated(fits)],
                to_access=[self.encapsulated(ALICE, icmp_error(quoted, 3, 4, 1000))],
                counters=REPORTED,
            )


class HairpinMeetsOnlyTheIpv6Mtu(LwaftrTest):
    def runTest(self):
        self.configure(ipv4={"mtu": 1000})
        fits, too_long = (net.udp(ALICE, BOB, size=size, flags="DF") for size in (1460, 1461))
        error = icmp_error(aged(too_long), 3, 4, 1460)
        self.check(
            access=[from_b4(ALICE, fits), from_b4(ALICE, too_long)],
            to_access=[self.encapsulated(BOB, fits), self.encapsulated(ALICE, error)],
            counters=REPORTED | {"hairpin-ipv4": 2},
        )


class VlanTagIsNotInTheMtu(LwaftrTest):
    def runTest(self):
        self.configure(vlans=(4, 6))
        self.assert_encapsulates((ALICE, inbound(ALICE, size=1460, flags="DF")))
        self.assert_decapsulates((ALICE, outbound(ALICE, size=1460, flags="DF")))
