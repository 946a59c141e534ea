"""Faults and upgrades, under traffic and changes to all nodes. The third node has FRR, and the others BIRD.

Every test ends by checking the history of its changes, and each node's store, switch and routes.
"""

import contextlib
import signal
import time
from collections import Counter

import pytest
from cluster_load import Changes, Traffic
from cluster_model import MADE, REFUSED, UNAVAILABLE, check_history
from cluster_site import Site, until

BIRD, WITHDRAWING, FRR = range(3)


@pytest.fixture(scope="module")
def site():
    with Site() as site:
        site.start(["bird", "bird", "frr"])
        site.traffic, site.changes = Traffic(site), Changes(site)
        yield site


@contextlib.contextmanager
def under_load(site, lossless=True):
    try:
        with site.traffic.flowing(), site.changes.flowing():
            site.changes.wait_for(*site.nodes)
            yield
            for node in site.nodes:
                site.wait_until_routed(node)
            site.changes.wait_for(*site.nodes)
        site.history = site.changes.check()
        print(f"\n{site.traffic.loss()}, {dict(Counter(each.answer for each in site.history))}")
        assert not (lossless and site.traffic.loss().lost)
    except Exception:
        for node in site.nodes:
            print(node.name, *node.log.read_text().splitlines()[-25:], sep="\n  ")
        raise


def others(site, node):
    return [each for each in site.nodes if each is not node]


def stop(node):
    """The controller, the switch and the route agent."""
    node.controller.terminate()
    until(lambda: not any("python" in each for each in node.processes().values()), "it has stopped")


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


def test_contending_changes_lose_no_packet_and_the_model_would_notice_a_lost_one(site):
    with under_load(site):
        until(lambda: len(site.changes.history) > 100, "there is a history")
    history, table = site.history, site.nodes[0].table()
    assert {each.answer for each in history} == {MADE, REFUSED}
    first = next(each for each in history if each.former)
    with pytest.raises(AssertionError, match="no order"):
        check_history(site.first_table, [each for each in history if each.softwire.b4 != first.former], table)
    with pytest.raises(AssertionError, match="no order"):
        check_history(site.first_table, history, table ^ {first.softwire._replace(b4=first.former)})


@pytest.mark.parametrize(
    ("fault", "index"),
    [
        (killed, WITHDRAWING),
        (frozen, FRR),
        (unplugged, BIRD),
        (one_cable_pulled, FRR),
        (switch_frozen_and_controller_killed, BIRD),
        (all_but_the_routing_daemon_frozen, FRR),
    ],
)
def test_a_failed_node_is_out_of_the_routes_within_3_s_and_comes_back_without_loss(site, fault, index):
    """A busy machine can only add to the time, so the best of three counts."""
    node = site.nodes[index]
    for _ in range(3):
        with under_load(site, lossless=False):
            start = time.monotonic()
            with fault(site, node):
                site.wait_until_unrouted(node)
                seconds = time.monotonic() - start
        print(f"{fault.__name__}, {node.daemon}: out of the routes after {seconds:.2f} s")
        if max(seconds, site.traffic.loss().seconds) < 3:
            return
    pytest.fail("it drew packets for too long")


def test_kill_9_of_each_controller_loses_no_change_no_packet_and_no_route(site):
    monitor = site.routers[1].start("ip", "-6", "monitor", "route")
    with under_load(site):
        for node in site.nodes:
            node.controller.kill()
            node.controller.wait()
            if node is site.nodes[BIRD]:
                time.sleep(3)  # Longer than any other fault takes to withdraw.
            restart(node)
            site.changes.wait_for(node)
    monitor.terminate()
    assert "2001:db8:ffff::1" not in monitor.stdout.read()


def test_drain_upgrade_and_undrain_of_each_node_in_turn_lose_no_packet(site):
    """The upgrade is to the same version."""
    with under_load(site):
        for node in site.nodes:
            node("drain")
            assert not site.sides_routed_to(node)
            stop(node)
            restart(node)
            assert not site.sides_routed_to(node)
            node("undrain")
            site.wait_until_routed(node)
            until(lambda node=node: forwarded(node), "it has traffic again")


def forwarded(node):
    return node.api.call("GET", "/v1/counters")["counters"]["out-ipv4-packets"]


def test_a_partitioned_node_refuses_changes_withdraws_even_across_a_restart_and_catches_up(site):
    node = site.nodes[WITHDRAWING]
    with under_load(site), unplugged(site, node, [site.database]):
        site.wait_until_unrouted(node)
        site.changes.wait_for(*others(site, node))
        node.controller.kill()
        node.controller.wait()
        restart(node)
        assert "has not been reached for 3 s" in str(node.status()) and not site.sides_routed_to(node)
        assert node.status()["revision"] < site.nodes[BIRD].status()["revision"]
    assert UNAVAILABLE in {each.answer for each in site.history if each.node == node.name}


def test_a_frozen_controller_counts_as_cut_off(site):
    node = site.nodes[WITHDRAWING]
    with under_load(site):
        node.controller.send_signal(signal.SIGSTOP)
        site.changes.wait_for(*others(site, node))
        site.wait_until_unrouted(node)
        node.controller.send_signal(signal.SIGCONT)


def test_kill_9_of_the_database_loses_nothing_and_a_node_starts_without_it(site):
    node = site.nodes[BIRD]
    with under_load(site):
        site.primary.signal(signal.SIGKILL)
        node("drain")
        stop(node)
        restart(node)
        node("undrain")
        until(lambda: forwarded(node), "it forwards by its own copy")
        assert node.status()["store_error"] and site.sides_routed_to(site.nodes[FRR]) == 2
        site.primary.start(site.database.enter)


def test_a_failover_to_a_promoted_standby_loses_nothing(site):
    standby = site.start_standby()
    with under_load(site):
        site.primary.signal(signal.SIGKILL)
        standby.execute("SELECT pg_promote()")
