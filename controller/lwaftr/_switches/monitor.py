"""Feeds the health model with what a session sees, logs each change in its findings, and tells the routes."""

import logging
import math
import time
from collections.abc import Callable, Iterable

from lwaftr._switches.health import Finding, Observation, Severity, assess
from lwaftr._switches.offer import Offer
from lwaftr._switches.session import Session

_log = logging.getLogger(__name__)
_START_SECONDS = 1.0
_LEVELS = {Severity.CRITICAL: logging.ERROR, Severity.WARNING: logging.WARNING, Severity.NOTICE: logging.INFO}


class Monitor:
    def __init__(self, name: str, session: Session, offer: Offer | None) -> None:
        self._name, self._session, self._offer = name, session, offer
        self._findings: list[Finding] = []
        self.of_node: Callable[[], Iterable[Finding]] = tuple
        """What is wrong with the node that the switch belongs to."""
        self._logged: dict[tuple[str, str], Finding] = {}
        self._quiet_until, self._failures = math.inf, 0

    def start_logging(self) -> None:
        """That the switch is not loaded yet, or its next hops have yet to answer, is at first no news."""
        self._quiet_until, self._failures = time.monotonic() + _START_SECONDS, self._session.failures

    def findings(self, state: str, trouble: str | None) -> list[Finding]:
        session, ports, slow_path = self._session, self._session.ports, self._session.slow_path
        seen = Observation(
            state,
            trouble,
            unanswered=str(ports.error) if ports.error else None,
            report=ports.report,
            roles=ports.roles,
            wanted_mtus={number: wanted["mtu"] for number, wanted in ports.asked.items()},
            probe_answered=None if session.target.ports.slow_path is None else slow_path.on_port,
            instance=session.instance,
            resolved=tuple(mac is not None for mac in slow_path.next_hops),
            silent=slow_path.status.silent,
            drained=bool(self._offer and self._offer.drained),
            withdrawn=self._offer.report.cause if self._offer else None,
        )
        self._findings = assess(seen, self._findings, time.time_ns() // 1000, self.of_node())
        if self._offer and (session.loaded or session.standing_by):
            # The agent sees the rest for itself. Only the slow path knows that a next hop has fallen silent.
            silent = (finding.cause for finding in self._findings if finding.name == "next-hop-silent")
            self._offer.withhold("next-hop", next(silent, None))
        if time.monotonic() > self._quiet_until:
            self._log_changes(self._logged)
        return self._findings

    def _log_changes(self, before: dict[tuple[str, str], Finding]) -> None:
        session = self._session
        if session.failures > self._failures and not session.error:
            _log.warning("%s: connected again, after: %s", self._name, session.last_error)
        self._logged, self._failures = {finding.key: finding for finding in self._findings}, session.failures
        for key, finding in self._logged.items():
            if finding != before.get(key):
                _log.log(_LEVELS[finding.severity], "%s: %s", self._title(finding), finding.cause)
        for key, finding in before.items():
            if key not in self._logged:
                _log.info("%s is over", self._title(finding))

    def _title(self, finding: Finding) -> str:
        return f"{self._name}: {finding.name}" + (f" ({finding.subject})" if finding.subject else "")
