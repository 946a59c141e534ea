"""The accounting of loss, the ramp and the search, against a generator that is only arithmetic."""

import csv

import pytest
from traffic_support import LEFT, RIGHT, ModelGenerator, example_plan, workload

from lwaftr._domain import LwaftrError
from lwaftr_traffic._limit import Search, find_limit, limit_rows
from lwaftr_traffic._plan import Source, make_plan
from lwaftr_traffic._ramp import describe, rows_of, run_ramp, save_rows
from lwaftr_traffic._rates import Load, Stage, program
from lwaftr_traffic._steps import Counts, PortTally, measure

FULL = Stage(Load(1e10, "bps"), "up")


def test_a_full_link_must_lose_six_and_a_half_per_cent_of_encapsulated_frames():
    encap, decap = measure(ModelGenerator(example_plan(), line_rate=1e10), FULL, 5).outcomes
    assert encap.percent(encap.link_loss) == pytest.approx(100 * 40 / 614, abs=1e-4)
    assert encap.device_loss <= 1
    assert decap.lost == 0


def test_loss_beyond_the_links_is_the_devices():
    encap, decap = measure(ModelGenerator(example_plan(), 1.5e6, line_rate=1e10), FULL, 5).outcomes
    assert encap.percent(encap.device_loss) == pytest.approx(31.12 - 6.51, abs=0.01)
    assert decap.percent(decap.device_loss) == pytest.approx(31.12, abs=0.01)


def test_without_a_line_rate_all_loss_is_the_devices():
    encap, _ = measure(ModelGenerator(example_plan(), 2.1e6), FULL, 5).outcomes
    assert encap.device_loss == encap.lost > 0


def test_on_a_stick_what_one_direction_adds_the_other_takes_away():
    generator = ModelGenerator(example_plan(stick=True), 1e6, line_rate=1e10)
    outcomes = measure(generator, Stage(Load(5e9, "bps"), "up"), 5).outcomes
    assert [(outcome.lost > 0, outcome.link_loss) for outcome in outcomes] == [(True, 0)] * 2


def test_what_the_generators_port_missed_is_not_the_devices():
    class Overrun(ModelGenerator):
        def offer(self, seconds, pps):
            return Counts(super().offer(seconds, pps).streams, [PortTally(0, 0), PortTally(0, 30)])

    encap, decap = measure(Overrun(example_plan(), 900), Stage(Load(1000, "pps"), "up"), 1).outcomes
    assert (encap.generator_loss, encap.device_loss, decap.device_loss) == (30, 70, 100)


def test_the_reports_arguments_print_what_each_interface_receives():
    traffic = workload()
    plan = make_plan([Source(traffic.v4, "v4", "v4", LEFT, ""), Source(traffic.v6, "v6", "v6", RIGHT, "")])
    assert describe(measure(ModelGenerator(plan, line_rate=1e10), FULL, 5), plan).splitlines() == [
        "Applying 10.000000 Gbps of load.",
        "  v4:",
        "    TX 10888501 packets (2.177700 MPPS), 5988675550 bytes (9.999999 Gbps)",
        "    RX 10888501 packets (2.177700 MPPS), 5553135510 bytes (9.303135 Gbps)",
        "    Loss: 0 packets (0.000000%)",
        "  v6:",
        "    TX 10888501 packets (2.177700 MPPS), 5988675550 bytes (9.999999 Gbps)",
        "    RX 10179153 packets (2.035831 MPPS), 6005700270 bytes (10.000000 Gbps)",
        "    Loss: 709348 packets (6.514652%)",
        "      unavoidable at the line rate: 709348 packets (6.514652%)",
        "      the device's own: 0 packets (0.000000%)",
    ]


def test_a_missed_rate_is_said_and_is_not_loss():
    plan = example_plan()
    step = measure(ModelGenerator(plan, reach=800), Stage(Load(1000, "pps"), "up"), 1)
    assert "missed the rate: it offered 80.0%" in describe(step, plan)
    assert [(row["missed_rate"], row["lost_packets"]) for row in rows_of(step, 1)] == [(True, 0)] * 2


def test_a_device_that_dies_ends_the_ramp_after_its_step():
    generator = ModelGenerator(example_plan())
    ramp = run_ramp(generator, program("ramp_up", Load(1000, "pps")), 1)
    next(ramp)
    generator.capacity = 0
    assert next(ramp).outcomes[0].lost == 200
    with pytest.raises(LwaftrError, match="stopped forwarding"):
        next(ramp)


def test_a_name_is_no_formula_in_csv(tmp_path):
    save_rows([{"stream": "=1+1", "note": 'a,"b"', "load": -1}], tmp_path / "out.csv", None)
    with (tmp_path / "out.csv").open() as file:
        assert list(csv.DictReader(file)) == [{"stream": "'=1+1", "note": 'a,"b"', "load": "-1"}]


@pytest.mark.parametrize(
    ("model", "mpps", "bound"),
    [
        ({"capacity": 1.234e6}, 1.234, "device"),
        ({"line_rate": 1e10}, 2.0358, "link"),
        ({"reach": 1e6}, 1, "generator"),
        ({}, 2.1777, "peak"),
    ],
)
def test_the_search_finds_the_limit_and_what_sets_it(model, mpps, bound):
    generator = ModelGenerator(example_plan(), **model)
    search = Search(FULL.load, FULL.load.scaled(0.001), 1, 0)
    row, _ = limit_rows(generator, search, find_limit(generator, search, lambda *_: None))
    assert mpps - 0.0025 <= row["mpps"] <= mpps + 1e-4
    assert row["bound"] == bound


def test_one_spoilt_trial_is_repeated():
    generator, verdicts = ModelGenerator(example_plan(), capacity=1e6), []

    def recover(_, passed):
        verdicts.append(passed)
        generator.capacity = 1e9

    assert (
        find_limit(generator, Search(FULL.load, FULL.load.scaled(0.01), 1, 1), recover).stage.load
        == FULL.load
    )
    assert verdicts == [False, True]
