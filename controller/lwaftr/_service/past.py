"""Reading the log for a client: in a thread, and never from a store that lacks the head's revisions."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import TypeVar

from lwaftr._domain import BindingTable, Records, UnavailableError
from lwaftr._service.transactions import Transactions
from lwaftr._state import audit, history

_T = TypeVar("_T")


async def ask(transactions: Transactions, question: Callable[[Connection], _T]) -> _T:
    def checked(database: Connection) -> _T:
        # A node with a full disk follows the others without writing, and would name a former holder.
        if (last := history.revision_by(database, None)) < head:
            raise UnavailableError(f"this node's history ends at revision {last} of {head}: ask another node")
        return question(database)

    head = transactions.revision.number
    return await asyncio.to_thread(transactions.store.ask, checked)


async def state_at(transactions: Transactions, revision: int) -> tuple[BindingTable, Records]:
    """The softwires and records of a revision. They share what has not changed with the present ones."""
    intent, last = transactions.intent, transactions.revision.number
    step = await ask(transactions, lambda database: audit.way_back(database, last, revision))
    return await asyncio.to_thread(
        lambda: (intent.bindings.changed(step.change), intent.records.changed(step.edits))
    )
