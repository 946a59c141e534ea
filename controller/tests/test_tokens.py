"""The file of tokens."""

import pytest
from config_samples import assert_refused

from lwaftr._service.tokens import Tokens

ONE, TWO = "0123456789abcdef", "#$%&'()*+,-./:;<=>?"


def tokens(path, text):
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return Tokens(path)


@pytest.mark.parametrize("secret", [ONE, TWO])
@pytest.mark.parametrize("form", ["{}", "{}\n", "\ufeff {}\r\n\r\n"])
def test_a_lone_token_may_write(tmp_path, secret, form):
    assert tokens(tmp_path / "t", form.format(secret)).find(secret) == ("default", secret.encode(), False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_several_are_named(tmp_path, encoding):
    text = f"# ours\r\n\r\ncrm {ONE}\r\n  abuse-desk\t{TWO} read-only\r\n#old {ONE}x\r\ncrm {ONE}y"
    found = map(
        tokens(tmp_path / "t", text.encode(encoding)).find, (ONE, TWO, f"{ONE}y", f"{ONE}x", "", "crm")
    )
    expected = [("crm", False), ("abuse-desk", True), ("crm", False), None, None, None]
    assert [each and (each.name, each.read_only) for each in found] == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "no token"),
        ("# nobody\n", None, "no token"),
        (ONE[1:], 1, "16 or more"),
        (f"{ONE} read-only", 1, "after its name"),
        (f"\na {ONE}é", 2, "ASCII"),
        (f"a {ONE} readonly", 1, "only the word read-only"),
        (f"a:b {ONE}", 1, "a token's name"),
        (f"a {ONE}\nb {ONE} read-only", 2, "earlier line"),
        ("".join(f"a {ONE}{n}\n" for n in range(1001)), 1001, "limit"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_without_the_secret(tmp_path, text, line, cause):
    assert_refused(lambda: tokens(tmp_path / "t", text), tmp_path / "t", line, cause)


def test_an_edit_counts_at_once_unless_it_is_faulty(tmp_path, caplog):
    held = tokens(path := tmp_path / "t", f"a {ONE}")
    path.write_text(f"b {TWO}")
    assert not held.find(ONE) and held.find(TWO)
    path.write_text(f"{ONE} b")
    assert not held.find(ONE) and held.find(TWO)
    assert len(caplog.records) == 1 and ONE not in caplog.text
    path.unlink()
    assert held.find(TWO)
