"""A packet leaves only if its B4, its BR address and its source port belong to one softwire."""

from ipaddress import IPv6Address

from harness import LwaftrTest
from network import (
    ALICE,
    BOB,
    BR,
    CAROL,
    OTHER_BR,
    OWN6,
    UNBOUND_ADDRESS,
    UNBOUND_PORT,
    WHOLE,
    number,
    outbound,
)


def near_misses(address):
    """Addresses that differ in one bit, in every part of the 128."""
    return [str(IPv6Address(number(address) ^ 1 << bit)) for bit in (7, 31, 32, 63, 64, 95, 96, 127)]


class WrongB4(LwaftrTest):
    def runTest(self):
        impostors = [ALICE._replace(b4=b4) for b4 in (BOB.b4, WHOLE.b4, *near_misses(ALICE.b4))]
        for _ in self.under_both_presets():
            self.assert_refuses_source(*impostors, WHOLE._replace(b4=ALICE.b4))


class WrongBrAddress(LwaftrTest):
    """Another softwire's BR address will not do, and the error comes from the right one."""

    def runTest(self):
        strays = [ALICE._replace(br=br) for br in (OTHER_BR, OWN6, *near_misses(BR))]
        for _ in self.under_both_presets():
            self.assert_refuses_source(*strays, error_from=BR)
            self.assert_refuses_source(CAROL._replace(br=BR), error_from=OTHER_BR)


class PortOutsideTheSet(LwaftrTest):
    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_refuses_source(ALICE.at(1023), ALICE.at(2048), ALICE.at(0), UNBOUND_PORT)


class OtherAddress(LwaftrTest):
    """With no softwire to take a BR address from, the error comes from the packet's destination."""

    def runTest(self):
        self.assert_refuses_source(
            UNBOUND_ADDRESS, UNBOUND_ADDRESS._replace(br=OTHER_BR), (ALICE, outbound(WHOLE))
        )


class ErrorIsCutAt1280(LwaftrTest):
    def runTest(self):
        self.assert_refuses_source(*((BOB, outbound(ALICE, size=size)) for size in (1191, 1192, 1193, 1460)))
