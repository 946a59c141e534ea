import pytest

from lwaftr._domain import BindingTable, Change, InputError, PortLayout, Softwire

WHOLE = Softwire(1, 0, 0, 0, 0xA, 0xF1)
SHARED = Softwire(2, 52, 8, 6, 0xB, 0xF2)
NEIGHBOUR = SHARED._replace(psid=53, b4=0xC)


def state(table):
    return set(table), len(table), set(table.addresses), set(table.br_addresses)


@pytest.mark.parametrize(("length", "offset"), [(0, 0), (6, 0), (16, 0), (8, 6), (0, 4), (12, 4)])
def test_a_port_set_is_the_one_that_rfc_7597_constructs(length, offset):
    psid, rest = (1 << length) // 3, 16 - length - offset
    table = BindingTable([Softwire(1, psid, length, offset, 0, 0)])
    blocks = range(1, 1 << offset) if offset else [0]
    expected = {(a << (16 - offset)) + (psid << rest) + j for a in blocks for j in range(1 << rest)}
    assert {port for port in range(65536) if table.holder(1, port, True)} == expected


def test_the_presets_exclude_different_ports():
    assert (PortLayout(8, 6).first_port(True), PortLayout(8, 6).first_port(False)) == (1024, 64)
    table = BindingTable([SHARED])
    assert (table.holder(2, 52 << 2, True), table.holder(2, 52 << 2, False)) == (None, SHARED)


def test_a_packet_without_ports_belongs_only_to_a_whole_address():
    table = BindingTable([WHOLE, SHARED._replace(psid=0)])
    assert [table.holder(address, None, True) for address in (1, 2, 3)] == [WHOLE, None, None]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"b4": 9}, "already bound"),
        ({"psid": 1, "psid_length": 7}, "could overlap"),
        ({"psid": 1, "offset": 4}, "could overlap"),
        ({"ipv4": 3, "psid": 256}, "does not fit"),
        ({"ipv4": 3, "psid": -1}, "does not fit"),
        ({"ipv4": 3, "offset": 9}, "16-bit port"),
        ({"ipv4": 3, "psid_length": -1}, "16-bit port"),
    ],
)
def test_a_refused_softwire_changes_nothing(change, cause):
    table = BindingTable([SHARED])
    with pytest.raises(InputError, match=cause):
        table.add(SHARED._replace(br=7, **change))
    assert state(table) == state(BindingTable([SHARED]))


def test_an_address_and_a_br_go_with_their_last_softwire():
    table = BindingTable([WHOLE, SHARED, NEIGHBOUR])
    table.remove(SHARED)
    assert (list(table.on_address(2)), table.layout(2), set(table.br_addresses)) == (
        [NEIGHBOUR],
        (8, 6),
        {0xF1, 0xF2},
    )
    table.remove(NEIGHBOUR)
    assert state(table) == ({WHOLE}, 1, {1}, {0xF1})
    assert table.layout(2) is None


def test_only_the_very_softwire_is_removed():
    with pytest.raises(InputError, match="no such softwire"):
        BindingTable([SHARED]).remove(SHARED._replace(b4=9))


def test_a_change_is_all_or_nothing():
    table = BindingTable([WHOLE, SHARED])
    with pytest.raises(InputError):
        table.apply(Change([SHARED], [SHARED._replace(psid_length=7), WHOLE]))
    assert state(table) == state(BindingTable([WHOLE, SHARED]))


def test_a_difference_holds_only_what_differs_and_can_be_undone():
    moved = SHARED._replace(b4=9)
    table, wanted = BindingTable([WHOLE, SHARED]), BindingTable([WHOLE, moved, NEIGHBOUR])
    change = table.change_to(wanted)
    assert change == Change([SHARED], [moved, NEIGHBOUR])
    table.apply(change)
    assert not table.change_to(wanted)
    table.apply(change.reversed())
    assert set(table) == {WHOLE, SHARED}
