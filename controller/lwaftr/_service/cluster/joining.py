"""A node's start: it fills a new shared store, joins one that is filled, or goes on from its own copy."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence

from lwaftr._domain import UnavailableError
from lwaftr._service import source
from lwaftr._shared import Address, DivergedError, SharedLog, catch_up, give_back
from lwaftr._state import Entry, Store

_log = logging.getLogger(__name__)


async def join(address: Address, file: source.ConfigurationFile, store: Store) -> bool:
    """Bring the node's copy up to date, and say if that could be done. A node that has none needs it."""
    async with contextlib.aclosing(SharedLog(address)) as shared:
        try:
            await shared.open()
            try:
                await _update(shared, file, store)
            except DivergedError as error:
                if not store.accepted:
                    raise
                _log.warning("%s; accepted, and the copy is kept in %s", error.cause, store.start_over())
                await _update(shared, file, store)
        except UnavailableError:
            if not (store.is_shared() and store.head()):
                raise
            return False
    return True


async def _update(shared: SharedLog, file: source.ConfigurationFile, store: Store) -> None:
    async def take(entries: Sequence[Entry]) -> None:
        store.append(entries)

    if not store.head():
        first = await asyncio.to_thread(source.start, file, store)
        assert first.entry
        async with shared.locked():
            if not (identity := (await shared.position(0)).store):
                await shared.name_store(identity := store.identity())
                await shared.insert(0, [first.entry], True)
                await shared.commit()
                _log.info("the shared store is new, and has been filled from %s", file.path)
        # The file counts as read. Otherwise an old one would bring back subscribers who have left.
        store.share(identity)
        store.note_file(first.notes, first.packed)
        del first
    await give_back(shared, store)
    await catch_up(shared, store, store.head(), take)
    store.share(store.identity())
