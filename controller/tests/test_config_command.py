import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner
from config_samples import CSV, LEGACY, SNABB, SOFTWIRES, TOML, edit, loaded, save, softwire

from lwaftr._cli.config import command
from lwaftr._domain import InputError, Policy
from lwaftr._formats import (
    load,
    load_target,
    parse_bindings,
    read_bindings,
    read_configuration,
    write_configuration,
)
from lwaftr._service import ConfigurationFile


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_check_summarises_a_configuration_or_a_table(tmp_path):
    output = run("check", save(tmp_path, SNABB), "--behaviour", "rfc").stdout
    assert "behaviour: rfc\n  instances: eth6\n  softwires: 2\n" in output
    for table in ("table.csv", "table.txt"):
        assert "is valid\n  softwires: 2\n" in run("check", tmp_path / table).stdout


def test_check_compiles_the_filters(tmp_path):
    good = edit(SNABB, "mtu 1400;", "ingress-filter udp;")
    assert "ipv4-ingress filter rows:" in run("check", save(tmp_path, good)).stdout
    with pytest.raises(InputError) as caught:
        run("check", save(tmp_path, edit(good, "udp", '"udp and ("')))
    assert caught.value.line == 8


@pytest.mark.parametrize(
    ("asked", "given", "warnings"),
    [(9162, (9162, 9162), 0), (9198, (9162, 9198), 0), (9199, (9162, 9198), 2), (65535, (9162, 9198), 2)],
)
def test_an_mtu_is_lowered_to_what_the_target_carries(tmp_path, asked, given, warnings):
    path = save(tmp_path, edit(edit(TOML, "1400", str(asked)), "1600", str(asked)))
    assert run("check", path).stderr.count(f"MTU of {asked} is lowered to") == warnings
    served = ConfigurationFile(path, None, load_target("softswitch")).load()
    assert (served.settings.ipv4.mtu, served.settings.ipv6.mtu) == given
    assert len(served.warnings) == warnings


def test_check_refuses_what_the_target_cannot_take(tmp_path):
    rows = (f"10.0.{n >> 8}.{n & 255},2001:db8::1,2001:db8:1::{n:x}\n" for n in range(5000))
    (crowd := tmp_path / "crowd.csv").write_text("ipv4,b4,br\n" + "".join(rows))
    with pytest.raises(InputError, match=r"crowd\.csv: 5,000 BR addresses do not fit: the bmv2 target"):
        run("check", "--target=bmv2", crowd)


def test_a_fault_exits_with_one_line_and_no_traceback(tmp_path):
    path = save(tmp_path, edit(TOML, "1400", "14"))
    done = subprocess.run(
        [sys.executable, "-m", "lwaftr", "config", "check", path], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"lwaftr: {path}:5: mtu: 14 is outside the range 68 to 65535\n"


def test_an_empty_configuration_is_valid_and_converts(tmp_path):
    source = save(tmp_path, "softwire-config { binding-table {} internal-interface { mtu 1600; } }")
    result = run("check", source)
    assert "is valid\n  behaviour: snabb\n  instances: none\n  softwires: 0\n" in result.stdout
    assert "there is no instance" in result.stderr
    run("convert", source, tmp_path / "a.toml")
    run("convert", tmp_path / "a.toml", tmp_path / "b.conf")
    assert read_configuration(tmp_path / "b.conf").settings == read_configuration(source).settings


def test_convert_there_and_back(tmp_path):
    source = save(tmp_path, edit(SNABB, "mtu 1400;", "mtu 1400; mru 1400;"))
    assert "mru has no effect here, and is left out" in run("convert", source, tmp_path / "a.toml").stderr
    assert "warning" not in run("convert", tmp_path / "a.toml", tmp_path / "b.conf").stderr
    assert load(tmp_path / "b.conf").settings == load(source).settings
    assert (tmp_path / "a.csv").read_text() == CSV


def test_convert_names_what_snabb_cannot_hold(tmp_path):
    warnings = run("convert", save(tmp_path, "proxy_arp = true\n" + TOML), tmp_path / "a.conf").stderr
    assert "propagate_ecn = true" in warnings and "proxy_arp = true" in warnings and "'one'" in warnings


@pytest.mark.parametrize("text", [SNABB, LEGACY, TOML, CSV], ids=["snabb", "legacy", "toml", "csv"])
def test_convert_takes_the_bindings_out_of_any_format(tmp_path, text):
    assert run("convert", save(tmp_path, text), "-", "--to", "csv").stdout == CSV
    run("convert", tmp_path / "main", tmp_path / "out", "--to", "snabb-table")
    assert list(read_bindings(tmp_path / "out")) == SOFTWIRES


@pytest.mark.parametrize(
    "arguments",
    [("convert", "main", "table.toml"), ("convert", "main", "table.csv"), ("generate", 3, "table.csv")],
)
def test_nothing_is_overwritten_without_force(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, SNABB)
    (tmp_path / "table.csv").write_text("precious")
    (tmp_path / "table.csv").chmod(0o600)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"table\.csv: the file exists"):
        run(*arguments)
    assert contents(tmp_path) == before
    run(*arguments, "--force")
    assert read_bindings(tmp_path / "table.csv")
    assert (tmp_path / "table.csv").stat().st_mode & 0o777 == 0o600


def test_a_write_that_fails_leaves_nothing(tmp_path):
    def interrupted():
        yield SOFTWIRES[0]
        raise KeyboardInterrupt

    settings = loaded(tmp_path, TOML).settings
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write_configuration(tmp_path / "table.toml", settings, interrupted(), "toml")
    with pytest.raises(InputError, match="cannot write"):
        write_configuration(tmp_path / "gone/a.toml", settings, SOFTWIRES, "toml")
    with pytest.raises(InputError, match="name of their own"):
        write_configuration(tmp_path / "a.csv", settings, SOFTWIRES, "toml")
    with pytest.raises(InputError, match="error_period"):
        write_configuration(
            tmp_path / "a", replace(settings, ipv4=Policy(1460, error_period=0.5)), [], "snabb"
        )
    assert contents(tmp_path) == before


def test_generate_fills_each_address_in_turn():
    options = ("--first-ipv4", "192.0.2.255", "--psid-length", 2, "--first-b4", "::a", "--br", "::1")
    assert list(parse_bindings(run("generate", 4, *options).stdout_bytes, "f")) == [
        softwire("192.0.2.255", 1, 2, 0, "::a", "::1"),
        softwire("192.0.2.255", 2, 2, 0, "::b", "::1"),
        softwire("192.0.2.255", 3, 2, 0, "::c", "::1"),
        softwire("192.0.3.0", 1, 2, 0, "::d", "::1"),
    ]


@pytest.mark.parametrize(
    ("options", "psid"),
    [("--psid-length 0", 0), ("--psid-length 8", 4), ("--psid-offset 6", 0), ("--first-psid 0", 0)],
)
def test_generate_keeps_system_ports_out_of_shared_sets(options, psid):
    (first,) = parse_bindings(run("generate", 1, *options.split(), "--to", "snabb-table").stdout_bytes, "f")
    assert first.psid == psid


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("4000001", "over the limit"),
        ("1 --psid-offset 11", "16-bit port"),
        ("1 --first-psid 64", "does not fit"),
        ("64 --first-ipv4 255.255.255.255", "last IPv4 address"),
        ("2 --first-b4 " + ":".join(["ffff"] * 8), "last IPv6 address"),
    ],
)
def test_generate_refuses_a_plan_that_cannot_work(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run("generate", *arguments.split())
