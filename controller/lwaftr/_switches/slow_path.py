"""All that a session does for the slow path: packet I/O, next hops, punt meters and the `dispatch` rows."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import lru_cache, partial
from typing import Any

from finsy.proto import p4r

from lwaftr._domain import Instance, Target
from lwaftr._p4runtime import Client, Schema, Tables, packet_out
from lwaftr._slowpath import SlowPath
from lwaftr._tables import (
    REENTRY_ETHER_TYPE,
    Injection,
    Intent,
    NextHops,
    Reason,
    Side,
    dispatch,
)

_TICK_SECONDS = 0.1
_REASONS = {int(reason): reason for reason in Reason}
_SIDES = {int(side): side for side in Side}


class SlowPathHost:
    """On each connection the session calls `attach`, runs `tasks`, and ends every round with `hold_dispatch`.

    `wake` asks the session for a round.
    """

    def __init__(
        self,
        target: Target,
        intent: Intent,
        instance: Instance,
        wake: Callable[[], None],
        *,
        metered: bool,
        clock: Callable[[], float],
    ) -> None:
        self._target, self._wake, self._metered, self._clock = target, wake, metered, clock
        self._path = SlowPath(
            intent.settings, instance, intent.bindings, intent.filters, target.limits.max_frame
        )
        self._written: tuple[Intent, Instance, NextHops] | None = None
        self.packets_in = self.packets_out = self._lost_packet_outs = 0

    @property
    def next_hops(self) -> NextHops:
        return self._path.next_hops

    @property
    def counters(self) -> Counter[str]:
        return self._path.counters + Counter({"drop-queue-full-packets": self._lost_packet_outs})

    def reconfigure(self, intent: Intent, instance: Instance) -> None:
        self._path.reconfigure(intent.settings, instance, intent.bindings, intent.filters)

    async def attach(self, tables: Tables, empty: bool) -> None:
        """Adopt the next hops of a switch that is forwarding, and set its meters."""
        self._written = None
        if not empty:
            self._path.adopt_next_hops(*dispatch.next_hops_in(await tables.load(dispatch.TABLE)))
        rates = dispatch.punt_rates(self._target.limits.punt_rate)
        if self._metered and (empty or not await tables.meter_is("punt_meter", rates)):
            await tables.set_meter("punt_meter", rates, dispatch.PUNT_BURST)

    async def hold_dispatch(self, tables: Tables, intent: Intent, instance: Instance) -> None:
        """These rows start the forwarding, so the other tables must be whole by now."""
        if self._written != (intent, instance, next_hops := self.next_hops):
            self._written = intent, instance, next_hops
            wanted = dispatch.rows(intent.settings, instance, self._target.ports, next_hops)
            await tables.hold(dispatch.TABLE, wanted)

    def tasks(
        self, client: Client, schema: Schema, loaded: Callable[[], Awaitable[None]]
    ) -> list[Coroutine[Any, Any, None]]:
        """What must run for as long as the connection lasts."""

        def handle(packet: p4r.PacketIn) -> None:
            self.packets_in += 1
            metadata = schema.packet_in_metadata(packet)
            reason, side = _REASONS.get(metadata["reason"]), _SIDES.get(metadata["side"])
            if reason is not None and side is not None:
                inject(self._path.handle(reason, side, packet.payload, self._clock()))

        async def tick() -> None:
            # A frame sent before `dispatch` has rows would be dropped.
            await loaded()
            while True:
                inject(self._path.tick(self._clock()))
                await asyncio.sleep(_TICK_SECONDS)

        inject = partial(self._inject, client, schema)
        return [client.receive_packets(handle), client.send_packets(), tick()]

    def _inject(self, client: Client, schema: Schema, injections: Iterable[Injection]) -> None:
        for frame, side, step, quoted_port in injections:
            if client.send_packet(packet_out(frame, _reentry(schema, side, step, quoted_port))):
                self.packets_out += 1
            else:
                self._lost_packet_outs += 1
        if self._written and self._written[2] != self.next_hops:
            self._wake()


@lru_cache(256)
def _reentry(schema: Schema, side: int, step: int, quoted_port: int) -> bytes:
    values = {"side": side, "step": step, "quoted_port": quoted_port, "ether_type": REENTRY_ETHER_TYPE}
    return schema.packet_out_metadata(values)
