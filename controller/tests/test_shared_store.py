"""Nodes on a real PostgreSQL. The rest of the service's tests run on it too, by the `store` fixture."""

import contextlib
import json
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from _postgres import Postgres
from service_support import B4, Lab, as_json, assert_holds, lwaftr, softwires, until

from lwaftr._domain import InputError, LwaftrError
from lwaftr._shared import Address

TABLE, SPARE = softwires(10), softwires(40)[10:]
PASSWORD = "hunter2"


def node(lab, name, *options):
    ports = f"--v4=memif:{lab.folder}/{name}.4", f"--v6=memif:{lab.folder}/{name}.6"
    return lab.run(*ports, f"--node={name}", *options, state=name)


def status(run):
    return run.api.call("GET", "/v1/status")


def holds(run, table):
    until(lambda: run.table() == set(table))
    until(lambda: not any(each["behind"] for each in status(run)["nodes"] if each["this"]))
    assert_holds(f"unix:{run.state}/switch.sock", table)


def add(run, softwire):
    return run.edit(add=[as_json(softwire)])


def test_two_nodes_share_one_table(postgres):
    with Lab(postgres) as lab:
        a, b = [each.forwarding() for each in (node(lab, "a"), node(lab, "b"))]
        until(lambda: all(len(each.edit()["nodes"]) == 2 for each in (a, b)))

        def claim(run, b4, softwire):
            with contextlib.suppress(InputError):
                add(run, mine := softwire._replace(b4=b4))
                return mine

        with ThreadPoolExecutor(8) as pool:
            claims = [pool.submit(claim, *who, each) for each in SPARE for who in ((a, B4 - 1), (b, B4 - 2))]
        won = [each.result() for each in claims if each.result()]
        assert sorted(each[:4] for each in won) == [each[:4] for each in SPARE]
        for run in (a, b):
            holds(run, TABLE + won)

        until(lambda: a("filter", "set", "ipv4-ingress", "not udp").out.endswith("held by a, b\n"))
        assert b.api.call("GET", "/v1/filters")["filters"]["ipv4-ingress"]["expression"] == "not udp"
        question = "binding", "list", "--json"
        assert a(*question) == b(*question)

        # Each node has the whole history, and can undo what the other did.
        (filtered,) = b.api.call("GET", "/v1/history", {"limit": 1})["changes"]
        assert filtered["author"].startswith("user ") and a("history", "-n99") == b("history", "-n99")
        b.api.call("POST", f"/v1/history/{filtered['revision']}/undo")
        until(lambda: "not udp" not in a("filter", "show").out)
        assert (
            "another node is connected as a"
            in status(node(lab, "twin", "--node=a").forwarding())["store_error"]
        )

        assert a("store", "forget", "b").code == 2
        b.stop()
        reply = a("binding", "remove", "198.18.0.0", "--psid", TABLE[0].psid)
        assert reply.code == 4 and "the node b lacks it so far: it has not been heard" in reply.err
        assert [(n["name"], n["behind"], n["health"]) for n in status(a)["nodes"]][1] == ("b", 1, "unknown")
        assert a("store", "forget", "b").code == 0 and len(a.edit()["nodes"]) == 1

        # A new node's file brings nobody back. An edit to a node's file is a change like any other.
        holds(node(lab, "c").forwarding(), TABLE[1:] + won)
        lab.configure(TABLE[:-1])
        for run in (node(lab, "b").forwarding(), a):
            holds(run, TABLE[1:-1] + won)


def test_a_node_outlives_the_database_and_follows_its_failover():
    with contextlib.ExitStack() as stack:
        primary = stack.enter_context(contextlib.closing(Postgres(["--fsync=off"]))).start()
        replica = stack.enter_context(contextlib.closing(Postgres(["--fsync=off"], primary)))
        lab = stack.enter_context(Lab())
        lab.store_url = f"postgresql://lwaftr:{PASSWORD}@/postgres?host={primary.folder},{replica.folder}"
        a = node(lab, "a").forwarding()
        replica.start()
        until(lambda: replica.execute("SELECT 1 FROM pg_tables WHERE tablename = 'lwaftr_nodes'"))
        until(lambda: replica.execute("SELECT 1 FROM lwaftr_nodes"))
        replica.signal(signal.SIGKILL)
        add(a, SPARE[0])

        primary.signal(signal.SIGSTOP)
        assert "no answer" in until(lambda: status(a)["store_error"])
        primary.signal(signal.SIGKILL)
        with pytest.raises(LwaftrError, match="changes are refused, since the store postgresql://lwaftr@"):
            add(a, SPARE[1])
        a.stop()
        assert "cannot be used" in node(lab, "new").refused()
        logs, a = a.log, node(lab, "a").forwarding()
        holds(a, TABLE + SPARE[:1])
        cut_off = a("status")
        assert cut_off.code == 5 and "store-cut-off" in cut_off.out

        # The replica lacks the last change, and gets it from the node.
        replica.start().execute("SELECT pg_promote()")
        until(lambda: not status(a)["store_error"])
        add(a, SPARE[1])
        holds(node(lab, "b").forwarding(), TABLE + SPARE[:2])
        assert "had lost 1 revisions" in a.log
        assert PASSWORD not in logs + a.log + cut_off.out + json.dumps(status(a))


def test_a_store_is_moved_with_its_history_and_never_mixed_with_another(postgres):
    with Lab() as lab:
        a = lab.run(*lab.memifs, state="a").forwarding()
        then = a.api.call("GET", "/v1/holders", {"ipv4": "198.18.0.0"})["at"]
        a.edit(add=[as_json(TABLE[0]._replace(b4=B4 - 1))], overwrite=True)
        question = "binding", "show", "198.18.0.0", f"--at={then}", "--json"
        table, answer = a.table(), a(*question)
        lab.store_url = postgres.new_url()
        move = "store", "move", lab.store_url, f"--state={a.state}"
        assert "another controller" in lwaftr(*move).err
        a.stop()
        assert "lwaftr store move" in node(lab, "a").refused()
        assert [lwaftr(*move).code for _ in range(2)] == [0, 0]
        b = node(lab, "b").forwarding()
        assert (b.table(), b(*question)) == (table, answer)
        b.stop()

        lab.store_url = None
        assert "copy of a shared store" in lab.run(*lab.memifs, state="a").refused()
        lab.store_url = postgres.new_url()
        node(lab, "c").forwarding()
        assert "has another store already" in lwaftr("store", "move", lab.store_url, move[-1]).err
        a = node(lab, "a").forwarding()
        assert "is another store" in status(a)["store_error"] and a.table() == table
        a.stop()
        holds(node(lab, "a", "--accept-store").forwarding(), TABLE)
        assert lwaftr("store", "check", *a.state.glob("replaced-*/lwaftr.sqlite")).code == 0


@pytest.mark.parametrize(
    "url",
    [
        f"postgresql://me:x@{PASSWORD}@db/name",
        f"postgresql://me:{PASSWORD}/x@db/name",
        f"postgresql://me:%z{PASSWORD}@db/name",
        f"postgresql://db/name?pasword={PASSWORD}",
        f"mysql://me:{PASSWORD}@db/name",
    ],
)
def test_a_bad_url_is_not_quoted(url):
    with pytest.raises(InputError, match="must be a URL") as refusal:
        Address(url)
    assert PASSWORD not in str(refusal.value)


def test_an_address_is_shown_without_its_password():
    url = f"postgresql://me:{PASSWORD}@one:5433,two:5434/name?sslpassword={PASSWORD}"
    assert str(Address(url)) == "postgresql://me@one:5433,two:5434/name"
