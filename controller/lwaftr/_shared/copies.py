"""Makes a node's SQLite store and the shared log agree. Whichever is behind gets what the other has."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence

from lwaftr._domain import InputError, Revision, UnavailableError
from lwaftr._shared.postgres import Address, Position, SharedLog
from lwaftr._state import Entry, Store

_SENT_AT_ONCE = 200


class DivergedError(UnavailableError):
    """Neither log continues the other."""

    def __init__(self, cause: str, way_out: str) -> None:
        super().__init__(f"{cause}, so ports could go back to their former holders: {way_out}")
        self.cause = cause


async def compare(shared: SharedLog, store: Store, head: Revision | None) -> Position:
    at = await shared.position(head.number if head else 0)
    if not head:
        return at
    if not at.last:
        raise DivergedError(
            f"the shared store is empty, and this node's has {head.number:,} revisions",
            "fill it with `lwaftr store move`, from the newest node's state",
        )
    common = Revision(at.store or 0, min(at.last, head.number), at.stamp or 0)
    if common != head and common != store.revision(common.number):
        cause = "is another store than" if at.store != head.store else "has lost changes that are in"
        raise DivergedError(
            f"the shared store {cause} this node's",
            "give the right --store, or start once with --accept-store to make this node follow it",
        )
    return at


async def catch_up(
    shared: SharedLog,
    store: Store,
    head: Revision | None,
    take: Callable[[Sequence[Entry]], Awaitable[object]],
) -> None:
    """`take` is given the revisions that the node lacks, in order."""
    at, number = await compare(shared, store, head), head.number if head else 0
    if at.last < number:
        raise UnavailableError(f"the shared store has gone back to revision {at.last:,}")
    while number < at.last and (entries := await shared.fetch(number)):
        await take(entries)
        number += len(entries)


async def give_back(shared: SharedLog, store: Store) -> int:
    """Send the revisions that the database has lost, as in a failover or a restore, and count them."""
    if not (head := store.head()) or (await compare(shared, store, head)).last >= head.number:
        return 0
    async with shared.locked():
        return await _send(shared, store, (await compare(shared, store, head)).last)


async def fill(address: Address, store: Store) -> None:
    """Give an empty database a store's whole log. Doing it again is harmless."""
    async with contextlib.aclosing(SharedLog(address)) as shared:
        await shared.open()
        async with shared.locked():
            if not (at := await shared.position(0)).last:
                await shared.name_store(store.identity())
                await _send(shared, store, 0)
            elif at.store != store.identity():
                raise InputError(f"{address} has another store already: give an empty database or schema")
        await give_back(shared, store)
    store.share(store.identity())


async def _send(shared: SharedLog, store: Store, after: int) -> int:
    number = after
    while entries := await asyncio.to_thread(store.entries, number, _SENT_AT_ONCE):
        await shared.insert(number, entries, True)
        number += len(entries)
    await shared.commit()
    return number - after
