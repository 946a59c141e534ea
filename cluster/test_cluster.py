"""Faults and upgrades, under traffic and changes from two nodes. The third node has FRR, and the others BIRD.

It prints what it measures, and needs a machine that is not busy, since it holds the nodes to their deadlines.
"""

import contextlib
import signal
import time
from ipaddress import IPv4Address, collapse_addresses

import pytest
from cluster_load import Changes, Traffic
from cluster_site import Site, until

from lwaftr._formats import parse_bindings

BIRD, OTHER, FRR = range(3)


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        site.start(["bird", "bird", "frr"])
        site.traffic, site.changes = Traffic(site), Changes()
        site.changes.fill(site.nodes[0])
        yield site


@contextlib.contextmanager
def under_load(site, node):
    """The changes go to the other two nodes."""
    before = site.changes.count
    with site.traffic.flowing(), site.changes.flowing(*(each for each in site.nodes if each is not node)):
        time.sleep(0.5)
        yield
        time.sleep(0.5)
    assert site.changes.count > before + 2


def table_of(node):
    with node.api.open("GET", "/v1/bindings", {"format": "csv"}) as response:
        return set(parse_bindings(response.read(), "the listing"))


def assert_whole(site):
    """Every node has every acknowledged change, and the routers have just the pool, by all three."""
    pool = collapse_addresses(IPv4Address(each.ipv4) for each in site.changes.table)
    prefixes = [str(each).removesuffix("/32") for each in pool], ["2001:db8:ffff::1"]
    wanted = [{each: {node.own[side] for node in site.nodes} for each in prefixes[side]} for side in (0, 1)]
    until(lambda: [site.routes(0), site.routes(1)] == wanted, "the routes are exact")
    until(lambda: all(table_of(node) == site.changes.table for node in site.nodes), "the tables agree")


def restart(node):
    node.start()
    node.wait_until_started()


@contextlib.contextmanager
def killed(site, node):
    node.signal(signal.SIGKILL)
    yield
    node.start_daemon()
    restart(node)


@contextlib.contextmanager
def frozen(site, node):
    node.signal(signal.SIGSTOP)
    yield
    node.signal(signal.SIGCONT)


@contextlib.contextmanager
def unplugged(site, node, ends=None):
    ends = ends or [*site.routers, site.database]
    for end in ends:
        end.ip(f"link set {node.name} down")
    yield
    for end in ends:
        end.ip(f"link set {node.name} up")


def one_cable_pulled(site, node):
    """Only the node can tell the other router."""
    return unplugged(site, node, site.routers[1:])


@contextlib.contextmanager
def switch_frozen_and_controller_killed(site, node):
    """BFD goes on, so only the route agent can tell."""
    node.controller.kill()
    node.signal(signal.SIGSTOP, "p4softswitch")
    node.signal(signal.SIGSTOP, "datapath")
    yield
    node.signal(signal.SIGCONT)
    restart(node)


@contextlib.contextmanager
def all_but_the_routing_daemon_frozen(site, node):
    """Only the kernel can tell."""
    for part in ("python", "datapath"):
        node.signal(signal.SIGSTOP, part)
    yield
    node.signal(signal.SIGCONT)


def test_the_routers_have_exactly_the_pool_by_all_three_nodes_and_changes_lose_nothing(site):
    with under_load(site, site.nodes[FRR]):
        time.sleep(3)
    assert_whole(site)
    assert site.traffic.loss().lost == 0


@pytest.mark.parametrize(
    ("fault", "index"),
    [
        (killed, OTHER),
        (frozen, FRR),
        (unplugged, OTHER),
        (one_cable_pulled, BIRD),
        (one_cable_pulled, FRR),
        (switch_frozen_and_controller_killed, BIRD),
        (all_but_the_routing_daemon_frozen, FRR),
    ],
)
def test_a_failed_node_is_out_of_the_routes_within_3_s(site, fault, index):
    node = site.nodes[index]
    with contextlib.ExitStack() as mending, under_load(site, node):
        start = time.monotonic()
        mending.enter_context(fault(site, node))
        site.wait_until_unrouted(node)
        seconds = time.monotonic() - start
    loss = site.traffic.loss()
    print(f"\n{fault.__name__}, {node.daemon}: out of the routes after {seconds:.2f} s; {loss}")
    assert_whole(site)
    assert seconds < 3 and loss.seconds < 3 and loss.lost < loss.sent / 2


def test_a_restart_of_the_controller_loses_no_packet_and_no_route(site):
    node = site.nodes[BIRD]
    with under_load(site, node):
        node.controller.kill()
        node.controller.wait()
        end = time.monotonic() + 3
        while time.monotonic() < end:
            assert site.sides_routed_to(node) == 2
            time.sleep(0.1)
        restart(node)
    assert_whole(site)
    assert site.traffic.loss().lost == 0


@pytest.mark.parametrize("index", [BIRD, OTHER, FRR])
def test_drain_upgrade_and_undrain_of_each_node_in_turn_lose_no_packet(site, index):
    """The upgrade replaces the controller, the switch and the route agent, by the same version."""
    node = site.nodes[index]
    with under_load(site, node):
        start = time.monotonic()
        node("drain")
        seconds = time.monotonic() - start
        assert not site.sides_routed_to(node)
        node.controller.terminate()
        until(lambda: not any("python" in each for each in node.processes().values()), "it has stopped")
        restart(node)
        assert not site.sides_routed_to(node)
        node("undrain")
        site.wait_until_routed(node)
    print(f"\n{node.name}, {node.daemon}: drained in {seconds:.2f} s; {site.traffic.loss()}")
    assert site.traffic.loss().lost == 0
    assert node.api.call("GET", "/v1/counters")["counters"]["out-ipv4-packets"] > 0
    assert_whole(site)
