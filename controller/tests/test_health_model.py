"""What the model and the ports' needs make of cases that veths cannot bring about."""

from dataclasses import replace
from pathlib import Path

from lwaftr._domain import BindingTable, Softwire, on_a_stick
from lwaftr._formats import load_target, read_configuration
from lwaftr._switches.health import Health, Observation, assess, health_of
from lwaftr._switches.ports import PortReport, Report, needs, roles
from lwaftr._tables import Intent
from p4softswitch._wishes import parse_wishes

TARGET = load_target("softswitch")
SETTINGS = read_configuration(Path(__file__).parents[2] / "examples" / "lwaftr.toml").settings
(INSTANCE,) = SETTINGS.instances
NIC = PortReport("0000:01:00.0", "pci", True, 1500, (), (), {}, {}, 0, 0, 0)


def observed(ports, **changes):
    report = Report(0, (), ports)
    seen = Observation(
        "in-step", None, None, report, roles(TARGET.ports), {}, True, INSTANCE, *[(True, True)] * 2
    )
    return replace(seen, **changes)


def names(findings):
    return [finding.key for finding in findings]


def test_the_gravest_comes_first_and_a_finding_keeps_its_date_while_it_lasts():
    refusing = replace(NIC, troubles=["the NIC refuses VLAN 7"], notes=["it is not promiscuous"])
    first = assess(observed({0: refusing, 1: NIC}), [], 1)
    assert health_of(first) == Health.DEGRADED
    second = assess(observed({0: refusing}), first, 2)
    assert names(second) == [("port-missing", "ipv6"), ("port-trouble", "ipv4"), ("port-advice", "ipv4")]
    assert [finding.since for finding in second] == [2, 1, 1] and health_of(second) == Health.FAILED
    assert assess(observed({0: NIC, 1: NIC}), second, 3) == []


def test_packet_ins_lost_to_a_full_queue_degrade_and_those_before_our_time_do_not():
    cpu = replace(NIC, kind="cpu", losing={"tx_link_down": "", "tx_queue_full": ""})
    found = assess(observed({0: NIC, 1: NIC, TARGET.ports.cpu: cpu}), [], 0)
    assert names(found) == [("losing-tx-queue-full", "controller")]


def test_a_switch_that_is_down_has_one_finding():
    seen = observed({}, state="down", trouble="refused", unanswered="refused", probe_answered=False)
    assert names(assess(seen, [], 0)) == [("switch-down", "")]


def test_a_stick_needs_the_mtu_macs_and_vlans_of_both_sides_as_far_as_they_fit():
    tagged = replace(INSTANCE, ipv4=replace(INSTANCE.ipv4, vlan=444), ipv6=replace(INSTANCE.ipv6, vlan=666))
    table = BindingTable(Softwire(n, 0, 0, 0, 1, 1 << 120 | 0xAB0000 | n) for n in range(1, 99))
    (wanted,) = needs(on_a_stick(TARGET).ports, Intent(SETTINGS, table, {}), tagged).values()
    assert (wanted["mtu"], parse_wishes(wanted).vlans) == (1500, (444, 666))
    own, groups = ["02:00:00:00:04:01", "02:00:00:00:06:01"], ["33:33:00:00:00:01", "33:33:ff:00:00:01"]
    assert wanted["macs"][:5] == [*own, *groups, "33:33:ff:ab:00:01"]
