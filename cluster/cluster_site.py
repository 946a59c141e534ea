"""A database with a standby, three nodes and two routers, each in a network namespace.

    internet -- border ==(three links)== nodes ==(three links)== access -- homes
                                           |
                                        database

Each node's routing daemon has the configuration of deploy/routing/, with that node's addresses.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from ipaddress import IPv4Network, collapse_addresses
from pathlib import Path
from typing import Any

from _postgres import Postgres
from end_to_end_network import ENVIRONMENT, Host
from service_support import assert_holds

from lwaftr._client import Api
from lwaftr._domain import Softwire
from lwaftr._formats import format_bindings, format_ipv6, parse_bindings, parse_ipv4, parse_ipv6

SERVER, POOL, BR = "198.51.100.2", parse_ipv4("198.18.0.0"), parse_ipv6("2001:db8:ffff::1")
SUBSCRIBERS = [Softwire(POOL + n, 1, 6, 0, parse_ipv6("2001:db8:b4::1") + n, BR) for n in range(126)]
WITHDRAW_SECONDS = 3
"""Only the second node has `--withdraw-after`."""
LWAFTR = sys.executable, "-m", "lwaftr"

_HERE = Path(__file__).resolve().parent
_SHIPPED = _HERE.parent / "deploy" / "routing"
_PATIENCE_SECONDS = 60
_PRIMARY, _STANDBY = "10.96.0.1", "10.96.0.2"
_INSTANCE = """
[[instance]]
name = "{name}"
ipv4 = {{ address = "{own[0]}", mac = "02:00:00:00:04:0{n}", next_hop = "{router[0]}" }}
ipv6 = {{ address = "{own[1]}", mac = "02:00:00:00:06:0{n}", next_hop = "{router[1]}" }}
"""
# FRR keeps its sockets and buffers under these two folders, so it gets its own.
_FRR = """
mount -t tmpfs none /run; mount -t tmpfs none /var/tmp; install -d -o frr -g frr /run/frr
for daemon in zebra bfdd bgpd; do /usr/lib/frr/$daemon -d -F datacenter -P 0 -f /dev/null; done
vtysh -f "$0"
"""


def until(condition: Callable[[], object], what: str) -> float:
    """The seconds that it took."""
    start = time.monotonic()
    while not condition():
        if time.monotonic() - start > _PATIENCE_SECONDS:
            raise TimeoutError(f"waited in vain until {what}")
        time.sleep(0.05)
    return time.monotonic() - start


def _addresses(number: int, place: int) -> tuple[str, str]:
    """On a node's two links the router has place 1, the lwAFTR 2, and the node's Linux 3."""
    return f"203.0.113.{8 * number + place}", f"2001:db8:fffe:{number}::{place}"


class Node:
    def __init__(self, site: "Site", number: int, daemon: str) -> None:
        self.name, self.number, self.daemon, self._site = f"node{number}", number, daemon, site
        self.router, self.own, self.linux = (_addresses(number, place) for place in (1, 2, 3))
        self.host, self.state = Host(site), site.folder / self.name
        self.api = Api(self.state / "api.sock")
        self.log = site.folder / f"{self.name}.log"
        self.log.touch()
        # Ctrl-C ends the process that holds the namespace, and the node's processes must still be found.
        self._namespace = os.open(f"/proc/{self.host.pid}/ns/net", os.O_RDONLY)
        site.callback(os.close, self._namespace)
        site.callback(self.signal, signal.SIGKILL)
        sides = zip(site.routers, ("v4", "v6"), self.router, self.linux, (29, 64), strict=True)
        for router, device, far, near, length in sides:
            self.host.link(device, router, self.name)
            self.host.ip(f"address add {near}/{length} dev {device}")
            router.ip(f"address add {far}/{length} dev {self.name}")
        self.host.link("store", site.database, self.name)
        self.host.ip(
            f"address add 10.96.{number}.2/24 dev store", f"route add 10.96.0.0/24 via 10.96.{number}.1"
        )
        site.database.ip(f"address add 10.96.{number}.1/24 dev {self.name}")

    def _spawn(self, *command: str | Path) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            return subprocess.Popen(
                [*self.host.enter, *command], stdout=log, stderr=log, env=ENVIRONMENT, start_new_session=True
            )

    def start_daemon(self) -> None:
        text = (_SHIPPED / f"{self.daemon}.conf").read_text()
        for shipped, ours in zip(_addresses(1, 1) + _addresses(1, 2), self.router + self.own, strict=True):
            text = text.replace(shipped, ours)
        path = self._site.folder / f"{self.name}.conf"
        path.write_text(text)
        if self.daemon == "bird":
            self._spawn("bird", "-f", "-c", path, "-s", path.with_suffix(".ctl"))
        elif self._spawn("unshare", "--mount", "sh", "-ec", _FRR, path).wait():
            raise RuntimeError(self.log.read_text())

    def start(self) -> None:
        self._starts = self._started() + 1
        self.controller = self._spawn(
            *(*LWAFTR, "run", "--v4=v4", "--v6=v6", f"--instance={self.name}", f"--node={self.name}"),
            *(f"--state={self.state}", f"--store=postgresql://lwaftr@{_PRIMARY},{_STANDBY}/postgres"),
            *[f"--withdraw-after={WITHDRAW_SECONDS}"] * (self.number == 2),
            f"--routes={96 if self.daemon == 'bird' else 'main'}",
            self._site.folder / "lwaftr.toml",
        )

    def _started(self) -> int:
        return self.log.read_text().count("\nforwarding for ")

    def wait_until_started(self) -> None:
        until(lambda: self._started() == self._starts or self.controller.poll(), f"{self.name} forwards")
        if self.controller.returncode:
            raise RuntimeError(self.log.read_text())

    def status(self) -> Any:
        return self.api.call("GET", "/v1/status")

    def table(self) -> set[Softwire]:
        with self.api.open("GET", "/v1/bindings", {"format": "csv"}) as response:
            return set(parse_bindings(response.read(), "the listing"))

    def __call__(self, *arguments: str) -> str:
        return self.host.run(*LWAFTR, *arguments, f"--state={self.state}")

    def processes(self) -> dict[int, str]:
        """The command of each process in the node's namespace, but for the one that holds it."""
        found, namespace = {}, os.readlink(f"/proc/self/fd/{self._namespace}")
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if os.readlink(folder / "ns/net") == namespace and int(folder.name) != self.host.pid:
                    found[int(folder.name)] = (folder / "cmdline").read_text()
        return found

    def signal(self, number: signal.Signals, part: str = "") -> None:
        """To every process of the node, or to those with `part` in their command."""
        for pid, command in self.processes().items():
            with contextlib.suppress(ProcessLookupError):
                if part in command:
                    os.kill(pid, number)


class Site(contextlib.ExitStack):
    def start(self, daemons: Sequence[str] = ("bird",) * 3, idle: Sequence[Softwire] = ()) -> None:
        """Return once both routers have routes to all three nodes. `idle` softwires have no traffic."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        self.first_table = {*SUBSCRIBERS, *idle}
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="cluster-")))
        self.internet, self.homes, self.database, *self.routers = (Host(self) for _ in range(5))
        self._join_ends()
        self.nodes = [Node(self, number, daemon) for number, daemon in enumerate(daemons, 1)]
        self._start_database()
        self._start_routers()
        instances = (
            _INSTANCE.format(name=n.name, n=n.number, own=n.own, router=n.router) for n in self.nodes
        )
        (self.folder / "lwaftr.toml").write_text(
            'format_version = 1\nbindings = "bindings.csv"\n' + "".join(instances)
        )
        (self.folder / "bindings.csv").write_text("".join(format_bindings(sorted(self.first_table), "csv")))
        for node in self.nodes:
            node.start_daemon()
            node.start()
        for node in self.nodes:
            node.wait_until_started()
            self.wait_until_routed(node)

    def _join_ends(self) -> None:
        border, access = self.routers
        for router in self.routers:
            router.set("ipv4/ip_forward", 1)
            router.set("ipv6/conf/all/forwarding", 1)
            router.set("ipv6/conf/all/keep_addr_on_down", 1)
            # A subscriber's packets come back by any node.
            for scope in ("all", "default"):
                router.set(f"ipv4/conf/{scope}/rp_filter", 0)
        self.internet.link("uplink", border, "internet")
        self.internet.ip(f"address add {SERVER}/24 dev uplink", "route add default via 198.51.100.1")
        border.ip("address add 198.51.100.1/24 dev internet")
        self.homes.link("uplink", access, "homes")
        self.homes.set("ipv6/ip_nonlocal_bind", 1)
        self.homes.ip(
            "address add 2001:db8:a::2/64 dev uplink",
            "route add default via 2001:db8:a::1",
            "route add local 2001:db8:b4::/48 dev lo",
        )
        access.ip("address add 2001:db8:a::1/64 dev homes", "route add 2001:db8:b4::/48 via 2001:db8:a::2")

    def _start_database(self) -> None:
        self.database.ip(*(f"address add {each}/32 dev lo" for each in (_PRIMARY, _STANDBY)))
        self.primary = self.enter_context(contextlib.closing(Postgres([f"--listen_addresses={_PRIMARY}"])))
        with (self.primary.folder / "data" / "pg_hba.conf").open("a") as rules:
            rules.write("host all all 10.96.0.0/16 trust\n")
        self.primary.start(self.database.enter)

    def start_standby(self) -> Postgres:
        """Return once the primary commits nothing without it."""
        standby = Postgres([f"--listen_addresses={_STANDBY}"], self.primary)
        self.enter_context(contextlib.closing(standby)).start(self.database.enter)
        self.primary.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
        self.primary.execute("SELECT pg_reload_conf()")
        is_synchronous = "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'"
        until(lambda: self.primary.execute(is_synchronous), "the standby is synchronous")
        return standby

    def _start_routers(self) -> None:
        for side, router in enumerate(self.routers):
            path = self.folder / f"router{side}.conf"
            peers = (
                f"protocol bgp {node.name} from nodes {{ neighbor {node.linux[side]} as 64512; }}\n"
                for node in self.nodes
            )
            path.write_text((_HERE / "router.conf").read_text() + "".join(peers))
            router.start("bird", "-f", "-c", str(path), "-s", str(path.with_suffix(".ctl")))

    def routes(self, side: int) -> dict[str, set[str]]:
        """The next hops of each prefix that BIRD has given the router's kernel."""
        rows = self.routers[side].run("ip", "-json", "-6" if side else "-4", "route", "show", "proto", "bird")
        return {
            row["dst"]: {hop["gateway"] for hop in row.get("nexthops", [row])} for row in json.loads(rows)
        }

    def sides_routed_to(self, node: Node) -> int:
        return sum(any(node.own[side] in hops for hops in self.routes(side).values()) for side in (0, 1))

    def wait_until_routed(self, node: Node) -> float:
        return until(lambda: self.sides_routed_to(node) == 2, f"both routers have routes to {node.name}")

    def wait_until_unrouted(self, node: Node) -> float:
        return until(lambda: not self.sides_routed_to(node), f"no router has a route to {node.name}")

    def common_table(self) -> set[Softwire]:
        """Wait until every store and every switch has one table, and the routers have just its addresses."""

        def in_step() -> bool:
            statuses = [node.status() for node in self.nodes]
            own = [each for status in statuses for each in status["nodes"] if each["this"]]
            held = {each["revision"] for each in own + statuses}
            return len(held) == 1 and not any(status["store_error"] for status in statuses)

        until(in_step, "all nodes hold the same revision")
        table = self.nodes[0].table()
        for node in self.nodes:
            assert node.table() == table, f"the store of {node.name} has another table"
            assert_holds(f"unix:{node.state}/switch.sock", table)
        pool = collapse_addresses(map(IPv4Network, {each.ipv4 for each in table}))
        prefixes = [str(each).removesuffix("/32") for each in pool], [format_ipv6(BR)]
        wanted = [{each: {n.own[side] for n in self.nodes} for each in prefixes[side]} for side in (0, 1)]
        until(lambda: [self.routes(0), self.routes(1)] == wanted, "the routes are exact")
        return table
