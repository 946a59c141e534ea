"""The softswitch, its units and the generator on each emulated NIC, between real Linux stacks."""

import json

import pytest
from lab_guest import FAR_V4, FAR_V6, V4, V6
from lab_site import MACS, VLANS, eventually

# systemd, the kernel and the command line do not depend on the model.
on_one_model = pytest.mark.parametrize("guest", ["virtio"], indirect=True)


def losses(port):
    """Without those of the start."""
    return {
        cause: n for cause, n in port["lost"].items() if n and cause not in ("no_program", "tx_link_down")
    }


def test_a_linux_b4_is_served_and_a_pulled_cable_shows(site):
    site.bind(V4, V6)
    site.surround()
    site.configure()
    site.start(V4.address, V6.address, options="--workers 2")
    eventually(site.pings)
    assert site.pings(1472) and site.pings(4000) and site.downloads()
    for number in (0, 1):
        port = site.port(number)
        assert (port["kind"], port["link"], port["troubles"], losses(port)) == ("pci", True, [], {})
        assert 1540 <= port["mtu"] < 1600

    site.guest.set_link(V4, False)
    assert "no carrier" in site.port(0, lambda port: not port["link"])["troubles"][0]
    site.guest.set_link(V4, True)
    assert site.port(0, lambda port: port["link"])["troubles"] == []
    eventually(site.pings)


def test_a_stick_forwards_before_and_after_its_nic_is_given_a_new_mtu_addresses_and_vlans(site):
    site.bind(V4)
    site.surround(stick=True)
    site.configure(stick=True)
    site.start(V4.address)
    eventually(site.pings)
    assert site.pings(1472) and site.downloads()

    site.guest.run("systemctl stop lwaftr")
    assert site.guest.report({"0": {"mtu": 4000, "macs": [*MACS, "33:33:ff:00:00:01"], "vlans": VLANS}})
    port = site.port(0, lambda port: port["link"] and not port["wishes_pending"])
    assert (port["mtu"], port["troubles"]) == (4000, [])
    # With no controller, nobody may be there to answer for the lwAFTR's addresses.
    site.guest.run(
        f"ip -n internet neighbour replace 203.0.113.1 lladdr {MACS[0]} dev vlan{VLANS[0]}\n"
        f"ip -n b4 neighbour replace 2001:db8:e::1 lladdr {MACS[1]} dev vlan{VLANS[1]}"
    )
    eventually(site.pings)
    assert site.downloads()


def test_the_generator_ramps_over_pci(site):
    site.bind(V4, V6, FAR_V4, FAR_V6)
    site.configure(resolve=False)
    site.start(V4.address, V6.address)
    eventually(site.is_in_step)
    print(
        site.guest.run(
            f"lwaftr loadtest --conf /etc/lwaftr/lwaftr.toml --v4 {FAR_V4.address} --v6 {FAR_V6.address} "
            "-b 600pps -s 200pps -D 2 -p ramp_up --size imix --json /run/ramp.json"
        )
    )
    rows = json.loads(site.guest.run("cat /run/ramp.json"))["rows"]
    assert len(rows) == 6
    for row in rows:
        assert row["rx_packets"] == row["tx_packets"] > 0 and not row["wrong_packets"], row
    assert [losses(site.port(number)) for number in (0, 1)] == [{}, {}]


@pytest.mark.parametrize("guest", ["vmxnet3"], indirect=True)
def test_what_a_nic_has_no_room_for_is_counted(site):
    """Of QEMU's three models, only this one drops such frames. The others hold up their sender."""
    site.bind(V4)
    site.give_to_linux(FAR_V4)
    site.configure(stick=True)
    site.start(V4.address, options="--watchdog 0", controller=False)
    site.port(0)
    site.guest.run(
        f"sysctl -q net.ipv6.conf.nic{FAR_V4.bus}.disable_ipv6=1; ip link set nic{FAR_V4.bus} up\n"
        f"kill -STOP {(datapath := site.datapath_pid())}\n"
        f"python3 /lab/flood.py nic{FAR_V4.bus} 6000; kill -CONT {datapath}"
    )
    port = site.port(0, lambda port: port["rx_packets"] + port["lost"]["rx_overload"] == 6000)
    assert port["lost"]["rx_overload"] >= 6000 - 4096


def test_linux_interfaces_are_set_up_and_taken_again_when_their_driver_is_reloaded(site):
    site.give_to_linux(V4, V6)
    site.surround()
    site.configure()
    site.start(f"nic{V4.bus}", f"nic{V6.bus}")
    for _ in ("first", "again"):
        eventually(site.pings)
        # A driver may reset its NIC for a new MTU, and frames are lost then.
        before = [losses(site.port(number, lambda port: not port["troubles"])) for number in (0, 1)]
        assert site.pings(1472) and site.downloads()
        for number, lost in enumerate(before):
            port = site.port(number)
            assert (port["mtu"], port["troubles"], port["notes"], losses(port)) == (1540, [], [], lost)
        site.give_to_linux(V4, V6)


@on_one_model
def test_the_units_wait_for_a_nic_and_mend_a_frozen_switch(site):
    site.give_to_linux(V4)
    site.bind(V6)
    site.surround()
    site.configure()
    site.start(V4.address, V6.address)
    eventually(site.log, lambda log: f"dpdk-devbind.py -b vfio-pci {V4.address}" in log)
    site.bind(V4)
    eventually(site.pings)
    assert site.unit("lwaftr-switch", "NRestarts") == "0"

    switch = site.unit("lwaftr-switch", "MainPID")
    site.guest.run("systemctl restart lwaftr")
    assert site.pings()
    eventually(site.is_in_step)
    assert site.unit("lwaftr-switch", "MainPID") == switch

    for restarts, freeze, words in (
        ("1", f"kill -STOP {site.datapath_pid()}", "the datapath has not answered for 10 s"),
        ("2", "systemctl kill --signal=STOP lwaftr-switch", "Watchdog timeout"),
    ):
        site.guest.run(freeze)
        eventually(lambda: site.unit("lwaftr-switch", "NRestarts"), restarts.__eq__)
        eventually(site.pings)
        assert words in site.log()


@on_one_model
def test_a_start_that_fails_names_the_cause(site):
    def refusal(nic, setting=""):
        switch = "lwaftr switch --supervised --listen unix:/run/second"
        status, output = site.guest.attempt(f"{setting} {switch} --port 0={nic.address} </dev/null")
        assert status == 1, output
        return output

    site.bind(V4, V6)
    site.start(V4.address, controller=False)
    pid = eventually(site.guest.report)["pid"]
    assert f"{V4.address} belongs to another switch (pid {pid})" in refusal(V4)

    site.guest.run("systemctl stop lwaftr-switch; sysctl -q vm.nr_hugepages=0")
    try:
        assert "huge pages" in refusal(V6)
        site.guest.run("sysctl -q vm.nr_hugepages=8")
        advice = refusal(V6, "LWAFTR_DPDK_LOG=/run/dpdk.log")
        assert "NUMA node 0 need" in advice and V6.address in site.guest.run("cat /run/dpdk.log")
        site.guest.run(advice.partition("run: ")[2])
        site.start(V6.address, controller=False)
        assert site.port(0)["link"]
    finally:
        site.guest.run("sysctl -q vm.nr_hugepages=400")
