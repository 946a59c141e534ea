"""Several switches, second controllers, TLS, and starts that are refused."""

import datetime
import http.client
import json
import re
import signal
import ssl
import subprocess
import sys
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, generate_private_key
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from service_support import TARGETS, Lab, as_json, assert_holds, lwaftr, softwires, until

from lwaftr._service import read_tls


@pytest.fixture
def lab():
    with Lab() as lab:
        yield lab


def held(outcome):
    return [each["held"] for each in outcome["switches"]]


def test_a_switch_that_is_down_or_slow_does_not_hold_up_the_other(lab):
    table = softwires(14)
    lab.configure(table[:10], instances=("a", "b"))
    one, two = lab.switch(name="one").start(), lab.switch(name="two")
    run = lab.drive(one, two)
    assert "1 of 2 switches" in run.log and run("status").code == 4
    result = run("binding", "add", "198.18.0.0", "2001:db8:b4::b", "--psid=11")
    assert result.code == 4 and f"the switch {two.address} lacks it" in result.err
    assert_holds(one.address, table[:11])

    two.start()
    run.in_step()
    assert [each["next_hops"]["ipv4"] for each in run.switches()] == [
        "02:00:00:00:44:01",
        "02:00:00:00:44:02",
    ]
    assert held(run.edit(add=[as_json(table[11])])) == [True, True]

    two.process.send_signal(signal.SIGSTOP)
    assert [held(run.edit(add=[as_json(each)])) for each in table[12:]] == [[True, False]] * 2
    assert_holds(one.address, table)
    two.process.send_signal(signal.SIGCONT)
    run.in_step()
    assert_holds(two.address, table)


@pytest.mark.parametrize("target", TARGETS)
def test_a_second_controller_for_a_switch_refuses_to_start(lab, target):
    switch = lab.switch(target).start()
    first = lab.drive(switch)
    lab.configure(softwires(3))
    second = lab.run(f"--target={target}", f"--switch={switch.address}", "--wait", state="other")
    assert "has another controller" in second.refused()
    assert first.switches()[0]["failures"] == 0 and not second.socket.exists()
    assert_holds(switch.address, softwires(10))


def test_a_second_controller_for_a_state_or_socket_refuses_to_start(lab):
    nowhere = f"--switch=unix:{lab.folder}/switch"
    first = lab.run(nowhere, "--wait")
    until(first.socket.exists)
    assert "another controller is using the state" in lab.run(nowhere).refused()
    assert (
        "another controller is serving" in lab.run(nowhere, f"--socket={first.socket}", state="b").refused()
    )
    assert first("status").code == 4
    lab.switch().start()
    first.forwarding()


@pytest.mark.parametrize(
    ("options", "instances", "words"),
    [
        (["--switch=unix:{}/nobody"], "a", "cannot be reached"),
        (["--v4=missing4", "--v6=missing6"], "a", "no network interface 'missing4'"),
        (["--on-a-stick=memif:{}/port"], "ab", "2 instances (a, b) do not match 1 switch"),
        (["--on-a-stick=memif:{}/port", "--instance=c"], "ab", "no instance 'c'"),
        (["--on-a-stick=replay:{}/missing.pcap"], "a", "missing.pcap"),
    ],
)
def test_a_start_that_fails_says_why_and_leaves_nothing(lab, options, instances, words):
    lab.configure(softwires(1), instances=instances)
    run = lab.run(*(option.format(lab.folder) for option in options), state=None)
    assert words in run.refused()
    assert not run.socket.exists() and not list((lab.folder / "tmp").iterdir())


@pytest.mark.parametrize(
    "options",
    [
        ["--v4=a"],
        ["--v4=a", "--v6=b", "--on-a-stick=c"],
        ["--listen=127.0.0.1:0"],
        ["--switch=unix:a", "--switch=unix:a"],
        ["--switch=unix:a", "--tls-cert=c"],
        ["--switch=unix:a", "--cpu=1"],
    ],
)
def test_options_that_do_not_go_together(options, tmp_path):
    result = lwaftr("run", f"--state={tmp_path}", *options, tmp_path / "missing.toml")
    assert result.code == 2 and "Usage" in result.err


def issue(folder, name, signer=None):
    """Write NAME.pem and NAME.key, for the loopback address."""
    key, now = generate_private_key(SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    issuer, issuer_key = signer or (subject, key)
    signed = (
        x509.CertificateBuilder(issuer, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(hours=1))
        .not_valid_after(now + datetime.timedelta(hours=1))
        .add_extension(x509.BasicConstraints(not signer, None), True)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
        .sign(issuer_key, SHA256())
    )
    (folder / f"{name}.pem").write_bytes(signed.public_bytes(Encoding.PEM))
    (folder / f"{name}.key").write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return subject, key


def test_mutual_tls_to_the_switch_and_a_token_for_the_api(lab):
    folder, token = lab.folder, "0123456789abcdef0123"
    authority = issue(folder, "ca")
    for name in ("switch", "controller"):
        issue(folder, name, authority)
    issue(folder, "stranger")
    (folder / "token").write_text(token + "\n")

    def tls(name):
        return [
            f"--tls-cert={folder}/{name}.pem",
            f"--tls-key={folder}/{name}.key",
            f"--tls-ca={folder}/ca.pem",
        ]

    command = [
        sys.executable,
        "-m",
        "lwaftr",
        "switch",
        "--listen=127.0.0.1:0",
        "--device-id=1",
        *tls("switch"),
    ]
    switch = lab.spawn([*command, f"--port=0=memif:{folder}/port"], stdout=subprocess.PIPE)
    address = json.loads(lab.enter_context(switch.stdout).readline())["address"]
    reach = [f"--switch={address}", "--on-a-stick"]
    for credentials in ([], tls("stranger")):
        assert "cannot be reached" in lab.run(*credentials, *reach).refused()

    api = [f"--api-cert={folder}/controller.pem", f"--api-key={folder}/controller.key"]
    api += [f"--api-token-file={folder}/token", "--listen=127.0.0.1:0"]
    run = lab.run(*tls("controller"), *api, *reach).forwarding()
    files = (folder / name for name in ("ca.pem", "controller.pem", "controller.key"))
    assert_holds(address, softwires(10), read_tls(*files))

    port = int(re.search(r"https://127.0.0.1:(\d+)", run.log)[1])
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(folder / "ca.pem")

    def status(connection, headers):
        lab.callback(connection.close)
        connection.request("GET", "/v1/status", headers=headers)
        return connection.getresponse().status

    bearers = [{}, {"Authorization": f"Bearer {token}x"}, {"Authorization": f"Bearer {token}"}]
    statuses = [
        status(http.client.HTTPSConnection("127.0.0.1", port, context=context), each) for each in bearers
    ]
    assert statuses == [401, 401, 200]
    with pytest.raises((OSError, http.client.HTTPException)):
        status(http.client.HTTPConnection("127.0.0.1", port), bearers[2])
    run.stop()
