"""`lwaftr experiment --firewalls`, and its stateful case under several workers."""

import json
from dataclasses import replace

import pytest
from traffic_support import CONF, lwaftr

from lwaftr._domain import StateLimits
from lwaftr._formats import load, write_configuration
from lwaftr._packets import write_frames
from lwaftr_traffic._firewalls import FLOWS, candidates
from lwaftr_traffic._workload import SMALLEST, make_workload


def test_the_table_of_firewalls(tmp_path):
    result = lwaftr("experiment", "--firewalls", "--bench-runs", "1", "-D", "0.1", "--out", tmp_path, CONF)
    assert result.returncode == 0, result.stderr
    runs = {name: run for name, (run,) in json.loads((tmp_path / "firewalls.json").read_text()).items()}
    assert list(runs) == ["forwarding", "stateless", "stateful"]
    assert all(run["encap_mpps"] > 0 and not run["dropped_packets"] for run in runs.values())
    assert [run["counters"].get("flows-opened-packets") for run in runs.values()] == [None, None, FLOWS]
    assert "Of forwarding" in result.stdout and "Of forwarding" in (tmp_path / "report.html").read_text()
    assert lwaftr("experiment", "--firewalls", "--flows", "7", "--out", tmp_path, CONF).returncode == 2


@pytest.fixture
def stateful(tmp_path):
    return candidates(load(CONF), tmp_path, "softswitch")[-1]


def with_three_workers(candidate):
    """Each replays the same captures, so they race to open every flow."""
    result = lwaftr("bench", "--json", "-D", "0.2", "--workers", "3", candidate.conf, *candidate.captures)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_workers_open_each_flow_once_and_all_find_it(stateful):
    result = with_three_workers(stateful)
    counters = result["counters"]
    assert (counters["flows-opened-packets"], result["dropped_packets"]) == (FLOWS, 0)
    assert counters["flow-answers-ipv4-packets"] == counters["out-ipv6-packets"] > FLOWS


def test_workers_fill_a_small_table_exactly_and_admit_no_stranger(stateful):
    configuration = load(stateful.conf)
    settings = replace(configuration.settings, state=StateLimits(max_flows=16))
    write_configuration(stateful.conf, settings, configuration.bindings, "toml")
    twice_as_many = make_workload(settings, configuration.bindings, (SMALLEST,), 2 * FLOWS)
    write_frames(stateful.captures[0], twice_as_many.v4[FLOWS:])
    counters = with_three_workers(stateful)["counters"]
    assert (counters["flows-opened-packets"], counters["out-ipv6-packets"]) == (16, 0)
    assert counters["drop-ingress-filter-ipv4-packets"] == counters["in-ipv4-packets"] > 0
    refused = counters["drop-flows-full-ipv6-packets"] + counters.get("drop-flow-quota-ipv6-packets", 0)
    assert refused + counters["out-ipv4-packets"] == counters["in-ipv6-packets"]
