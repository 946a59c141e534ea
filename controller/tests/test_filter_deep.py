"""Filters that read the bytes of the stage `deep-filters`, in which a frame may end."""

import asyncio
import random
import shutil
from dataclasses import replace

import pytest
from filter_samples import V4, V6, compiled, ethernet, ipv6_packet, libpcap_verdicts
from test_filter_pipeline import B4, BR, SUBSCRIBER, intent_for

from lwaftr._domain import FilterSlot, FilterSource, InputError
from lwaftr._filters import untagged
from lwaftr._formats import load_target
from lwaftr._switches import start_replay
from lwaftr._tables import Side, compile_for

_ENCAPSULATION_LIMIT = bytes.fromhex("04000401 04010100")


def _ipv4(rng, side, protocol, options, size):
    ends = [bytes(map(int, SUBSCRIBER.split("."))), b"\xc6" + rng.randbytes(3)]
    header = bytes(
        [0x45 + options // 4, 0, 0, 20 + options + size, *rng.randbytes(2), 0, 0, 64, protocol, 0, 0]
    )
    payload = bytearray(rng.randbytes(options + size))
    if protocol == 6:
        payload[options + 13] &= ~2
    return header + b"".join(ends if side == Side.IPV6 else ends[::-1]) + payload


def _frames():
    """Of every shape that the parser tells apart, and ending at each of the deep bytes. None is padded."""
    rng, frames = random.Random(1), {Side.IPV4: [], Side.IPV6: []}
    shapes = [(17, 0, size) for size in range(8, 18)] + [(47, 0, size) for size in range(18)]
    shapes += [
        (p, options, size) for p, size in ((6, 20), (17, 9), (47, 2)) for options in (0, 4, 8, 12, 20, 40)
    ]
    for side in frames:
        for shape in shapes:
            packet = _ipv4(rng, side, *shape)
            if side == Side.IPV4:
                frames[side].append(ethernet(rng, 0x0800, packet)[: 14 + len(packet)])
                continue
            for next_header, option in ((4, b""), (60, _ENCAPSULATION_LIMIT)):
                frames[side].append(
                    ethernet(rng, 0x86DD, ipv6_packet(rng, next_header, option + packet, B4, BR))
                )
    for protocol, sizes in ((17, range(6, 38)), (6, range(20, 38))):
        frames[Side.IPV6] += (
            ethernet(rng, 0x86DD, ipv6_packet(rng, protocol, rng.randbytes(n))) for n in sizes
        )
    return frames


FRAMES = _frames()


@pytest.mark.parametrize(
    "slot, text",
    [
        (V4, "udp[8] & 7 = 7"),
        (V4, "not udp[8] & 7 = 7"),
        (V4, "udp[15] > 127 or ip"),
        (V4, "ip[4] > 127 or udp[12:2] >= 0"),
        (V4, "not (ip[4] > 127 and udp[9] < 99) and not tcp[13] & 16 != 0"),
        (V4, "not ip[4] > 127 and not udp[14] = 0 or udp"),
        (V4, "not tcp[8:4] < 0x80000000"),
        (V6, "ip6[62:2] > 30000"),
        (V6, "ip6[6] = 4 and ip6[49] = 17 and not ip6[68] & 1 = 1 or ip6[6] = 6"),
        (V6, "ip6[75] >= 0 or ip6"),
    ],
)
def test_a_short_frame_is_rejected_just_where_libpcap_reads_past_its_end(slot, text):
    rows, frames = compiled(text, slot), FRAMES[Side(slot == V6)]
    expected = libpcap_verdicts(text, frames)
    assert [rows.passes(frame) for frame in frames] == expected
    assert len(set(expected)) == 2


def test_a_long_list_of_deep_clauses_takes_a_row_for_each_and_few_for_short_frames():
    text = "\n".join(f"not src host 10.0.{n}.1\nnot udp[8:2] = {3 * n}" for n in range(250))
    assert len(compiled(text).rows) == 501
    assert len(compiled(" or ".join(f"ip6[62:2] = {3 * n}" for n in range(500)), V6).rows) <= 505


def test_a_target_without_the_stage_names_it():
    target = load_target("tofino1")
    settings = intent_for(target, (None, None)).settings
    with pytest.raises(InputError, match="needs the stage `deep-filters`, which this target lacks"):
        compile_for(target, settings, V4, FilterSource("udp[8] & 7 = 7"))


def _parity(base, offsets):
    return " ^ ".join(f"{base}[{at}]" for at in offsets).join("()") + " & 16 = 0"


async def _run(target, vlan):
    tag = b"" if vlan is None else b"\x81\x00" + vlan.to_bytes(2)
    intent = intent_for(target, (vlan, vlan))
    arrivals = [(side, frame[:12] + tag + frame[12:]) for side in FRAMES for frame in FRAMES[side]]

    async def send_all(filters):
        replay.session.change_intent(replace(intent, filters=filters), intent.settings.instances[0])
        await replay.session.flush()
        before = await replay.session.counters()
        sent = [await replay.send(arrivals[at : at + 16]) for at in range(0, len(arrivals), 16)]
        after = await replay.session.counters()
        denied = [
            after.get(n, 0) - before.get(n, 0) for n in (f"drop-ingress-filter-ipv{v}-packets" for v in "46")
        ]
        return [
            [untagged(frame) for each in sent for frame in each[side]] for side in Side if side < 2
        ], denied

    async with start_replay(target, intent) as replay:
        unfiltered, _ = await send_all({})
        assert all(len(frames) >= len(FRAMES[Side.IPV4]) for frames in unfiltered)
        for turn in range(8):
            v4 = f"not udp[{8 + turn}] & 16 = 0 and not tcp[{8 + turn}] & 16 = 0"
            texts = v4, _parity("ip6", range(44 + 4 * turn, 48 + 4 * turn))
            slots = FilterSlot.IPV4_EGRESS, FilterSlot.IPV6_EGRESS
            sent, _ = await send_all({slot: compiled(t, slot) for slot, t in zip(slots, texts, strict=True)})
            for text, left, frames in zip(texts, sent, unfiltered, strict=True):
                passed = zip(frames, libpcap_verdicts(text, frames), strict=True)
                assert sorted(left) == sorted(frame for frame, passes in passed if passes), text
            _, denied = await send_all(
                {slot: compiled(t, slot) for slot, t in zip((V4, V6), texts, strict=True)}
            )
            assert denied == [libpcap_verdicts(texts[side], FRAMES[side]).count(False) for side in FRAMES], (
                texts
            )


@pytest.mark.parametrize("name, vlan", [("softswitch", None), ("softswitch", 7), ("bmv2", 7)])
def test_the_pipeline_reads_each_deep_byte_as_libpcap_does(name, vlan):
    if name == "bmv2" and not shutil.which("simple_switch_grpc"):
        pytest.skip("simple_switch_grpc is not on PATH")
    asyncio.run(_run(load_target(name), vlan))
