"""RFC 8676's model as Snabb's text and as JSON. yanglint judges the JSON by the RFC's own modules.

The RFC is in Debian's non-free doc-rfc-std-proposed, or wherever $LWAFTR_RFC8676 names its XML.
"""

import gzip
import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from management_support import CONFIGURATION
from service_support import lwaftr, softwires, write_csv

from lwaftr._domain import InputError, Records
from lwaftr._formats import load, parse_bindings, read_bindings
from lwaftr._management import IETF, Switch, parse_path, render, state_at

RFC = Path(os.environ.get("LWAFTR_RFC8676", "/usr/share/doc/RFC/proposed-standard/rfc8676.xml.gz"))
TABLE = [*softwires(70), softwires(1, 1 << 30, 0, 1)[0], softwires(1, 2 << 30, 4, 2)[0]._replace(offset=6)]
ENTRY = {
    "binding-ipv6info": "2001:db8::1",
    "binding-ipv4-addr": "192.0.2.1",
    "br-ipv6-addr": "2001:db8::2",
    "port-set": {"psid": 3, "psid-len": 4},
}


@pytest.fixture
def yanglint(tmp_path):
    if not RFC.exists():
        pytest.skip(f"{RFC} is missing")
    for code in ElementTree.fromstring(gzip.decompress(RFC.read_bytes())).iter("sourcecode"):
        if code.get("type") == "yang":
            (tmp_path / code.get("name")).write_text(code.text)

    def complaints(text, kind="config"):
        (data := tmp_path / "data.json").write_text(text)
        module = next(tmp_path.glob("ietf-softwire-br@*"))
        command = [
            "yanglint",
            "-t",
            kind,
            "-F",
            "ietf-softwire-br:binding-mode",
            "-p",
            tmp_path,
            module,
            data,
        ]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stderr or done.returncode

    return complaints


def converted(path, to):
    result = lwaftr("config", "convert", path, "-", "--to", to)
    assert result.code == 0, result
    return result.out


def document(*entries):
    instance = {"name": "a", "binding-table": {"binding-entry": entries}}
    return json.dumps({"ietf-softwire-br:br-instances": {"binding": {"bind-instance": [instance]}}})


@pytest.mark.parametrize("table", [TABLE, []])
def test_yanglint_accepts_a_table(tmp_path, yanglint, table):
    text = converted(write_csv(tmp_path / "table.csv", table), "ietf-json")
    assert not yanglint(text)
    assert yanglint(text.replace('"softwire-path-mru"', '"softwire-path-mtu"'))


def test_yanglint_accepts_settings_and_state(tmp_path, yanglint):
    version = "binding-table { version { number 7; date 2025-03-04T14:05:00Z; }"
    (conf := tmp_path / "lwaftr.conf").write_text(CONFIGURATION.replace("binding-table {", version))
    assert not yanglint(converted(conf, "ietf-json"))
    path, switch = parse_path(IETF, "/", state=True), Switch("wire", {"in-ipv4-bytes": 1 << 60}, [None, None])
    state = "".join(render(path, state_at(path, load(conf).settings, Records(), 3, [switch], 0), "json"))
    assert f'"{1 << 60}"' in state and not yanglint(state, "get")


@pytest.mark.parametrize("to", ["ietf", "ietf-json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_written_is_read(tmp_path, to, encoding):
    text = converted(write_csv(tmp_path / "table.csv", TABLE), to)
    (saved := tmp_path / "saved").write_text(text, encoding, newline="\r\n")
    assert set(read_bindings(saved)) == set(TABLE)


def test_a_table_that_the_model_cannot_hold_is_not_written(tmp_path):
    table = write_csv(tmp_path / "table.csv", [TABLE[0], TABLE[1]._replace(b4=TABLE[0].b4)])
    result = lwaftr("config", "convert", table, tmp_path / "out.json", "--to=ietf-json")
    assert "one softwire for a B4" in result.err and not (tmp_path / "out.json").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (document(ENTRY)[:-9], "cut off"),
        (document(ENTRY | {"port-set": {"psid": 16, "psid-len": 4}}), "does not fit"),
        (document(ENTRY | {"port-set": {"psid": 1.5, "psid-len": 4}}), "1.5"),
        (document(ENTRY | {"binding-ipv6info": "2001:db8::/56"}), "is a prefix"),
        (document(ENTRY | {"br-ipv6-addr": None}), "null"),
        (document(ENTRY | {"br-ipv6-adr": "::1"}), "did you mean"),
        (document({key: ENTRY[key] for key in list(ENTRY)[1:]}), "binding-ipv6info"),
        (document(ENTRY, ENTRY | {"binding-ipv6info": "2001:db8::9"}), "192.0.2.1"),
        ('{"ietf-softwire-br:br-instances": ' + "[" * 100_000, "nest"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_json_names_its_fault(text, words):
    with pytest.raises(InputError, match=words):
        parse_bindings(text.encode(), "table.json")
