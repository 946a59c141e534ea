"""Blocklists without a switch: their files, their records, and the order of their writes."""

import asyncio
import random
from collections import defaultdict
from dataclasses import replace
from functools import partial
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest

from lwaftr._domain import InputError, Match, NotFoundError, Records, blocklists, make_prefix
from lwaftr._formats import format_prefix, load, load_target, parse_blocklist, parse_expiry, parse_prefix
from lwaftr._p4runtime import DELETE, INSERT, Tables
from lwaftr._service import blocking
from lwaftr._switches import Blocklists
from lwaftr._tables import blocked, make_intent, settings

TARGET, NEVER = load_target("softswitch"), blocklists.NEVER
_EXAMPLE = load(Path(__file__).parents[2] / "examples/lwaftr.toml")
INTENT = make_intent(TARGET, _EXAMPLE.settings, _EXAMPLE.bindings)
WANTED = ["198.51.100.0/24", "203.0.113.7/32", "2001:db8:bad::/48"]
FILES = {
    "Spamhaus": "; A list\n; Expires: Wed, 23 Mar\n198.51.100.0/24 ; SBL1\n203.0.113.7/32 ; SBL2\n"
    "2001:db8:bad::/48 ; SBL3\n; EOF",
    "Spamhaus JSON": "".join(f'{{"cidr":"{each}","sblid":"SBL1","rir":"a;#"}}\n' for each in WANTED)
    + '{"type":"metadata","timestamp":1,"size":9,"records":3}\n',
    "FireHOL": "#\n# a_list\n# Entries : 2 subnets\n#\n198.51.100.0/24\n203.0.113.7\n2001:db8:bad::/48\n",
    "Team Cymru's netmasks": "# last updated\n198.51.100.0 255.255.255.0\n203.0.113.7/255.255.255.255\n"
    "2001:0DB8:0BAD::/48\n",
    "ranges and repeats": "198.51.100.0 - 198.51.100.255\n203.0.113.7-203.0.113.7\n203.0.113.7 # again\n"
    "2001:db8:bad::/48",
    "a spreadsheet": '"198.51.100.0/24",,\n,,\n\t203.0.113.7\xa0\n\ufeff2001:db8:bad:: / 48;\n',
}


def parsed(data, most=100):
    return [format_prefix(each) for each in sorted(parse_blocklist(data, "list.txt", most))]


@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize("kind", FILES)
def test_a_list_is_read_as_it_is_published(kind, encoding, line_end):
    assert parsed(FILES[kind].replace("\n", line_end).encode(encoding)) == WANTED


@pytest.mark.parametrize(
    "line, cause",
    [
        ("198.51.100.0/2", "could mean the one address or all of 192.0.0.0/2"),
        ("198.51.100.0/33", "no length from 0 to 32"),
        ("198.51.100.0/", "no length from 0 to 32"),
        ("198.51.100.0 0.0.0.255", "not a netmask"),
        ("010.0.0.1", "octal"),
        ("198.51.100", "not an IPv4 address"),
        ("198.51.100.9-198.51.100.1", "runs backwards"),
        ("198.51.100.1 198.51.100.2", "not a netmask"),
        ("bad.example", "not an IPv4 address"),
        ('{"cidr":"198.51.100.0/24","sbl', "not one whole JSON object"),
        ('{"asn":64496}', 'no "cidr"'),
        ("<!DOCTYPE html>", "web page"),
        pytest.param("1" * 5000, "over the limit", id="long"),
        ("0.0.0.1-0.0.255.254", "more than the 9 prefixes"),
    ],
)
def test_a_bad_line_is_refused_with_its_place(line, cause):
    with pytest.raises(InputError, match=rf"^list\.txt:2: .*{cause}"):
        parsed(f"192.0.2.0/24\n{line}\n".encode(), most=9)


def test_an_expiry_is_a_span_or_a_time_to_come():
    now = 1_800_000_000
    assert parse_expiry("2h", now) == now + 7201
    assert parse_expiry("2027-01-15T09:00:10+01:00", now) == now + 10
    for bad in ("0s", "30", "soon", "2020-01-01T00:00Z", "2027-06-01T00:00", "9999d"):
        with pytest.raises(InputError):
            parse_expiry(bad, now)


def after(records, planner):
    return records.changed(planner(None, records).edits)


def added(records, name, *texts, expiry=NEVER, target=TARGET):
    entries = dict.fromkeys(map(parse_prefix, texts), expiry)
    return after(records, partial(blocking.edit, target, name, None, [], entries))


def test_only_what_has_expired_goes():
    # These share a bucket.
    soon, later, never = (format_prefix(make_prefix(4093 * n, 32, False)) for n in (1, 2, 3))
    records = added(added(added(Records(), "a", never), "a", later, expiry=200), "a", soon, expiry=100)
    ((key, bucket),) = records.of(blocklists.BUCKETS).items()
    assert blocklists.first_expiry(bucket) == 100
    records = after(records, partial(blocking.expiring, [key], 100))
    left = {parse_prefix(later): 200, parse_prefix(never): NEVER}
    assert blocklists.unpack(records.get(blocklists.BUCKETS, key)) == left
    assert blocklists.lists_in(records)["a"].size == 2


def test_what_does_not_fit_or_is_not_there_is_refused():
    small = replace(TARGET, limits=replace(TARGET.limits, blocklist_prefixes=2))
    records = added(added(Records(), "a", "10.0.0.0/8"), "b", "10.0.0.0/8")
    with pytest.raises(InputError, match="3 prefixes in all lists do not fit"):
        added(records, "a", "::1", target=small)
    with pytest.raises(NotFoundError, match=r"no entry 10\.0\.0\.1/32, though 10\.0\.0\.0/8 covers it"):
        blocking.edit(TARGET, "a", None, [parse_prefix("10.0.0.1")], {}, None, records)
    for number in range(30):
        records = added(records, f"list{number}", "::1")
    with pytest.raises(InputError, match="32 blocklists already"):
        added(records, "more", "::1")


def test_a_prefix_that_covers_an_address_of_ours_draws_a_warning():
    def covered(*texts):
        found = blocking.warnings(intent, "a", map(parse_prefix, texts))
        return [each.partition(" covers ")[2].partition(", with ")[0] for each in found]

    softwire, (instance,) = next(iter(INTENT.bindings)), INTENT.settings.instances
    side = replace(instance.ipv4, next_hop_ip=ip_address("10.0.0.1"))
    intent = replace(INTENT, settings=replace(INTENT.settings, instances=(replace(instance, ipv4=side),)))
    assert covered("8.0.0.0/8", "2001:db9::/32") == []
    assert covered(str(ip_network((softwire.ipv4, 20), strict=False))) == ["the subscribers' own pool"]
    assert covered("10.0.0.0/8") == ["a next hop"]
    assert covered(str(side.ip), str(ip_address(softwire.br)))[:1] == ["the lwAFTR's own address"]
    assert {"a BR address", "a B4"} < set(covered("::/0"))


class Died(Exception):
    pass


class WatchedRows(Tables):
    """Takes the stage's writes one at a time, in a random order, and works out the verdicts after each."""

    def __init__(self, rng, rows, watch):
        super().__init__(None, None)
        self.rng, self.rows, self.watch, self.rows_read = rng, rows, watch, 0
        self._mirror[settings.TABLE] = {"written": True}

    async def read(self, table):
        self.rows_read += len(self.rows[table]) * table.prefix
        yield list(self.rows[table].items())

    async def clear_counter(self, name, cells):
        pass

    async def carry_out(self, steps, **_):
        for step in steps:
            for kind, table, key, action in self.rng.sample(step, len(step)):
                assert (key in self.rows[table]) == (kind != INSERT)
                self.rows[table].pop(key) if kind == DELETE else self.rows[table].update({key: action})
                self.rows_written += 1
                self.watch()


PROBES = [(ipv6, top << (124 if ipv6 else 28)) for ipv6 in (False, True) for top in range(16)]


def verdicts_of_rows(rows):
    gate = rows[blocked.GATE].get(blocked.Only(), blocked.Block())
    found = []
    for end in (0, 1):
        for ipv6, address in PROBES:
            bits, number = 128 if ipv6 else 32, 2 * end + ipv6
            keys = ((address >> bits - n << bits - n, n) for n in range(4, -1, -1))
            row = next(filter(None, map(rows[blocked.PREFIXES[number]].get, keys)), (0, 0))
            found.append(row[gate.live] & gate.enabled * (gate.tables >> number & 1))
    return found


def verdicts_of_lists(records):
    return [
        sum(
            1 << each.slot
            for name, each in blocklists.lists_in(records).items()
            if each.match in (end, Match.BOTH)
            and blocklists.covering(records, name, make_prefix(address, 4, ipv6))
        )
        for end in (Match.SOURCE, Match.DESTINATION)
        for ipv6, address in PROBES
    ]


def random_change(rng, records):
    name, prefixes = rng.choice("abc"), set()
    for ipv6, address in rng.sample(PROBES, rng.choice([1, 1, 8])):
        open_bits = (128 if ipv6 else 32) - (length := rng.choice([0, 1, 2, 3, 3, 4, 4, 4]))
        prefixes.add(make_prefix(address >> open_bits << open_bits, length, ipv6))
    entries = dict.fromkeys(prefixes, NEVER)
    if name in blocklists.lists_in(records) and rng.random() < 0.2:
        return after(records, partial(blocking.delete, name))
    if rng.random() < 0.5:
        return after(records, partial(blocking.edit, TARGET, name, None, [], entries))
    buckets = blocking.in_buckets(name, prefixes, NEVER)
    return after(records, partial(blocking.load, TARGET, name, rng.choice(list(Match)), buckets))


@pytest.mark.parametrize("few", [0, 1000], ids=["sweeping all rows", "searching"])
def test_every_write_leaves_the_old_lists_or_the_new_wherever_a_controller_dies(few, monkeypatch):
    monkeypatch.setattr(blocked, "_FEW", few)
    rng, rows, allowed = random.Random(few), defaultdict(dict), []

    def watch():
        seen = verdicts_of_rows(rows)
        assert seen in allowed
        del allowed[: allowed.index(seen)]
        if rng.random() < 0.02:
            raise Died

    async def take_over():
        stage = Blocklists(tables := WatchedRows(rng, rows, watch), TARGET)
        await stage.survey()
        return stage, tables

    async def hold(stage, records):
        await stage.hold(intent := replace(INTENT, records=records), None)
        while stage.behind:
            await stage.hold(intent, None)

    async def run():
        records, (stage, _), deaths = Records(), await take_over(), 0
        for _ in range(50):
            for _ in range(rng.randint(1, 2)):
                records = random_change(rng, records)
            allowed[:] = verdicts_of_rows(rows), verdicts_of_lists(records)
            try:
                await hold(stage, records)
            except Died:
                (stage, _), deaths = await take_over(), deaths + 1
                continue
            assert verdicts_of_rows(rows) == allowed[-1]
            assert all(row.first == row.second != 0 for t in blocked.PREFIXES for row in rows[t].values())
            if rng.random() < 0.3:
                stage, tables = await take_over()
                await hold(stage, records)
                assert (tables.rows_read, tables.rows_written) == (0, 0)
        assert deaths > 3

    asyncio.run(run())
