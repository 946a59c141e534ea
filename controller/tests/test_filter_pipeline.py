"""Random filters in all four places of a real switch, against libpcap.

Each stimulus first runs with no filter, which shows what it makes the lwAFTR send. With filters, just
those outputs must appear whose input libpcap passes on the way in, and which it passes on the way out.
"""

import asyncio
import random
import shutil
import struct
from collections import Counter
from dataclasses import replace
from ipaddress import ip_address
from typing import NamedTuple

import pytest
from filter_samples import (
    HOSTS_4,
    HOSTS_6,
    compiled_or_none,
    ethernet,
    ipv4_packet,
    ipv6_packet,
    libpcap_verdicts,
    random_expression,
    random_frame,
)

from lwaftr._domain import PRESETS, BindingTable, FilterSlot, Instance, Interface, Policy, Settings, Softwire
from lwaftr._filters import Kind, kind_of, untagged
from lwaftr._formats import load_target
from lwaftr._switches import start_replay
from lwaftr._tables import Side, make_intent

SUBSCRIBER, OWN_IPV4, B4, BR = HOSTS_4[0], HOSTS_4[3], HOSTS_6[2], HOSTS_6[0]
INGRESS = (FilterSlot.IPV4_INGRESS, FilterSlot.IPV6_INGRESS)
EGRESS = (FilterSlot.IPV4_EGRESS, FilterSlot.IPV6_EGRESS)
ROUNDS = 6
# Random fragments would wait for their siblings for ever, so whole datagrams are split instead.
WHOLE = (0, 0x4000)
HOP_BY_HOP, FRAGMENT = 0, 44


class Stimulus(NamedTuple):
    side: Side
    whole: bytes  # as the ingress filter sees it
    frames: list[bytes]


def intent_for(target, vlans):
    mac, next_hop = bytes.fromhex("020000000001"), bytes.fromhex("020000000002")
    sides = [
        Interface(ip_address(ip), mac, next_hop_mac=next_hop, vlan=vlan)
        for ip, vlan in zip((OWN_IPV4, BR), vlans, strict=True)
    ]
    policy = Policy(mtu=1500, error_packets=1_000_000)
    settings = Settings((Instance("test", *sides),), PRESETS["snabb"], policy, policy)
    softwire = Softwire(int(ip_address(SUBSCRIBER)), 0, 0, 0, int(ip_address(B4)), int(ip_address(BR)))
    return make_intent(target, settings, BindingTable([softwire]))


def split(rng, side):
    """A datagram, and its two fragments."""
    while len(inner := ipv4_packet(rng, *((None, SUBSCRIBER), (SUBSCRIBER, None))[side], fragments=[0])) < 96:
        pass
    if side == Side.IPV4:
        whole, start = ethernet(rng, 0x0800, inner), 4 * (inner[0] & 15)
        parts = ((0x2000, inner[start : start + 24]), (3, inner[start + 24 :]))
        packets = [
            inner[:2] + struct.pack("!H2sH", start + len(part), inner[4:6], where) + inner[8:start] + part
            for where, part in parts
        ]
    else:
        outer = ipv6_packet(rng, 4, inner, B4, BR)
        whole = ethernet(rng, 0x86DD, outer)
        packets = [
            outer[:4]
            + struct.pack("!HB", 8 + len(part), FRAGMENT)
            + outer[7:40]
            + struct.pack("!BBHI", 4, 0, where, 1)
            + part
            for where, part in ((1, inner[:88]), (88, inner[88:]))
        ]
    return Stimulus(side, whole, [whole[:14] + packet for packet in packets])


def stimuli(rng):
    for side in (Side.IPV4, Side.IPV6):
        for _ in range(4):
            yield split(rng, side)
        for number in range(60):
            if number % 3 == 0:
                frame = random_frame(rng, side == Side.IPV6)
                if (
                    frame[20] in (HOP_BY_HOP, FRAGMENT)
                    if side
                    else frame[13] == 0 and frame[20:22] not in (b"\0\0", b"\x40\0")
                ):
                    continue
            elif side == Side.IPV4:
                frame = ethernet(rng, 0x0800, ipv4_packet(rng, dst=SUBSCRIBER, fragments=WHOLE))
            else:
                frame = ethernet(rng, 0x86DD, ipv6_packet(rng, 4, ipv4_packet(rng, src=SUBSCRIBER), B4, BR))
            if number % 7 == 0:
                frame = frame[: rng.randrange(18, len(frame))]
            yield Stimulus(side, frame, [frame])
    question = (
        bytes.fromhex("0001 0800 0604 0001 020000000002 c6336407 000000000000") + ip_address(OWN_IPV4).packed
    )
    frame = ethernet(rng, 0x0806, question)
    yield Stimulus(Side.IPV4, frame, [frame])


def on_the_wire(stimulus, vlans):
    vlan = vlans[stimulus.side]
    tag = b"" if vlan is None else struct.pack("!HH", 0x8100, vlan)
    return [(stimulus.side, frame[:12] + tag + frame[12:]) for frame in stimulus.frames]


def discerning_filter(rng, slot, frames):
    """A random filter that passes some of the frames but not all, and the frames that libpcap passes."""
    while True:
        text = random_expression(rng)
        verdicts = libpcap_verdicts(text, frames)
        if 0.3 < sum(verdicts) / len(frames) < 1 and (rows := compiled_or_none(text, slot, capacity=512)):
            return rows, {frame for frame, passes in zip(frames, verdicts, strict=True) if passes}


async def run(target, vlans):
    rng = random.Random(str(vlans))
    intent, cases = intent_for(target, vlans), list(stimuli(rng))
    async with start_replay(target, intent) as replay:
        unfiltered = [await replay.send(on_the_wire(case, vlans)) for case in cases]
        seen = {INGRESS[side]: [case.whole for case in cases if case.side == side] for side in (0, 1)}
        seen |= {EGRESS[side]: [untagged(f) for sent in unfiltered for f in sent[side]] for side in (0, 1)}
        assert all(len(frames) > 20 for frames in seen.values())

        for _ in range(ROUNDS):
            filters, passing = {}, {}
            for slot in FilterSlot:
                filters[slot], passing[slot] = discerning_filter(rng, slot, seen[slot])
            replay.session.change_intent(replace(intent, filters=filters), intent.settings.instances[0])
            await replay.session.flush()

            expected, drops = Counter(), Counter(await replay.session.counters())
            for case, sent in zip(cases, unfiltered, strict=True):
                if case.whole not in passing[INGRESS[case.side]]:
                    drops[f"drop-ingress-filter-ipv{4 + 2 * case.side}-packets"] += (
                        kind_of(case.whole) != Kind.MALFORMED
                    )
                    continue
                for side in (0, 1):
                    passed = [
                        (side, frame) for frame in sent[side] if untagged(frame) in passing[EGRESS[side]]
                    ]
                    expected.update(passed)
                    drops[f"drop-egress-filter-ipv{4 + 2 * side}-packets"] += len(sent[side]) - len(passed)

            found = Counter()
            for at in range(0, len(cases), 16):
                sent = await replay.send(
                    [each for case in cases[at : at + 16] for each in on_the_wire(case, vlans)]
                )
                found.update((side, frame) for side in (0, 1) for frame in sent[side])
            texts = {slot.value: rows.source.text for slot, rows in filters.items()}
            assert found == expected, texts
            counters = await replay.session.counters()
            names = [name for name in {*counters, *drops} if "-filter-" in name and name.endswith("-packets")]
            assert {n: counters.get(n, 0) for n in names} == {n: drops[n] for n in names}, texts


@pytest.mark.parametrize("vlans", [(None, None), (100, 200)], ids=["untagged", "tagged"])
@pytest.mark.parametrize("name", ["softswitch", "bmv2"])
def test_the_pipeline_gives_libpcaps_verdicts(name, vlans):
    if name == "bmv2" and not shutil.which("simple_switch_grpc"):
        pytest.skip("simple_switch_grpc is not on PATH")
    asyncio.run(run(load_target(name), vlans))
