"""The status and the counters, as Prometheus metrics."""

from collections.abc import Iterator, Mapping, Sequence

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from lwaftr._service.documents import Document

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


def _switches(switches: Sequence[Document], counters: Sequence[Mapping[str, int]]) -> Iterator[Metric]:
    def gauge(name: str, text: str, *labels: str) -> GaugeMetricFamily:
        return GaugeMetricFamily(f"lwaftr_{name}", text, labels=["switch", *labels])

    up = gauge("switch_up", "Whether the switch is connected.")
    in_step = gauge("switch_in_step", "Whether the switch keeps up with the store.")
    pending = gauge("switch_pending_softwires", "Softwires still to be written.")
    resolved = gauge("next_hop_resolved", "Whether the next hop's MAC is known.", "side")
    memory = gauge("memory_bytes", "Memory that the slow path holds.", "use")
    totals = {
        name: CounterMetricFamily(f"lwaftr_{name}", text, labels=["switch", *labels])
        for name, (text, *labels) in _FAMILIES.items()
    }
    for switch, counted in zip(switches, counters, strict=True):
        label = switch["name"]
        up.add_metric([label], switch["state"] != "down")
        in_step.add_metric([label], switch["state"] == "in-step")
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
    yield from (up, in_step, pending, resolved, memory, *totals.values())


def _place(counter: str) -> tuple[str, ...]:
    """The family and the labels of a counter."""
    stem, _, unit = counter.rpartition("-")
    if unit in ("packets", "bytes") and not stem.startswith(_SUBTOTALS):
        if stem in _TRAFFIC:
            return unit, *stem.split("-")
        for prefix, family in (("drop-", "dropped"), ("punt-metered-", "metered"), ("punt-", "punted")):
            if stem.startswith(prefix) and f"{family}_{unit}" in _FAMILIES:
                return f"{family}_{unit}", stem.removeprefix(prefix)
    return "events", counter
