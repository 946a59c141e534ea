"""A connected switch's tables, counters and meters, by name. Small tables are mirrored and set whole."""

import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from typing import Any

from finsy.proto import p4r

from lwaftr._p4runtime.client import Client, WriteRefusedError
from lwaftr._p4runtime.rows import DELETE, INSERT, MODIFY, A, Inserts, K, Steps, Table, difference
from lwaftr._p4runtime.schema import Schema, encode_update, meter_config


class Tables:
    def __init__(self, client: Client, schema: Schema) -> None:
        self._client, self.schema = client, schema
        self._mirror: defaultdict[Table[Any, Any], Mapping[Any, Any]] = defaultdict(dict)
        self.rows_written = 0

    async def write(self, updates: Iterable[bytes]) -> None:
        await self._client.write(updates)

    async def carry_out(self, steps: Steps, *, counted: bool = True) -> None:
        for step in filter(None, steps):
            self.rows_written += len(step) * counted
            try:
                await self.write(
                    self.schema.inserts(step) if isinstance(step, Inserts) else map(self.schema.update, step)
                )
            except WriteRefusedError as error:
                error.writes = [step[position] for position in error.positions]
                raise

    async def read(
        self, table: Table[K, A], keys: Collection[K] | None = None
    ) -> AsyncIterator[list[tuple[K, A]]]:
        """All rows, or those that there are of `keys`."""
        codec = self.schema.codec(table)
        everything = [p4r.Entity(table_entry=p4r.TableEntry(table_id=codec.id))]
        if patterns := everything if keys is None else [codec.entity(key) for key in keys]:
            async for entities in self._client.read(*patterns):
                yield [codec.row(entity.table_entry) for entity in entities]

    def held(self, table: Table[K, A]) -> Mapping[K, A]:
        """The rows that were last loaded or held."""
        return self._mirror[table]

    async def load(self, table: Table[K, A]) -> Mapping[K, A]:
        self._mirror[table] = {key: action async for rows in self.read(table) for key, action in rows}
        return self._mirror[table]

    async def hold(self, table: Table[K, A], wanted: Mapping[K, A], *, counted: bool = True) -> None:
        """Write what differs from the mirror."""
        await self.carry_out(difference(table, self._mirror[table], wanted), counted=counted)
        self._mirror[table] = wanted

    async def read_counter(self, name: str, only: Iterable[int] | None = None) -> dict[int, tuple[int, int]]:
        """The packets and bytes of each cell that has counted any."""
        indices = [None] if only is None else [p4r.Index(index=cell) for cell in only]
        counter_id, cells = self.schema.id_of(name), dict[int, tuple[int, int]]()
        patterns = [
            p4r.Entity(counter_entry=p4r.CounterEntry(counter_id=counter_id, index=i)) for i in indices
        ]
        if not patterns:
            return cells
        async for entities in self._client.read(*patterns):
            for entity in entities:
                entry = entity.counter_entry
                if packets := entry.data.packet_count:
                    cells[entry.index.index] = packets, entry.data.byte_count
        return cells

    async def clear_counter(self, name: str, cells: Iterable[int]) -> None:
        counter_id = self.schema.id_of(name)
        entries = (
            p4r.CounterEntry(counter_id=counter_id, index=p4r.Index(index=cell), data=p4r.CounterData())
            for cell in cells
        )
        await self.write(encode_update(MODIFY, p4r.Entity(counter_entry=entry)) for entry in entries)

    async def set_clone_session(self, session: int, port: int) -> None:
        entity = p4r.Entity()
        entry = entity.packet_replication_engine_entry.clone_session_entry
        entry.session_id = session
        with contextlib.suppress(WriteRefusedError):  # There is none yet.
            await self.write([encode_update(DELETE, entity)])
        entry.replicas.add(egress_port=port, instance=1)
        await self.write([encode_update(INSERT, entity)])

    def send(self, frame: bytes) -> None:
        """A packet-out, with the pipeline's header. It is lost if the queue is full."""
        self._client.send_packet(self.schema.packet_out(frame))

    async def meter_is(self, name: str, rates: Mapping[int, int]) -> bool:
        """Whether just these cells have rates, and these within the rounding that a switch may do."""
        pattern = p4r.Entity(meter_entry=p4r.MeterEntry(meter_id=self.schema.id_of(name)))
        held = {
            entity.meter_entry.index.index: entity.meter_entry.config.pir
            async for entities in self._client.read(pattern)
            for entity in entities
            if entity.meter_entry.config.pir > 0
        }
        return held.keys() == rates.keys() and all(
            abs(held[c] - rate) <= rate / 50 for c, rate in rates.items()
        )

    async def set_meter(self, name: str, rates: Mapping[int, int | None], burst: int) -> None:
        """A cell without a rate lets everything pass."""
        meter_id = self.schema.id_of(name)
        entries = (
            p4r.MeterEntry(
                meter_id=meter_id,
                index=p4r.Index(index=cell),
                config=meter_config(rate, burst) if rate else None,
            )
            for cell, rate in rates.items()
        )
        await self.write(encode_update(MODIFY, p4r.Entity(meter_entry=entry)) for entry in entries)
