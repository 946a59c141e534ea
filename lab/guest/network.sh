#!/bin/sh
# network.sh IPV4-INTERFACE IPV6-INTERFACE: everything around the lwAFTR, each in a namespace of its own.
#
#   home -- b4 -- (IPv6 cable) lwAFTR (IPv4 cable) -- internet
#
# The B4 is Linux's ip6_tunnel and nftables. Nobody is told a MAC address.
set -eu

for name in internet b4 home; do
    ip netns add $name
    ip -n $name link set lo up
done
# Between two of its own NICs, QEMU makes IP fragments where a NIC would make TCP segments.
ethtool --offload "$1" tso off >/dev/null
ip link set "$1" netns internet
ip link set "$2" netns b4

ip -n internet -batch - <<END
link set $1 up
address add 203.0.113.2/24 dev $1
address add 198.51.100.7/32 dev lo
route add 192.0.2.0/24 via 203.0.113.1
END

ip -n b4 -batch - <<END
link set $2 mtu 1540 up
address add 2001:db8:e::2/64 dev $2 nodad
address add 2001:db8:b4::a01/128 dev $2 nodad
route add 2001:db8:ffff::/64 via 2001:db8:e::1
link add softwire type ip6tnl mode ipip6 local 2001:db8:b4::a01 remote 2001:db8:ffff::1 encaplimit none
link set softwire mtu 1500 up
route add default dev softwire
link add lan up type veth peer name eth0 netns home
address add 10.0.0.1/24 dev lan
END
ip netns exec b4 sysctl -q net.ipv4.ip_forward=1
ip netns exec b4 nft -f - <<END
table ip b4 {
    chain outwards {
        type nat hook postrouting priority srcnat
        oifname "softwire" meta l4proto { tcp, udp, icmp } snat to 192.0.2.10:1024-2047
    }
}
END

ip -n home -batch - <<END
link set eth0 up
address add 10.0.0.2/24 dev eth0
route add default via 10.0.0.1
END

head -c 2000000 /dev/urandom > /run/download
systemd-run --quiet --collect --unit=web ip netns exec internet python3 -m http.server --directory /run 80
