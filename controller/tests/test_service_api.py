"""The API and its commands, against one controller with a softswitch of its own."""

import asyncio
import http.client
import json
import resource
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone
from unittest.mock import MagicMock

import jsonschema
import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from prometheus_client.parser import text_string_to_metric_families
from service_support import FIRST, Lab, as_json, assert_holds, lwaftr, softwires, until, write_csv

from lwaftr._domain import BusyError, InputError
from lwaftr._formats import read_bindings
from lwaftr._service import guards, metrics
from lwaftr._service.api import Api as Service
from lwaftr._service.api import description

TABLE = softwires(10)
OPENAPI = description()


@pytest.fixture(scope="module")
def lab(store):
    with Lab(store) as lab:
        lab.controller = lab.run(*lab.memifs).forwarding()
        yield lab
        lab.controller.stop()


@pytest.fixture
def run(lab):
    """The controller, with the file's table and no filter."""
    run = lab.controller
    if run.table() != set(TABLE):
        assert run("binding", "import", "--replace", write_csv(lab.folder / "reset.csv", TABLE)).code == 0
    assert run("filter", "clear", "--all").code == 0
    yield run
    assert_holds(f"unix:{run.state}/switch.sock", run.table())


def request(run, method, url, body=None, headers=None):
    connection = http.client.HTTPConnection("lwaftr")
    connection.sock = socket.socket(socket.AF_UNIX)
    connection.sock.connect(str(run.socket))
    try:
        connection.request(method, url, json.dumps(body) if isinstance(body, dict) else body, headers or {})
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def closed(schema):
    """The schema, refusing members that it does not name."""
    if isinstance(schema, dict):
        shut = {"additionalProperties": False} if "properties" in schema else {}
        return shut | {key: closed(value) for key, value in schema.items()}
    return [closed(each) for each in schema] if isinstance(schema, list) else schema


def test_the_description_has_exactly_the_routes():
    routes = {
        (r.method.lower(), r.resource.canonical) for r in Service(MagicMock()).application().router.routes()
    }
    assert routes == {(method, path) for path, methods in OPENAPI["paths"].items() for method in methods}


@pytest.mark.parametrize(
    ("method", "url", "body"),
    [
        ("GET", "/v1/status", None),
        ("GET", "/v1/counters", None),
        ("GET", "/v1/bindings", None),
        ("PATCH", "/v1/bindings", {"remove": [{"ipv4": "198.18.0.0", "psid": 1}]}),
        ("POST", "/v1/bindings/import", "ipv4,b4,br\n192.0.2.1,2001:db8::1,2001:db8::2\n"),
        ("GET", "/v1/holders?ipv4=198.18.0.0", None),
        ("GET", "/v1/filters", None),
        ("PATCH", "/v1/filters", {"ipv4-egress": None}),
        ("POST", "/v1/reload", None),
        ("GET", "/v1/store/check", None),
    ],
)
def test_parameters_and_answers_are_as_described(run, method, url, body):
    path = url.partition("?")[0]
    operation = OPENAPI["paths"][path][method.lower()]
    status, answer = request(run, method, url, body)
    assert status == 200, answer
    schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
    jsonschema.validate(json.loads(answer), schema | {"components": closed(OPENAPI["components"])})
    status, answer = request(run, method, f"{path}?zzzz=1", body)
    taken = json.loads(answer)["error"].partition("expected one of ")[2]
    assert status == 400
    assert set(taken.split(", ")) - {""} == {each["name"] for each in operation.get("parameters", [])}


@pytest.mark.parametrize(
    ("method", "url", "body", "expected"),
    [
        ("PATCH", "/v1/bindings", "{", 400),
        ("PATCH", "/v1/bindings", b"\xff", 400),
        ("PATCH", "/v1/bindings", "[" * 100_000, 400),
        ("PATCH", "/v1/bindings", '{"add": [], "add": []}', 400),
        ("PATCH", "/v1/bindings", {"ad": []}, 400),
        ("PATCH", "/v1/bindings", {"add": [7]}, 400),
        ("PATCH", "/v1/bindings", {"add": [as_json(TABLE[0]) | {"psid": True}]}, 400),
        ("PATCH", "/v1/bindings", {"add": [as_json(TABLE[0]) | {"psid_length": 10**30}]}, 400),
        ("PATCH", "/v1/bindings", {"add": [as_json(TABLE[0]) | {"b4": "\ud800"}]}, 400),
        ("PATCH", "/v1/bindings", {"add": list(map(as_json, softwires(1001)))}, 400),
        (
            "PATCH",
            "/v1/bindings",
            {"add": [as_json(softwires(11)[10]), as_json(TABLE[0]._replace(b4=1))]},
            409,
        ),
        ("PATCH", "/v1/bindings", {"remove": [{"ipv4": "192.0.2.1"}]}, 404),
        ("PATCH", "/v1/bindings", {"remove": [{"ipv4": "198.18.0.0", "psid": 1, "all": True}]}, 400),
        ("PATCH", "/v1/bindings?dry_run=yes", {"remove": [{"ipv4": "198.18.0.0", "psid": 1}]}, 400),
        ("PATCH", "/v1/filters", {"ipv4-egress": "\ud800"}, 400),
        ("GET", "/v1/holders?ipv4=198.18.0.0&at=2025-01-01T00:00", None, 400),
        ("GET", "/v1/holders?ipv4=198.18.0.0&port=65536", None, 400),
        ("GET", "/v1/holders", None, 400),
        ("DELETE", "/v1/bindings", None, 405),
        ("GET", "/v2/status", None, 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_its_cause_and_changes_nothing(run, method, url, body, expected):
    status, answer = request(run, method, url, body)
    assert (status, list(json.loads(answer))) == (expected, ["error"])
    assert run.table() == set(TABLE)


@pytest.mark.parametrize(("method", "url"), [("PATCH", "/v1/bindings"), ("POST", "/v1/bindings/import")])
def test_a_body_over_the_limit_is_refused_before_it_is_sent(run, method, url):
    assert request(run, method, url, None, {"Content-Length": str(2 << 30)})[0] == 413


def test_a_client_that_does_not_speak_http_is_turned_away_quietly(run):
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(str(run.socket))
        client.sendall(b"hello there\r\n\r\n")
        assert b" 400 " in client.recv(100)
    assert "Traceback" not in run.log


def test_the_rate_and_the_long_requests_are_limited(monkeypatch):
    async def handler(_):
        return web.Response()

    async def statuses(count):
        return [(await guard(make_mocked_request("GET", "/"), handler)).status for _ in range(count)]

    clock = MagicMock(**{"monotonic.return_value": 0})
    monkeypatch.setattr(guards, "time", clock)
    guard = guards.guard(None, rate=2)
    assert asyncio.run(statuses(3)) == [200, 200, 429]
    clock.monotonic.return_value = 0.5
    assert asyncio.run(statuses(2)) == [200, 429]

    async def take_twice():
        async with quota.taken(make_mocked_request("GET", "/")):
            with pytest.raises(BusyError):
                await quota.taken(make_mocked_request("GET", "/")).__aenter__()

    monkeypatch.setattr(guards, "MAX_LONG_REQUESTS", 1)
    quota = guards.Quota()
    for _ in range(2):
        asyncio.run(take_twice())


def test_only_the_owner_can_open_the_socket(run):
    assert run.socket.stat().st_mode & 0o777 == 0o600


def test_add_show_and_remove(run):
    add = ("binding", "add", "198.18.0.0", "2001:db8::9", "--psid=20")
    assert "dry run" in run(*add, "--dry-run").out and run.table() == set(TABLE)
    assert json.loads(run(*add, "--json").out)["switches"] == [{"name": "local", "held": True, "error": None}]
    assert "ports 20480-21503" in run("binding", "show", "198.18.0.0", 20500).out
    assert "ports 20480-21503" in run("binding", "show", "198.18.0.0:20500").out
    assert "198.18.0.0 PSID 20" in run("binding", "show", "2001:db8::9").out
    assert run("binding", "add", "198.18.0.0", "2001:db8::8", "--psid=20").code == 2
    assert run("binding", "add", "192.0.2.1", "2001:db8::9").code == 0
    assert run("binding", "remove", "2001:db8::9").code == 2
    assert "2 removed" in run("binding", "remove", "2001:db8::9", "--all", "--dry-run").out
    assert json.loads(run("binding", "remove", "2001:db8::9", "--all", "--json").out)["removed"] == 2
    assert run("binding", "remove", "198.18.0.0", "--psid=20").code == 3
    assert run("binding", "show", "198.18.0.0", 20500).code == 3
    assert run.table() == set(TABLE)


def test_all_the_softwires_of_a_crowded_address_are_removed(run, tmp_path):
    crowd = softwires(1100, FIRST + 1, length=11)
    assert run("binding", "import", write_csv(tmp_path / "crowd.csv", crowd)).code == 0
    assert "1,100 removed" in run("binding", "remove", "198.18.0.1", "--all").out
    assert run.table() == set(TABLE) and run("binding", "remove", "198.18.0.1", "--all").code == 3


def test_who_held_a_port(run):
    def holder(*at):
        holders = json.loads(run("binding", "show", "198.18.0.0", 1500, "--json", *at).out)["holders"]
        return holders[0]["b4"] if holders else None

    first = datetime.now(timezone(timedelta(hours=-7)))
    run("binding", "add", "198.18.0.0", "2001:db8::9", "--psid=1", "--overwrite")
    second = datetime.now(UTC)
    run("binding", "remove", "198.18.0.0", "--psid=1")
    assert holder(f"--at={first.isoformat()}") == "2001:db8:b4::1"
    assert holder(f"--at={second.timestamp()}") == "2001:db8::9"
    assert holder() is None
    naive = run("binding", "show", "198.18.0.0", 1500, f"--at={second.replace(tzinfo=None)}")
    assert "2001:db8::9" in naive.out and "taken as UTC" in naive.err
    assert "history begins" in run("binding", "show", "198.18.0.0", 1500, "--at=2001-01-01T00:00Z").err
    assert "future" in run("binding", "show", "198.18.0.0", 1500, "--at=9000-01-01T00:00Z").err


def test_of_many_claims_to_one_port_set_one_wins(run):
    def claim(number):
        softwire = TABLE[0]._replace(psid=20 + number % 8, b4=number + 1)
        return request(run, "PATCH", "/v1/bindings", {"add": [as_json(softwire)]})[0], softwire

    with ThreadPoolExecutor(32) as pool:
        claims = list(pool.map(claim, range(96)))
    assert sorted(status for status, _ in claims) == [200] * 8 + [409] * 88
    assert run.table() == {*TABLE, *(softwire for status, softwire in claims if status == 200)}


def test_an_import_writes_only_what_differs(run, tmp_path):
    wanted = [TABLE[0]._replace(b4=7), *softwires(11)[2:]]
    file = write_csv(tmp_path / "new.csv", wanted)
    difference = run("binding", "diff", file)
    assert difference.code == 3 and difference.out.endswith("1 added, 1 removed, 1 changed\n")
    assert [line[0] for line in difference.out.splitlines()[:-1]] == list("-+-+")
    before = run.switches()[0]["updates_written"]
    assert run("binding", "import", file).code == 0
    assert run.table() == {*wanted, TABLE[1]}
    assert run("binding", "import", "--replace", file).code == 0
    assert run.table() == set(wanted) and run.switches()[0]["updates_written"] == before + 3
    assert run("binding", "diff", file).code == 0


def test_a_bad_import_changes_nothing(run, tmp_path):
    file = write_csv(tmp_path / "bad.csv", softwires(100))
    file.write_text(file.read_text() + "192.0.2.300,0,0,0,2001:db8::1,2001:db8::2\n")
    assert f"{file}:102" in run("binding", "import", file).err
    crowd = [s._replace(br=s.br + n) for n, s in enumerate(softwires(5000))]
    assert "5,000 BR addresses would not fit" in run("binding", "import", write_csv(file, crowd)).err
    assert "--allow-empty" in run("binding", "import", "--replace", write_csv(file, [])).err
    assert run("binding", "import", tmp_path / "missing.csv").code == 2
    assert run.table() == set(TABLE)


def test_list_and_export(run, tmp_path):
    run.edit(add=[as_json(TABLE[0]._replace(ipv4=FIRST - 1))])
    table = sorted(run.table())
    assert json.loads(run("binding", "list", "--json").out)["bindings"] == list(map(as_json, table))
    assert len(run("binding", "list", "198.18.0.0").out.splitlines()) == 1 + len(TABLE)
    for file in (tmp_path / "out.csv", tmp_path / "out.conf"):
        assert [run("binding", "export", file).code for _ in range(2)] == [0, 2]
        assert list(read_bindings(file)) == table


def test_filters(run, tmp_path):
    def shown():
        return json.loads(run("filter", "show", "--json").out)["filters"]["ipv4-ingress"]

    assert run("filter", "set", "ipv4-ingress", "not tcp port 23", "--dry-run").code == 0
    assert shown()["expression"] is None
    assert run("filter", "set", "ipv4-ingress", "not tcp port 23").code == 0
    (file := tmp_path / "bad.pf").write_text("not udp\nnot tcp[100] = 1\n")
    refused = run("filter", "set", "ipv4-ingress", "-F", file)
    assert refused.code == 2 and f"{file}:2" in refused.err
    assert shown()["expression"] == "not tcp port 23" and len(shown()["hits"]) == shown()["rows"] > 0
    assert "not tcp port 23" in run("filter", "show", "ipv4-ingress").out
    assert run("filter", "clear", "ipv4-ingress").code == 0 and shown()["rows"] == 0


def test_reload_keeps_the_changes_made_through_the_api(lab, run):
    extra, in_file = softwires(12)[10:]
    run.edit(add=[as_json(extra), as_json(TABLE[0]._replace(b4=1))], overwrite=True)
    lab.configure([*TABLE[:-1], in_file], '[ipv4]\nmtu = 1400\negress_filter = "not udp port 9"')
    assert "dry run" in run("reload", "--dry-run").out and in_file not in run.table()
    outcome = json.loads(run("reload", "--json").out)
    assert outcome["settings_changed"] and outcome["filters_changed"] == ["ipv4-egress"]
    expected = {TABLE[0]._replace(b4=1), *TABLE[1:-1], in_file, extra}
    assert run.table() == expected

    lab.configure([TABLE[0]._replace(b4=2), *TABLE[1:]])
    refused = run("reload")
    assert refused.code == 2 and "198.18.0.0 PSID 1" in refused.err and run.table() == expected
    assert run("reload", "--prefer=file").code == 0
    assert run.table() == {TABLE[0]._replace(b4=2), *TABLE[1:], extra}

    lab.configure([])
    assert "no softwire left" in run("reload").err

    lab.configure(TABLE, "nonsense = 1")
    run.process.send_signal(signal.SIGHUP)
    until(lambda: "lwaftr.toml:3" in run.log)
    lab.configure(TABLE)
    run.process.send_signal(signal.SIGHUP)
    until(lambda: "reloaded" in run.log)
    assert run.table() == {*TABLE, extra}


def test_a_full_disk_refuses_the_change_and_nothing_else(run, store):
    extra, table = softwires(11)[10], set(TABLE)
    before = resource.prlimit(run.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(run.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        if store:
            # A shared store has room, so a node learns of its own disk only after a change, which it follows.
            table.add(first := softwires(12)[11])
            assert run.edit(add=[as_json(first)])["nodes"][0]["held"]
        status, answer = request(run, "PATCH", "/v1/bindings", {"add": [as_json(extra)]})
    finally:
        resource.prlimit(run.process.pid, resource.RLIMIT_FSIZE, before)
    assert status == 500 and b"nothing was changed" in answer and run.table() == table
    assert run.edit(add=[as_json(extra)])["added"] == 1
    assert run.api.call("GET", "/v1/store/check")["softwires"] == len(table) + 1
    with pytest.raises(InputError, match="already"):
        run.edit(add=[as_json(extra._replace(b4=1))])


def samples(text):
    families = text_string_to_metric_families(text.decode())
    return {(s.name, *map(s.labels.get, sorted(s.labels))): s.value for f in families for s in f.samples}


def test_status_query_and_metrics(run):
    status = run("status")
    assert status.code == 5 and "in-step" in status.out and "no memif client" in status.out
    assert json.loads(run("query", "--json", "hairpin").out) == {
        "hairpin-ipv4-bytes": 0,
        "hairpin-ipv4-packets": 0,
    }
    found = samples(request(run, "GET", "/metrics")[1])
    assert found["lwaftr_table_entries", "softwires"] == len(TABLE)
    assert found["lwaftr_switch_in_step", "local"] == found["lwaftr_next_hop_resolved", "ipv6", "local"] == 1


def test_drops_are_not_counted_twice_in_the_metrics(run):
    counters = {"in-ipv4-packets": 9, "drop-all-ipv4-iface-packets": 2, "drop-ttl-zero-ipv4-packets": 2}
    found = samples(metrics.render(run.api.call("GET", "/v1/status"), [counters | {"punt-echo-packets": 3}]))
    assert found["lwaftr_packets_total", "in", "ipv4", "local"] == 9
    assert found["lwaftr_punted_packets_total", "echo", "local"] == 3
    assert sum(value for key, value in found.items() if key[0] == "lwaftr_dropped_packets_total") == 2


def test_watch_goes_on_until_terminated_even_as_a_background_job(lab, run):
    assert [run("query", "--watch", f"--interval={each}").code for each in ("nan", "1e300")] == [2, 2]
    command = ["env", "--ignore-signal=INT", sys.executable, "-m", "lwaftr"]
    command += ["query", "--watch", "--all", "--interval=0.01"]
    with lab.spawn([*command, f"--socket={run.socket}"], stdout=subprocess.PIPE, text=True) as process:
        lines = (line.split() for line in process.stdout if line.startswith("in-ipv4-packets"))
        assert [next(lines), next(lines)] == [["in-ipv4-packets", "0"], ["in-ipv4-packets", "0", "0"]]
        process.terminate()
        try:
            process.communicate(timeout=60)
        finally:
            process.kill()
        assert process.returncode == 0


def test_an_export_to_a_full_disk_says_so(run):
    command = [sys.executable, "-m", "lwaftr", "binding", "export", f"--socket={run.socket}"]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "lwaftr: cannot write the output: No space left on device\n")


def test_an_interrupted_client_says_that_the_change_may_be_made(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(http.client.HTTPConnection, "getresponse", MagicMock(side_effect=KeyboardInterrupt))
        remove = ("binding", "remove", "198.18.0.0", "--psid=1")
        assert "may still" not in run(*remove, "--dry-run").err
        assert "may still make" in run(*remove).err
    until(lambda: TABLE[0] not in run.table())
    run.in_step()


def test_clients_find_the_socket_or_say_how(run, monkeypatch, tmp_path):
    monkeypatch.setenv("LWAFTR_SOCKET", str(run.socket))
    assert "in-step" in lwaftr("status").out
    result = lwaftr("status", f"--state={tmp_path}")
    assert result.code == 1 and f"no controller is serving {tmp_path}/api.sock" in result.err


def test_clients_import_nothing_heavy():
    modules = ", ".join(
        f"lwaftr._cli.{name}" for name in ("binding", "status", "query", "reload", "filter", "run")
    )
    program = f"import sys, {modules}; print({{'grpc', 'aiohttp', 'rich', 'finsy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
