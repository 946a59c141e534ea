"""Which of several entries a packet meets, by the P4Runtime specification."""

import random

import pytest
from softswitch_rig import (
    DELETE,
    FIXED,
    INSERT,
    MASKED,
    PREFIXES,
    probe,
)


def test_constant_entries_match_in_order(client):
    assert client.results(*(probe(FIXED, small) for small in (0x12, 0x13, 0x22))) == [1, 2, 404]


def test_the_longest_prefix_wins(client):
    base = 0xABCD << 112
    lengths = (16, 64, 65, 128)
    entries = [client.entry("prefixes", {"wide": (base, length)}, "answer", length) for length in lengths]
    assert client.write(INSERT, client.entry("prefixes", {}, "answer", 1), *entries) == []
    keys = base, base | 1, base | 1 << 63, base | 1 << 64, 5
    assert client.results(*(probe(PREFIXES, wide=key) for key in keys)) == [128, 65, 64, 16, 1]


@pytest.mark.parametrize("n_masks", [1, 4, 60])
def test_ternary_matching_agrees_with_a_linear_search(client, n_masks):
    rng = random.Random(n_masks)
    widths = {"nibble": 4, "address": 32, "wide": 128}

    def random_mask(bits):
        prefix = (1 << bits) - (1 << rng.randrange(bits))
        short = (1 << bits) - (1 << bits - rng.randint(9, 16))
        return rng.choice([0, 0, (1 << bits) - 1, prefix, short, short, rng.getrandbits(bits)])

    def random_key(near=None):
        if near is None:
            return {name: rng.getrandbits(bits) for name, bits in widths.items()}
        return {name: near[name] ^ rng.getrandbits(1) << rng.randrange(bits) for name, bits in widths.items()}

    masks = [
        {"nibble": rng.choice([0, 15]), "address": random_mask(32), "wide": random_mask(128)}
        for _ in range(n_masks)
    ]
    seeds = [random_key() for _ in range(60)]
    rows = {p: (rng.getrandbits(1), rng.choice(seeds), rng.choice(masks)) for p in range(1, 400)}
    rows[40] = 1, seeds[0], dict.fromkeys(widths, 0)

    def entity(priority):
        bank, key, mask = rows[priority]
        match = {name: (key[name] & mask[name], mask[name]) for name in ("address", "wide") if mask[name]}
        match |= {"bank": bank, "nibble": key["nibble"] if mask["nibble"] else None}
        return client.entry("masked", match, "answer", priority, priority=priority)

    def winner(bank, key):
        def matches(row):
            return row[0] == bank and not any((key[name] ^ row[1][name]) & row[2][name] for name in widths)

        return max((priority for priority, row in rows.items() if matches(row)), default=0)

    assert client.write(INSERT, *map(entity, rows)) == []
    for _ in range(2):
        keys = [(rng.getrandbits(1), random_key(rng.choice([None, *seeds[:9], *seeds]))) for _ in range(300)]
        frames = [probe(MASKED, key["nibble"] << 4 | bank, key["address"], key["wide"]) for bank, key in keys]
        assert client.results(*frames) == [winner(*key) for key in keys]
        doomed = rng.sample(sorted(rows), len(rows) * 3 // 4)
        assert client.write(DELETE, *map(entity, doomed)) == []
        for priority in doomed:
            del rows[priority]
