"""Prefix tables: on the softswitch and on BMv2 against one model, and the trie on its own beside a reader."""

import random
import subprocess
from pathlib import Path

import pytest
from softswitch_rig import DELETE, INSERT, MODIFY, Client, probe

import p4softswitch
from cached_build import build, read_sources

_BITS = {"small": 8, "address": 32, "wide": 128}
# In the order of their numbers in a frame: the prefix field, and the exact one.
_TABLES = {
    "ipv4": ("address", None),
    "ipv6": ("wide", None),
    "routed_ipv4": ("address", "small"),
    "routed_ipv6": ("wide", "small"),
    "behind_wide": ("small", "wide"),
}
_NEEDED = ("prefixes.c", "prefixes.h", "prefix_lookup.h", "support.c", "support.h", "pipeline.h")


@pytest.fixture(scope="module")
def client(switch):
    with Client(switch.address, "prefixes") as connected:
        yield connected


@pytest.mark.parametrize("table", _TABLES)
def test_the_longest_prefix_wins_as_rows_come_and_go(client, table):
    field, exact = _TABLES[table]
    bits, rng, held = _BITS[field], random.Random(table), {}
    groups = [0, 1, 2 ** _BITS[exact] - 1] if exact else [None]
    models = [0, 2**bits - 1, rng.getrandbits(bits)]

    def near():
        return rng.choice(models) ^ rng.getrandbits(rng.randint(0, bits))

    def cut(value, length):
        return value >> bits - length << bits - length, length

    def entry(row, *action):
        return client.entry(table, {exact: row[0], field: row[1] if row[1][1] else None}, *action)

    def write(kind, rows):
        held.update({row: rng.randrange(1, 2**32) for row in rows})
        assert client.write(kind, *(entry(row, "answer", held[row]) for row in rows)) == []

    def check():
        keys = [(rng.choice(groups), near()) for _ in range(150)]
        frames = [
            probe(list(_TABLES).index(table), **{field: value}, **({exact: group} if exact else {}))
            for group, value in keys
        ]
        matches = ([held.get((group, cut(value, n))) for n in range(bits, -1, -1)] for group, value in keys)
        assert client.results(*frames) == [next(filter(None, found), 0) for found in matches]

    for count in (3, 200):
        rows = ((rng.choice(groups), cut(near(), rng.randint(0, bits))) for _ in range(count))
        write(INSERT, [row for row in dict.fromkeys(rows) if row not in held])
        check()
    write(MODIFY, list(held)[::3])
    for step in (2, 1):
        gone = list(held)[::step]
        assert client.write(DELETE, *map(entry, gone)) == []
        for row in gone:
            del held[row]
        check()
        assert len(client.read(client.entry(table))) == len(held)


def test_a_program_may_bring_its_own_prefixes(client):
    addresses = (0x0A010203, 0x0A020304, 0x0B000000)
    assert client.results(*(probe(len(_TABLES), address=a) for a in addresses)) == [16, 8, 404]


@pytest.mark.parametrize("bits", [32, 128])
def test_a_reader_is_not_disturbed_by_changes(bits):
    runtime = read_sources(Path(p4softswitch.__file__).with_name("_c"))
    churn = Path(__file__).with_name("prefix_churn.c").read_text()
    program = build("prefix-churn", {name: runtime[name] for name in _NEEDED} | {"main.c": churn})
    subprocess.run([program, str(bits), "10000"], check=True)
