"""After every single update of any change, a port reaches only its holder before or after, or nobody.

That holds wherever a controller dies, and the next one ends with the right tables by the switch's record.
"""

import asyncio
import contextlib
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest
from service_support import BINDING_TABLES, FIRST, random_table, softwires

from lwaftr._domain import Behaviour, BindingTable, Settings, Sizes
from lwaftr._p4runtime import DELETE, INSERT, Tables
from lwaftr._state import Entry, open_store, pack_change
from lwaftr._switches import BindingWriter, bindings
from lwaftr._tables import Intent

ADDRESSES = range(FIRST, FIRST + 3)
DIRECTIONS = ("destinations", "sources")
# The first of each run of ports that these layouts treat alike, and both readings of their offsets.
PORTS = [1, 2, 3, 4, *range(0, 1 << 16, 1 << 12)]


class Cut(Exception):
    """The controller dies."""


class Switch:
    """Tables that take a write's updates in any order, and refuse what P4Runtime refuses."""

    def __init__(self, rng, capacity=100):
        self.rows = {table.name: {} for table in BINDING_TABLES}
        self.rng, self.sizes = rng, Sizes(capacity, 100, 8, 2, 2)
        self.watch, self.updates_left, self.written, self.read_whole = lambda: None, -1, 0, False

    async def connect(self, log):
        schema = SimpleNamespace(update=lambda w: w, inserts=list, codec=lambda _: SimpleNamespace(size=8))
        tables = Tables(self, schema)
        tables.read, self.read_whole = self.read, False
        writer = BindingWriter(tables, self.sizes)
        await writer.adopt(log.intent, log.revision, log.store, 1000)
        writer.want(log.intent, log.revision)
        return writer

    async def write(self, updates):
        updates = list(updates)
        for kind, table, key, action in self.rng.sample(updates, len(updates)):
            if not self.updates_left:
                raise Cut
            assert (key in self.rows[table.name]) == (kind != INSERT)
            if kind == DELETE:
                del self.rows[table.name][key]
            else:
                self.rows[table.name][key] = action
            assert len(self.rows["softwires"]) <= self.sizes.softwires
            self.written, self.updates_left = self.written + 1, self.updates_left - 1
            self.watch()

    async def read(self, table, keys=None):
        self.read_whole |= keys is None and table.name == "softwires"
        yield [row for row in self.rows[table.name].items() if keys is None or row[0] in keys]

    def reached(self, direction, ipv4, port):
        """The B4 and BR that the pipeline's lookups give."""
        mask, first_port = self.rows[direction].get((ipv4,), (0, 1 << 16))
        if port < first_port or not (row := self.rows["softwires"].get((ipv4, port & mask, mask))):
            return None
        br = self.rows["br_addresses"][row.br,]
        assert row.br and self.rows["br_indices"][br] == (row.br,)
        return row.b4, br.address

    def assert_holds(self, log):
        table, wanted = log.intent.bindings, log.holders()
        assert len(self.rows["softwires"]) == len(table)
        assert len(self.rows["br_addresses"]) - 1 == len(self.rows["br_indices"]) == len(table.br_addresses)
        for direction in DIRECTIONS:
            assert len(self.rows[direction]) == len(table.addresses)
            assert {place: self.reached(direction, *place) for place in wanted} == wanted


class Log:
    def __init__(self, store, table, rule=True):
        self.store, self.intent = store, Intent(Settings(()), BindingTable(), {})
        self.append(table, rule)

    def append(self, table, rule=True):
        """Returns the addresses that change."""
        change = self.intent.bindings.change_to(BindingTable(table))
        self.revision = self.store.append([Entry(pack_change(change), rfc_port_exclusion=rule)])
        settings = replace(self.intent.settings, behaviour=Behaviour(rfc_port_exclusion=rule))
        self.intent = Intent(settings, self.intent.bindings.changed(change), {})
        return list(change.by_address())

    def holders(self):
        table, rule = self.intent.bindings, self.intent.rfc_port_exclusion
        found = {(ipv4, port): table.holder(ipv4, port, rule) for ipv4 in ADDRESSES for port in PORTS}
        return {place: holder and (holder.b4, holder.br) for place, holder in found.items()}


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    monkeypatch.setattr(bindings, "_ROUND", 1)


async def check_changes(rng, store):
    tables = [random_table(rng, 3) for _ in range(6)]
    switch = Switch(rng, rng.choice([100, max(map(len, tables))]))
    log = Log(store, tables[0], rule := rng.random() < 0.5)
    await (writer := await switch.connect(log)).write_all()
    # A port only ever moves on through the revisions, so a holder who has gone never comes back.
    versions, reached = [log.holders()], {}

    def watch():
        for place in versions[0]:
            for direction in DIRECTIONS:
                if holder := switch.reached(direction, *place):
                    later = range(reached.get((direction, place), 0), len(versions))
                    reached[direction, place] = min(n for n in later if versions[n][place] == holder)

    switch.watch = watch
    for table in tables[1:]:
        flips = rng.random() < 0.15
        addresses = log.append(table, rule := rule ^ flips)
        versions.append(log.holders())
        switch.updates_left = rng.choice([-1, rng.randrange(20)])
        try:
            if writer:
                writer.want(log.intent, log.revision, addresses if rng.random() < 0.5 and not flips else None)
            elif rng.random() < 0.7:
                writer = await switch.connect(log)
            for _ in range(rng.randrange(5) if writer else 0):
                if (await writer.write_round())[1]:
                    switch.assert_holds(log)
                    reached |= {(d, place): len(versions) - 1 for d in DIRECTIONS for place in versions[0]}
        except Cut:
            writer = None

    switch.updates_left = -1
    await (writer := await switch.connect(log)).write_all()
    switch.assert_holds(log)
    assert not await writer.check()
    switch.written = 0
    await (await switch.connect(log)).write_all()
    assert not switch.written and not switch.read_whole


def test_no_prefix_of_the_writes_delivers_to_a_stranger():
    for seed in range(250):
        with open_store(None) as store:
            asyncio.run(check_changes(random.Random(seed), store))


def test_subscribers_whom_a_change_leaves_alone_never_miss_through_a_takeover():
    async def check(rng, store):
        switch, log = Switch(rng), Log(store, old := random_table(rng, 3))
        await (writer := await switch.connect(log)).write_all()
        before = log.holders()
        log.append(s._replace(br=s.br + rng.randrange(2)) for s in old if rng.random() < 0.8)
        kept = dict(before.items() & log.holders().items())

        def watch():
            for direction in DIRECTIONS:
                assert {place: switch.reached(direction, *place) for place in kept} == kept

        switch.watch, switch.updates_left = watch, rng.randrange(10)
        with contextlib.suppress(Cut):
            writer.want(log.intent, log.revision)
            await writer.write_all()
        switch.updates_left = -1
        await (await switch.connect(log)).write_all()
        switch.assert_holds(log)
        assert not switch.read_whole

    for seed in range(100):
        with open_store(None) as store:
            asyncio.run(check(random.Random(seed), store))


def test_the_same_revision_of_another_history_is_not_believed():
    async def check(ours, theirs):
        switch = Switch(random.Random(1))
        await (await switch.connect(Log(theirs, softwires(3)))).write_all()
        await (await switch.connect(log := Log(ours, softwires(3, b4=7)))).write_all()
        switch.assert_holds(log)

    with open_store(None) as ours, open_store(None) as theirs:
        asyncio.run(check(ours, theirs))


def test_a_small_change_overtakes_a_large_one():
    async def check(store):
        switch, log = Switch(random.Random(1)), Log(store, [])
        await (writer := await switch.connect(log)).write_all()
        log.append(table := softwires(30, length=2))
        writer.want(log.intent, log.revision)
        (late,) = softwires(1, FIRST + 99)
        addresses = log.append([*table, late])
        writer.want(log.intent, log.revision, addresses)
        assert await writer.write_round() == (True, False)
        assert switch.reached("sources", late.ipv4, 1024) == (late.b4, late.br) and writer.remaining == 27

    with open_store(None) as store:
        asyncio.run(check(store))
