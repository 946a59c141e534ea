"""Pools, allocation, references, MAP-E rules and prefixes, on a running service.

The tests share it, and each keeps to addresses of its own.
"""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from provisioning_support import BR, answer, refusal
from service_support import Lab, assert_holds, until

from lwaftr._domain import InputError

HEADER = "ipv4,psid,psid_length,psid_offset,b4,br"


@pytest.fixture(scope="module")
def lab(store):
    with Lab(store) as lab:
        lab.controller = lab.run(*lab.memifs).forwarding()
        yield lab
        assert_holds(f"unix:{lab.controller.state}/switch.sock", lab.controller.table())
        lab.controller.stop()


@pytest.fixture
def run(lab):
    """The controller, with no pool and no softwire."""
    run = lab.controller
    for pool in answer(run, "pool", "list")["pools"]:
        assert run("pool", "remove", pool["name"]).code == 0
    for ipv4 in {each["ipv4"] for each in answer(run, "binding", "list")["bindings"]}:
        run.edit(remove=[{"ipv4": ipv4, "all": True}])
    return run


def add_pool(run, name, prefix, *options):
    return answer(run, "pool", "add", name, prefix, "--br", BR, *options, schema="PoolOutcome")


def allocate(run, b4, *options):
    binding = answer(run, "binding", "allocate", b4, *options, schema="Allocation")["binding"]
    return binding["ipv4"], binding["psid"]


def counts(run):
    pools = answer(run, "pool", "list", schema="Pools")["pools"]
    return [(each["size"], each["softwires"], each["resting"], each["free"]) for each in pools]


def listed(run, *arguments):
    return answer(run, "binding", "list", *arguments, schema="Bindings")["bindings"]


def references(run, *arguments):
    return [each.get("reference") for each in listed(run, *arguments)]


def save(lab, text, name="file.csv"):
    (lab.folder / name).write_text(text)
    return lab.folder / name


def test_allocation_takes_the_lowest_and_repeats_itself(run):
    assert "there is no pool" in refusal(run, "binding", "allocate", "2001:db8::1")
    add_pool(run, "later", "10.1.1.0/32", "--psid-length=0")
    add_pool(run, "first", "10.1.0.0/31", "--psid-length=2")
    assert (
        run("binding", "add", "10.1.0.0", "2001:db8::9", "--psid=2", "--psid-length=2", "--br", BR).code == 0
    )

    assert allocate(run, "2001:db8::5", "--dry-run") == ("10.1.0.0", 1)
    first = answer(run, "binding", "allocate", "2001:db8::1")
    assert (first["new"], first["ports"]) == (True, [[16384, 32767]])
    assert answer(run, "binding", "allocate", "2001:db8::1") == first | {"new": False}
    assert allocate(run, "2001:db8::9") == ("10.1.0.0", 2)
    assert [allocate(run, f"2001:db8::{n}") for n in range(2, 7)] == [
        ("10.1.0.0", 3),
        *(("10.1.0.1", psid) for psid in (1, 2, 3)),
        ("10.1.1.0", 0),
    ]
    assert counts(run) == [(6, 6, 0, 0), (1, 1, 0, 0)]
    assert "no free port set in any pool" in refusal(run, "binding", "allocate", "2001:db8::7")
    assert "outside the pool later" in refusal(run, "binding", "allocate", "2001:db8::1", "--pool=later")
    assert "no pool 'other'" in refusal(run, "binding", "allocate", "2001:db8::7", "--pool=other", code=3)
    assert run("pool", "list").out.splitlines()[1].split()[:4] == ["first", "10.1.0.0/31", "2", "0"]

    answer(run, "pool", "remove", "first", schema="PoolOutcome")
    assert len(run.table()) == 7
    assert "ports 16384-32767\n  allocated before\n" in run("binding", "allocate", "2001:db8::1").out


def test_a_prefix_gives_the_address_that_the_b4_makes(run):
    add_pool(run, "a", "10.2.0.18/32")
    for _ in range(2):
        binding = answer(run, "binding", "allocate", "2001:db8:12:3400::/56")["binding"]
        assert (binding["psid"], binding["b4"]) == (1, "2001:db8:12:3400:0:a02:12:1")
    assert allocate(run, binding["b4"]) == ("10.2.0.18", 1)
    assert allocate(run, "2001:db8:12:3500::/56") == ("10.2.0.18", 2)
    added = answer(run, "binding", "add", "10.2.0.18", "2001:db8:12:3600::/56", "--psid=52")
    assert added["differences"][0]["after"]["b4"] == "2001:db8:12:3600:0:a02:12:34"
    assert answer(run, "binding", "remove", "2001:db8:12:3600::/56")["removed"] == 1
    assert "at most 64 bits" in refusal(run, "binding", "allocate", "2001:db8::/96")
    assert "no B4 can be at" in refusal(run, "binding", "allocate", "ff02::1")


def test_requests_at_once_share_nothing(run):
    def ask(number):
        binding = run.api.call("POST", "/v1/bindings/allocate", None, {"b4": f"2001:db8::{number // 3}"})
        return number // 3, binding["binding"]["ipv4"], binding["binding"]["psid"]

    add_pool(run, "a", "10.3.0.0/30", "--psid-length=4")
    with ThreadPoolExecutor(24) as threads:
        given = set(threads.map(ask, range(180)))
    assert len(given) == len({each[1:] for each in given}) == len(run.table()) == 60


@pytest.mark.parametrize(("number", "way"), [(0, "remove"), (1, "replace"), (2, "before the pool")])
def test_a_freed_port_set_rests(lab, run, number, way):
    ipv4 = f"10.4.0.{number}"
    if way == "before the pool":
        assert run("binding", "add", ipv4, "2001:db8::1", "--br", BR).code == 0
    else:
        add_pool(run, "a", ipv4, "--psid-length=1")
        assert allocate(run, "2001:db8::1") == (ipv4, 1)
    if way == "replace":
        assert run("binding", "import", "--replace", "--allow-empty", save(lab, HEADER)).code == 0
    else:
        assert run("binding", "remove", "2001:db8::1").code == 0
    add_pool(run, "a", ipv4, "--psid-length=1")

    assert "still resting" in refusal(run, "binding", "allocate", "2001:db8::2")
    assert counts(run) == [(1, 0, 1, 0)]
    add_pool(run, "a", ipv4, "--psid-length=1", "--rest=1", "--overwrite")
    until(lambda: counts(run) == [(1, 0, 0, 1)])
    assert allocate(run, "2001:db8::2") == (ipv4, 1)


def test_a_bad_pool_is_refused(run):
    add_pool(run, "a", "10.5.0.0/24")
    for arguments, cause in (
        (("b", "10.5.0.128/25"), "overlaps the pool a"),
        (("a", "10.5.1.0/24"), "exists with other values"),
        (("b", "10.5.1.1/24"), "did you mean 10.5.1.0/24?"),
        (("b", "10.0.0.0/8"), "over the limit"),
        (("b", "224.0.0.0/24"), "no subscriber can use"),
        (("b", "203.0.113.0/24"), "the lwAFTR's or its next hop's address"),
        (("b", "10.5.1.0/24", "--psid-length=12", "--psid-offset=6"), "do not fit"),
        (("b", "10.5.1.0/24", "--psid-length=1", "--psid-offset=8"), "every port set has ports below 1024"),
        (("b/../c", "10.5.1.0/24"), "is not a pool's name"),
        (("b", "2001:db8::/64"), "is not an IPv4 address"),
    ):
        assert cause in refusal(run, "pool", "add", *arguments, "--br", BR)
    assert len(counts(run)) == 1


def test_a_reference_stays_with_its_holder(run):
    add = ("binding", "add", "10.6.0.0", "--br", BR)
    assert "1 reference set" in run(*add, "2001:db8::1", "--reference", " C-1 ").out
    assert run(*add, "2001:db8::1").code == run(*add, "2001:db8::1", "--reference=C-1").code == 0
    assert "has the reference 'C-1'" in refusal(run, *add, "2001:db8::1", "--reference=C-2")
    assert "has the reference 'C-1'" in refusal(run, "binding", "allocate", "2001:db8::1", "--reference=C-2")
    assert "control character" in refusal(run, *add, "2001:db8::1", "--reference=a\x1b[2Jb")
    assert run("binding", "list").out.splitlines()[1].split()[-2:] == [BR, "C-1"]
    assert references(run, "--reference=C-1") == ["C-1"] and not listed(run, "--reference=C")

    assert run(*add, "2001:db8::2", "--overwrite", "--reference=C-1").code == 0
    assert references(run) == ["C-1"]
    assert run(*add, "2001:db8::3", "--overwrite").code == 0
    assert references(run) == [None]
    assert allocate(run, "2001:db8::3", "--reference=C-3") == ("10.6.0.0", 0)
    assert references(run) == ["C-3"]
    answer(run, *add, "2001:db8::3", "--overwrite", "--reference=", schema="BindingsOutcome")
    assert run("binding", "export").out == f"{HEADER}\n10.6.0.0,0,0,0,2001:db8::3,{BR}\n"


TEXTS = [
    '=HYPERLINK("x")',
    "+49 30",
    "-1",
    "@A1",
    "'=1",
    "a;=1",
    'Lee, "A"',
    "00123",
    "Zoë 漢",
    "'); --",
    None,
]


@pytest.mark.parametrize("name", ["export.csv", "export.json"])
def test_references_survive_export_and_import(lab, run, name):
    additions = [
        {"ipv4": f"10.7.0.{n}", "b4": f"2001:db8::{n}", "br": BR, "reference": text}
        for n, text in enumerate(TEXTS)
    ]
    run.edit(add=additions)
    path = lab.folder / name
    assert run("binding", "export", "--force", path).code == 0
    if name.endswith("csv"):
        for delimiter in ",;":
            cells = [
                cell for row in csv.reader(path.read_text().splitlines(), delimiter=delimiter) for cell in row
            ]
            assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert "cannot hold references" in run("binding", "export", "--to=snabb-table").err
    assert [
        line[len(line) - len(text) :]
        for line, text in zip(run("binding", "list").out.splitlines()[1:], TEXTS[:-1], strict=False)
    ] == TEXTS[:-1]

    run.edit(remove=[{"ipv4": "10.7.0.0"}], add=[additions[1] | {"b4": "2001:db8::99"}], overwrite=True)
    run.edit(add=[additions[-1] | {"reference": "later"}])
    assert run("binding", "import", path).code == 0
    assert references(run) == TEXTS


def test_a_spreadsheets_column_is_read_only_when_asked(lab, run):
    rows = f"IPv4;B4;BR;Contract No.;reference\n10.8.0.1;2001:db8::1;{BR};0042;x\n"
    run.edit(add=[{"ipv4": "10.8.0.1", "b4": "2001:db8::1", "br": BR, "reference": "42"}])
    assert run("binding", "import", "--replace", save(lab, rows)).code == 0
    assert references(run) == ["42"]
    asked = "binding", "diff", save(lab, rows), "--reference-column=contract no"
    assert answer(run, *asked, schema="BindingsOutcome", code=3)["references_changed"] == 1


def test_a_rule_is_added_and_removed_whole(run):
    rule = ("binding", "map-e", "10.9.0.0/30", "2001:db8:100::/52", "--ea-bits=4", "--br", BR)
    assert run("binding", "add", "10.9.0.1", "2001:db8::1", "--br", BR).code == 0
    assert "10.9.0.1 PSID 0 is bound to 2001:db8::1 already" in refusal(run, *rule)
    assert answer(run, *rule, "--overwrite", schema="BindingsOutcome")["added"] == 15
    assert answer(run, *rule)["differences"] == []
    assert_holds(f"unix:{run.state}/switch.sock", run.table())
    assert [each["b4"] for each in listed(run, "2001:db8:100:600::/56")] == ["2001:db8:100:600:0:a09:1:2"]
    assert [each["ipv4"] for each in listed(run, "10.9.0.2/31")] == ["10.9.0.2"] * 4 + ["10.9.0.3"] * 4
    assert len(listed(run, "0.0.0.0/0")) == len(listed(run, "::/0")) == 16
    assert not listed(run, "10.10.0.0/16")
    assert "did you mean 10.9.0.0/24?" in refusal(run, "binding", "list", "10.9.0.1/24")

    assert run("binding", "add", "10.9.0.1", "2001:db8::1", "--psid=2", "--overwrite").code == 0
    assert "a prefix removes only one" in refusal(run, "binding", "remove", "--all", "2001:db8::/32")
    assert answer(run, *rule, "--remove")["removed"] == 15
    assert "no softwire of this rule" in refusal(run, *rule, "--remove", code=3)
    assert len(run.table()) == 1


def test_a_rule_that_is_too_large_is_refused_unexpanded(run):
    rule = {"ipv4_prefix": "0.0.0.0/0", "ipv6_prefix": "2001::/16", "ea_bits": 48, "psid_offset": 0}
    with pytest.raises(InputError, match="281,474,976,710,656 softwires would not fit"):
        run.api.call("POST", "/v1/bindings/map-e", None, rule)


def test_reservations_are_for_the_listed_clients(lab, run):
    add_pool(run, "a", "10.10.0.0/32")
    for number in (1, 2):
        allocate(run, f"2001:db8:{number}::/48", f"--reference=Zoë {number}")
    clients = save(lab, "Reference,MAC\nZoë 2,0200.0000.0002\n")
    whole = answer(run, "binding", "export-kea", clients, "--prefix-length=48", schema="KeaReservations")
    assert [each["prefixes"] for each in whole["reservations"]] == [["2001:db8:2::/48"]]
    result = run("binding", "export-kea", clients, "--prefix-length=48")
    assert json.loads(result.out) == whole["reservations"]
    assert "left out 10.10.0.0 PSID 1: no client is listed for it" in result.err
    assert "nothing was written" in refusal(run, "binding", "export-kea", save(lab, "duid,b4\n"), code=3)
