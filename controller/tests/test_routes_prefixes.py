"""The pool's prefixes are those that the standard library finds, after any series of changes."""

from ipaddress import IPv4Address, collapse_addresses

from hypothesis import given
from hypothesis import strategies as st

from lwaftr._domain import BindingTable, Softwire
from lwaftr._routes import Pool

ADDRESSES = st.sets(st.integers(0, 17) | st.integers(2**32 - 8, 2**32 - 1))


@given(st.lists(st.tuples(ADDRESSES, st.booleans()), max_size=6))
def test_the_changes_add_up_to_the_fewest_exact_prefixes(steps):
    pool, offered, before = Pool(), set(), set()
    for addresses, hinted in steps:
        table = BindingTable(Softwire(address, 0, 0, 0, 1, 100 + address % 3) for address in addresses)
        offered ^= pool.follow(table, before | addresses if hinted else None)
        networks = collapse_addresses(map(IPv4Address, addresses))
        brs = {(100 + address % 3, 128) for address in addresses}
        assert offered == {(int(each.network_address), each.prefixlen) for each in networks} | brs
        before = addresses
