"""The status and the counters, as Prometheus metrics."""

from collections.abc import Iterator, Mapping, Sequence

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from lwaftr._service.documents import Document
from lwaftr._switches import Health

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_TRAFFIC = {"in-ipv4", "in-ipv6", "out-ipv4", "out-ipv6", "hairpin-ipv4"}
# Each of these counts packets that another drop counter counts too, so it would spoil a sum.
_SUBTOTALS = ("drop-all-", "drop-in-by-rfc7596-", "drop-out-by-policy-")
_FAMILIES = {
    "packets": ("Packets received, sent and hairpinned.", "direction", "side"),
    "bytes": ("Bytes received, sent and hairpinned.", "direction", "side"),
    "dropped_packets": ("Packets dropped.", "reason"),
    "dropped_bytes": ("Bytes dropped.", "reason"),
    "punted_packets": ("Packets handed to the slow path.", "reason"),
    "metered_packets": ("Packets kept from the slow path by the punt meters.", "reason"),
    "events": ("The other counters of `lwaftr query`.", "name"),
    "switch_updates": ("P4Runtime updates written.",),
    "switch_failures": ("Connections that failed or were lost.",),
}


def render(status: Document, counters: Sequence[Mapping[str, int]]) -> bytes:
    """`counters` are those of each switch in `status`, and empty for one that did not answer."""

    class Snapshot(Collector):
        def collect(self) -> Iterator[Metric]:
            yield from _tables(status)
            yield from _health(status)
            yield from _routes(status["routes"]) if status["routes"] else ()
            yield from _ports(status["switches"])
            yield from _switches(status["switches"], counters)

    registry = CollectorRegistry()
    registry.register(Snapshot())
    ProcessCollector(registry=registry)
    return generate_latest(registry)


def _tables(status: Document) -> Iterator[Metric]:
    for key, name, text in (
        ("used", "entries", "Entries in use."),
        ("capacity", "capacity", "Entries that the target has room for."),
    ):
        family = GaugeMetricFamily(f"lwaftr_table_{name}", text, labels=["table"])
        for table, use in status["tables"].items():
            family.add_metric([table], use[key])
        yield family
    yield CounterMetricFamily("lwaftr_changes", "Changes stored since the start.", status["changes"])


def _gauge(name: str, text: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"lwaftr_{name}", text, labels=["switch", *labels])


def _counter(name: str, text: str, *labels: str) -> CounterMetricFamily:
    return CounterMetricFamily(f"lwaftr_{name}", text, labels=["switch", *labels])


def _health(status: Document) -> Iterator[Metric]:
    health = _gauge("switch_health", "0 for healthy, 1 for degraded and 2 for failed.")
    for switch in status["switches"]:
        health.add_metric([switch["name"]], list(Health).index(switch["health"]))
    findings = _gauge("finding", "1 for as long as a finding holds.", "name", "subject", "severity", "cause")
    for each in status["findings"]:
        findings.add_metric(
            [each[key] or "" for key in ("switch", "name", "subject", "severity", "cause")], 1
        )
    yield from (health, findings)


def _routes(routes: Document) -> Iterator[Metric]:
    for state, text in (
        ("offered", "Whether the routes are offered."),
        ("drained", "Whether it is drained."),
    ):
        yield GaugeMetricFamily(f"lwaftr_routes_{state}", text, routes["state"] == state)
    prefixes = GaugeMetricFamily(
        "lwaftr_routes_prefixes", "Prefixes that there are to offer.", labels=["side"]
    )
    prefixes.add_metric(["ipv4"], routes["ipv4_prefixes"])
    prefixes.add_metric(["ipv6"], routes["br_addresses"])
    yield prefixes


def _ports(switches: Sequence[Document]) -> Iterator[Metric]:
    link = _gauge("port_up", "Whether the port has a link.", "port")
    packets = _counter("port_packets", "Frames that the port received and sent.", "port", "direction")
    lost = _counter("port_lost_packets", "Frames lost at the port.", "port", "cause")
    for switch in switches:
        for role, port in switch["ports"].items():
            labels = [switch["name"], role]
            link.add_metric(labels, port["link"])
            packets.add_metric([*labels, "in"], port["rx_packets"])
            packets.add_metric([*labels, "out"], port["tx_packets"])
            for cause, count in port["lost"].items():
                lost.add_metric([*labels, cause.replace("_", "-")], count)
    yield from (link, packets, lost)


def _switches(switches: Sequence[Document], counters: Sequence[Mapping[str, int]]) -> Iterator[Metric]:
    up = _gauge("switch_up", "Whether the switch is connected.")
    in_step = _gauge("switch_in_step", "Whether the switch keeps up with the store.")
    standby = _gauge("switch_standby", "Whether another controller is the switch's primary.")
    pending = _gauge("switch_pending_softwires", "Softwires still to be written.")
    resolved = _gauge("next_hop_resolved", "Whether the next hop's MAC is known.", "side")
    memory = _gauge("memory_bytes", "Memory that the slow path holds.", "use")
    totals = {name: _counter(name, *texts) for name, texts in _FAMILIES.items()}
    for switch, counted in zip(switches, counters, strict=True):
        label = switch["name"]
        up.add_metric([label], switch["state"] != "down")
        in_step.add_metric([label], switch["state"] == "in-step")
        standby.add_metric([label], switch["state"] == "standby")
        pending.add_metric([label], switch["pending"])
        totals["switch_updates"].add_metric([label], switch["updates_written"])
        totals["switch_failures"].add_metric([label], switch["failures"])
        for side, mac in switch["next_hops"].items():
            resolved.add_metric([label, side], mac is not None)
        for name, value in counted.items():
            if name.startswith("memuse-"):
                memory.add_metric([label, name.removeprefix("memuse-")], value)
            else:
                family, *labels = _place(name)
                totals[family].add_metric([label, *labels], value)
    yield from (up, in_step, standby, pending, resolved, memory, *totals.values())


def _place(name: str) -> tuple[str, ...]:
    """The family and the labels of a counter."""
    stem, _, unit = name.rpartition("-")
    if unit in ("packets", "bytes") and not stem.startswith(_SUBTOTALS):
        if stem in _TRAFFIC:
            return unit, *stem.split("-")
        for prefix, family in (("drop-", "dropped"), ("punt-metered-", "metered"), ("punt-", "punted")):
            if stem.startswith(prefix) and f"{family}_{unit}" in _FAMILIES:
                return f"{family}_{unit}", stem.removeprefix(prefix)
    return "events", name
