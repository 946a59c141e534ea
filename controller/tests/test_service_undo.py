"""Undoing what is not a plain binding, and never for the wrong subscriber. The tests share one controller."""

import shutil

import pytest
from provisioning_support import BR, answer, last, refusal
from service_support import Lab, as_json, assert_holds, lwaftr, softwires, until

from lwaftr._formats import load_target

ANN, BOB, CY = (f"2001:db8:{name}::1" for name in "abc")
FLOW_LABEL = "/softwire-config/internal-interface/flow-label"


@pytest.fixture(scope="module")
def lab(store):
    with Lab(store) as lab:
        lab.controller = lab.run(*lab.memifs).forwarding()
        yield lab
        lab.controller.stop()


@pytest.fixture
def run(lab):
    """The controller, with no softwire."""
    run = lab.controller
    run.edit(remove=[{"ipv4": a, "all": True} for a in {ipv4 for ipv4, *_ in subscribers(run)}])
    yield run
    run.in_step()
    assert_holds(f"unix:{run.state}/switch.sock", run.table())


def change(run, *arguments):
    """The revision that a command makes."""
    answer(run, *arguments)
    return last(run)


def bind(run, ipv4, b4, *options):
    return change(run, "binding", "add", ipv4, b4, "--br", BR, "--overwrite", *options)


def replace(run, table):
    held, keys = run.table(), ("ipv4", "psid")
    gone = [{key: as_json(each)[key] for key in keys} for each in held - set(table)]
    run.edit(remove=gone, add=[as_json(each) for each in table])
    return last(run)


def subscribers(run):
    """Each softwire's address, B4, reference, limit and suspension."""
    held = run.api.call("GET", "/v1/subscribers/restricted")["subscribers"]
    limits = {(s["ipv4"], s["psid"]): (s["limit_down"], s["suspended"]) for s in held}
    return [
        (s["ipv4"], s["b4"], s.get("reference"), *limits.get((s["ipv4"], s["psid"]), (None, False)))
        for s in answer(run, "binding", "list")["bindings"]
    ]


def test_a_subscriber_comes_back_with_all_that_it_had(run):
    bind(run, "10.0.0.1", ANN, "--reference=A")
    limited = change(run, "subscriber", "limit", ANN, "--down=1M", "--up=1M")
    suspended = change(run, "subscriber", "suspend", ANN)
    for loss in (("remove", ANN), ("add", "10.0.0.1", BOB, "--overwrite", "--reference=B")):
        revision = change(run, "binding", *loss)
        assert "- softwire/reference 10.0.0.1 0: 'A'" in run("history", ANN, "-n1").out
        answer(run, "undo", revision, schema="UndoOutcome")
        assert subscribers(run) == [("10.0.0.1", ANN, "A", 10**6, True)]
    assert answer(run, "history", ANN, "--kind=softwire/limit")["changes"][-1]["revision"] == limited
    answer(run, "undo", limited)
    assert subscribers(run) == [("10.0.0.1", ANN, "A", None, True)]
    answer(run, "undo", suspended)
    assert subscribers(run) == [("10.0.0.1", ANN, "A", None, False)]


@pytest.mark.parametrize("successor", [(BOB, "A"), (ANN, "B")], ids=["another B4", "another contract"])
def test_a_suspension_is_not_put_back_for_the_next_holder(run, successor):
    b4, reference = successor
    bind(run, "10.0.0.1", ANN, "--reference=A")
    change(run, "subscriber", "suspend", ANN)
    resumed = change(run, "subscriber", "resume", ANN)
    later = bind(run, "10.0.0.1", b4, f"--reference={reference}")
    for options in ([], ["--partly"]):
        assert f"changed later, last by revision {later} " in refusal(run, "undo", resumed, *options)
    assert subscribers(run) == [("10.0.0.1", b4, reference, None, False)]


@pytest.mark.parametrize("successor", [BOB, ANN])
def test_a_suspension_does_not_pass_to_the_former_holder(run, successor):
    bind(run, "10.0.0.1", ANN, "--reference=A")
    handed_on = bind(run, "10.0.0.1", successor, "--reference=B")
    change(run, "subscriber", "suspend", successor)
    assert "softwire/suspension record '10.0.0.1 0' was changed later" in refusal(run, "undo", handed_on)


def test_a_contract_that_moved_to_another_b4_goes_back_with_it(run):
    bind(run, "10.0.0.1", ANN, "--reference=A")
    answer(run, "undo", bind(run, "10.0.0.1", BOB, "--reference=A"))
    assert subscribers(run) == [("10.0.0.1", ANN, "A", None, False)]


@pytest.mark.parametrize("b4", [ANN, "2001:db8:a::/56"])
def test_a_b4_that_has_got_another_port_set_does_not_get_the_old_one_too(run, b4):
    bind(run, "10.0.0.1", b4, "--reference=A")
    removed = change(run, "binding", "remove", b4)
    later = bind(run, "10.0.0.2", b4, "--reference=B")
    cause = f"10.0.0.2 PSID 0 was given later to the B4 of 10.0.0.1 PSID 0, last by revision {later}"
    assert cause in refusal(run, "undo", removed)


def test_a_large_removal_is_undone_around_later_changes(run):
    table = softwires(40)
    moved = table[1]._replace(psid=50)
    replace(run, table)
    cut = replace(run, [table[0], moved])
    for taken, b4 in ((table[1], BOB), (table[2], CY)):
        bind(run, "198.18.0.0", b4, f"--psid={taken.psid}")
    later = run.table()

    assert "--partly undoes it but for 3 of its port sets" in refusal(run, "undo", cut)
    outcome = answer(run, "undo", cut, "--partly", schema="UndoOutcome")
    assert [each.split()[2] for each in outcome["warnings"]] == ["2", "3", "50"]
    assert run.table() == later | set(table[3:])


def test_an_address_that_was_shared_anew_goes_back_whole_or_not_at_all(run):
    old, new = softwires(3, length=2), softwires(2, length=4, b4=1 << 125)
    other = softwires(1, first=10 << 24, b4=3 << 124)
    replace(run, old + other)
    shared = replace(run, new)
    change(run, "subscriber", "suspend", "198.18.0.0:5000")
    answer(run, "undo", shared, "--partly")
    assert run.table() == {*new, *other}


def test_a_pool_comes_back_only_where_there_is_room(run):
    change(run, "pool", "add", "old", "10.1.0.0/24", "--br", BR)
    removed = change(run, "pool", "remove", "old")
    added = change(run, "pool", "add", "new", "10.1.0.0/25", "--br", BR)
    assert "overlaps the pool new" in refusal(run, "undo", removed)
    for revision in (added, removed):
        answer(run, "undo", revision)
    assert answer(run, "binding", "allocate", ANN, "--pool=old")["binding"]["ipv4"] == "10.1.0.0"


def test_a_setting_is_listed_and_undone(run):
    def config(verb, *value):
        place = f"--api-socket={run.socket}", "--schema=snabb-softwire-v3", "unnamed", FLOW_LABEL
        result = lwaftr("config", verb, *place, *value)
        assert result.code in (0, 4), result
        return result.out.strip()

    config("set", 7)
    config("set", 8)
    assert f"+ setting {FLOW_LABEL}: '8'" in run("history", "--kind=setting", "-n1").out
    second = last(run)
    assert "was changed later" in refusal(run, "undo", second - 1)
    answer(run, "undo", second)
    assert config("get") == "7"
    answer(run, "undo", second - 1)
    assert run.api.call("GET", "/v1/config/stored")["settings"] == []


def test_an_undo_brings_back_no_more_than_the_target_holds(tmp_path):
    target = shutil.copytree(load_target("softswitch").folder, tmp_path / "small") / "target.toml"
    sizes = "[limits]\nblocklist_prefixes = 1\nlimited_subscribers = 1"
    target.write_text(target.read_text().replace("[limits]", sizes))
    with Lab() as lab:
        # No switch runs, since one with other sizes would need a build of its own.
        run = lab.run(f"--switch=unix:{tmp_path}/absent.sock", "--wait", f"--target={target}")
        until(lambda: run("history").code == 0)
        change(run, "blocklist", "add", "list", "203.0.113.1")
        deletion = change(run, "blocklist", "remove", "--all", "list")
        change(run, "blocklist", "add", "other", "203.0.113.2")
        assert "2 prefixes in all lists do not fit" in refusal(run, "undo", deletion)

        bind(run, "10.0.0.1", ANN)
        bind(run, "10.0.0.2", BOB)
        change(run, "subscriber", "suspend", ANN)
        resumption = change(run, "subscriber", "resume", ANN)
        change(run, "subscriber", "suspend", BOB)
        assert "can limit or suspend 1 softwires" in refusal(run, "undo", resumption)
