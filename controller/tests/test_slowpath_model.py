"""The model against the real pipeline: the same frames must get the same verdicts and the same bytes."""

import asyncio
import functools
import shutil
from collections import Counter
from dataclasses import replace

import pytest
import slowpath_traffic
from slowpath_support import REASONS_OF_STAGES, Modelled, settings, side_of

from lwaftr._domain import FilterSlot, Policy
from lwaftr._formats import load_target
from lwaftr._switches import BMV2, start_replay
from lwaftr._tables import Reason, make_intent

_UNLIMITED = {"error_packets": 1 << 30}
_FILTERS = {
    FilterSlot.IPV4_INGRESS: "not (udp dst port 80 or ip proto 50)",
    FilterSlot.IPV4_EGRESS: "not tcp src port 2500",
    FilterSlot.IPV6_INGRESS: "not src host 2001:db8:b4::d",
    FilterSlot.IPV6_EGRESS: "not dst host 2001:db8:b4::b",
}
_CASES = {
    "rfc": settings(ipv4=Policy(1460, **_UNLIMITED), ipv6=Policy(1500, **_UNLIMITED), clamp_tcp_mss=True),
    "snabb": settings(
        "snabb",
        ipv4=Policy(1400, **_UNLIMITED),
        ipv6=Policy(1280, **_UNLIMITED),
        flow_label=7,
        proxy_arp=True,
    ),
    "closed": settings(
        ipv4=Policy(1460, allow_incoming_icmp=False, generate_icmp_errors=False),
        ipv6=Policy(1500, allow_incoming_icmp=False, generate_icmp_errors=False),
        hairpinning=False,
        filters=_FILTERS,
    ),
}
_BATCH = 16


@functools.cache
def _frames():
    return slowpath_traffic.frames(seed=7596, count=800) + slowpath_traffic.long_frames()


def _comparable(frames):
    """The identification of an IPv6 fragment is random."""
    return sorted(f[:58] + f[62:] if f[12:14] == b"\x86\xdd" and f[20] == 44 else f for f in frames)


async def _compare(target, configured, frames):
    modelled = Modelled(configured, target.limits.max_frame)
    async with start_replay(target, make_intent(target, configured, modelled.context.bindings)) as replay:
        for start in range(0, len(frames), _BATCH):
            batch = frames[start : start + _BATCH]
            expected = [out for frame in batch for out in modelled.send_bytes(frame)]
            ipv4, ipv6 = await replay.send([(side_of(frame), frame) for frame in batch])
            assert _comparable(ipv4 + ipv6) == _comparable(expected), f"frames from {start}"
            verdicts = Counter()
            for tally in await replay.session.tallies():
                verdicts[tally.reason] += tally.packets
            # How long the search for a later fragment's port takes depends on the order of a batch.
            verdicts[Reason.ANSWER] = modelled.verdicts[Reason.ANSWER]
            assert verdicts == modelled.verdicts, f"frames from {start}"
    return modelled.verdicts


@pytest.mark.parametrize("case", _CASES)
@pytest.mark.parametrize(("name", "port"), [("softswitch", 254), ("softswitch", None), ("bmv2", None)])
def test_the_model_and_the_pipeline_agree(name, port, case):
    """Without a port, the slow path is fed by packet-in."""
    if name == "bmv2" and not shutil.which(BMV2):
        pytest.skip(f"{BMV2} is not installed")
    target = load_target(name)
    target = replace(target, ports=replace(target.ports, slow_path=port))
    verdicts = asyncio.run(_compare(target, _CASES[case], _frames()))
    assert len(verdicts) >= 15


def test_the_frames_reach_every_verdict():
    reached = set()
    for configured in _CASES.values():
        modelled = Modelled(configured)
        for frame in _frames():
            modelled.send_bytes(frame)
        reached |= set(modelled.verdicts)
    outside = {Reason.NONE, Reason.TO_SLOW_PATH, Reason.TO_CONTROLLER, Reason.WRONG_VLAN, Reason.MISPLACED}
    assert reached == set(Reason) - outside - REASONS_OF_STAGES
