"""The listener without a token, and the alert rules and the dashboard against what it really serves."""

import contextlib
import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families
from service_support import Lab, need, until

from lwaftr._service import metrics
from lwaftr._service.connections import MAX_CONNECTIONS

SHIPPED = Path(__file__).parents[2] / "deploy" / "monitoring"
RULES, DASHBOARD = (SHIPPED / "alerts.yml").read_text(), json.loads((SHIPPED / "dashboard.json").read_text())
TARGETS = [target for panel in DASHBOARD["panels"] for target in panel["targets"]]


@pytest.fixture(scope="module")
def run():
    """Its memif ports have no client, so it has findings."""
    with Lab() as lab:
        run = lab.run(*lab.memifs, "--metrics-listen=127.0.0.1:0").forwarding()
        run.address = "127.0.0.1", int(re.search(r"http://127.0.0.1:(\d+)", run.log)[1])
        yield run
        run.stop()


def request(run, method, path, body=None):
    with contextlib.closing(http.client.HTTPConnection(*run.address, timeout=60)) as connection:
        connection.request(method, path, body)
        response = connection.getresponse()
        return response.status, response.read().decode()


def promtool(*arguments, text=None):
    path = shutil.which("promtool", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    if not path:
        pytest.skip("promtool is not installed: `make promtool` fetches it")
    done = subprocess.run([path, *arguments], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_serves_health_and_metrics_and_nothing_else(run):
    status, body = request(run, "GET", "/healthz")
    assert status == 503 and "link-down" in {each["name"] for each in json.loads(body)["findings"]}
    assert 'lwaftr_switch_health{switch="local"} 2.0' in request(run, "GET", "/metrics")[1]
    table = run.table()
    for path, methods in run.api.call("GET", "/v1/openapi.json")["paths"].items():
        if path not in ("/metrics", "/healthz"):
            assert {request(run, method.upper(), path)[0] for method in methods} == {404}
    assert request(run, "POST", "/metrics", "{}")[0] == 405 and run.table() == table


def test_idle_connections_are_bounded_and_keep_nobody_out(run):
    with contextlib.ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(run.address, 60)) for _ in range(MAX_CONNECTIONS + 9)
        ]
        assert request(run, "GET", "/metrics")[0] == 200
        assert idle[0].recv(1) == b""


def test_an_address_that_cannot_be_used_is_refused(run):
    with Lab() as lab:
        assert "is not an address" in lab.run("--metrics-listen=9100").refused()
        assert "cannot listen on" in lab.run("--metrics-listen={}:{}".format(*run.address)).refused()


def test_bmv2_says_what_cannot_be_seen():
    need("bmv2")
    with Lab() as lab:
        run = lab.drive(lab.switch("bmv2").start())
        status = run("status")
        assert status.code == 0 and "ports-unseen" in status.out and "pipeline-unprobed" in status.out
        until(lambda: "ports-unseen" in run.log)


def test_every_query_names_metrics_and_labels_that_are_exported(run):
    """Some families have no sample until a packet comes, so those are rendered with counts of their own."""
    counters = {"punt-echo-packets": 1, "memuse-ipv4-frag-reassembly-buffer": 1}
    text = request(run, "GET", "/metrics")[1]
    text += metrics.render(run.api.call("GET", "/v1/status"), [counters]).decode()
    exported = {"up": {"job", "instance"}} | {
        sample.name: {"job", "instance", *sample.labels}
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    queries = [f"{target['expr']} {target['legendFormat']}" for target in TARGETS]
    queries += [DASHBOARD["templating"]["list"][1]["query"], *RULES.split("- alert:")[1:]]
    for query in queries:
        names = set(re.findall(r"\blwaftr_\w+|\bup(?={)", query))
        assert names and names <= exported.keys(), query
        labels = re.findall(r"[{,](\w+)[=!]|{{(\w+)}}|[lL]abels\.(\w+)|by \((.*?)\)", query)
        used = {word for groups in labels for word in re.findall(r"\w+", " ".join(groups))}
        assert used <= set.union(*(exported[name] for name in names)), query


def test_the_metrics_pass_promtool(run):
    promtool("check", "metrics", text=request(run, "GET", "/metrics")[1])


def test_the_dashboards_queries_are_promql(tmp_path):
    rules = [
        {"record": f"a{n}", "expr": each["expr"].replace("$__rate_interval", "1m")}
        for n, each in enumerate(TARGETS)
    ]
    (tmp_path / "rules.yml").write_text(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
    assert f"{len(TARGETS)} rules found" in promtool("check", "rules", tmp_path / "rules.yml")


def test_every_alert_fires_when_it_should():
    tests = SHIPPED / "alerts.test.yml"
    assert set(re.findall(r"alert: (\w+)", RULES)) == set(re.findall(r"alertname: (\w+)", tests.read_text()))
    assert "SUCCESS" in promtool("test", "rules", tests)
