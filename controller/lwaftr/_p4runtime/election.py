"""A primary and its standbys.

P4Runtime's election tells of a primary that is gone, but not of one that is frozen or cut off, whose stream
stays open. So the primary keeps rewriting a counter's cell, and a standby outbids it once that stands still.
"""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable

from finsy.proto import p4r

from lwaftr._domain import SwitchError
from lwaftr._p4runtime.client import AlreadyControlledError, Client, Pipeline, WriteRefusedError
from lwaftr._p4runtime.rows import MODIFY
from lwaftr._p4runtime.schema import encode_update

_BEAT_SECONDS, _ROUND_SECONDS = 0.5, 0.25
# Rounds are counted, not the clock's seconds, so that a standby that was held up blames no primary.
_STILL_ROUNDS = 10
# A switch that lacks our pipeline may be taking it from the primary, which meanwhile cannot write.
_STILL_ROUNDS_WITHOUT_PIPELINE = 240
_SURE_SECONDS, _ANSWER_SECONDS = 2.0, 20.0


class Heartbeat:
    """The cell's packets count the beats, and its bytes name the connection that wrote them."""

    def __init__(self, client: Client, counter_id: int, cell: int) -> None:
        self._client = client
        self._cell = p4r.CounterEntry(counter_id=counter_id, index=p4r.Index(index=cell))
        self._data = p4r.CounterData(byte_count=1 + secrets.randbits(24))
        self._sure_until: float | None = None

    async def run(self) -> None:
        """For a switch that has its pipeline."""
        self._client.before_write = self._check_still_ours
        while True:
            self._data.packet_count += 1
            entry, sent = p4r.CounterEntry(data=self._data), time.monotonic()
            entry.MergeFrom(self._cell)
            with contextlib.suppress(WriteRefusedError):
                await self._client.write([encode_update(MODIFY, p4r.Entity(counter_entry=entry))])
                self._sure_until = sent + _SURE_SECONDS
            await asyncio.sleep(_BEAT_SECONDS)

    async def _check_still_ours(self) -> None:
        """When a successor leaves, BMv2 makes the former primary the primary again, stale as it is."""
        if self._sure_until is not None and time.monotonic() > self._sure_until:
            data = await self._read()
            if data and data.byte_count not in (0, self._data.byte_count):
                raise AlreadyControlledError(f"another controller took over {self._client.address}")

    async def _read(self) -> p4r.CounterData | None:
        """`None` is the answer of a switch without this cell."""
        pattern = p4r.Entity(counter_entry=self._cell)
        with contextlib.suppress(SwitchError):
            found = [each async for entities in self._client.read(pattern) for each in entities]
            return found[0].counter_entry.data if found else None
        return None

    async def stand_by(self, pipeline: Pipeline, waiting: Callable[[], None]) -> int:
        """Once the primary is gone or silent, return an election id that no earlier primary has had.

        `waiting` is called for as long as there is another.
        """
        highest, last, still, ours = 0, None, 0, pipeline.cookie
        while True:
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    has_primary, election_id = await self._client.ask_election()
                    cookie = await self._client.running_cookie()
                    data = await self._read() if has_primary and cookie else None
            except TimeoutError:
                raise SwitchError(f"the switch at {self._client.address} does not answer") from None
            highest = max(highest, election_id)
            still, last = (still + 1 if last == (highest, data) else 0), (highest, data)
            patience = _STILL_ROUNDS if data and cookie == ours else _STILL_ROUNDS_WITHOUT_PIPELINE
            if not has_primary or still >= patience:
                return highest + 1
            waiting()
            await asyncio.sleep(_ROUND_SECONDS)
