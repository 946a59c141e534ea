"""A B4's tunnel, for kernels without ip6tnl: `end_to_end_b4.py TUN-DEVICE B4-ADDRESS BR-ADDRESS`.

It moves packets between a TUN device and a raw IPv6 socket. The kernel fragments and reassembles IPv6,
and nftables does the address translation. It ends when its standard input does.
"""

import fcntl
import os
import select
import socket
import struct
import sys

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def main(device, b4, br):
    tun = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH22x", device.encode(), IFF_TUN | IFF_NO_PI))
    tunnel = socket.socket(socket.AF_INET6, socket.SOCK_RAW, socket.IPPROTO_IPIP)
    tunnel.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 22)
    tunnel.bind((b4, 0))
    print("ready", flush=True)
    while sys.stdin not in (readable := select.select([tun, tunnel, sys.stdin], [], [])[0]):
        if tun in readable and (packet := os.read(tun, 1 << 16))[0] >> 4 == 4:
            tunnel.sendto(packet, (br, 0))
        if tunnel in readable:
            packet, sender = tunnel.recvfrom(1 << 16)
            if sender[0] == br:
                os.write(tun, packet)


if __name__ == "__main__":
    main(*sys.argv[1:])
