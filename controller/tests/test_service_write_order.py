"""After every single update of any change, a port reaches only its holder before or after, or nobody."""

import asyncio
import contextlib
import random
from dataclasses import replace
from types import SimpleNamespace

from service_support import FIRST, random_table

from lwaftr._domain import Behaviour, BindingTable, Settings
from lwaftr._p4runtime import DELETE, INSERT, Tables
from lwaftr._service.edits import in_steps
from lwaftr._switches.session import _merged
from lwaftr._switches.softwires import SoftwireTables

NAMES = ("softwires", "destinations", "sources", "br_addresses", "br_indices")
# The first of each run of ports that these layouts treat alike, and both readings of their offsets.
PORTS = [1, 2, 3, 4, *range(0, 1 << 16, 1 << 12)]


class Cut(Exception):
    """The controller dies."""


class Model(Tables):
    """Tables that take a write's updates in any order, and refuse what P4Runtime refuses."""

    def __init__(self, rows, rng, capacity, watch=lambda: None, updates_left=-1):
        super().__init__(None, SimpleNamespace(update=lambda w: (w.kind, w.table.name, w.key, w.action)))
        self.rows, self.rng, self.capacity, self.watch, self.left = rows, rng, capacity, watch, updates_left
        self.written = 0

    async def write(self, updates):
        updates = list(updates)
        for kind, table, key, action in self.rng.sample(updates, len(updates)):
            if self.written == self.left:
                raise Cut
            assert (key in self.rows[table]) == (kind != INSERT)
            if kind == DELETE:
                del self.rows[table][key]
            else:
                self.rows[table][key] = action
            assert len(self.rows["softwires"]) <= self.capacity
            self.written += 1
            self.watch()

    async def read(self, table):
        yield list(self.rows[table.name].items())


def reached(rows, direction, ipv4, port):
    """The B4 and BR that the pipeline's lookups give."""
    mask, first_port = rows[direction].get((ipv4,), (0, 1 << 16))
    if port < first_port or not (row := rows["softwires"].get((ipv4, port & mask, mask))):
        return None
    b4, index = row
    assert rows["br_indices"][rows["br_addresses"][index,][0],][0] == index
    return b4, rows["br_addresses"][index,][0]


def holders(table, settings):
    rule = settings.behaviour.rfc_port_exclusion
    found = {(ipv4, port): table.holder(ipv4, port, rule) for ipv4 in (FIRST, FIRST + 1) for port in PORTS}
    return {place: holder and (holder.b4, holder.br) for place, holder in found.items()}


def watcher(rows, before, after):
    def watch():
        for place, old in before.items():
            for direction in ("destinations", "sources"):
                assert reached(rows, direction, *place) in (None, old, after[place])

    return watch


async def reconciled(model, table, settings):
    tables = SoftwireTables(model, model.capacity)
    await tables.reconcile(list(table), settings, empty=False)
    return tables


async def check_change(seed):
    rng = random.Random(seed)
    old, new = BindingTable(random_table(rng)), BindingTable(random_table(rng))
    settings = later = Settings((), Behaviour(rfc_port_exclusion=rng.random() < 0.5))
    capacity = rng.choice([100, max(len(old), len(new))])
    rows = {name: {} for name in NAMES}
    model = Model(rows, rng, capacity)
    tables = await reconciled(model, old, settings)
    way = seed % 3
    if way == 2:
        later = replace(settings, behaviour=Behaviour(rfc_port_exclusion=rng.random() < 0.5))
    after = holders(new, later)
    watch = watcher(rows, holders(old, settings), after)

    model.watch, model.written, model.left = watch, 0, rng.choice([-1, rng.randrange(20)])
    with contextlib.suppress(Cut):
        if way == 0:
            between = BindingTable(random_table(rng))
            await tables.apply(_merged([old.change_to(between), between.change_to(new)]), later)
        elif way == 1:
            for step in in_steps(old.change_to(new), 1):
                await tables.apply(step, later)
        else:
            await reconciled(Model(rows, rng, capacity, watch, model.left), new, later)

    repair = Model(rows, rng, capacity, watch)
    await reconciled(repair, new, later)
    assert model.left >= 0 or not repair.written
    assert len(rows["softwires"]) == len(new) and len(rows["br_addresses"]) == len(new.br_addresses)
    for direction in ("destinations", "sources"):
        assert {place: reached(rows, direction, *place) for place in after} == after


def test_no_prefix_of_the_writes_delivers_to_a_stranger():
    async def run():
        for seed in range(450):
            await check_change(seed)

    asyncio.run(run())


def test_subscribers_whom_a_change_leaves_alone_never_miss():
    async def check(rng):
        old = BindingTable(random_table(rng))
        new = BindingTable(s._replace(br=s.br + rng.randrange(2)) for s in old if rng.random() < 0.8)
        settings, rows = Settings(()), {name: {} for name in NAMES}
        model = Model(rows, rng, 100)
        tables = await reconciled(model, old, settings)
        before, after = holders(old, settings), holders(new, settings)
        kept = {place: holder for place, holder in before.items() if holder == after[place]}

        def watch():
            for direction in ("destinations", "sources"):
                assert {place: reached(rows, direction, *place) for place in kept} == kept

        model.watch = watch
        await tables.apply(old.change_to(new), settings)

    for seed in range(100):
        asyncio.run(check(random.Random(seed)))
