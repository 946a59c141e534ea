"""What a firewall costs: plain forwarding beside a stateless and a stateful filter, on many small flows.

All three forward every packet. The stateless filter permits the traffic by a row that each packet must hit.
The stateful one permits none of it, so each packet from the Internet has to find its flow.
"""

from dataclasses import replace
from pathlib import Path
from statistics import median

from lwaftr._domain import FilterSlot, FilterSource, StateLimits
from lwaftr._formats import Configuration
from lwaftr_traffic import _compare, _workload_folder
from lwaftr_traffic._statistics import describe_samples
from lwaftr_traffic._workload import SMALLEST, make_workload

FLOWS = 5000
TITLE = f"Impact of firewalls: {FLOWS:,} flows of the smallest UDP"
_STATELESS = "arp or udp src portrange 1024-65535"
# A configuration of one softwire puts every flow on it.
_ROOMY = StateLimits(max_flows_per_softwire=1 << 18)


def candidates(configuration: Configuration, folder: Path, target: str) -> list[_compare.Candidate]:
    """Writes their configurations and captures into `folder`."""
    workload = make_workload(configuration.settings, configuration.bindings, (SMALLEST,), FLOWS)
    plain = workload.with_filters("none")
    variants = {
        "forwarding": plain,
        "stateless": replace(plain, filters={FilterSlot.IPV4_INGRESS: FilterSource(_STATELESS)}),
        "stateful": replace(
            plain, filters={FilterSlot.IPV4_INGRESS: FilterSource("arp")}, keep_state=True, state=_ROOMY
        ),
    }
    confs = _workload_folder.write_workload(folder, workload, configuration.bindings, variants)
    captures = _workload_folder.captures(folder)
    return [_compare.Candidate(conf.stem, conf, captures, {"target": target}) for conf in confs]


def totals(runs: _compare.Runs) -> dict[str, list[float]]:
    return {
        name: [each["encap_mpps"] + each["decap_mpps"] for each in results] for name, results in runs.items()
    }


def describe(runs: _compare.Runs) -> str:
    rates = totals(runs)
    base = median(rates["forwarding"]) or float("nan")
    lines = [TITLE, f"{'':12}{'Mpps':>10}{'Of forwarding':>15}{'Dropped':>10}"]
    for name, results in runs.items():
        rate, dropped = median(rates[name]), sum(each["dropped_packets"] for each in results)
        lines.append(f"{name:12}{rate:10.4g}{rate / base:15.0%}{dropped:10}")
    return "\n".join([*lines, "", "Both directions together, Mpps", describe_samples(rates)])
