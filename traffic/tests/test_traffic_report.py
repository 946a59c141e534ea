"""What a report makes of measured steps."""

import pytest

from lwaftr_traffic._curves import curves
from lwaftr_traffic._ramp import rows_of
from lwaftr_traffic._rates import Load, Stage
from lwaftr_traffic._report import write_report
from lwaftr_traffic._steps import Outcome, Step, Tally
from lwaftr_traffic._verdict import judge

ASKED = 1_000_000


def row(gbps, lost=0, *, sent=ASKED, link=0, latency=(20, 80), stream="encap", strays=0, **case):
    timed = dict(zip(("p50", "p99"), latency, strict=False))
    outcome = Outcome(stream, ASKED, Tally(sent, 0, sent - lost - link, 0, timed), link, 0)
    (made,) = rows_of(Step(Stage(Load(gbps * 1e9, "bps"), "up"), 1, [outcome], strays), gbps)
    return made | case


def test_a_curve_is_the_median_of_its_runs():
    runs = (5000, (10, 90)), (300_000, ()), (0, (30, 50))
    ((*_, count, (point,)),) = curves(row(2, lost, link=10_000, latency=times) for lost, times in runs)
    assert (count, point.low, point.median, point.high, point.whole) == (3, 0, 0.5, 30, 1.5)
    assert (point.carried.value, point.latency) == (pytest.approx(1.97e9), (20, 70))


def test_a_clean_ramp_says_so():
    assert str(judge([row(5), row(10)])).splitlines() == [
        "The device lost none of 2,000,000 packets, sent at up to 10 Gbps a stream.",
        "- No loss at any load. At the peak of 10 Gbps, each stream carried at least 10 Gbps; "
        "half of the packets were back within 20 µs, and 99% within 80 µs.",
    ]


def test_a_case_is_judged_by_its_worst_stream():
    good = [row(gbps, case="800 clauses") for gbps in (2, 4, 6)]
    steps = (2, 0), (4, 1), (6, 250_000)
    bad = [row(*step, latency=(900, 7250), stream="decap", case="800 clauses") for step in steps]
    verdict = judge([*good, *bad, row(2, 1, case="no filters")])
    assert verdict.headline.startswith("The device lost 3.57% (250,002) of 7,000,000 packets")
    assert verdict.findings[0] == (
        "800 clauses: no loss below 4 Gbps, and at worst 25% at 6 Gbps. At the peak of 6 Gbps, each stream "
        "carried at least 4.5 Gbps; half of the packets were back within 900 µs, and 99% within 7.25 ms."
    )
    assert verdict.findings[1].startswith("No filters: loss even at the lowest load, and at worst 0.0001% at")


def test_what_the_device_was_not_given_is_neither_its_credit_nor_its_fault():
    verdict = judge([row(10, sent=600_000, link=60_000, latency=(), strays=3)])
    assert verdict.headline == "The device lost none of 600,000 packets, sent at up to 6 Gbps a stream."
    case, short, link, wrong, untimed = verdict.findings
    assert case.endswith("carried at least 5.4 Gbps.")
    assert "as little as 60%" in short and "60,000 packets that the link" in link
    assert "not a right answer" in wrong and untimed == "Latency was not measured."


@pytest.mark.parametrize("latency", [(), (20, 80)])
def test_the_report_opens_with_the_verdict_even_if_nothing_came_back(tmp_path, latency):
    rows = [row(1, latency=latency, case="<b>$"), row(2, ASKED, latency=(), case="<b>$")]
    page = write_report(tmp_path, "Title", {}, rows, {}).read_text()
    assert f'<h1>Title</h1>\n<p class="verdict">{judge(rows).headline}' in page
    assert "<b>" not in page
    assert {path.name for path in tmp_path.glob("*.png")} == {"rate.png", "loss.png"}
