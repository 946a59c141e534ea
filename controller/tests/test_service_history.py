"""Authors, the history, undoing and large removals, against one controller on each store."""

import contextlib
import http.client
import json
import os
import pty
import pwd
import re
import signal
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import jsonschema
import pytest
from service_support import PATIENCE, Lab, as_json, assert_holds, lwaftr, softwires, until, write_csv
from test_service_api import OPENAPI, closed, request
from test_service_fleet import issue

from lwaftr._client import Api
from lwaftr._formats import parse_bindings

TABLE = softwires(100)
ALICE = TABLE[0]
WRITER, READER = "w" * 16, "r" * 16
USER = pwd.getpwuid(os.geteuid()).pw_name


@pytest.fixture(scope="module")
def lab(store):
    with Lab(store) as lab:
        lab.configure(TABLE)
        issue(lab.folder, "controller", issue(lab.folder, "ca"))
        (lab.folder / "tokens").write_text(f"crm {WRITER}\nabuse {READER} read-only\n")
        files = {"cert": "controller.pem", "key": "controller.key", "token-file": "tokens"}
        lab.options = [f"--api-{option}={lab.folder / name}" for option, name in files.items()]
        lab.options += [*lab.memifs, "--listen=127.0.0.1:0", "--max-removal=60"]
        lab.controller = lab.run(*lab.options).forwarding()
        yield lab
        lab.controller.stop()


@pytest.fixture
def run(lab):
    run = lab.controller
    if (held := run.table()) != set(TABLE):
        gone = [{"ipv4": as_json(each)["ipv4"], "psid": each.psid} for each in held - set(TABLE)]
        edit = {"remove": gone, "add": [as_json(each) for each in TABLE]}
        Api(run.socket, removal=999).call("PATCH", "/v1/bindings", None, edit)
    yield lab.controller
    lab.controller.in_step()
    assert_holds(f"unix:{run.state}/switch.sock", lab.controller.table())


def replace(run, table, *options):
    return run("binding", "import", "--replace", write_csv(run.state.parent / "new.csv", table), *options)


def changes(run, *options):
    return json.loads(run("history", "--json", *options).out)["changes"]


def last(run):
    return changes(run, "-n1")[0]["revision"]


def hand_on(run, b4):
    assert run("binding", "add", "198.18.0.0", b4, "--psid=1", "--overwrite").code == 0
    return last(run)


def now():
    return datetime.now(UTC).isoformat()


def over_tls(run, token, method, url, body=None):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(run.state.parent / "ca.pem")
    port = int(re.search(r"https://127.0.0.1:(\d+)", run.log)[1])
    with contextlib.closing(http.client.HTTPSConnection("127.0.0.1", port, context=context)) as connection:
        connection.request(method, url, body and json.dumps(body), {"Authorization": f"Bearer {token}"})
        return connection.getresponse().status


def test_each_change_has_its_author_in_the_history_and_in_the_log(run):
    began = now()
    assert over_tls(run, WRITER, "PATCH", "/v1/filters", {"ipv4-egress": "not udp port 9"}) == 200
    assert run("filter", "clear", "--all").code == 0
    cleared, filtered = changes(run, f"--since={began}")
    assert (filtered["author"], filtered["action"]) == ("token crm", "PATCH /v1/filters")
    assert re.fullmatch(rf"user (\S+ as )?{USER}", cleared["author"])
    assert began[:26] < filtered["time"] < cleared["time"] < now()
    assert filtered["records"] == [
        {"kind": "filter", "key": "ipv4-egress", "before": None, "after": "not udp port 9"}
    ]
    assert changes(run, "--author=crm", "--kind=filter")[0] == filtered
    assert "- filter ipv4-egress: 'not udp port 9'" in run("history", "-n1").out
    assert f"INFO revision {filtered['revision']} by token crm (PATCH /v1/filters)" in run.log
    (first,) = changes(run, "--before=2")
    assert (first["author"], first["action"], first["added"], len(first["differences"])) == (
        "lwaftr",
        "start",
        100,
        10,
    )
    assert len(run("history", "--revision=1").out.splitlines()) == 102
    nothing = run("history", "--kind=filtre")
    assert nothing.code == 3 and "binding, filter" in nothing.out


def test_changes_that_share_a_write_keep_their_own_authors(run):
    def add(softwire):
        edit = {"add": [as_json(softwire)]}
        return over_tls(run, WRITER, "PATCH", "/v1/bindings", edit) if softwire.psid % 2 else run.edit(**edit)

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(add, softwires(124)[100:]))
    made = [(each["differences"][0]["after"]["psid"], each["author"]) for each in changes(run, "-n24")]
    assert len(made) == 24 and all((author == "token crm") == psid % 2 for psid, author in made)


def test_a_files_name_cannot_forge_a_line_of_the_log(run):
    body = "ipv4,b4,br\n192.0.2.1,2001:db8::1,2001:db8::2\n"
    assert request(run, "POST", "/v1/bindings/import?name=a%0A%00%1Bb", body)[0] == 200
    assert changes(run, "-n1")[0]["action"] == "import a???b" and "(import a???b)" in run.log


def test_a_read_only_token_changes_nothing_by_any_route(run):
    before = last(run)
    for path, methods in OPENAPI["paths"].items():
        for method in set(methods) - {"get"}:
            status = over_tls(run, READER, method.upper(), re.sub("{.*?}", "1", path))
            assert (status == 403) == (path != "/v1/bindings/kea"), path
    assert over_tls(run, READER, "GET", "/v1/subscribers/capture?subscriber=2001:db8:b4::1") == 403
    assert over_tls(run, READER, "GET", "/v1/history") == 200
    assert over_tls(run, "abuse", "GET", "/v1/history") == 401 and last(run) == before


def test_the_table_of_any_moment_is_exported_and_can_be_imported(run, tmp_path):
    moments = []
    for table in (TABLE[5:], [*TABLE[:50], *softwires(70, ALICE.ipv4 + 9, length=3)], TABLE):
        assert replace(run, table).code == 0
        moments.append((now(), last(run), table))
    for moment, revision, table in moments:
        for option in (f"--at={moment}", f"--revision={revision}"):
            assert list(parse_bindings(run("binding", "export", option).out.encode(), "")) == sorted(table)
    assert run("binding", "export", f"--at={moments[0][0]}", file := tmp_path / "then.json").code == 0
    assert run("binding", "import", "--replace", file).code == 0 and run.table() == set(TABLE[5:])
    assert "history begins" in run("binding", "export", "--at=2001-01-01T00:00Z").err
    assert "future" in run("binding", "export", "--at=9000-01-01T00:00Z").err
    assert run("binding", "export", "--revision=9999").code == 3


def test_who_held_a_port_over_a_span_and_what_a_b4_held(run):
    def holders(*options):
        return [each["b4"] for each in json.loads(run("binding", "show", "--json", *options).out)["holders"]]

    began, first, middle, second = now(), hand_on(run, "2001:db8::a"), now(), hand_on(run, "2001:db8::b")
    assert holders("198.18.0.0:1500", f"--since={began}") == ["2001:db8:b4::1", "2001:db8::a", "2001:db8::b"]
    assert holders("198.18.0.0:1500", f"--since={began}", f"--until={middle}")[1:] == ["2001:db8::a"]
    assert holders("2001:db8::a") == [] and holders("2001:db8::a", f"--until={now()}") == ["2001:db8::a"]
    assert "history begins" in run("binding", "show", "2001:db8::a", "--since=2001-01-01T00:00Z").err
    assert run("binding", "show", "2001:db8::a", f"--since={middle}", f"--until={began}").code == 2
    assert [each["revision"] for each in changes(run, "2001:db8::a")] == [second, first]
    assert len(changes(run, "198.18.0.0:1500", f"--since={began}")) == 2
    assert changes(run, "198.18.0.0:2500", f"--since={began}") == []


def test_changes_are_undone_in_turn_and_never_over_a_later_one(run):
    first, second = hand_on(run, "2001:db8::a"), hand_on(run, "2001:db8::b")
    refused = run("undo", first)
    assert (
        refused.code == 2 and f"198.18.0.0 PSID 1 was changed later, last by revision {second}" in refused.err
    )
    assert "dry run" in run("undo", second, "--dry-run").out and last(run) == second
    assert f"revision {second} is undone by {second + 1}" in run("undo", second).out
    assert f"undo {second}" in run("undo", second).err
    assert run("undo", first).code == 0 and run.table() == set(TABLE)
    assert run("undo", last(run)).code == 0 and ALICE not in run.table()
    assert run("undo", 9999).code == 3


def test_ports_do_not_come_back_to_an_address_that_is_shared_anew(run):
    assert run("binding", "add", "192.0.2.1", "2001:db8::a", "--psid-length=2", "--psid=3").code == 0
    assert run("binding", "remove", "192.0.2.1", "--all").code == 0
    assert run("binding", "add", "192.0.2.1", "2001:db8::b", "--psid-length=1", "--psid=1").code == 0
    assert f"192.0.2.1 was changed later, last by revision {last(run)}" in run("undo", last(run) - 1).err


def test_a_filter_is_undone(run):
    for expression in ("not udp", "not tcp"):
        assert run("filter", "set", "ipv4-ingress", expression).code == 0
    assert "the filter record 'ipv4-ingress' was changed later" in run("undo", last(run) - 1).err
    assert run("undo", last(run)).code == 0 and "not udp" in run("filter", "show", "ipv4-ingress").out
    assert run("filter", "clear", "--all").code == 0


def test_a_large_removal_warns_by_every_road_and_is_undone(lab, run):
    result = replace(run, TABLE[:50])
    assert result.code == 0 and "removes 50 of 100 softwires" in result.err
    assert re.search(rf"WARNING revision {last(run)} by user .*new.csv\): the change removes 50 of", run.log)
    assert run("undo", last(run))[::2] == (0, "") and run.table() == set(TABLE)
    assert "removes 50 of 100" in run("undo", last(run), "--dry-run").err
    assert "removes 37 of 100" in run("binding", "remove", "198.18.0.1", "--all", "--dry-run").err
    lab.configure(TABLE[:80])
    assert "removes 20 of 100" in run("reload", "--dry-run").err
    lab.configure(TABLE)


def test_snabbs_commands_and_rules_meet_the_setting_too(lab, run):
    def config(verb, *arguments):
        return lwaftr(
            "config", verb, f"--api-socket={run.socket}", "-ssnabb-softwire-v3", "unnamed", *arguments
        )

    file = lab.folder / "snabb.conf"
    lab.configure(TABLE[:2])
    assert lwaftr("config", "convert", "--force", lab.conf, file).code == 0
    lab.configure(TABLE)
    assert "give --allow-removal 98" in config("load", file).err and run.table() == set(TABLE)
    assert "removes 98 of 100" in config("load", file, "--allow-removal=98", "--dry-run").err
    rule = "binding", "map-e", "198.18.0.0/32", "2001:db8::/48", "--ea-bits=1", "--overwrite"
    assert "give --allow-removal 63" in run(*rule).err
    assert run(*rule, "--allow-removal=63").code == 0


def test_the_setting_refuses_by_every_road_unless_the_number_is_given(lab, run):
    lab.configure(TABLE[:2])
    run.process.send_signal(signal.SIGHUP)
    until(lambda: "the reload failed: the change removes 98 of 100" in run.log)
    for result in (
        replace(run, TABLE[:2], "--yes"),
        run("reload"),
        run("binding", "remove", "198.18.0.0", "--all"),
    ):
        assert result.code == 2 and "--max-removal" in result.err
    assert replace(run, TABLE[:2], "--allow-removal=97").code == 2 and run.table() == set(TABLE)
    assert request(run, "POST", "/v1/reload", None, {"Allow-Removal": "all"})[0] == 400

    run.stop()
    run = lab.controller = lab.run(*lab.options).forwarding()
    assert run.table() == set(TABLE) and "reload" in run.log
    assert run("reload", "--allow-removal=98").code == 0 and run.table() == set(TABLE[:2])
    lab.configure(TABLE)
    assert run("reload").code == 0 and run.table() == set(TABLE)


@pytest.mark.parametrize(
    ("typed", "option", "asked", "left"),
    [(b"n\n", "", True, 100), (b"y\n", "", True, 50), (b"", "-y", False, 50)],
)
def test_a_terminal_is_asked_first(lab, run, typed, option, asked, left):
    ours, theirs = pty.openpty()
    os.write(ours, typed)
    command = [sys.executable, "-m", "lwaftr", "binding", "import", "--replace", f"--socket={run.socket}"]
    command += [write_csv(lab.folder / "half.csv", TABLE[:50]), *option.split()]
    process, shown = lab.spawn(command, stdin=theirs, stdout=subprocess.DEVNULL, stderr=theirs), b""
    os.close(theirs)
    with open(ours, "rb", 0) as terminal, contextlib.suppress(OSError):
        while chunk := terminal.read(4096):
            shown += chunk
    assert (b"removes 50 of 100 softwires. Go on?" in shown) == asked
    assert (process.wait(PATIENCE), len(run.table())) == (2 if left == 100 else 0, left)


def test_an_import_names_its_bad_rows_and_doubts_odd_ones(run, tmp_path):
    file = write_csv(tmp_path / "bad.csv", [ALICE, ALICE, TABLE[1]._replace(psid=99)])
    assert re.findall(r"bad.csv:(\d)", run("binding", "import", file).err) == ["3", "4"]
    result = run("binding", "import", write_csv(file, [ALICE._replace(b4=ALICE.br)]))
    assert result.code == 0 and "the B4 address is the BR address" in result.err
    assert "the IPv4 address is multicast" in run("binding", "add", "224.0.0.1", "2001:db8::1").err


@pytest.mark.parametrize(
    ("method", "path", "query"),
    [
        ("GET", "/v1/history", "limit=999"),
        ("GET", "/v1/history/{revision}", ""),
        ("POST", "/v1/history/{revision}/undo", "dry_run=true"),
        ("GET", "/v1/holders", "ipv4=198.18.0.0&since=2001-01-01T00:00Z"),
    ],
)
def test_parameters_and_answers_are_as_described(run, method, path, query):
    operation, url = OPENAPI["paths"][path][method.lower()], path.format(revision=hand_on(run, "2001:db8::a"))
    status, answer = request(run, method, f"{url}?{query}")
    assert status == 200, answer
    schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
    jsonschema.validate(json.loads(answer), schema | {"components": closed(OPENAPI["components"])})
    taken = json.loads(request(run, method, f"{url}?zzzz=1")[1])["error"].partition("expected one of ")[2]
    described = {each["name"] for each in operation["parameters"] if each["in"] == "query"}
    assert set(taken.split(", ")) - {""} == described
