"""A controller that is started with Snabb's flags, found by its name, and watched through its alarms."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from end_to_end_network import Host
from management_support import CONFIGURATION, OUTSIDE, V3, Config, configure
from service_support import PATIENCE, Lab, lwaftr, need_namespaces, until
from test_service_api import OPENAPI, closed

from lwaftr._client import address
from lwaftr._management import Alarms, Condition
from lwaftr._management.alarms import MAX_STATUS_CHANGES
from lwaftr._management.paths import parse_path
from lwaftr._management.schemas import ALARMS

WITHOUT_EFFECT = (
    "--virtio",
    "--ring-buffer-size=512",
    "--real-time",
    "--ingress-drop-monitor=warn",
    "--profile",
)
STAND_IN = Path(__file__).parents[2] / "deploy" / "snabb"


@pytest.fixture(scope="module")
def lab():
    """The controller has a /run of its own, where names are looked for."""
    need_namespaces()
    with Lab() as lab, pytest.MonkeyPatch.context() as patch:
        configure(lab)
        (lab.folder / "run").mkdir()
        patch.setattr(address, "_default_folder", lambda: lab.folder / "run" / "lwaftr")
        patch.delenv(address.VARIABLE, raising=False)
        lab.host = Host(lab)
        lab.host.ip("link add v4 up type veth peer name r4", "link add v6 up type veth peer name r6")
        lab.host.ip("link set r4 up", "link set r6 up")
        own_run = "unshare", "--mount", "sh", "-c", 'mount --bind "$0" /run && exec "$@"', f"{lab.folder}/run"
        files = "-t", lab.folder / "trace", "-v", "-b", lab.folder / "rates.csv"
        options = "--v4=v4", "--v6=v6", "-n", "edge", *files, *WITHOUT_EFFECT
        lab.controller = lab.run(*options, prefix=(*lab.host.enter, *own_run)).forwarding()
        yield lab
        lab.controller.stop()


def test_a_name_or_a_process_id_finds_the_controller(lab):
    for identity in ("edge", lab.controller.process.pid):
        assert lwaftr("config", "get", "-s", V3, identity, "/softwire-config/name").out == "edge\n"
        assert "in-ipv4-packets" in lwaftr("query", "--all", "-n", identity).out
    path = "/br-instances/binding/bind-instance[name=edge]/softwire-path-mru"
    assert lwaftr("config", "get", "edge", path).out == "1400\n"
    missed = lwaftr("config", "get", "core", path)
    assert missed.code == 1 and "no controller has the name" in missed.err and "is edge" in missed.err
    assert "no controller has the name" in lwaftr("monitor", "-n", "core", "none").err


def test_the_stand_in_takes_snabbs_command_lines(lab):
    def snabb(*words):
        environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        command = ["nsenter", f"--mount=/proc/{lab.controller.process.pid}/ns/mnt", STAND_IN, *words]
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    assert snabb("config", "get", "--schema", V3, "edge", f"{OUTSIDE}/mtu") == "1400\n"
    assert "did you mean 'mtu'" in snabb("config", "get", "--schema", V3, "edge", f"{OUTSIDE}/mut")
    assert "hairpin-ipv4-bytes" in snabb("lwaftr", "query", "--all", "-n", "edge", "hairpin")


def test_flags_without_effect_say_why(lab):
    for flag in WITHOUT_EFFECT:
        assert f"{flag.partition('=')[0]} has no effect: " in lab.controller.log


def test_verbose_writes_rates(lab):
    until(lambda: (lab.folder / "rates.csv").read_text().count("\n") > 1)
    head, first, *_ = csv.reader((lab.folder / "rates.csv").read_text().splitlines())
    assert head[:3] == ["Time (s)", "IPv4 RX MPPS", "IPv4 RX Gbps"]
    assert len(first) == len(head) and float(first[0]) > 0


def test_the_trace_is_what_listen_reads(lab):
    config, mru = Config(lab.controller), f"{OUTSIDE}/mru"
    config.place = config.place[0], "edge"
    config("set", mru, "1234")
    recorded = (lab.folder / "trace").read_text().splitlines()[-1]
    config("unset", mru)
    assert config("get", mru) == "1460"
    assert config.converse(lab, recorded)[0] == 0
    assert config("get", mru) == "1234"


def test_an_alarm_is_raised_and_cleared(lab):
    alarm = "/alarms/alarm-list/alarm[resource=local][alarm-type-id=link-down][alarm-type-qualifier=ipv4]"
    command = [sys.executable, "-m", "lwaftr", "alarms", "listen", f"--api-socket={lab.controller.socket}"]
    with (heard := lab.folder / "heard").open("w") as output:
        listener = lab.spawn([*command, "edge"], stdout=output)

    def severities():
        lines = heard.read_text().split("\n")[:-1]
        return [n["perceived_severity"] for n in map(json.loads, lines) if n["alarm_type_id"] == "link-down"]

    def flap():
        for state, cleared in (("down", "false\n"), ("up", "true\n")):
            lab.host.ip(f"link set r4 {state}")
            until(lambda: lwaftr("alarms", "get-state", "edge", f"{alarm}/is-cleared").out == cleared)  # noqa: B023

    # Nothing tells when the listener has connected.
    until(lambda: flap() or "critical" in severities())
    until(lambda: severities()[-2:] == ["critical", "cleared"])
    listener.terminate()
    assert listener.wait(PATIENCE) == 0
    schema = closed(OPENAPI["components"]["schemas"]["AlarmNotification"])
    jsonschema.validate(json.loads(heard.read_text().splitlines()[0]), schema)


def test_findings_take_snabbs_names_and_keep_a_bounded_history():
    alarms, silent = Alarms(), Condition("local", "next-hop-silent", "ipv6", "critical", "no answer")
    (raised,) = alarms.observe([silent], 0)
    assert (raised["alarm_type_id"], raised["alarm_type_qualifier"]) == ("ndp-resolution", "")
    assert alarms.observe([silent], 1) == []
    for second in range(1, 100):
        (change,) = alarms.observe([silent] * (second % 2 == 0), second * 10**6)
    (alarm,) = alarms.at(parse_path(ALARMS, "/alarms/alarm-list/alarm", state=True)).values()
    assert change["perceived_severity"] == "cleared" and alarm["perceived-severity"] == "critical"
    assert alarm["time-created"] == raised["time"] and len(alarm["status-change"]) == MAX_STATUS_CHANGES


def test_a_stored_setting_holds_on_every_node(postgres):
    with Lab(postgres) as lab:
        configure(lab)
        ports = {name: [f"--v{n}=memif:{lab.folder}/{name}{n}" for n in (4, 6)] for name in "ab"}
        runs = [lab.run(f"--node={name}", *ports[name], state=name) for name in "ab"]
        a, b = (Config(run.forwarding()) for run in runs)
        until(lambda: len(a.run.edit()["nodes"]) == 2)
        a.attempt("set", f"{OUTSIDE}/mtu", "1300")
        until(lambda: b("get", f"{OUTSIDE}/mtu") == "1300")
        assert lab.conf.read_text() == CONFIGURATION
        b.attempt("unset", f"{OUTSIDE}/mtu")
        until(lambda: a("get", f"{OUTSIDE}/mtu") == "1400")
