"""Generated frames through the softswitch, and through BMv2 as its oracle.

LWAFTR_FUZZ=FRAMES or LWAFTR_FUZZ=FRAMES:SEED sets how many frames each configuration gets, and the seed.
With LWAFTR_SANITIZE=1 these tests are also the fuzz of the softswitch's packet path.
"""

import asyncio
import os
import shutil
from collections import defaultdict
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

import differential_packets as packets
import pytest
from slowpath_support import REASONS_OF_STAGES

from lwaftr._domain import (
    PRESETS,
    BindingTable,
    FilterSlot,
    FilterSource,
    Instance,
    Interface,
    Policy,
    Settings,
)
from lwaftr._formats import load_target
from lwaftr._switches import BMV2, start_replay
from lwaftr._tables import Reason, Side, make_intent
from lwaftr._tables.verdicts import Origin

_frames, _, _seed = os.environ.get("LWAFTR_FUZZ", "").partition(":")
FRAMES, SEED = int(_frames or 1500), int(_seed or 7596)
# One frame can become several, and BMv2's queues hold 64.
BATCH = 24
FILTERS = {
    "ipv4-ingress": "not (tcp src port 80 or udp dst portrange 100-3000 or ip[8] = 128 or len = 70)",
    "ipv4-egress": "not (dst port 53 or tcp[tcpflags] & tcp-ack != 0 or icmp[icmptype] = 11)",
    "ipv6-ingress": "not (src net 2001:db8:4:3::/64 or tcp[13] & 2 != 0 or ip6[1] & 0xc0 = 0x40)",
    "ipv6-egress": "not (dst net 2001:db8:4:5::/64 or len < 90 or (icmp6 and ip6[40] = 129))",
}


# The slow path's messages are not counted, and no ping here is long enough for its reply to be fragmented.
NOT_FROM_THESE_FRAMES = {
    Reason.NONE,
    Reason.TO_SLOW_PATH,
    Reason.TO_CONTROLLER,
    Reason.OWN_LONG_IPV4,
    Reason.OWN_LONG_IPV6,
    *REASONS_OF_STAGES,
}


class Case(NamedTuple):
    preset: str
    vlans: tuple = (None, None)
    on_a_stick: bool = False
    filtered: bool = False
    clamped: bool = False
    allow_icmp: bool = True

    def settings(self):
        addresses = IPv4Address(packets.OWN4), IPv6Address(packets.OWN6)
        sides = zip(addresses, packets.MACS, packets.ROUTER_MACS, self.vlans, strict=True)
        instance = Instance("fuzz", *(Interface(ip, mac, None, hop, vlan) for ip, mac, hop, vlan in sides))
        return Settings(
            (instance,),
            PRESETS[self.preset],
            Policy(1460, allow_incoming_icmp=self.allow_icmp, error_packets=1 << 40),
            Policy(1500, error_packets=1 << 40),
            {FilterSlot(slot): FilterSource(text) for slot, text in FILTERS.items() if self.filtered},
            flow_label=0x12345,
            clamp_tcp_mss=self.clamped,
        )

    def replay(self, target_name):
        target = load_target(target_name)
        intent = make_intent(target, self.settings(), BindingTable(packets.SOFTWIRES))
        return start_replay(target, intent, on_a_stick=self.on_a_stick)

    def frames(self, salt):
        generator = packets.Generator(f"{SEED} {salt} {self}", self.vlans)
        return generator.frames(FRAMES) + generator.truncations()

    def reasons(self):
        """Those that this configuration can give."""
        impossible = set(NOT_FROM_THESE_FRAMES)
        if not self.clamped:
            impossible.add(Reason.TCP_OPTIONS)
        if self.preset == "snabb":
            impossible |= {Reason.WRONG_MAC, Reason.BAD_CHECKSUM, Reason.CONGESTED}
        if not self.filtered:
            impossible.add(Reason.FILTERED)
        impossible.add(Reason.ICMP_POLICY if self.allow_icmp else Reason.NO_DESTINATION_ICMP)
        return set(Reason) - impossible


CASES = {
    "rfc": Case("rfc"),
    "snabb-clamped": Case("snabb", clamped=True),
    "rfc-tagged-filtered-clamped": Case("rfc", (4, 6), filtered=True, clamped=True, allow_icmp=False),
    "snabb-stick-filtered": Case("snabb", (None, 6), on_a_stick=True, filtered=True),
}
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def batches(frames):
    return [frames[at : at + BATCH] for at in range(0, len(frames), BATCH)]


def listing(batch):
    return "\n".join(
        [f"seed {SEED}, after these frames:", *(f"{s.name} {frame.hex()}" for s, frame in batch)]
    )


def untagged(frame):
    return frame[:12] + frame[16:] if frame[12:14] == packets.VLAN else frame


def crosses_a_veth(frame):
    """Linux drops a tagged frame that ends within two bytes of its inner type, so BMv2 never sees one."""
    return len(frame) >= 20 or frame[12:14] not in (packets.VLAN, b"\x88\xa8")


def starts_a_long_search(frame):
    """A later fragment from an address with thousands of port sets takes BMv2 minutes."""
    frame, crowded = untagged(frame), {s.ipv4.to_bytes(4) for s in packets.SOFTWIRES if s.psid_length > 6}
    return any(
        frame[at + 12 : at + 16] in crowded and int.from_bytes(frame[at + 6 : at + 8]) & 0x1FFF
        for at in range(54, len(frame) - 19, 8)
    )


def comparable(frame):
    """The slow path draws the identification of its IPv6 fragments at random."""
    bare = untagged(frame)
    if bare[12:14] == packets.IPV6 and bare[20] == 44:
        at = 58 + len(frame) - len(bare)
        frame = frame[:at] + bytes(4) + frame[at + 4 :]
    return frame.hex()


def assert_reached(case, tallies):
    assert case.reasons() - {tally.reason for tally in tallies} == set()
    assert any(tally.denied for tally in tallies) == case.filtered


def test_the_cases_leave_out_no_reason():
    assert set().union(*(case.reasons() for case in CASES.values())) == set(Reason) - NOT_FROM_THESE_FRAMES


@pytest.mark.skipif(not shutil.which(BMV2), reason=f"{BMV2} is not on PATH")
@each_case
def test_the_softswitch_does_what_bmv2_does(case):
    async def outputs(switch, batch):
        # The fast path overtakes the slow one, so order within a batch means nothing.
        return [sorted(map(comparable, side)) for side in await switch.send(batch)]

    async def totals(switch):
        session = switch.session
        counters = {
            name: n for name, n in (await session.counters()).items() if not name.startswith("memuse-")
        }
        return (
            # How many ports are tried depends on the order of the searches.
            sorted(tally for tally in await session.tallies() if tally.reason != Reason.ANSWER),
            counters,
            [await session.filter_hits(slot) for slot in FilterSlot],
        )

    async def run():
        frames = [
            (side, frame)
            for side, frame in case.frames("both")
            if crosses_a_veth(frame) and not starts_a_long_search(frame)
        ]
        async with case.replay("softswitch") as ours, case.replay("bmv2") as reference:
            for batch in batches(frames):
                got, wanted = await asyncio.gather(outputs(ours, batch), outputs(reference, batch))
                assert got == wanted, listing(batch)
            assert await totals(ours) == await totals(reference)
            assert_reached(case, await reference.session.tallies())

    asyncio.run(run())


class Auditor:
    """Judges output by the bindings alone. It shares no code with the pipeline or its model."""

    def __init__(self, preset):
        self._rfc = preset == "rfc"
        self._senders = defaultdict(set)
        self.delivered = self.released = 0

    def note(self, frame):
        """Remember who sent an IPv4 packet, wherever behind option headers it may start."""
        frame = untagged(frame)
        if frame[12:14] == packets.IPV4:
            self._senders[self._name(frame[14:])].add("internet")
        elif frame[12:14] == packets.IPV6:
            for at in range(54, len(frame) - 19, 8):
                self._senders[self._name(frame[at:])].add((frame[22:38], frame[38:54]))

    def judge(self, frame):
        frame = untagged(frame)
        if frame[12:14] == packets.IPV4:
            self._judge_source(frame[14:], hairpin=False)
        elif frame[12:14] == packets.IPV6 and (
            frame[20] == 4 or frame[20:21] + frame[54:58] == b"\x2c\4\0\0\1"
        ):
            packet = frame[54 if frame[20] == 4 else 62 :]
            assert (frame[38:54], frame[22:38]) in self._holders(packet, outbound=False), "wrong receiver"
            self.delivered += 1
            self._judge_source(packet, hairpin=True)

    def _judge_source(self, packet, hairpin):
        senders = self._senders[self._name(packet)]
        if int.from_bytes(packet[12:16]) != packets.OWN4 and not (hairpin and "internet" in senders):
            assert senders & self._holders(packet, outbound=True), "wrong sender"
            self.released += 1

    @staticmethod
    def _name(packet):
        return packet[4:6] + packet[12:20]

    def _holders(self, packet, outbound):
        address = int.from_bytes(packet[12:16] if outbound else packet[16:20])
        later_fragment, port = int.from_bytes(packet[6:8]) & 0x1FFF, self._port(packet, outbound)
        return {
            (softwire.b4.to_bytes(16), softwire.br.to_bytes(16))
            for softwire in packets.SOFTWIRES
            if softwire.ipv4 == address and ((outbound and later_fragment) or self._holds(softwire, port))
        }

    def _holds(self, softwire, port):
        _, psid, length, offset, _, _ = softwire
        if port is None:
            return length == 0
        excluded = offset and port < 2 ** (16 - offset if self._rfc else offset)
        return not excluded and port // 2 ** (16 - offset - length) % 2**length == psid

    def _port(self, packet, outbound, quoted=False):
        if len(packet) < 20 or int.from_bytes(packet[6:8]) & 0x1FFF:
            return None
        payload = packet[(packet[0] & 15) * 4 : int.from_bytes(packet[2:4])]
        if packet[9] in packets.WITH_PORTS and len(payload) >= 4:
            return int.from_bytes(payload[:2] if outbound else payload[2:4])
        if packet[9] != packets.ICMP or len(payload) < 6:
            return None
        if payload[0] in (0, 8):
            return int.from_bytes(payload[4:6]) if self._rfc or outbound == (payload[0] == 8) else 0
        if payload[0] in (3, 11, 12) and not quoted:
            ours, theirs = (packet[12:16], payload[24:28]) if outbound else (packet[16:20], payload[20:24])
            return self._port(payload[8:], not outbound, quoted=True) if ours == theirs else None
        return None


def test_the_auditor_notices_a_wrong_subscriber():
    holder, other = (s for s in packets.SOFTWIRES if s.layout == (1, 0))

    def udp(source, destination):
        return (
            b"\x45\0\0\x1c" + bytes(5) + b"\x11\0\0" + source.to_bytes(4) + destination.to_bytes(4) + bytes(8)
        )

    def tunnelled(source, destination, packet):
        return packets.frame(Side.IPV6, packets.IPV6, packets.ipv6(source, destination, 4, packet))

    down, up, auditor = udp(packets.HOST, holder.ipv4), udp(holder.ipv4, packets.HOST), Auditor("rfc")
    auditor.note(packets.frame(Side.IPV4, packets.IPV4, down))
    auditor.judge(tunnelled(holder.br, holder.b4, down))
    with pytest.raises(AssertionError, match="wrong receiver"):
        auditor.judge(tunnelled(other.br, other.b4, down))
    auditor.note(tunnelled(other.b4, other.br, up))
    with pytest.raises(AssertionError, match="wrong sender"):
        auditor.judge(packets.frame(Side.IPV4, packets.IPV4, up))
    auditor.note(tunnelled(holder.b4, holder.br, up))
    auditor.judge(packets.frame(Side.IPV4, packets.IPV4, up))


@each_case
def test_every_frame_gets_one_verdict_and_no_wrong_subscriber(case):
    async def run():
        frames, auditor = case.frames("alone"), Auditor(case.preset)
        async with case.replay("softswitch") as switch:
            for batch in batches(frames):
                for _, frame in batch:
                    auditor.note(frame)
                outputs = await switch.send(batch)
                for frame in outputs[Side.IPV4] + outputs[Side.IPV6]:
                    try:
                        auditor.judge(frame)
                    except AssertionError as error:
                        pytest.fail(f"{error}\n{frame.hex()}\n{listing(batch)}")
            tallies = await switch.session.tallies()
        from_wires = [t for t in tallies if t.origin < Origin.SLOW_PATH_IPV4]
        assert sum(tally.packets for tally in from_wires) == len(frames)
        assert sum(tally.octets for tally in from_wires) == sum(len(frame) for _, frame in frames)
        assert Reason.NONE not in {tally.reason for tally in tallies}
        assert_reached(case, tallies)
        assert min(auditor.delivered, auditor.released) > FRAMES // 50

    asyncio.run(run())
