"""Five protocols have ports. Any other belongs only to a whole address."""

from harness import LwaftrTest
from network import ALICE, BOB, HOST_PORT, LOWEST, WHOLE, WITH_PORTS, inbound, outbound
from scapy.packet import Raw

WITHOUT_PORTS = (0, 4, 41, 47, 50, 51, 253)


def ports(source, destination):
    return Raw(source.to_bytes(2) + destination.to_bytes(2) + bytes(8) + b"\x50" + bytes(19))


def towards(subscriber, protocols):
    return [(subscriber, inbound(subscriber, ports(HOST_PORT, subscriber.port), proto=p)) for p in protocols]


def away_from(subscriber, protocols):
    return [(subscriber, outbound(subscriber, ports(subscriber.port, HOST_PORT), proto=p)) for p in protocols]


class WithPorts(LwaftrTest):
    """TCP, UDP, DCCP, SCTP and UDP-Lite."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_encapsulates(*towards(ALICE, WITH_PORTS), *towards(BOB, WITH_PORTS))
            self.assert_decapsulates(*away_from(ALICE, WITH_PORTS), *away_from(BOB, WITH_PORTS))
            self.assert_refuses_source(*away_from(ALICE.at(BOB.port), WITH_PORTS))


class WithoutPortsOnAWholeAddress(LwaftrTest):
    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_encapsulates(
                *towards(WHOLE, WITHOUT_PORTS), (WHOLE, inbound(WHOLE, Raw(), proto=253))
            )
            self.assert_decapsulates(*away_from(WHOLE, WITHOUT_PORTS))


class WithoutPortsOnASharedAddress(LwaftrTest):
    """They go neither to the holder of what looks like a port, nor to the holder of port 0."""

    def runTest(self):
        for _ in self.under_both_presets():
            self.assert_unreachable(*towards(ALICE, WITHOUT_PORTS), *towards(LOWEST.at(0), WITHOUT_PORTS))
            self.assert_refuses_source(
                *away_from(ALICE, WITHOUT_PORTS), *away_from(LOWEST.at(0), WITHOUT_PORTS)
            )
