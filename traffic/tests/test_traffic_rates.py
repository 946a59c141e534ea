import pytest

from lwaftr._domain import InputError
from lwaftr_traffic._rates import Load, program


@pytest.mark.parametrize(
    ("text", "load"),
    [
        ("10e9", Load(1e10, "bps")),
        ("0.2e9", Load(2e8, "bps")),
        ("2.5Gbps", Load(2.5e9, "bps")),
        ("500M", Load(5e8, "bps")),
        ("20kpps", Load(2e4, "pps")),
        ("1.5 Mpps", Load(1.5e6, "pps")),
    ],
)
def test_rates_are_read(text, load):
    assert Load.parse(text) == load


@pytest.mark.parametrize(
    "text", ["", "fast", "0", "-1e9", "nan", "inf", "1e99", "10GB", "0.5pps", "9" * 5000]
)
def test_what_is_no_rate_is_refused(text):
    with pytest.raises(InputError):
        Load.parse(text)


def test_ten_gigabits_of_550_byte_frames_count_their_framing():
    assert Load.parse("10e9").pps(550) == pytest.approx(2_177_700, abs=1)


def test_the_default_program_is_the_reports():
    stages = program("ramp_up_down", Load.parse("10e9"))
    assert [stage.load.value / 1e9 for stage in stages] == [*range(1, 11), *range(10, 0, -1)]
    assert [stage.phase for stage in stages] == ["up"] * 10 + ["down"] * 10


@pytest.mark.parametrize(
    ("name", "loads"),
    [("ramp_up", [4, 8, 10]), ("ramp_down", [10, 8, 4]), ("constant", [10])],
)
def test_a_step_that_does_not_divide_the_peak_still_reaches_it(name, loads):
    assert [stage.load.value for stage in program(name, Load(10, "pps"), Load(4, "pps"))] == loads


def test_programs_that_make_no_sense_are_refused():
    with pytest.raises(InputError, match="both be in"):
        program("ramp_up", Load.parse("10G"), Load.parse("1kpps"))
    with pytest.raises(InputError, match="limit of 1000 steps"):
        program("ramp_up", Load.parse("10G"), Load.parse("1k"))
