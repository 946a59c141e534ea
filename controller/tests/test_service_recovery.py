"""Controllers and switches are killed, and the store and the switch must end up equal."""

import os
import random
import re
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from service_support import (
    BR,
    FIRST,
    TARGETS,
    Lab,
    alive,
    as_json,
    assert_holds,
    need,
    need_namespaces,
    softwires,
    until,
    with_tables,
    write_csv,
)

from lwaftr._domain import LwaftrError
from lwaftr._formats import load_target
from lwaftr._p4runtime import INSERT, MODIFY, Write
from lwaftr._tables import softwires as rows

both_targets = pytest.mark.parametrize("target", TARGETS)


@pytest.fixture
def lab():
    with Lab() as lab:
        yield lab


def kill_and_restart(lab, run, switch, victims, worker):
    """`worker` is joined while the victims are dead."""
    if "switch" in victims:
        switch.kill()
    if "controller" in victims:
        run.kill()
    result = worker()
    if "switch" in victims:
        switch.start()
    run = lab.drive(switch) if "controller" in victims else run
    run.in_step()
    return run, result


def victims_in_random_order(rng):
    return rng.sample([("controller",), ("switch",), ("controller", "switch")], 3)


@both_targets
def test_kills_during_a_run_of_changes(lab, target):
    rng, switch = random.Random(1), lab.switch(target).start()
    run, expected = lab.drive(switch), set(softwires(10))
    for turn, victims in enumerate(victims_in_random_order(rng)):
        acknowledged, stop = [], threading.Event()

        def client(number, run=run, turn=turn, acknowledged=acknowledged, stop=stop):
            """Moves one subscriber on and on, and returns where it is known to be and where it may be."""
            old = None
            for new in softwires(60_000, FIRST + (1 + turn * 4 + number << 16), br=BR + number):
                removals = [{"ipv4": as_json(old)["ipv4"], "psid": old.psid}] if old else []
                try:
                    run.edit(remove=removals, add=[as_json(new)])
                except LwaftrError:
                    return old, new
                acknowledged.append(old := new)
                if stop.is_set():
                    return old, old

        with ThreadPoolExecutor(4) as pool:
            clients, count = [pool.submit(client, number) for number in range(4)], rng.randrange(20, 150)
            try:
                until(lambda acknowledged=acknowledged, count=count: len(acknowledged) >= count)
                run, ends = kill_and_restart(
                    lab,
                    run,
                    switch,
                    victims,
                    lambda stop=stop, clients=clients: stop.set() or [c.result() for c in clients],
                )
            finally:
                stop.set()
        table = run.table()
        expected |= {maybe if maybe in table else known for known, maybe in ends} - {None}
        assert table == expected
        assert_holds(switch.address, table)


@both_targets
def test_kills_during_an_import(lab, target):
    rng, switch = random.Random(2), lab.switch(target).start()
    run = lab.drive(switch)
    stages = ["writing to the switches", "storing", "writing to the switches"]
    for turn, (victims, stage) in enumerate(zip(victims_in_random_order(rng), stages, strict=True)):
        before, after = run.table(), set(softwires(8000, length=5 + turn, b4=turn + 1 << 32, br=BR + turn))
        with ThreadPoolExecutor(1) as pool:
            job = pool.submit(run, "binding", "import", "--replace", write_csv(lab.folder / "new.csv", after))
            while not job.done() and run.api.call("GET", "/v1/status")["busy"] != stage:
                time.sleep(0.002)
            time.sleep(rng.random() * 0.05)
            run, result = kill_and_restart(lab, run, switch, victims, job.result)
        assert run.table() in ([before, after] if result.code == 1 else [after])
        assert_holds(switch.address, run.table())


@both_targets
def test_100_000_softwires_load_and_a_restarted_controller_writes_nothing(lab, target):
    table, switch = softwires(100_000), lab.switch(target).start()
    lab.configure(table, '[ipv6]\ningress_filter = "not src net 2001:db8:bad::/48"')
    run = lab.drive(switch)
    assert run("filter", "set", "ipv4-egress", "not tcp dst port 25").code == 0
    run.kill()
    run = lab.drive(switch)
    assert [(s["updates_written"], s["failures"]) for s in run.switches()] == [(0, 0)]
    assert "its own ipv4-egress filter" in run.log
    assert_holds(switch.address, table)


@both_targets
def test_its_own_switch_is_adopted_refilled_and_cleared_away(lab, target):
    need(target)
    need_namespaces()
    holder = lab.spawn(["unshare", "--net", "sh", "-c", "echo; exec sleep 3600"], stdout=subprocess.PIPE)
    with holder.stdout:
        holder.stdout.readline()

    def veths():
        return sorted(re.findall(r"lwaftr-v\d", Path(f"/proc/{holder.pid}/net/dev").read_text()))

    def start():
        return lab.run(
            f"--target={target}", prefix=["nsenter", f"--target={holder.pid}", "--net"]
        ).forwarding()

    run = start()
    assert "veths" in run.log and veths() == ["lwaftr-v4", "lwaftr-v6"]
    pid, table = run.switch_pid, softwires(11)
    run.edit(add=[as_json(table[10])])
    run.kill()
    run = start()
    assert run.switch_pid == pid and run.switches()[0]["updates_written"] == 0

    os.kill(pid, signal.SIGKILL)
    until(lambda: run.switch_pid != pid)
    run.in_step(failures=1)
    assert_holds(f"unix:{run.state}/switch.sock", table)
    run.stop(signal.SIGINT)
    assert not alive(run.switch_pid) and not veths() and not run.socket.exists()
    assert {path.name for path in run.state.iterdir()} == {"lwaftr.sqlite", "last-revision"}


def test_without_state_the_switch_ends_with_the_controller(lab):
    run = lab.run(*lab.memifs, "-D", "0", state=None)
    assert run.process.wait() == 0 and not alive(run.switch_pid)
    assert not list((lab.folder / "tmp").iterdir()) and not (lab.folder / "v4").exists()
    run = lab.run(*lab.memifs, state=None).forwarding()
    run.kill()
    until(lambda: not alive(run.switch_pid))


def test_at_a_start_the_store_wins_a_contest_and_the_edit_stays_pending(lab):
    table, switch = softwires(11), lab.switch().start()
    by_api, by_file = table[0]._replace(b4=1), table[0]._replace(b4=2)
    run = lab.drive(switch)
    run.edit(add=[as_json(by_api)], overwrite=True)
    run.stop()
    lab.configure([by_file, *table[1:]])
    run = lab.drive(switch)
    assert "both changed 198.18.0.0 PSID 1: the store wins" in run.log
    assert run.table() == {by_api, *table[1:]}
    assert run("reload", "--prefer=file").code == 0
    assert_holds(switch.address, [by_file, *table[1:]])


@both_targets
def test_a_write_that_fails_halfway_is_repaired_and_reported(lab, target):
    table, switch = softwires(3000), lab.switch(target).start()
    run = lab.drive(switch)

    async def plant(tables):
        await tables.carry_out([[Write(INSERT, rows.TABLE, rows.key(table[1500]), rows.Bind(1, 1))]])

    with_tables(switch.address, plant)
    result = run("binding", "import", write_csv(lab.folder / "new.csv", table))
    assert (
        result.code == 0
        and "a write failed and was repaired" in result.err
        and "ALREADY_EXISTS" in result.err
    )
    assert_holds(switch.address, table)


def test_a_change_that_a_switch_cannot_take_is_rolled_back_and_no_other(lab):
    """The target's file promises more BR addresses than the pipeline has."""
    real, switch = load_target("softswitch"), lab.switch().start()
    text = (real.folder / "target.toml").read_text().replace('"lwaftr.', f'"{real.folder}/lwaftr.')
    (boast := lab.folder / "boast.toml").write_text(
        re.sub(r"br_addresses = \d+", "br_addresses = 65536", text)
    )
    *table, one_more = [s._replace(br=BR + n) for n, s in enumerate(softwires(real.sizes.br_addresses + 1))]
    run = lab.run(f"--target={boast}", f"--switch={switch.address}").forwarding()

    result = run("binding", "import", write_csv(lab.folder / "new.csv", [*table, one_more]))
    assert result.code == 1 and "rolled back" in result.err
    assert run.table() == set(softwires(10))
    assert_holds(switch.address, softwires(10))

    assert run("binding", "import", write_csv(lab.folder / "new.csv", table)).code == 0
    with pytest.raises(LwaftrError, match="rolled back"):
        run.edit(add=[as_json(one_more)])
    assert run.table() == set(table)
    assert_holds(switch.address, table)

    # While the controller is stopped these queue up, and so most share one write. Some share the address too.
    others = [s._replace(b4=7) for s in (*table[:3], *table[-3:])]
    with ThreadPoolExecutor(7) as pool:
        run.process.send_signal(signal.SIGSTOP)
        edits = [pool.submit(run.edit, add=[as_json(s)], overwrite=True) for s in (one_more, *others)]
        time.sleep(0.5)
        run.process.send_signal(signal.SIGCONT)
    assert "rolled back" in str(edits[0].exception())
    assert [each.exception() for each in edits[1:]] == [None] * 6
    run.in_step()
    assert run.table() == {*others, *table[3:-3]}
    assert_holds(switch.address, run.table())


def test_a_single_change_does_not_wait_for_a_replacement(lab):
    switch, new, singles = lab.switch().start(), softwires(150_000, b4=1 << 32), softwires(2, FIRST - 1)
    run = lab.drive(switch)

    def stage():
        return run.api.call("GET", "/v1/status")["busy"]

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(run, "binding", "import", "--replace", write_csv(lab.folder / "new.csv", new))
        for single, wanted in zip(singles, ("comparing", "writing to the switches"), strict=True):
            until(lambda wanted=wanted: stage() == wanted or job.done())
            assert run.edit(add=[as_json(single)])["switches"][0]["held"]
            assert stage(), "the replacement is still under way"
    assert job.result().code == 0
    assert_holds(switch.address, [*new, *singles])


@both_targets
def test_a_restart_writes_what_the_log_adds_and_checks_the_rest_later(lab, target):
    table, switch = softwires(203), lab.switch(target).start()
    lab.configure(table[:200])
    run = lab.drive(switch)
    run.edit(add=[as_json(table[200])])
    run.kill()
    away = lab.run(f"--target={target}", f"--switch=unix:{lab.folder}/nobody", "--wait")
    until(lambda: away("status").code == 4)
    away.edit(add=[as_json(each) for each in table[201:]])
    away.stop()

    run = lab.drive(switch)
    until(lambda: not run.switches()[0]["checking"])
    assert [(s["updates_written"], s["failures"]) for s in run.switches()] == [(2, 0)]
    run.stop()

    async def tamper(tables):
        await tables.carry_out([[Write(MODIFY, rows.TABLE, rows.key(table[0]), rows.Bind(1, 1))]])

    with_tables(switch.address, tamper, primary=True)
    run = lab.drive(switch)
    run.in_step(failures=1)
    assert run.switches()[0]["updates_written"] == 1
    assert_holds(switch.address, table)
