"""What every change is screened for: doubtful softwires, and cutting off a large share of the subscribers."""

import logging
from contextvars import ContextVar
from typing import Literal, NamedTuple

from lwaftr._domain import BindingTable, Change, ConflictError, Records, Step, UnconfirmedError
from lwaftr._formats import doubts
from lwaftr._service.authors import AUTHOR
from lwaftr._service.draft import Planner

LARGE_PERCENT = 10
# So that a small table can be edited by hand.
FEWEST = 10

Consent = int | Literal["ask"] | None
CONSENT: ContextVar[Consent] = ContextVar("consent", default=None)
"""From the request: how many softwires it may remove, or that its user is there to be asked."""
_log = logging.getLogger(__name__)


class Loss(NamedTuple):
    lost: int
    held: int

    def __str__(self) -> str:
        return f"the change removes {self.lost:,} of {self.held:,} softwires"

    def is_over(self, percent: int | None) -> bool:
        return percent is not None and self.lost >= FEWEST and self.lost * 100 > self.held * percent


def loss_of(table: BindingTable, change: Change) -> Loss:
    """A port set that goes to another B4 is lost to its holder too. One that only gets another BR is not."""
    if len(change.removed) < FEWEST:
        return Loss(0, len(table))
    kept = sum(1 for s in change.added if (old := table.get(s.ipv4, s.psid)) and old.b4 == s.b4)
    return Loss(len(change.removed) - kept, len(table))


def judge(loss: Loss, most_percent: int | None, consent: Consent, dry_run: bool) -> list[str]:
    """Refuse a change, or give the warning that it draws, if any."""
    is_large, is_refused = loss.is_over(LARGE_PERCENT), loss.is_over(most_percent)
    if isinstance(consent, int):
        if (is_large or is_refused) and loss.lost > consent:
            raise ConflictError(f"{loss}, and only {consent:,} were allowed: nothing was changed")
    elif is_refused:
        raise ConflictError(
            f"{loss}, which is over the {most_percent}% of --max-removal: "
            f"nothing was changed; give --allow-removal {loss.lost} if it is meant"
        )
    elif is_large and consent == "ask" and not dry_run:
        raise UnconfirmedError(str(loss), loss.lost)
    return [str(loss)] if is_large or is_refused else []


class Screening:
    """Wraps a planner. It is made in the request's task, since the planner is run in another."""

    def __init__(
        self, planner: Planner, most_percent: int | None, dry_run: bool, doubting: bool = True
    ) -> None:
        self._planner, self._most_percent, self._dry_run = planner, most_percent, dry_run
        self._doubting, self._consent = doubting, CONSENT.get()
        self._warnings: list[str] = []

    def plan(self, table: BindingTable, records: Records) -> Step:
        step = self._planner(table, records)
        self._warnings = judge(loss_of(table, step.change), self._most_percent, self._consent, self._dry_run)
        self._warnings += doubts(step.change.added) if self._doubting else []
        return step

    def warnings(self, revision: int) -> list[str]:
        """For the change that has been made, whose warnings are logged too."""
        for warning in [] if self._dry_run else self._warnings:
            _log.warning("revision %d by %s (%s): %s", revision, *AUTHOR.get(), warning)
        return self._warnings
