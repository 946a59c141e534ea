"""Random filters on random frames: the rows must give the verdicts of libpcap, which gets the whole text."""

import random
import re
from pathlib import Path

import pytest
from filter_samples import (
    V4,
    V6,
    compiled,
    compiled_or_none,
    libpcap_verdicts,
    random_expression,
    random_frame,
)

from lwaftr._domain import InputError
from lwaftr._filters import parse
from lwaftr._filters.key import DEEP_FIELDS, IPV4_KEY, IPV6_KEY, key_of, read_key

FRAMES = {
    slot: [random_frame(rng, slot == V6) for _ in range(300)]
    for slot in (V4, V6)
    for rng in [random.Random(1)]
}


@pytest.mark.parametrize("slot", [V4, V6])
@pytest.mark.parametrize("seed", range(3))
def test_rows_give_libpcaps_verdicts(slot, seed):
    rng, discerning = random.Random(seed), 0
    for _ in range(30):
        text = random_expression(rng)
        try:
            rows = compiled(text, slot)
        except InputError as error:
            assert "not in the ACL key" in error.cause, text
            continue
        expected = libpcap_verdicts(text, FRAMES[slot])
        assert [rows.passes(frame) for frame in FRAMES[slot]] == expected, text
        discerning += len(set(expected)) == 2
        # A tight table makes the compiler merge rows.
        if len(rows.rows) > 8 and (merged := compiled_or_none(text, slot, capacity=len(rows.rows) - 1)):
            assert len(merged.rows) < len(rows.rows)
            assert [merged.passes(frame) for frame in FRAMES[slot]] == expected, text
    assert discerning >= 8


def _absent_fields(slot, frame):
    if slot == V6:
        return [] if frame[20] == 6 else ["tcp_flags"]
    tcp, ports = ["tcp_flags", "tcp_window"], ["src_port", "dst_port", "identifier", "sequence"]
    ports += ["transport_8", "transport_10", "transport_12", "transport_14", "present"]
    if frame[12:14] == b"\x08\x06":
        return [
            *tcp,
            *ports,
            "ihl",
            "tos",
            "total_length",
            "identification",
            "flags",
            "fragment",
            "ttl",
            "protocol",
        ]
    if int.from_bytes(frame[20:22]) & 0x1FFF or frame[23] not in (1, 6, 17, 33, 132, 136):
        return ["arp_operation", *tcp, *ports]
    return ["arp_operation", *([] if frame[23] == 6 else tcp)]


@pytest.mark.parametrize("slot", [V4, V6])
def test_garbage_in_the_fields_of_absent_headers_changes_no_verdict(slot):
    rng, key = random.Random(7), key_of(slot)
    for _ in range(30):
        text = random_expression(rng)
        if not (rows := compiled_or_none(text, slot)) or not rows.rows:
            continue
        cubes = [(*key.cube(**{n: (v, m) for n, v, m in row.fields}), row.permit) for row in rows.rows]
        for frame, expected in zip(FRAMES[slot], libpcap_verdicts(text, FRAMES[slot]), strict=True):
            _, absent = key.cube(**dict.fromkeys(_absent_fields(slot, frame), 0))
            # The garbage that is likeliest to mislead is what some row looks for.
            bits = read_key(slot, frame) & ~absent | rng.choice(cubes)[0] & absent
            assert (
                next((permit for value, mask, permit in cubes if bits & mask == value), True) == expected
            ), text


def test_damaged_filters_are_refused_or_mean_what_libpcap_says():
    rng, accepted = random.Random(3), 0
    spare = [
        "(",
        ")",
        "not",
        "and",
        "or",
        "src",
        "host",
        "port",
        "80",
        "[",
        "]",
        "/",
        "\\",
        ":",
        "\0",
        "é",
        "vlan",
    ]
    for _ in range(120):
        words = random_expression(rng, depth=1).split()
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(2)] = rng.sample(spare, rng.randrange(2))
        text = " ".join(words)
        if rows := compiled_or_none(text, V4):
            expected = libpcap_verdicts(parse(rows.source).pflang, FRAMES[V4])
            assert [rows.passes(frame) for frame in FRAMES[V4]] == expected, text
            accepted += 1
    assert 10 < accepted < 110


def test_the_keys_are_those_of_the_p4_source():
    source = (Path(__file__).parents[2] / "p4src/core/filters.p4").read_text()
    keys = [re.findall(r'ternary +@name\("(\w+)"\)', control) for control in source.split("\ncontrol ")[1:]]
    assert [sorted(names) for names in keys] == [
        sorted(key.widths.keys() - DEEP_FIELDS) for key in (IPV4_KEY, IPV6_KEY)
    ]
