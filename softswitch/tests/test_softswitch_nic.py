"""What a PCI port asks of its driver. QEMU has no virtual function for the lab, so this one is a stand-in."""

import subprocess
from collections import defaultdict
from pathlib import Path

import p4softswitch
from cached_build import build, read_sources

_DRIVER = Path(__file__).with_name("nic_driver.c")
_UNITS = ("nic.c", "pools.c", "port_pci.c", "support.c")
SEND_SLOTS = 1024


def open_port(driver="net_ixgbe_vf", rings=1, node=0, mtu=1540, host_mtu=9000):
    runtime = read_sources(Path(p4softswitch.__file__).with_name("_c"))
    sources = {name: text for name, text in runtime.items() if name in _UNITS or name.endswith(".h")}
    program = build("nic-driver", sources | {"main.c": _DRIVER.read_text()})
    command = [program, *map(str, (driver, rings, node, mtu, host_mtu))]
    done = subprocess.run(command, capture_output=True, text=True)
    seen = defaultdict(list, failure=done.stderr if done.returncode else "")
    for line in done.stdout.splitlines():
        key, _, value = line.partition(" ")
        seen[key].append(value)
    return seen


def test_the_mtu_is_the_one_wished_for():
    assert open_port()["mtu"] == ["1540"]


def test_with_an_mtu_that_its_host_refuses_it_carries_ordinary_frames_and_says_so():
    seen = open_port(host_mtu=1500)
    assert seen["mtu"] == ["1500"] and seen["remark"][0].startswith("cannot")


def test_a_nic_that_may_not_be_promiscuous_is_given_our_addresses_and_vlan():
    assert open_port()["admits"] == ["all-multicast", "02:00:00:00:06:01", "33:33:FF:00:00:01", "vlan-66"]


def test_the_pool_is_on_the_nics_node_or_that_nodes_need_is_named():
    seen = open_port(node=7)
    assert seen["node"] == ["7"] or "on NUMA node 7 need" in seen["failure"]


def test_both_of_vmxnet3s_rings_leave_buffers_to_spare():
    seen = open_port("net_vmxnet3", rings=2)
    assert not seen["failure"] and int(seen["spare"][0]) > SEND_SLOTS


def test_a_driver_that_drains_the_pool_is_refused():
    assert "takes more packet buffers" in open_port(rings=2)["failure"]
