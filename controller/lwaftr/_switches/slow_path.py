"""A session's tie to its switch's slow path: the configuration, next hops, punt meters and `dispatch` rows.

The slow path should be on a port of the switch, where it needs no controller. Where the target has no such
port, or while nothing answers there, the same library runs in this process and is fed by packet-in.
"""

import asyncio
import contextlib
import itertools
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from finsy.proto import p4r

from lwaftr._domain import InputError, Instance, SwitchError, Target
from lwaftr._p4runtime import Client, Schema, Tables
from lwaftr._slowpath import Config, Injection, Punt, Status, StatusReader, ask, is_news
from lwaftr._tables import REENTRY_BYTES, Intent, NextHops, Reason, Side, Step, dispatch, packet_in_frame
from lwaftr_slowpath import Hosted

_log = logging.getLogger(__name__)
_TICK_SECONDS, _POLL_SECONDS, _ANSWER_SECONDS = 0.1, 1.0, 1.0
_TRIES, _TRIES_IN_REPLAY = 3, 30
# On a port: the frames a second that one sender may bring, and the lookups for all later fragments together.
_SENDER_RATE, _SEARCH_RATE = 250_000, 500_000
_QUIET_SECONDS = 60
_QUEUE_FULL = "drop-queue-full-packets"
# The pipeline has dropped these, and an ICMP error needs only their start.
_ONLY_QUOTED = Reason.NO_DESTINATION, Reason.NO_SOURCE, Reason.TTL_EXPIRED, Reason.TOO_BIG


class SlowPathLink:
    """On each connection the session calls `attach`, runs `tasks`, and ends every round with `hold_dispatch`.

    `wake` asks the session for a round. In a `replay` the slow path starts afresh, on the clock `seconds`.
    """

    def __init__(self, target: Target, wake: Callable[[], None], *, metered: bool, replay: bool) -> None:
        self._target, self._wake, self._metered = target, wake, metered
        self._replay = secrets.randbits(64) | 1 if replay else 0
        self.announce, self.seconds = not replay, 0.0
        self.on_port = target.ports.slow_path is not None
        self.next_hops: NextHops = None, None
        self.to_stages: Callable[[bytes], None] = lambda _: None
        self._config: Config | None = None
        self._hosted: Hosted | None = None
        self._statuses = {True: Status(), False: Status()}  # by `on_port`
        self._asking: dict[StatusReader, asyncio.Future[Status]] = {}
        self._numbers, self._news = itertools.count(secrets.randbits(24)), asyncio.Event()
        self._lost: Counter[str] = Counter()
        self._said: dict[str, float] = {}

    @property
    def status(self) -> Status:
        """As it last was."""
        return self._statuses[self.on_port]

    async def attach(self, tables: Tables, empty: bool) -> None:
        """Adopt the next hops of a switch that is forwarding."""
        self._stale, self._try_port = True, self._target.ports.slow_path is not None
        self._rates: dict[int, int] | None = {} if empty else None
        self._written: object = None
        if not empty:
            ipv4, ipv6 = dispatch.next_hops_in(await tables.load(dispatch.TABLE))
            self.next_hops = self.next_hops[0] or ipv4, self.next_hops[1] or ipv6

    def tasks(
        self, client: Client, schema: Schema, loaded: Callable[[], Awaitable[None]]
    ) -> list[Coroutine[Any, Any, None]]:
        """What must run for as long as the connection lasts."""
        self._client, self._schema = client, schema
        timers = [] if self._replay else [self._watch(loaded), self._tick(loaded)]
        return [
            client.receive_packets(self._receive, partial(self._lose, "drop-packet-out-refused-packets")),
            client.send_packets(),
            *timers,
        ]

    async def hold_dispatch(self, tables: Tables, intent: Intent, instance: Instance) -> None:
        """These rows start the forwarding, so the other tables must be whole by now."""
        ports, old = self._target.ports, self._config
        told = old and (old.settings, old.instance, old.br_addresses, old.announce)
        if self._stale or told != (intent.settings, instance, intent.bindings.br_addresses, self.announce):
            self._stale = False
            await tables.hold(dispatch.TABLE, {**tables.held(dispatch.TABLE), **dispatch.own_rows(ports)})
            await self._configure(intent, instance)
            await self._hold_meters(tables)
        if self._written != (wanted := (self._config, self.on_port, self.next_hops)):
            self._written = wanted
            port = ports.slow_path if self.on_port and ports.slow_path is not None else ports.cpu
            rows = dispatch.rows(intent.settings, instance, ports, port, self.next_hops)
            await tables.hold(dispatch.TABLE, rows)

    async def refresh(self) -> Status | None:
        """Ask the slow path how things stand. A replay's timers run first."""
        on_port = self.on_port
        if status := await self._ask(on_port):
            self._note(on_port, status)
        return status

    async def counters(self) -> Counter[str]:
        if self._config:
            await self.refresh()
        return sum((Counter(status.counters) for status in self._statuses.values()), self._lost)

    def _note(self, on_port: bool, status: Status) -> None:
        self._statuses[on_port] = status
        is_current = on_port == self.on_port and self._config and status.digest == self._config.digest
        if is_current and status.next_hops != self.next_hops:
            self.next_hops = status.next_hops
            self._wake()

    async def _configure(self, intent: Intent, instance: Instance) -> None:
        if self._config:
            sides = zip(
                _next_hops_of(self._config.instance), _next_hops_of(instance), self.next_hops, strict=True
            )
            ipv4, ipv6 = (mac if old == new else None for old, new, mac in sides)
            self.next_hops = ipv4, ipv6
        was_on_port, port = self.on_port, self._target.ports.slow_path
        if not (self._try_port and await self._tell(True, intent, instance)):
            if self._try_port and self._replay:
                raise SwitchError(f"the slow path on port {port} does not answer")
            self._try_port = False
            self._hosted = self._hosted or await asyncio.to_thread(Hosted)
            if not await self._tell(False, intent, instance):
                raise SwitchError(
                    f"the slow path cannot work with frames of {self._target.limits.max_frame} bytes"
                )
        if was_on_port and not self.on_port:
            _log.warning(
                "no slow path of this version answers on port %d of the switch: until one does, "
                "ARP, ICMP and fragments pass through the controller",
                port,
            )
        elif self.on_port and not was_on_port:
            _log.info("the slow path on port %d answers again", port)

    async def _tell(self, on_port: bool, intent: Intent, instance: Instance) -> bool:
        limits, paced = self._target.limits, not self._replay
        try:
            max_frame = limits.max_frame if on_port else packet_in_frame(self._target, intent.settings)
        except InputError as error:
            raise SwitchError(f"no slow path answers on a port of the switch, and {error}") from None
        config = Config(
            intent.settings,
            instance,
            frozenset(intent.bindings.br_addresses),
            max_frame,
            sender_rate=_SENDER_RATE * (paced and on_port),
            search_rate=(_SEARCH_RATE if on_port else limits.punt_rate // 4 + 1) * paced,
            announce=self.announce,
            replay=self._replay,
            has_host=bool(self._target.ports.host),
        )
        for _ in range(_TRIES_IN_REPLAY if self._replay else _TRIES):
            for message in config.messages(self.next_hops):
                self._send_message(on_port, message)
            if (status := await self._ask(on_port)) and status.digest == config.digest:
                self._config, self.on_port = config, on_port
                self._note(on_port, status)
                return True
        return False

    async def _hold_meters(self, tables: Tables) -> None:
        limits = self._target.limits
        total = limits.slow_path_rate if self.on_port else limits.punt_rate
        rates = dispatch.punt_rates(total) if total and self._metered else {}
        if self._rates is None:
            held = limits.readable_meters and await tables.meter_is("punt_meter", rates)
            self._rates = rates if held else dict.fromkeys(dispatch.CELLS, -1)
        if self._rates != rates:
            await tables.set_meter("punt_meter", dict.fromkeys(self._rates) | rates, dispatch.PUNT_BURST)
            self._rates = rates

    async def _ask(self, on_port: bool) -> Status | None:
        number = next(self._numbers) % (1 << 24)
        answer = self._asking[reader := StatusReader(number)] = asyncio.get_running_loop().create_future()
        try:
            self._send_message(on_port, ask(number, self.seconds))
            if not answer.done():
                await asyncio.wait([answer], timeout=_ANSWER_SECONDS)
            return answer.result() if answer.done() else None
        finally:
            del self._asking[reader]

    async def _watch(self, loaded: Callable[[], Awaitable[None]]) -> None:
        """Follows the next hops, and a slow path that stops, starts again or forgets its configuration."""
        await loaded()
        silences = 0
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0 if 0 < silences < _TRIES else _POLL_SECONDS):
                    await self._news.wait()
            self._news.clear()
            if self._stale:
                continue
            status = await self.refresh()
            if self.on_port:
                silences = 0 if status else silences + 1
                self._try_port = silences < _TRIES
                fine = self._try_port and not (
                    status and self._config and status.digest != self._config.digest
                )
            else:
                fine = self._target.ports.slow_path is None or not await self._ask(True)
                self._try_port |= not fine
            if not fine:
                self._stale, silences = True, 0
                self._wake()

    async def _tick(self, loaded: Callable[[], Awaitable[None]]) -> None:
        await loaded()
        while True:
            if self._hosted and not self.on_port:
                self._pass_on(self._hosted.tick(time.monotonic_ns()))
            await asyncio.sleep(_POLL_SECONDS if self.on_port else _TICK_SECONDS)

    def _send_message(self, on_port: bool, message: bytes) -> None:
        if on_port:
            self._client.send_packet(
                self._schema.packet_out(Injection(message, Side.IPV4, Step.MESSAGE).pack())
            )
        else:
            self._hand_over(Punt(message, Reason.TO_SLOW_PATH).pack())

    def _receive(self, packet: p4r.PacketIn) -> None:
        punt, limit = self._schema.packet_in(packet), self._target.limits.cpu_frame
        if punt[0] >> 6:
            self.to_stages(punt)
        elif punt[0] == Reason.TO_CONTROLLER:
            self._read_message(punt[REENTRY_BYTES:])
        elif limit and len(punt) >= limit and punt[0] not in _ONLY_QUOTED:
            self._lose(
                "drop-packet-in-too-long-packets", f"a packet-in filled the CPU buffer of {limit:,} bytes"
            )
        else:
            self._hand_over(punt)

    def _hand_over(self, punt: bytes) -> None:
        if self._hosted:
            self._pass_on(self._hosted.frame(punt, time.monotonic_ns()))
        else:
            self._lost[_QUEUE_FULL] += 1

    def _pass_on(self, made: list[bytes]) -> None:
        for each in made:
            if (injection := Injection.unpack(each)).step == Step.MESSAGE:
                self._read_message(injection.frame)
            elif not self._client.send_packet(self._schema.packet_out(each)):
                self._lost[_QUEUE_FULL] += 1

    def _lose(self, counter: str, cause: str) -> None:
        self._lost[counter] += 1
        if (now := time.monotonic()) >= self._said.get(counter, now):
            self._said[counter] = now + _QUIET_SECONDS
            _log.warning("%s; %s counts these", cause, counter)

    def _read_message(self, message: bytes) -> None:
        if is_news(message):
            self._news.set()
        for reader, answer in self._asking.items():
            if not answer.done() and (status := reader.read(message)):
                answer.set_result(status)


def _next_hops_of(instance: Instance) -> list[object]:
    return [(side.next_hop_ip, side.next_hop_mac) for side in (instance.ipv4, instance.ipv6)]
