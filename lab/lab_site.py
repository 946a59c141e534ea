"""What an operator does in the guest: binds NICs, writes a configuration, and starts the units."""

import shlex
import time
from collections.abc import Callable
from typing import Any, TypeVar

from lab_guest import FAR_V4, FAR_V6, NICS, PATIENCE, Guest, Nic

SERVER = "198.51.100.7"
MACS = "02:00:00:00:04:01", "02:00:00:00:06:01"
VLANS = 44, 66
_T = TypeVar("_T")
_KERNEL_DRIVERS = {"e1000e": "e1000e", "vmxnet3": "vmxnet3", "virtio": "virtio-pci"}
_BINDINGS = "ipv4,psid,psid_length,b4,br\n192.0.2.10,1,6,2001:db8:b4::a01,2001:db8:ffff::1\n"
_CONFIGURATION = """
format_version = 1
bindings = "bindings.csv"
ipv4.mtu = 1500
ipv6.mtu = 1540
[[instance]]
ipv4 = {{ address = "203.0.113.1", mac = "{macs[0]}", next_hop = "{hops[0]}"{tags[0]} }}
ipv6 = {{ address = "2001:db8:e::1", mac = "{macs[1]}", next_hop = "{hops[1]}"{tags[1]} }}
"""


def eventually(look: Callable[[], _T], holds: Callable[[_T], object] = bool) -> _T:
    deadline = time.monotonic() + PATIENCE / 2
    while not holds(seen := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"still {seen}")
        time.sleep(1)
    return seen


class Site:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest
        self._since = guest.run("date +@%s").strip()

    def bind(self, *nics: Nic, driver: str = "vfio-pci") -> None:
        for nic in nics:
            device = f"/sys/bus/pci/devices/{nic.address}"
            self.guest.run(
                f"[ ! -e {device}/driver ] || echo {nic.address} > {device}/driver/unbind\n"
                f"echo {driver} > {device}/driver_override\n"
                f"echo {nic.address} > /sys/bus/pci/drivers_probe"
            )

    def give_to_linux(self, *nics: Nic) -> None:
        """Loads its driver afresh, and names its interface `nicN`."""
        for nic in nics:
            self.bind(nic, driver=_KERNEL_DRIVERS[self.guest.model])
            folder = f"/sys/bus/pci/devices/{nic.address}"
            self.guest.run(
                f"ip link set $(basename $(find {folder}/ -path '*/net/*' -prune)) name nic{nic.bus}"
            )

    def surround(self, *, stick: bool = False) -> None:
        """Puts the Internet and a B4 on the cables' far ends, or on two VLANs of the first cable."""
        self.give_to_linux(FAR_V4, FAR_V6)
        ends = [f"nic{FAR_V4.bus}", f"nic{FAR_V6.bus}"]
        if stick:
            trunk, ends = ends[0], [f"vlan{vlan}" for vlan in VLANS]
            self.guest.run(f"ip link set {trunk} mtu 1540 up")
            for name, vlan in zip(ends, VLANS, strict=True):
                self.guest.run(f"ip link add {name} link {trunk} mtu 1500 type vlan id {vlan}")
        self.guest.run(shlex.join(["/lab/network.sh", *ends]))

    def configure(self, *, stick: bool = False, resolve: bool = True) -> None:
        hops = ("203.0.113.2", "2001:db8:e::2") if resolve else (FAR_V4.mac, FAR_V6.mac)
        tags = [f", vlan = {vlan}" if stick else "" for vlan in VLANS]
        self._write("/etc/lwaftr/lwaftr.toml", _CONFIGURATION.format(macs=MACS, hops=hops, tags=tags))
        self._write("/etc/lwaftr/bindings.csv", _BINDINGS)

    def start(self, *devices: str, options: str = "", controller: bool = True) -> None:
        ports = " ".join(f"--port {number}={device}" for number, device in enumerate(devices))
        self._write(
            "/etc/default/lwaftr",
            f'SWITCH_OPTIONS="{ports} --mtu 1540 {options}"\nCONFIGURATION=/etc/lwaftr/lwaftr.toml\n'
            f'CONTROLLER_OPTIONS="{"--on-a-stick" if len(devices) == 1 else ""}"\n',
        )
        self.guest.run(f"systemctl start {'lwaftr' if controller else 'lwaftr-switch'}")

    def port(self, number: int, until: Callable[[dict[str, Any]], object] = bool) -> dict[str, Any]:
        report = eventually(self.guest.report, lambda report: report and until(report["ports"][str(number)]))
        return dict(report["ports"][str(number)])

    def pings(self, size: int = 56) -> bool:
        return not self.guest.attempt(f"ip netns exec home ping -n -c1 -W3 -s{size} {SERVER}")[0]

    def downloads(self) -> bool:
        fetch = f"curl -sS --max-time 200 --retry 20 --retry-connrefused http://{SERVER}/download"
        return not self.guest.attempt(f"ip netns exec home {fetch} | cmp - /run/download")[0]

    def is_in_step(self) -> bool:
        return not self.guest.attempt("lwaftr status")[0]

    def datapath_pid(self) -> str:
        return self.guest.run(f"pgrep --parent {self.unit('lwaftr-switch', 'MainPID')}").strip()

    def unit(self, name: str, key: str) -> str:
        return self.guest.run(f"systemctl show --value --property={key} {name}").strip()

    def log(self) -> str:
        return self.guest.run(f"journalctl --quiet --since={self._since} -u lwaftr -u lwaftr-switch")

    def clear(self) -> None:
        self.guest.attempt("systemctl stop lwaftr lwaftr-switch web; systemctl reset-failed")
        self.guest.run("ip -all netns delete; rm -rf /var/lib/lwaftr")
        for nic in NICS:
            self.guest.set_link(nic, True)

    def _write(self, path: str, text: str) -> None:
        self.guest.run(f"install -D -m 644 /dev/null {path}; printf %s {shlex.quote(text)} > {path}")
