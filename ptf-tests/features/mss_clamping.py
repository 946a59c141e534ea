"""A SYN's maximum segment size is lowered to what fits both MTUs. Scapy sums each expected packet anew."""

from harness import LwaftrTest
from network import ALICE, BOB, HOST, HOST_PORT, changed, filler, from_b4, from_internet, udp
from scapy.layers.inet import TCP, IPOption_NOP

SERVER = (HOST, HOST_PORT)


def syn(source, destination, mss, flags="S", before=(), after=(), ip_options=0, seq=1):
    head = changed(udp(source, destination), options=[IPOption_NOP()] * ip_options)
    head.remove_payload()
    options = [*before, ("MSS", mss), *after]
    return (
        head / TCP(sport=source[1], dport=destination[1], seq=seq, flags=flags, options=options) / filler(3)
    )


class ClampingTest(LwaftrTest):
    def assert_becomes(self, *cases):
        """A case is the MSS before, the MSS after, and the other arguments of `syn`."""
        self.check(
            [from_internet(syn(SERVER, ALICE, mss, **rest)) for mss, _, rest in cases],
            [from_b4(ALICE, syn(ALICE, SERVER, mss, **rest)) for mss, _, rest in cases],
            to_internet=[self.decapsulated(syn(ALICE, SERVER, mss, **rest)) for _, mss, rest in cases],
            to_access=[self.encapsulated(ALICE, syn(SERVER, ALICE, mss, **rest)) for _, mss, rest in cases],
            counters={"out-ipv4": len(cases), "out-ipv6": len(cases)},
        )


class OffByDefault(ClampingTest):
    def runTest(self):
        self.assert_becomes((1460, 1460, {}), (65535, 65535, {}))


class BothDirections(ClampingTest):
    def runTest(self):
        self.configure(clamp_tcp_mss=True)
        usual = [("SAckOK", b""), ("Timestamp", (1, 0)), ("NOP", None), ("WScale", 7)]
        shapes = [{"flags": "SA"}, {"flags": "SEC"}, {"after": usual}, {"ip_options": 12}]
        shapes += [{"after": [("NOP", None)] * 4 * words} for words in range(1, 10)]
        for _ in self.under_both_presets():
            self.assert_becomes(*((mss, min(mss, 1420), {}) for mss in (0, 536, 1420, 1421, 1460, 65535)))
            self.assert_becomes(*((1460, 1420, shape) for shape in shapes))


class ChecksumCarries(ClampingTest):
    """The checksum stays right where the change wraps it round."""

    def runTest(self):
        self.configure(clamp_tcp_mss=True)
        base = int.from_bytes(bytes(syn(SERVER, ALICE, 1420, seq=0))[36:38])
        self.assert_becomes(*((1460, 1420, {"seq": (base + step) % 0xFFFF}) for step in (-41, -40, -1, 0, 1)))


class FollowsTheSmallerMtu(ClampingTest):
    def runTest(self):
        for ipv4, ipv6, mss in ((1500, 1280, 1200), (1000, 1500, 960), (1500, 9000, 1460)):
            self.configure(clamp_tcp_mss=True, ipv4={"mtu": ipv4}, ipv6={"mtu": ipv6})
            self.assert_becomes((8960, mss, {}))


class WhereverItStands(ClampingTest):
    """At an odd offset too, and as the last of forty bytes."""

    def runTest(self):
        self.configure(clamp_tcp_mss=True)
        shapes = [{"before": [("NOP", None)] * count} for count in (1, 2, 3, 4, 35, 36)]
        shapes += [
            {"before": [("Timestamp", (0x020405B4, 0))]},
            {"before": [("WScale", 7)], "ip_options": 12},
        ]
        for _ in self.under_both_presets():
            self.assert_becomes(*((1460, 1420, shape) for shape in shapes))
            self.assert_becomes((536, 536, shapes[0]))


class OnlyAnOptionOfASyn(ClampingTest):
    def runTest(self):
        self.configure(clamp_tcp_mss=True)
        shapes = [{"flags": "A"}, {"before": [("EOL", None)]}]
        self.assert_becomes(*((1460, 1460, shape) for shape in shapes))


class Hairpinned(LwaftrTest):
    def runTest(self):
        self.configure(clamp_tcp_mss=True)
        firsts = [], [("NOP", None)]
        self.check(
            access=[from_b4(ALICE, syn(ALICE, BOB, 1460, before=before)) for before in firsts],
            to_access=[self.encapsulated(BOB, syn(ALICE, BOB, 1420, before=before)) for before in firsts],
            counters={"hairpin-ipv4": 2},
        )
