"""`lwaftr blocklist` and its routes, on a running service and its switch."""

import json

import jsonschema
import pytest
from provisioning_support import answer, last
from scapy.layers.inet import IP, UDP
from scapy.layers.l2 import Ether
from service_support import Lab, until, with_tables

from lwaftr._domain import make_prefix
from lwaftr._formats import format_ipv4, format_prefix
from lwaftr._packets import write_frames
from lwaftr._service.api import description
from lwaftr._tables import blocked

MANY = [f"{format_ipv4(0x0B000000 + 7 * n)}/32" for n in range(12_000)]


def held(switch):
    """The prefixes in each of the four tables."""

    async def read(tables):
        return [
            {format_prefix(make_prefix(*key, "ipv6" in table.name)) for key in await tables.load(table)}
            for table in blocked.PREFIXES
        ]

    return with_tables(switch.address, read)


def described(answer, schema):
    jsonschema.validate(answer, {"$ref": f"#/components/schemas/{schema}"} | description())
    return answer


@pytest.fixture(scope="module")
def site():
    with Lab() as lab:
        yield lab, (switch := lab.switch().start()), lab.drive(switch)


def test_a_list_is_loaded_edited_shown_and_deleted(site):
    lab, switch, run = site
    (file := lab.folder / "drop.txt").write_text("; a comment\n2001:db8:bad::/48 ; SBL1\n" + "\n".join(MANY))
    assert run("blocklist", "load", "--dry-run", "drop", file).code == 0 and not any(held(switch))
    assert run("blocklist", "load", "drop", file) == (
        0,
        "12,001 added, 0 removed, 0 changed; drop holds 12,001, by source\n",
        "",
    )
    assert held(switch) == [set(MANY), {"2001:db8:bad::/48"}, set(), set()]

    added = run("blocklist", "add", "--json", "--match=destination", "--expires=1h", "own", "198.18.0.0/15")
    assert described(json.loads(added.out), "BlocklistOutcome")["added"] == 1
    assert "covers the subscribers' own pool, with 198.18.0.0/15" in added.err
    assert run("blocklist", "remove", "drop", "11.0.0.7").code == 0
    assert held(switch) == [set(MANY) - {"11.0.0.7/32"}, {"2001:db8:bad::/48"}, {"198.18.0.0/15"}, set()]

    shown = described(json.loads(run("blocklist", "show", "--json").out), "Blocklists")["blocklists"]
    assert [tuple(each.values()) for each in shown] == [
        ("drop", "source", 12_000, 0),
        ("own", "destination", 1, 0),
    ]
    assert run("blocklist", "show", "drop").out.split() == [MANY[0], *MANY[2:], "2001:db8:bad::/48"]
    described(json.loads(run("blocklist", "show", "--json", "own").out), "BlocklistEntries")
    assert run("blocklist", "show", "--covering=198.19.0.1").out.startswith(
        "own  destination  198.18.0.0/15 ; exp"
    )
    assert run("blocklist", "show", "--covering=11.0.0.7").code == 3

    assert "blocklist-hits-drop" in run("query", "--json").out
    packet = (
        Ether(src="02:00:00:00:44:01", dst="02:00:00:00:04:01") / IP(src="11.0.0.14", dst="11.0.0.21") / UDP()
    )
    write_frames(capture := lab.folder / "one.pcap", [bytes(packet)])
    assert run("explain", "--pcap", capture).out.splitlines()[1:] == [
        "  the blocklist drop covers its source, with 11.0.0.14/32",
        "  dropped: an address of it is on a blocklist",
    ]

    file.write_text("11.0.0.0/32\n12.0.0.0/8\n")
    assert run("blocklist", "load", "--match=both", "drop", file).out.startswith("1 added, 11,999 removed")
    two = {"11.0.0.0/32", "12.0.0.0/8"}
    assert held(switch) == [two, set(), two | {"198.18.0.0/15"}, set()]
    for name in ("drop", "own"):
        assert run("blocklist", "remove", "--all", name).out.endswith(f"{name} is deleted\n")
    assert not any(held(switch))


def test_a_refusal_names_its_cause_and_changes_nothing(site):
    lab, switch, run = site
    (bad := lab.folder / "bad.txt").write_text("10.0.0.0/8\n10.0.0.1/8\n")
    (empty := lab.folder / "empty.txt").write_text("# nothing\n")
    assert run("blocklist", "add", "kept", "0.0.0.0/0").code == 0
    for arguments, code, cause in (
        (["load", "kept", bad], 2, "bad.txt:2: '10.0.0.1/8' could mean"),
        (["load", "kept", empty], 2, "--allow-empty"),
        (["add", "a/b", "10.0.0.1"], 2, "no name for a list"),
        (["add", "kept", "10.0.0.1", "10.0.0"], 2, "not an IPv4 address"),
        (["add", "--match=both", "kept", "10.0.0.1"], 2, "matches by source"),
        (["add", "--expires=30", "kept", "10.0.0.1"], 2, "neither a span"),
        (["remove", "kept", "0.0.0.0/0", "10.0.0.1"], 3, "has no entry 10.0.0.1/32"),
        (["show", "other"], 3, "there is no blocklist other"),
    ):
        result = run("blocklist", *arguments)
        assert result.code == code and cause in result.err, result
    assert held(switch) == [{"0.0.0.0/0"}, set(), set(), set()]
    assert run("blocklist", "remove", "--all", "kept").code == 0


def test_a_list_that_an_undo_brings_back_stays_apart_from_a_later_one(site):
    _, switch, run = site
    answer(run, "blocklist", "add", "old", "10.0.0.0/8")
    answer(run, "blocklist", "remove", "--all", "old")
    deletion = last(run)
    answer(run, "blocklist", "add", "new", "10.0.0.0/8")
    answer(run, "undo", deletion)
    answer(run, "blocklist", "remove", "--all", "new")
    assert held(switch) == [{"10.0.0.0/8"}, set(), set(), set()]
    answer(run, "blocklist", "remove", "--all", "old")


def test_lists_outlive_their_controller_and_expire_under_the_next(store):
    with Lab(store) as lab:
        run = lab.drive(switch := lab.switch().start())
        assert run("blocklist", "add", "a", "10.0.0.0/8").code == 0
        assert run("blocklist", "add", "--expires=1s", "a", "10.0.0.1", "::2").code == 0
        run.kill()
        assert "10.0.0.0/8" in held(switch)[0]
        run = lab.drive(switch)
        until(lambda: held(switch) == [{"10.0.0.0/8"}, set(), set(), set()])
        assert run("blocklist", "show", "a").out == "10.0.0.0/8\n"
        switch.kill()
        switch.start()
        run.in_step(failures=1)
        assert held(switch)[0] == {"10.0.0.0/8"}
