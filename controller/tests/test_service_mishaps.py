"""`lwaftr run` beside a switch that knows more, short of disk or memory, and with clients that stall."""

import asyncio
import contextlib
import http.client
import json
import mmap
import os
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import MagicMock

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from service_support import (
    PATIENCE,
    TARGETS,
    Lab,
    alive,
    as_json,
    assert_holds,
    lwaftr,
    need,
    need_namespaces,
    softwires,
    until,
    write_csv,
)

from lwaftr._service.api import Api
from lwaftr._service.connections import MAX_CONNECTIONS
from lwaftr._service.guards import MAX_LONG_REQUESTS, guard
from lwaftr._service.routes import common, config

TABLE = softwires(12)


@pytest.fixture
def lab():
    with Lab() as lab:
        yield lab


def namespace(lab, kind, script):
    """The process that holds it, and what to put before a command to run it there."""
    need_namespaces()
    holder = lab.spawn(
        ["unshare", kind, "sh", "-ec", f"{script}; echo; exec sleep 3600"], stdout=subprocess.PIPE
    )
    with holder.stdout:
        assert holder.stdout.readline()
    return holder.pid, ["nsenter", f"--target={holder.pid}", kind]


@pytest.mark.parametrize("target", TARGETS)
def test_a_second_switch_cannot_take_the_interfaces(lab, target):
    need(target)
    _, inside = namespace(lab, "--net", "ip link add one up type veth peer name two; ip link set two up")
    options = f"--target={target}", "--on-a-stick=one"
    first = lab.run(*options, prefix=inside).forwarding()
    first.kill()
    away = first.state.rename(lab.folder / "away")
    try:
        log = lab.run(*options, prefix=inside).refused()
    finally:
        shutil.rmtree(first.state)
        away.rename(first.state)
    assert f"one belongs to another switch (pid {first.switch_pid}); stop that one first" in log
    assert_holds(f"unix:{first.state}/switch.sock", TABLE[:10])


def test_a_store_behind_its_own_switch_is_refused_and_the_switch_goes_on(lab):
    run, backup = lab.run(*lab.memifs).forwarding(), lab.folder / "backup"
    assert json.loads(run("store", "backup", backup, "--json").out)["softwires"] == 10
    run.edit(add=[as_json(TABLE[10])])
    assert "11 softwires at revision 2" in run("store", "check", f"--state={run.state}").out
    assert "stop it first" in lwaftr("store", "restore", backup, f"--state={run.state}").err
    run.kill()
    assert lwaftr("store", "restore", backup, f"--state={run.state}").code == 0
    assert re.search("holds revision 2, but .* ends at 1.* --accept-store", lab.run(*lab.memifs).refused())
    assert alive(run.switch_pid)
    assert_holds(f"unix:{run.state}/switch.sock", TABLE[:11])
    assert "overrules" in lab.run(*lab.memifs, "--accept-store").forwarding().log
    assert_holds(f"unix:{run.state}/switch.sock", TABLE[:10])


def test_another_stores_switch_is_refused_also_when_it_comes_late(lab):
    switch = lab.switch().start()
    lab.drive(switch, state=None).stop()
    run = lab.drive(switch)
    run.edit(add=[as_json(TABLE[10])])
    run.stop()
    late = lab.folder / "late"
    run = lab.run(f"--switch=unix:{late}", "--wait", state="other")
    until(lambda: run("status").code == 4)
    late.symlink_to(switch.path)
    until(lambda: "of another store" in run.switches()[0]["error"])
    assert_holds(switch.address, TABLE[:11])
    run.stop()
    lab.drive(switch, state=None)
    assert_holds(switch.address, TABLE[:10])


def test_a_backup_under_changes_is_of_one_moment(lab):
    run = lab.run(*lab.memifs, state=None).forwarding()
    with ThreadPoolExecutor(1) as pool:
        edits = pool.map(lambda each: run.edit(add=[as_json(each)]), softwires(110)[10:])
        answers = [json.loads(run("store", "backup", lab.folder / "backup", "--json").out) for _ in range(5)]
        assert len(list(edits)) == 100
    assert all(each["softwires"] == 9 + each["revision"] for each in answers)


def test_it_starts_and_forwards_on_a_full_disk(lab):
    disk = lab.folder / "disk"
    disk.mkdir()
    pid, inside = namespace(lab, "--mount", f"mount -t tmpfs -o size=1m none {disk}")
    filler = Path(f"/proc/{pid}/root{disk}/filler")
    options = *lab.memifs, f"--state={disk}"
    run = lab.run(*options, state=None, prefix=inside).forwarding()
    run.edit(add=[as_json(TABLE[10])])
    run.stop()
    with pytest.raises(OSError, match="No space"):
        filler.write_bytes(bytes(1 << 20))
    lab.configure([*TABLE[1:10]])
    run = lab.run(*options, state=None, prefix=inside).forwarding()
    assert "wait for `lwaftr reload`" in run.log
    assert_holds(f"unix:{filler.parent}/switch.sock", TABLE[:11])
    result = run("binding", "remove", "198.18.0.0", "--all")
    assert result.code == 1 and "disk is full" in result.err and run.table() == set(TABLE[:11])
    assert run("store", "backup", lab.folder / "backup").code == 0
    filler.unlink()
    assert run("reload").code == 0
    assert_holds(f"unix:{filler.parent}/switch.sock", TABLE[1:11])
    run.stop()


def test_idle_and_stalled_clients_block_nothing(lab):
    def connect(count, text=""):
        for _ in range(count):
            client = lab.enter_context(socket.socket(socket.AF_UNIX))
            client.connect(str(run.socket))
            client.sendall(text.encode())

    def all_is_served():
        upload = write_csv(lab.folder / "new.csv", TABLE)
        assert "in-step" in run("status").out
        for command in ("binding list", "reload", "filter clear --all", f"binding import {upload}"):
            assert run(*command.split()).code == 0, command

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    lab.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
    resource.setrlimit(resource.RLIMIT_NOFILE, (limits[1], limits[1]))
    run = lab.run(*lab.memifs, prefix=["prlimit", "--nofile=1024"]).forwarding()
    connect(1100)
    all_is_served()
    stalled = "{} HTTP/1.1\r\nHost: lwaftr\r\nContent-Length: 100\r\n\r\n{{"
    connect(MAX_CONNECTIONS + 10, stalled.format("PATCH /v1/filters"))
    connect(MAX_LONG_REQUESTS, stalled.format("POST /v1/bindings/import"))
    all_is_served()
    assert len(os.listdir(f"/proc/{run.process.pid}/fd")) < MAX_CONNECTIONS + 100

    run.process.send_signal(signal.SIGSTOP)
    result = run("status", "--timeout=1")
    assert result.code == 1 and "silent for 1 s" in result.err
    run.process.send_signal(signal.SIGCONT)
    run.stop()


@pytest.mark.parametrize(
    ("route", "module", "limit"),
    [
        ("PATCH /v1/bindings", common, "_BODY_SECONDS"),
        ("PATCH /v1/filters", common, "_BODY_SECONDS"),
        ("POST /v1/bindings/import", common, "IDLE_SECONDS"),
        ("PUT /v1/config?path=/", config, "IDLE_SECONDS"),
    ],
)
def test_a_stalled_body_is_timed_out(lab, monkeypatch, route, module, limit):
    async def stall():
        runner = web.AppRunner(Api(transactions).application(), shutdown_timeout=0.01)
        await runner.setup()
        try:
            await web.UnixSite(runner, lab.folder / "api").start()
            reader, writer = await asyncio.open_unix_connection(lab.folder / "api")
            writer.write(f"{route} HTTP/1.1\r\nHost: lwaftr\r\nContent-Length: 100\r\n\r\n{{".encode())
            answer = await asyncio.wait_for(reader.readuntil(b"}"), PATIENCE)
            writer.close()
            return answer
        finally:
            await runner.cleanup()

    transactions = MagicMock(**{"store.path": None})
    monkeypatch.setattr(module, limit, 0.05)
    answer = asyncio.run(stall())
    assert answer.startswith(b"HTTP/1.1 408 ") and b"stalled, so nothing was changed" in answer


def test_a_request_that_runs_out_of_memory_gets_503_and_one_line(lab):
    def refusal(method, path, body=None):
        read = len(run.log)
        with contextlib.closing(http.client.HTTPConnection("lwaftr")) as connection:
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.connect(str(run.socket))
            connection.request(method, path, body)
            response = connection.getresponse()
            assert response.status == 503 and "out of memory" in json.load(response)["error"]
        (line,) = (each for each in run.log[read:].splitlines() if "memory" in each.lower())
        return line

    def leave(megabytes):
        used = int(re.search(r"VmData:\s+(\d+)", Path(f"/proc/{run.process.pid}/status").read_text())[1])
        resource.prlimit(run.process.pid, resource.RLIMIT_DATA, ((used << 10) + (megabytes << 20), limits[1]))

    run = lab.run(*lab.memifs).forwarding()
    limits = resource.prlimit(run.process.pid, resource.RLIMIT_DATA)

    # A file is read by a worker process, which inherits the limit. JSON is read by the controller.
    leave(200)
    os.truncate(lab.folder / "bindings.csv", 1000 << 20)
    assert "WARNING out of memory, so nothing was changed" in refusal("POST", "/v1/reload")
    leave(32)
    swelling = f'{{"add": [{"{}," * 1_300_000}{{}}]}}'
    assert "WARNING out of memory in PATCH /v1/bindings" in refusal("PATCH", "/v1/bindings", swelling)

    resource.prlimit(run.process.pid, resource.RLIMIT_DATA, limits)
    run.edit(add=[as_json(TABLE[10])])
    assert_holds(f"unix:{run.state}/switch.sock", TABLE[:11])
    run.stop()


def start_a_huge_thread():
    usual = threading.stack_size(1 << 60)
    try:
        threading.Thread().start()
    finally:
        threading.stack_size(usual)


@pytest.mark.parametrize("overreach", [start_a_huge_thread, lambda: mmap.mmap(-1, 1 << 60)])
def test_no_memory_for_a_thread_or_a_mapping_gets_503_too(caplog, overreach):
    async def handler(_):
        overreach()

    assert asyncio.run(guard(None)(make_mocked_request("POST", "/v1/reload"), handler)).status == 503
    assert caplog.messages == ["out of memory in POST /v1/reload"]


def test_running_out_of_memory_is_one_line(lab):
    with (lab.folder / "bindings.csv").open("ab") as file:
        file.truncate(900 << 20)
    command = ["prlimit", f"--data={400 << 20}", sys.executable, "-m", "lwaftr", "run", *lab.memifs]
    done = subprocess.run([*command, f"--socket={lab.folder}/api", lab.conf], capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if " INFO " not in line]
    assert (done.returncode, errors) == (1, ["lwaftr: out of memory"])
