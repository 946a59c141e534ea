"""`lwaftr config` in both schemas, against one controller on each kind of store."""

import json
import socket

import jsonschema
import pytest
from management_support import (
    CONFIGURATION,
    ENTRIES,
    IETF,
    INSIDE,
    INSTANCE,
    OUTSIDE,
    QUEUE,
    SOFTWIRES,
    V3,
    Config,
    configure,
    entry,
    softwire,
)
from service_support import PATIENCE, Lab, assert_holds, lwaftr, until, with_tables
from test_service_api import OPENAPI, closed, request

from lwaftr._formats import format_ipv4, format_ipv6
from lwaftr._tables import settings

FILED = {
    ("192.0.2.1", 0): "2001:db8:b4::1",
    ("192.0.2.2", 2): "2001:db8:b4::22",
    ("192.0.2.2", 5): "2001:db8:b4::25",
}


@pytest.fixture(scope="module")
def lab(store):
    with Lab(store) as lab:
        configure(lab)
        lab.controller = lab.run(*lab.memifs).forwarding()
        yield lab
        lab.controller.stop()


@pytest.fixture
def config(lab):
    """Each test leaves the switch in step, and is undone by loading the file."""
    yield Config(lab.controller)
    config = Config(lab.controller)
    config.run.in_step()
    assert_holds(f"unix:{config.run.state}/switch.sock", config.run.table())
    until(lambda: "is attached" not in config.attempt("load", lab.conf).err)
    assert (b4s(config), config.stored()) == (FILED, {})


def b4s(config):
    return {(format_ipv4(each.ipv4), each.psid): format_ipv6(each.b4) for each in config.run.table()}


def revision(config):
    return config.run.api.call("GET", "/v1/status")["revision"]


def sides_in_switch(config):
    return with_tables(f"unix:{config.run.state}/switch.sock", lambda tables: tables.load(settings.TABLE))


def described(document, schema):
    jsonschema.validate(document, schema | {"components": closed(OPENAPI["components"])})


def test_get_prints_as_snabb_does(config):
    assert config("get", f"{QUEUE}/internal-interface/ip") == "2001:db8:e::1"
    assert config("get", f"{SOFTWIRES}[ipv4=192.0.2.2][psid=5]/") == (
        "b4-ipv6 2001:db8:b4::25;\nbr-address 2001:db8:ffff::1;\nport-set {\n  psid-length 6;\n}"
    )
    assert "mru" not in config("get", OUTSIDE) and "mru 1460;" in config("get", OUTSIDE, "--print-default")
    assert config("get", OUTSIDE, "--format=xpath") == f"{OUTSIDE}/mtu 1400"
    assert config("get", f"{ENTRIES}[binding-ipv6info=2001:DB8:B4:0::25]/port-set/psid") == "5"
    assert json.loads(config("get", f"{OUTSIDE}/mtu", "--json")) == {f"{V3}:mtu": 1400}


def test_get_state_has_the_counters_of_query(config):
    counted = json.loads(config.run("query", "--json").out)
    lines = dict(line.split() for line in config("get-state", "/", "--format=xpath").splitlines())
    for place in ("/softwire-state", "/softwire-config/instance[device=wire]/softwire-state"):
        assert lines[f"{place}/in-ipv4-packets"] == str(counted["in-ipv4-packets"])
    assert config("get-state", f"{INSTANCE}/traffic-stat/active-softwire-num") == "3"


def test_softwires_change_in_either_schema_and_show_in_the_other(config):
    config("add", SOFTWIRES, softwire("192.0.2.2", 6, "2001:db8:b4::26"))
    assert config("get", f"{ENTRIES}[binding-ipv6info=2001:db8:b4::26]/port-set/psid") == "6"
    config("set", f"{ENTRIES}[binding-ipv6info=2001:db8:b4::26]/binding-ipv4-addr", "192.0.2.3")
    config("set", f"{SOFTWIRES}[ipv4=192.0.2.3][psid=6]/b4-ipv6", "2001:db8:b4::36")
    config(
        "add", ENTRIES, entry("192.0.2.4", 1, "2001:db8:b4::41") + entry("192.0.2.4", 2, "2001:db8:b4::42")
    )
    config("remove", f"{ENTRIES}[binding-ipv6info=2001:db8:b4::41]")
    config("remove", f"{SOFTWIRES}[ipv4=192.0.2.1][psid=0]")
    assert "there is nothing" in config.refusal("get", f"{ENTRIES}[binding-ipv6info=2001:db8:b4::26]")
    assert b4s(config).items() ^ FILED.items() == {
        (("192.0.2.1", 0), "2001:db8:b4::1"),
        (("192.0.2.3", 6), "2001:db8:b4::36"),
        (("192.0.2.4", 2), "2001:db8:b4::42"),
    }


def test_a_b4_with_two_softwires_is_not_guessed_at(config):
    config("add", SOFTWIRES, softwire("192.0.2.2", 6, "2001:db8:b4::25"))
    assert "has 2 softwires" in config.refusal("remove", f"{ENTRIES}[binding-ipv6info=2001:db8:b4::25]")
    assert "1 of them have more" in config.attempt("get", ENTRIES).err


def test_what_is_refused_says_why_and_changes_nothing(config, lab):
    one, before = f"{SOFTWIRES}[ipv4=192.0.2.2][psid=5]", revision(config)
    (cut := lab.folder / "cut.conf").write_text(CONFIGURATION[:300])
    for *arguments, words in [
        ("get", f"{OUTSIDE}/mut", "did you mean 'mtu'"),
        ("get", f"{SOFTWIRES}[ipv4=192.0.2.2]", "[ipv4=...][psid=...]"),
        ("get", "/softwire-state", "use get-state"),
        ("get", "/" + "x" * 5000, "over the limit"),
        ("get", OUTSIDE, "--revision=1999-01-01", "has the revisions"),
        ("get", "/br-instances/binding/bind-instance[name=other]", "name does not match"),
        ("set", f"{OUTSIDE}/mtu", "70000", "mtu"),
        ("set", f"{INSIDE}/hairpinning", "perhaps", "perhaps"),
        ("set", f"{QUEUE}/external-interface/ip", "2001:db8::1", "IPv4"),
        ("set", f"{QUEUE}/external-interface", "ip 203.0.113.9;", "'mac' is missing"),
        ("set", f"{OUTSIDE}/ingress-filter", '"tcp prot 80"', "prot"),
        ("set", f"{one}/psid", "6", "is a key"),
        ("set", f"{one}/port-set/psid-length", "4", "192.0.2.2"),
        ("set", SOFTWIRES, " ", "would empty the table"),
        ("set", f"{INSTANCE}/softwire-num-max", "5", "the target decides"),
        ("add", SOFTWIRES, softwire("192.0.2.2", 5, "2001:db8:b4::99"), "bound to 2001:db8:b4::25 already"),
        ("add", SOFTWIRES, softwire("192.0.2.2", 64, "2001:db8:b4::99"), "64"),
        ("add", SOFTWIRES, softwire("192.0.2.9", 1, "::9") + softwire("192.0.2.1", 1, "::8"), "192.0.2.1"),
        ("add", ENTRIES, entry("192.0.2.9", 1, "2001:db8:b4::25"), "already"),
        ("add", ENTRIES, entry("192.0.2.9", 1, "2001:db8:b4::/64"), "prefix"),
        ("add", f"{OUTSIDE}/mtu", "1500", "only a list"),
        ("remove", f"{SOFTWIRES}[ipv4=192.0.2.2][psid=6]", "there is no"),
        ("remove", SOFTWIRES, "only an entry"),
        ("remove", "/softwire-config/instance[device=wire]", "is the file's"),
        ("load", cut, "cut.conf"),
        ("load", lab.folder / "absent.conf", "cannot read"),
    ]:
        assert words in config.refusal(*arguments), arguments
    assert revision(config) == before


def test_a_dry_run_reports_and_changes_nothing(config):
    before = revision(config)
    assert "0 added, 1 removed" in config("remove", f"{SOFTWIRES}[ipv4=192.0.2.1][psid=0]", "--dry-run")
    config("set", f"{OUTSIDE}/mtu", "1300", "--dry-run")
    assert (revision(config), config("get", f"{OUTSIDE}/mtu")) == (before, "1400")


def test_a_setting_reaches_the_switch_and_outlasts_a_restart(config, lab):
    filed = sides_in_switch(config)
    config("set", f"{QUEUE}/external-interface/ip", "203.0.113.9")
    config("set", f"{INSTANCE}/enable-hairpinning", "true")
    config("set", f"{OUTSIDE}/ingress-filter", '"not udp port 53"')
    assert (changed := sides_in_switch(config)) != filed
    assert config.stored() == {
        f"{QUEUE}/external-interface/ip": ("203.0.113.9", "203.0.113.1"),
        f"{INSIDE}/hairpinning": ("true", "false"),
    }
    assert "hairpinning is true, not false" in config.run("reload").err

    assert lwaftr("config", "shutdown", *config.place).code == 0
    assert config.run.process.wait(PATIENCE) == 0
    lab.controller = lab.run(*lab.memifs).forwarding()
    config = Config(lab.controller)
    assert "the store wins over" in config.run.log
    assert sides_in_switch(config) == changed
    assert config("get", f"{OUTSIDE}/ingress-filter") == '"not udp port 53"'

    config("unset", "/softwire-config")
    config("set", f"{OUTSIDE}/ingress-filter", '""')
    assert (config.stored(), sides_in_switch(config)) == ({}, filed)


@pytest.mark.parametrize("form", ["yang", "json"])
@pytest.mark.parametrize("schema", [V3, IETF])
def test_what_get_prints_loads_again(config, lab, schema, form):
    def whole(verb, *more):
        result = lwaftr("config", verb, "-s", schema, *config.place, *more)
        assert result.code in (0, 4), result
        return result.out

    (saved := lab.folder / "saved").write_text(before := whole("get", "-f", form, "/"))
    config("set", f"{INSTANCE}/softwire-path-mru", "1300")
    config("set", ENTRIES, entry("192.0.2.7", 1, "2001:db8:b4::71"))
    assert b4s(config) == {("192.0.2.7", 1): "2001:db8:b4::71"}
    whole("load", saved)
    assert (whole("get", "-f", form, "/"), b4s(config), config.stored()) == (before, FILED, {})


def test_listen_answers_pipelined_requests_in_order(config, lab):
    def churn(number):
        b4 = f"2001:db8:c::{number + 1:x}"
        yield {"verb": "add", "schema": IETF, "path": ENTRIES, "value": entry("192.0.2.2", 9, b4)}
        if number % 250 == 0:
            yield {"verb": "get", "path": f"{SOFTWIRES}[ipv4=192.0.2.2][psid=9]/b4-ipv6", "expected": b4}
        yield {"verb": "remove", "schema": IETF, "path": f"{ENTRIES}[binding-ipv6info={b4}]"}

    many = [softwire(f"198.18.{n // 64}.1", n % 64, f"2001:db8:d::{n + 1:x}") for n in range(640)]
    requests = [each for number in range(510) for each in churn(number)]
    requests += [
        {"verb": "add", "path": SOFTWIRES, "value": "\n".join(many)},
        {"verb": "set", "path": f"{OUTSIDE}/mtu", "value": 1300},
        {"verb": "get", "path": f"{OUTSIDE}/mtu", "expected": "1300"},
        {"verb": "get-state", "path": "/softwire-state/hairpin-ipv4-packets", "expected": "0"},
    ]
    text = "".join(
        json.dumps({"id": str(n), **each}, indent=n % 2 or None) for n, each in enumerate(requests)
    )
    code, replies, _ = config.converse(lab, text)
    assert code == 0 and len(b4s(config)) == len(FILED) + len(many)
    assert [(each["id"], each["status"], each.get("value")) for each in replies] == [
        (str(n), "ok", each.get("expected")) for n, each in enumerate(requests)
    ]
    described(replies[-1], {"$ref": "#/components/schemas/ConfigReply"})


def test_listen_goes_on_after_a_bad_request_and_stops_at_broken_json(config, lab):
    requests = [
        {"id": 1, "verb": "set", "path": f"{OUTSIDE}/mtu", "value": '"wide}"'},
        {"id": 2, "verb": "merge"},
        {"verb": "get"},
        {"id": 4, "verb": "add", "path": SOFTWIRES, "value": softwire("192.0.2.2", 5, "::9")},
        {"id": 5, "verb": "remove", "path": f"{SOFTWIRES}[ipv4=192.0.2.2][psid=5]"},
    ]
    code, replies, err = config.converse(lab, "\r\n".join(map(json.dumps, requests)) + "{id: 6}")
    assert [each["status"] for each in replies] == ["error"] * 4 + ["ok"]
    assert "wide}" in replies[0]["error"] and code == 1 and "not JSON" in err


def test_a_listener_on_a_socket_is_the_only_one_to_change_things(config, lab):
    listener = config.listener(lab, f"--socket={lab.folder}/listen.sock")
    assert "Listening" in listener.stdout.readline()
    with socket.socket(socket.AF_UNIX) as client:
        client.connect(f"{lab.folder}/listen.sock")
        client.sendall(json.dumps({"id": "a", "verb": "get", "path": f"{OUTSIDE}/mtu"}).encode())
        assert json.loads(client.recv(200)) == {"id": "a", "status": "ok", "value": "1400"}
        assert "is attached" in config.refusal("set", f"{OUTSIDE}/mtu", "1300")
        assert "attached already" in lwaftr("config", "listen", *config.place).err
        assert config("get", f"{OUTSIDE}/mtu") == "1400"
    listener.communicate(timeout=PATIENCE)
    assert listener.returncode == 0


def test_parameters_and_answers_are_as_described(config):
    place = f"schema={V3}&path="
    for method, url, body in [
        ("GET", f"/v1/config?{place}/&format=json", None),
        ("GET", f"/v1/config/state?{place}/&format=json", None),
        ("PUT", f"/v1/config?{place}{OUTSIDE}/mtu", "1300"),
        ("POST", f"/v1/config?{place}{SOFTWIRES}", softwire("192.0.2.2", 6, "2001:db8:b4::26")),
        ("DELETE", f"/v1/config?{place}{SOFTWIRES}[ipv4=192.0.2.2][psid=6]", None),
        ("GET", "/v1/config/names", None),
        ("GET", "/v1/config/stored", None),
        ("DELETE", "/v1/config/stored?path=/", None),
        ("GET", "/v1/alarms?format=json", None),
    ]:
        operation = OPENAPI["paths"][path := url.partition("?")[0]][method.lower()]
        status, answer = request(config.run, method, url, body)
        assert status in (200, 202), answer
        described(json.loads(answer), operation["responses"]["200"]["content"]["application/json"]["schema"])
        refusal = json.loads(request(config.run, method, f"{path}?zzzz=1", body)[1])["error"]
        taken = set(refusal.partition("expected one of ")[2].split(", ")) - {""}
        assert taken == {each["name"] for each in operation.get("parameters", [])}
