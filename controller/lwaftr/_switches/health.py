"""The one health model: a pure function from what is observed of a switch to findings.

The status, `/healthz`, the metrics and the log all show its result, and judge nothing themselves.
docs/monitoring.md lists the findings, whose names are an interface.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from lwaftr._domain import Instance
from lwaftr._switches.ports import HOST_ROLES, PortReport, Report

# Packet-ins from before this controller came, and its own probes for a slow path that is not there.
_HARMLESS = ("controller", "tx_link_down"), ("controller", "no_such_port")


class Severity(StrEnum):
    CRITICAL = "critical"
    """The switch does not forward, on one side at least, or cannot be seen to."""
    WARNING = "warning"
    """It forwards, and loses or mishandles part of the traffic."""
    NOTICE = "notice"
    """Nothing is known to be lost."""


class Health(StrEnum):
    HEALTHY = "healthy"
    DEGRADED = "degraded"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    """`subject` is a side or a port, or empty for the whole switch. `since` is in microseconds."""

    name: str
    severity: Severity
    cause: str
    subject: str = ""
    since: int = 0

    @property
    def key(self) -> tuple[str, str]:
        return self.name, self.subject


@dataclass(frozen=True, slots=True)
class Observation:
    state: str
    trouble: str | None
    """Why the state is not `in-step`."""
    unanswered: str | None
    """Why the switch's server did not answer the last question."""
    report: Report | None
    roles: Mapping[int, str]
    wanted_mtus: Mapping[int, int]
    probe_answered: bool | None
    """`None` where there is no slow path on a port to answer one."""
    instance: Instance
    resolved: tuple[bool, ...]
    silent: tuple[bool, ...]
    drained: bool = False
    withdrawn: str | None = None
    """Why the routes of a node that should offer some are not offered."""


def assess(
    seen: Observation, earlier: Iterable[Finding], now: int, of_node: Iterable[Finding] = ()
) -> list[Finding]:
    """The findings, the gravest first. One that is among the `earlier` keeps its date."""
    dates = {finding.key: finding.since for finding in earlier}
    found = (replace(finding, since=dates.get(finding.key, now)) for finding in (*_findings(seen), *of_node))
    return sorted(found, key=lambda finding: list(Severity).index(finding.severity))


def health_of(findings: Iterable[Finding]) -> Health:
    severities = {finding.severity for finding in findings}
    if Severity.CRITICAL in severities:
        return Health.FAILED
    return Health.DEGRADED if Severity.WARNING in severities else Health.HEALTHY


def _findings(seen: Observation) -> Iterator[Finding]:
    yield from _switch(seen)
    if seen.drained:
        yield Finding("drained", Severity.NOTICE, "its routes are withdrawn until `lwaftr undrain`")
    elif seen.withdrawn:
        yield Finding("routes-withdrawn", Severity.CRITICAL, seen.withdrawn)


def _switch(seen: Observation) -> Iterator[Finding]:
    if seen.state == "standby":
        yield Finding("standing-by", Severity.NOTICE, "another controller is its primary")
    elif seen.state == "loading":
        yield Finding("switch-loading", Severity.CRITICAL, "its tables are being read or written")
    elif seen.trouble:
        severity = Severity.WARNING if seen.state == "behind" else Severity.CRITICAL
        yield Finding(f"switch-{seen.state}", severity, seen.trouble)
    if seen.unanswered:
        if seen.state != "down":
            yield Finding("switch-unresponsive", Severity.CRITICAL, seen.unanswered)
        return
    if seen.report:
        yield from _ports(seen, seen.report)
    # Without a pipeline that works, the probe and the next hops tell nothing.
    if seen.state in ("down", "loading", "standby") or (seen.report and seen.report.troubles):
        return
    if not seen.report:
        cause = "this switch does not report on its ports, so links, MTUs and losses there are not seen"
        yield Finding("ports-unseen", Severity.NOTICE, cause)
    if seen.probe_answered is None:
        cause = "no slow path is on a port of this switch, so no probe passes through its pipeline"
        yield Finding("pipeline-unprobed", Severity.NOTICE, cause)
    elif not seen.probe_answered:
        cause = "the slow path does not answer through the pipeline, so one of the two has stopped"
        yield Finding("probe-unanswered", Severity.WARNING, cause)
    yield from _next_hops(seen)


def _next_hops(seen: Observation) -> Iterator[Finding]:
    sides = {"ipv4": seen.instance.ipv4, "ipv6": seen.instance.ipv6}
    for (side, interface), resolved, silent in zip(sides.items(), seen.resolved, seen.silent, strict=True):
        if interface.next_hop_mac:
            continue
        if not resolved:
            cause = f"the next hop {interface.next_hop_ip} has not answered yet, so its packets are dropped"
            yield Finding("next-hop-unresolved", Severity.CRITICAL, cause, side)
        elif silent:
            cause = f"the next hop {interface.next_hop_ip} has stopped answering"
            yield Finding("next-hop-silent", Severity.CRITICAL, cause, side)


def _ports(seen: Observation, report: Report) -> Iterator[Finding]:
    if report.troubles:
        yield Finding("forwarding-stalled", Severity.CRITICAL, "; ".join(report.troubles))
    for number, role in seen.roles.items():
        port, mtu = report.ports.get(number), seen.wanted_mtus.get(number, 0)
        if role in HOST_ROLES:
            if not port or port.troubles:
                cause = (
                    f"{port.name}: {'; '.join(port.troubles)}" if port else f"the switch has no port {number}"
                )
                yield Finding("host-interface-trouble", Severity.WARNING, cause, role)
        elif role not in ("controller", "slow-path"):
            missing = Finding("port-missing", Severity.CRITICAL, f"the switch has no port {number}", role)
            yield from _wire(port, role, mtu) if port else [missing]
        for cause, words in port.losing.items() if port else ():
            if port and (role, cause) not in _HARMLESS:
                name = f"losing-{cause.replace('_', '-')}"
                yield Finding(name, Severity.WARNING, f"{port.name}: {words}", role)


def _wire(port: PortReport, role: str, wanted_mtu: int) -> Iterator[Finding]:
    cause = f"{port.name}: {'; '.join(port.troubles) or 'the link is down'}"
    if not port.link:
        gone = port.kind == "interface" and port.mtu is None
        yield Finding("port-missing" if gone else "link-down", Severity.CRITICAL, cause, role)
    elif port.troubles:
        small = port.mtu is not None and port.mtu < wanted_mtu
        yield Finding("mtu-too-small" if small else "port-trouble", Severity.WARNING, cause, role)
    if port.notes:
        yield Finding("port-advice", Severity.NOTICE, f"{port.name}: {'; '.join(port.notes)}", role)
