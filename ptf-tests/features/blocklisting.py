"""Blocklists: what they drop and count, and that no way round the fast path escapes them."""

import network as net
from harness import LwaftrTest
from network import ALICE, BOB, HOST, WHOLE, from_b4, from_internet, inbound, outbound
from scapy.layers.inet import fragment
from scapy.layers.inet6 import IPv6, IPv6ExtHdrDestOpt, IPv6ExtHdrFragment, fragment6

from lwaftr._domain import Edit, Match, blocklists
from lwaftr._formats import parse_prefix
from lwaftr._service.blocking import in_buckets
from lwaftr._switches import Session

OTHER_HOST = "203.0.113.200"


def from_other_host(subscriber):
    return net.changed(inbound(subscriber), src=OTHER_HOST)


class BlocklistTest(LwaftrTest):
    def block(self, **lists):
        """Each list is a match and its prefixes. The first has the last slot."""
        records = []
        for number, (name, (match, *texts)) in enumerate(lists.items()):
            head = blocklists.Blocklist((number - 1) % blocklists.MAX_LISTS, Match(match), len(texts))
            buckets = in_buckets(name, map(parse_prefix, texts), blocklists.NEVER)
            records += [Edit(blocklists.LISTS, name, None, head.encode())]
            records += (Edit(blocklists.BUCKETS, key, None, value) for key, value in buckets.items())
        self.configure(records=records)

    def hits(self):
        return self.testbed.ask(Session.blocklist_hits)

    def assert_blocks(self, internet=(), access=()):
        counters = {"drop-blocklist-ipv4": len(internet), "drop-blocklist-ipv6": len(access)}
        self.check(internet, access, counters=counters)


class BySourceAndDestination(BlocklistTest):
    def runTest(self):
        self.block(hosts=("source", "203.0.113.0/25"))
        self.assert_blocks(internet=[from_internet(inbound(ALICE))])
        self.assert_encapsulates((ALICE, from_other_host(ALICE)))
        self.assert_decapsulates(ALICE)

        self.block(hosts=("destination", HOST))
        self.assert_blocks(access=[from_b4(ALICE, outbound(ALICE))])
        self.assert_encapsulates(ALICE)

        self.block(hosts=("both", HOST))
        self.assert_blocks([from_internet(inbound(ALICE))], [from_b4(ALICE, outbound(ALICE))])
        self.assertEqual(self.hits(), {"hosts": 4})

        self.block()
        self.assert_encapsulates(ALICE)
        self.assert_decapsulates(ALICE)


class OutsideTheTunnel(BlocklistTest):
    def runTest(self):
        self.block(b4s=("source", ALICE.b4), brs=("destination", net.OTHER_BR))
        self.assert_blocks(access=[from_b4(each, outbound(each)) for each in (ALICE, net.CAROL)])
        self.assert_decapsulates(BOB)
        self.assert_encapsulates(ALICE)
        self.assertEqual(self.hits(), {"b4s": 1, "brs": 1})


class Overlapping(BlocklistTest):
    """Every list that covers a packet counts it, and an entry that goes leaves the others' in force."""

    def runTest(self):
        lists = {"narrow": ("source", HOST), "wide": ("source", "203.0.113.0/24"), "idle": ("both", "::1")}
        frames = [from_internet(inbound(ALICE)), from_internet(from_other_host(ALICE))]
        self.block(**lists)
        self.assert_blocks(frames)
        self.assertEqual(self.hits(), {"narrow": 1, "wide": 2, "idle": 0})
        self.block(**lists | {"narrow": ("source",)})
        self.assert_blocks(frames)
        self.assertEqual(self.hits(), {"narrow": 1, "wide": 4, "idle": 0})
        self.block(successor=("source", HOST))
        self.assert_blocks(frames[:1])
        self.assert_encapsulates((ALICE, from_other_host(ALICE)))
        self.assertEqual(self.hits(), {"successor": 1})


class NoWayRound(BlocklistTest):
    def runTest(self):
        self.block(hosts=("both", HOST), subscribers=("destination", WHOLE.ipv4))
        pieces = [from_internet(piece) for piece in fragment(inbound(ALICE, size=600), 400)]
        unbound, ping = inbound(net.UNBOUND_PORT), net.changed(inbound(ALICE, net.ping(1)), dst=net.OWN4)
        hairpin = from_b4(ALICE, net.udp(ALICE, WHOLE))
        self.assert_blocks([*pieces, from_internet(unbound), from_internet(ping)], [hairpin])

        outer = IPv6(src=ALICE.b4, dst=ALICE.br)
        pieces = fragment6(outer / IPv6ExtHdrFragment(id=7) / outbound(ALICE, size=600), 400)
        hidden = [net.from_access(each) for each in (*pieces, outer / IPv6ExtHdrDestOpt() / outbound(ALICE))]
        self.check(access=hidden, counters={"drop-blocklist-ipv6": 2})


class NeighboursAreSpared(BlocklistTest):
    def runTest(self):
        questions = [net.arp_request(net.OWN4)], [net.solicitation(net.OWN6)]
        answers = self.exchange(*questions)
        self.assertEqual((len(answers.internet), len(answers.access)), (1, 1))
        self.block(everything=("both", "0.0.0.0/0", "::/0"))
        self.check(*questions, to_internet=answers.internet, to_access=answers.access, counters={})
        self.assert_blocks([from_internet(inbound(ALICE))], [from_b4(ALICE, outbound(ALICE))])


class Takeover(BlocklistTest):
    def runTest(self):
        self.block(kept=("source", HOST))
        self.assert_blocks([from_internet(inbound(ALICE))])
        self.assertEqual(self.testbed.restart_controller(), 0)
        self.assert_blocks([from_internet(inbound(ALICE))])
        self.assertEqual(self.hits(), {"kept": 2})
