"""One small lwAFTR in every configuration format, and helpers to load and break it."""

from ipaddress import ip_address

import pytest

from lwaftr._domain import InputError, Softwire
from lwaftr._formats import load


def softwire(ipv4, psid, length, offset, b4, br="2001:db8:f::1"):
    return Softwire(int(ip_address(ipv4)), psid, length, offset, int(ip_address(b4)), int(ip_address(br)))


SOFTWIRES = [
    softwire("192.0.2.1", 0, 0, 0, "2001:db8::1"),
    softwire("192.0.2.2", 1200, 12, 4, "2001:db8::2", "2001:db8:f::2"),
]

CSV = """\
ipv4,psid,psid_length,psid_offset,b4,br
192.0.2.1,0,0,0,2001:db8::1,2001:db8:f::1
192.0.2.2,1200,12,4,2001:db8::2,2001:db8:f::2
"""

SNABB = """\
softwire-config {
  binding-table {
    softwire { ipv4 192.0.2.1; psid 0; b4-ipv6 2001:db8::1; br-address 2001:db8:f::1;
      port-set { psid-length 0; } }
    softwire { ipv4 192.0.2.2; psid 1200; b4-ipv6 2001:db8::2; br-address 2001:db8:f::2;
      port-set { psid-length 12; reserved-ports-bit-count 4; } }
  }
  external-interface { mtu 1400; }
  internal-interface { mtu 1600; }
  instance {
    device eth6;
    queue {
      id 0;
      external-interface { ip 203.0.113.1; mac 02:00:00:00:04:01; next-hop { ip 203.0.113.2; } }
      internal-interface { ip 2001:db8:e::1; mac 02:00:00:00:06:01; next-hop { mac 02:00:00:00:06:02; } }
    }
  }
}
"""

LEGACY = """\
aftr_ipv4_ip = 203.0.113.1, aftr_mac_inet_side = 02:00:00:00:04:01
next_hop_ipv4_addr = 203.0.113.2  # resolved by ARP
aftr_ipv6_ip = "2001:db8:e::1",
aftr_mac_b4_side = '02:00:00:00:06:01'
next_hop6_mac=02:00:00:00:06:02
ipv4_mtu = 1400, ipv6_mtu = 1.6e3
binding_table = table.txt
"""

LEGACY_TABLE = """\
psid_map {
  192.0.2.1 {}
  192.0.2.2-192.0.2.9, 198.51.100.1 { psid_length=12, shift=0 }
}
br_addresses { 2001:db8:f::1, 2001:db8:f::2 }
softwires {
  { ipv4=192.0.2.1, b4=2001:db8::1 }
  { aftr = 1, b4 = 2001:db8::2, psid = 1200, ipv4 = 192.0.2.2 }  # any order
}
"""

TOML = """\
format_version = 1
bindings = "table.csv"

[ipv4]
mtu = 1400

[ipv6]
mtu = 1600

[[instance]]
name = "one"
ipv4 = { address = "203.0.113.1", mac = "02:00:00:00:04:01", next_hop = "203.0.113.2" }

[instance.ipv6]
address = "2001:db8:e::1"
mac = "02:00:00:00:06:01"
next_hop = "02:00:00:00:06:02"
"""


def edit(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def save(folder, text):
    """Write a configuration, under a name that tells no format, beside the tables that the samples name."""
    (folder / "table.csv").write_text(CSV)
    (folder / "table.txt").write_text(LEGACY_TABLE)
    (folder / "main").write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / "main"


def loaded(folder, text, behaviour=None):
    return load(save(folder, text), behaviour)


def assert_refused(read, file, line, cause):
    with pytest.raises(InputError) as caught:
        read()
    assert cause in caught.value.cause
    assert (str(caught.value.file), caught.value.line) == (str(file), line)
