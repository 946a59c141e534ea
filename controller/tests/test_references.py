"""References in files."""

import csv

import pytest
from config_samples import CSV, SNABB, SOFTWIRES, TOML, assert_refused, save
from hypothesis import given
from hypothesis import strategies as st

from lwaftr._formats import format_with_references, load, parse_bindings
from lwaftr._formats.references import Collector

HEADER, *ROWS = CSV.splitlines()


def read(text, column=None):
    collector = Collector("f", column)
    return collector.result(parse_bindings(text.encode(), "f", collector))


def sheet(title, first, second=""):
    return f"{title},{HEADER}\n{first},{ROWS[0]}\n{second},{ROWS[1]}\n"


@given(st.text("=+-@'\";,# aé", max_size=8).map(str.strip))
def test_any_reference_comes_back_and_none_is_a_formula(reference):
    lines = list(format_with_references(SOFTWIRES, lambda _: reference))
    assert read("".join(lines)) == [reference] * 2
    for delimiter in ",;":
        for cell in next(csv.reader(lines[1:], delimiter=delimiter)):
            assert not cell.strip().startswith(tuple("=+-@"))


def test_a_column_is_read_only_when_asked():
    assert read(sheet("Reference", "x")) is None
    assert read(sheet("Contract No.", " 00\xa042 "), "contract_no") == ["00 42", ""]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (sheet("Contrat", "1"), None, "unknown column 'contract': did you mean 'Contrat'?"),
        (sheet("contract,Contract", "1,2", "3,4"), None, "two columns are called 'contract'"),
        (sheet("contract", "1", "1.23457E+11"), 3, "a number that a spreadsheet has rounded"),
        (sheet("contract", "x" * 201), 2, "over the limit of 200 characters"),
        (sheet("contract", '"two\nlines"'), 2, "holds a line break"),
        (SNABB, None, "this format has no columns"),
    ],
)
def test_a_bad_column_is_refused(text, line, cause):
    assert_refused(lambda: read(text, "contract"), "f", line, cause)


def test_a_configuration_says_that_it_reads_none(tmp_path):
    path = save(tmp_path, TOML)
    (tmp_path / "table.csv").write_text(sheet("binding_reference", "x"))
    assert "read only by `lwaftr binding import`" in load(path).warnings[0]
