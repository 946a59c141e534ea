"""What translated programs compute: against Python, against BMv2, and under the sanitizers."""

import random
import zlib

import pytest
from softswitch_rig import Bmv2, Client, Softswitch, needs_bmv2, program, with_hint

REPORT_BYTES = 22
TOO_SHORT, FORBIDDEN, WRONG_CHECKSUM = 0x80, 0x40, 0x20


def operands(operation, a=0, b=0, x=0, y=0, shape=0, c=0, odd=0):
    """The first header of language.p4."""
    packed = (shape << 70 | c << 67 | odd).to_bytes(9)
    return bytes([operation]) + packed + a.to_bytes(2) + b.to_bytes(2) + x.to_bytes(16) + y.to_bytes(16)


def edgy(rng, bits):
    return rng.choice([0, 1, (1 << bits) - 1, 1 << bits - 1, rng.getrandbits(bits), rng.getrandbits(bits)])


def random_frames(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        numbers = [edgy(rng, bits) for bits in (16, 16, 128, 128, 2, 3, 67)]
        frame = operands(rng.randrange(32), *numbers) + rng.randbytes(
            rng.choice([0, 1, 2, 6, 7, 8, 33, 9000])
        )
        yield frame[: rng.randint(1, 60)] if rng.random() < 0.1 else frame


def run(switch, frames):
    with switch, Client(switch.address, "language") as client:
        return client.exchange(frames)


def signed(value):
    return value - (value >> 15 << 16)


def test_arithmetic_agrees_with_python():
    models = {
        0: lambda a, b, x, y: x + y,
        1: lambda a, b, x, y: x - y,
        2: lambda a, b, x, y: x * y,
        3: lambda a, b, x, y: max(a - b, 0),
        4: lambda a, b, x, y: min(a + b, 0xFFFF),
        5: lambda a, b, x, y: x << (a & 255),
        6: lambda a, b, x, y: x >> (a & 255),
        8: lambda a, b, x, y: x >> 29 & (1 << 72) - 1,
        10: lambda a, b, x, y: 1 if x < y else 2 if x == y else 3,
        12: lambda a, b, x, y: max(-0x8000, min(signed(a) - signed(b), 0x7FFF)) & 0xFFFF,
        13: lambda a, b, x, y: signed(a) < signed(b),
        14: lambda a, b, x, y: zlib.crc32(x.to_bytes(16) + a.to_bytes(2)),
        24: lambda a, b, x, y: 1 if a > b else x,
        25: lambda a, b, x, y: a << (b & 31) & 0xFFFF,
    }
    rng = random.Random(1)
    cases = [(op, [edgy(rng, bits) for bits in (16, 16, 128, 128)]) for op in models for _ in range(40)]
    answers = run(Softswitch(), [operands(op, *numbers) for op, numbers in cases])
    for (op, numbers), answer in zip(cases, answers, strict=True):
        assert int.from_bytes(answer[:16]) == models[op](*numbers) % 2**128, (op, numbers)


def test_headers_errors_checksums_and_recirculation():
    tagged = operands(22, shape=1, c=4)
    summed = operands(30, shape=3) + b"\x01\x02\x03"
    cases = [
        (b"short", TOO_SHORT, b"short"),
        (operands(30, shape=2) + b"\0\3", FORBIDDEN, operands(30, shape=2) + b"\0\3"),
        (operands(21, a=0x123) + b"rest", 0, operands(21, a=0x123) + b"\x01\x23rest"),
        (tagged + b"\x11\x11rest", 0, tagged + b"rest"),
        (summed + b"\xfb\xf9\x04", 0, summed + b"\xfb\xf9\x04"),
        (summed + b"\0\0\x04", WRONG_CHECKSUM, summed + b"\xfb\xf9\x04"),
        (operands(31, a=77, b=30), 0x14, operands(30, a=77, b=30)),
    ]
    answers = run(Softswitch(), [frame for frame, _, _ in cases])
    assert [(answer[16], answer[REPORT_BYTES:]) for answer in answers] == [case[1:] for case in cases]
    assert answers[-1][17] == 77


@needs_bmv2
def test_random_frames_come_out_as_from_bmv2():
    frames = list(random_frames(2, 2500))
    # A recirculated frame may overtake or fall behind in BMv2.
    assert sorted(run(Softswitch(), frames)) == sorted(run(Bmv2(), frames))


@pytest.mark.parametrize(
    "hints",
    [
        pytest.param([("rare_headers", "o")], id="general code only"),
        [("rare_headers", "outer", "summed")],
        [("usual_values", "peeked", 0, "carried", 0, 1)],
        [("optional_headers", "inner", "summed")],
        pytest.param(
            [
                ("rare_headers", "inner", "summed"),
                ("usual_values", "peeked", 0),
                ("usual_headers_for_sums", "summed"),
                ("usual_headers_for_tags", "inner"),
                ("usual_values_for_tags", "peeked"),
            ],
            id="further kinds",
        ),
    ],
)
def test_hints_change_no_result(hints):
    frames, config = list(random_frames(4, 2500)), program("language")
    for hint in hints:
        with_hint(config, *hint)
    with Softswitch() as switch, Client(switch.address) as client:
        client.push(config)
        assert client.exchange(frames) == run(Softswitch(), frames)


def test_the_sanitizers_find_nothing_and_change_nothing():
    frames = list(random_frames(3, 2500))
    assert run(Softswitch(sanitize=True), frames) == run(Softswitch(), frames)
