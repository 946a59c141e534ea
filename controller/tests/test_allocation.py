"""Which port set comes next: against a slow model, and between two nodes on a real PostgreSQL."""

import random
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Network

import pytest
from provisioning_support import BR, answer, refusal
from service_support import Lab, assert_holds, until
from test_shared_store import node

from lwaftr._domain import BindingTable, Change, Pool, PortLayout, Softwire, usable_psids
from lwaftr._service.documents import port_ranges
from lwaftr._service.stock import Stock
from lwaftr._state import Touch, pack

POOL = Pool("a", IPv4Network("192.0.2.0/30"), PortLayout(2, 0), br=1, rest=7)
SECOND = 1_000_000


@pytest.mark.parametrize("rule", [True, False])
@pytest.mark.parametrize("layout", [(1, 0), (6, 0), (8, 0), (4, 4), (8, 6), (8, 7), (0, 4), (0, 6), (2, 11)])
def test_a_port_set_is_usable_if_its_ports_begin_at_1024_or_above(layout, rule):
    ranges = [port_ranges(Softwire(1, psid, *layout, 1, 1), rule) for psid in range(1 << layout[0])]
    expected = {psid for psid, each in enumerate(ranges) if each and each[0][0] >= 1024}
    assert usable_psids(PortLayout(*layout), rule) == expected


@pytest.mark.parametrize("seed", range(5))
def test_the_stock_agrees_with_a_search_of_the_whole_log(seed):
    """There is a revision a second. Some addresses are bound by hand, with another layout."""
    rng, stock, table, removals, held, given = (
        random.Random(seed),
        Stock(POOL, True),
        BindingTable(),
        [],
        0,
        0,
    )
    for now in range(1, 500):
        held = rng.choice([held] * 5 + [now - 1])
        stock.release(now * SECOND, held, table)
        blocking = [*table, *(s for when, s in removals if when > held or when > now - POOL.rest)]
        free = [
            (ipv4, psid)
            for ipv4 in POOL.addresses
            for psid in (1, 2, 3)
            if not any(s.ipv4 == ipv4 and (s.psid == psid or s.layout != POOL.layout) for s in blocking)
        ]
        assert stock.next_free(table, table) == min(free, default=None)
        assert stock.count(table, stock.resting()).free == len(free)
        if free and rng.random() < 0.6:
            table.add(Softwire(*free[0], *POOL.layout, now, 1))
            given += 1
        elif not table.on_address(ipv4 := rng.choice(POOL.addresses)):
            table.add(Softwire(ipv4, 0, 0, 0, now, 1))
        else:
            table.remove(softwire := rng.choice(list(table.on_address(ipv4))))
            removals.append((now, softwire))
            stock.note(Touch(now, now * SECOND, ipv4, pack([softwire])))
    assert given > 30


def test_a_removal_that_is_not_in_the_log_yet_frees_nothing():
    first, second = (Softwire(POOL.addresses[0], psid, *POOL.layout, 1, 1) for psid in (1, 2))
    stored = BindingTable([first])
    assert Stock(POOL, True).next_free(stored, stored.changed(Change([first], [second]))) == (first.ipv4, 3)


def test_two_nodes_allocate_at_once_and_wait_for_each_other(postgres):
    def ask(run, number):
        wish = {"b4": f"2001:db8:{number:x}::/48", "reference": str(number)}
        binding = run.api.call("POST", "/v1/bindings/allocate", None, wish)["binding"]
        return number, binding["ipv4"], binding["psid"]

    with Lab(postgres) as lab:
        lab.configure([])
        a, b = [each.forwarding() for each in (node(lab, "a"), node(lab, "b"))]
        until(lambda: all(len(each.edit()["nodes"]) == 2 for each in (a, b)))
        assert a("pool", "add", "p", "192.0.2.0/30", "--psid-length=4", "--rest=0", "--br", BR).code in (0, 4)
        with ThreadPoolExecutor(12) as threads:
            asked = [threads.submit(ask, run, number) for number in range(1, 61) for run in (a, b)]
        given = {each.result() for each in asked}
        assert len(given) == len({each[1:] for each in given}) == 60
        for run in (a, b):
            until(lambda run=run: all(each["held"] for each in run.edit()["nodes"]))
            assert_holds(f"unix:{run.state}/switch.sock", a.table())

        # No time is set, so only the node that is away keeps the port set resting, through a restart too.
        b.stop()
        _, ipv4, psid = min(given)
        assert a("binding", "remove", ipv4, "--psid", psid).code == 4
        assert "still resting" in refusal(a, "binding", "allocate", "2001:db8::1")
        a.stop()
        a = node(lab, "a").forwarding()
        until(lambda: not a.api.call("GET", "/v1/status")["store_error"])
        assert "still resting" in refusal(a, "binding", "allocate", "2001:db8::1")
        b = node(lab, "b").forwarding()
        until(lambda: answer(a, "pool", "list")["pools"][0]["free"])
        assert_holds(f"unix:{b.state}/switch.sock", a.table())
        assert ask(a, 61) == (61, ipv4, psid)
