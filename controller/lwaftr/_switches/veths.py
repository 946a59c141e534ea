"""Runs a switch on veths in a network namespace of its own, which takes them with it when it ends.

    python veths.py (--sockets FD | --export PID) NAME... -- COMMAND...

`unshare` makes the namespace. For each name this makes a veth pair, of which the switch uses `p0`, `p1`
and so on. The far ends either become packet sockets that are passed back over FD, or move to the
namespace of PID under their names. Then this process becomes the switch.
"""

import os
import socket
import subprocess
import sys
from pathlib import Path

MTU = 9216
_ETH_P_ALL = 3
_SOL_PACKET, _PACKET_AUXDATA, _PACKET_IGNORE_OUTGOING = 263, 8, 23


def _ip(*commands: str) -> None:
    path = os.environ.get("PATH", "") + ":/usr/sbin:/sbin"
    script = "\n".join(commands).encode()
    try:
        done = subprocess.run(["ip", "-batch", "-"], input=script, env={"PATH": path}, check=False)
    except FileNotFoundError:
        sys.exit("making veths needs `ip`, from the package iproute2")
    if done.returncode:
        sys.exit("cannot make the veths")


def _tap(name: str) -> socket.socket:
    tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, 0)
    tap.setsockopt(_SOL_PACKET, _PACKET_AUXDATA, 1)
    tap.setsockopt(_SOL_PACKET, _PACKET_IGNORE_OUTGOING, 1)
    tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 23)
    tap.bind((name, _ETH_P_ALL))
    return tap


def _main(arguments: list[str]) -> None:
    split = arguments.index("--")
    (mode, number, *names), command = arguments[:split], arguments[split + 1 :]
    # Otherwise the kernel talks on the links.
    no_ipv6 = Path("/proc/sys/net/ipv6/conf/default/disable_ipv6")
    if no_ipv6.exists():
        no_ipv6.write_text("1")
    for index, name in enumerate(names):
        far = f" netns {number}" if mode == "--export" else f"\nlink set {name} up"
        _ip(f"link add p{index} mtu {MTU} type veth peer name {name} mtu {MTU}{far}", f"link set p{index} up")
    _ip("link set lo up")
    if mode == "--sockets":
        taps = [_tap(name) for name in names]
        with socket.socket(fileno=int(number)) as channel:
            socket.send_fds(channel, [b"."], [tap.fileno() for tap in taps])
    os.execvp(command[0], command)


if __name__ == "__main__":
    _main(sys.argv[1:])
