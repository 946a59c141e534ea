"""The command: its refusals, TLS, and what it leaves behind."""

import datetime
import signal
import socket
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from finsy.proto import p4r, p4r_grpc
from softswitch_rig import (
    DIRECT,
    PATIENCE,
    Client,
    Softswitch,
    probe,
    program,
    refusal,
    status_of,
    write_capture,
)

from cached_build import BuildError, build
from p4softswitch._command import command
from p4softswitch._listener import Tls, check_listener
from p4softswitch._ports import StartError


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--listen nowhere", "expected HOST:PORT"),
        ("--listen 127.0.0.1:99999", "expected HOST:PORT"),
        ("--listen unix:/no/such/folder/socket", "folder is missing"),
        ("--port 1", "expected N=SPEC"),
        ("--port 511=replay:a", "from 0 to 510"),
        ("--port 1=nosuchif0", "no interface named nosuchif0"),
        ("--wait --port 1=a/b", "no interface named a/b"),
        ("--port 1=ffff:ff:1f.7", "no PCI device"),
        ("--port 1=fd:999", "not an open AF_UNIX"),
        ("--port 1=memif:a,role=client", "expected memif:"),
        ("--port 255=replay:a", "is the CPU port"),
        ("--port 1=replay:a --port 1=replay:b", "given twice"),
        ("--cpus 0-3", "expected CPU numbers"),
        ("--cpus 0 --workers 2", "one CPU for each worker"),
        ("--tls-cert a", "needs all of"),
        ("--tls-cert /no/a --tls-key /no/b --tls-ca /no/c", "/no/a: No such file"),
    ],
)
def test_bad_options_are_refused(options, cause):
    result = CliRunner().invoke(command, ["--listen", "127.0.0.1:0", *options.split()])
    assert result.exit_code == 1 and cause in result.stderr


@pytest.mark.parametrize("address", ["0.0.0.0:9559", "[::]:9559", "192.0.2.1:9559", "switch.example:9559"])
def test_only_tls_or_the_flag_allows_listening_beyond_loopback(address):
    with pytest.raises(StartError, match="--insecure-listen"):
        check_listener(address, None, insecure=False)
    assert check_listener(address, None, insecure=True).address == address
    assert check_listener(address, Tls(b"", b"", b""), insecure=False).address == address


def test_a_failed_start_is_one_line_and_leaves_nothing(tmp_path):
    capture = write_capture(tmp_path / "cut.pcap", [bytes(60)] * 2)
    capture.write_bytes(capture.read_bytes()[:-1])
    memif = f"--port=1=memif:{tmp_path}/memif"
    assert "cut.pcap: frame 2: truncated" in refusal(memif, f"--port=2=replay:{capture}")
    assert "CPU 999" in refusal(memif, "--cpus", 999)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in refusal(memif, "--listen", f"127.0.0.1:{taken.getsockname()[1]}")
    assert list(tmp_path.iterdir()) == [capture]


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGTERM])
def test_sockets_are_private_and_removed(tmp_path, ending):
    ports = [f"--port={n}=memif:{tmp_path}/memif,id={n}" for n in (1, 2)]
    with Softswitch(*ports, listen=f"unix:{tmp_path}/rpc") as switch, Client(switch.address):
        assert {stat.S_IMODE(path.stat().st_mode) & 0o77 for path in tmp_path.iterdir()} == {0}
        assert f"in use by another process (pid {switch.process.pid})" in refusal("--listen", switch.address)
        if ending:
            switch.process.send_signal(ending)
            switch.process.wait(PATIENCE)
    assert not list(tmp_path.iterdir())


def test_a_killed_switch_takes_its_datapath_along_and_can_be_restarted(tmp_path):
    options = {"listen": f"unix:{tmp_path}/rpc", "wires": [1]}
    killed = Softswitch(**options)
    killed.process.kill()
    killed.process.communicate()
    with killed.wires[1] as wire:
        assert wire.recv(1) == b""
    with Softswitch(**options) as switch, Client(switch.address, "tables") as client:
        assert client.results(probe(DIRECT)) == [7]


def test_a_refused_program_leaves_the_running_one():
    with Softswitch() as switch, Client(switch.address, "tables") as client:
        config = program("tables")
        config.p4_device_config = config.p4_device_config.replace(b'"lpm"', b'"range"')
        with pytest.raises(grpc.RpcError, match="does not support the match kind 'range'"):
            client.push(config)
        assert client.results(probe(DIRECT)) == [7]
        assert status_of(lambda: list(client.stub.Read(p4r.ReadRequest(device_id=2)))) == "NOT_FOUND"


def certificate(name, issuer=None):
    """A key and its certificate: an authority's, unless `issuer` is such a pair."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(
        issuer[1].subject if issuer else subject, subject, key.public_key(), 1, now - day, now + day
    )
    builder = builder.add_extension(x509.BasicConstraints(issuer is None, None), critical=True)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
    return key, builder.sign(issuer[0] if issuer else key, hashes.SHA256())


def pem(pair):
    key, signed = pair
    encoding = serialization.Encoding.PEM
    private = key.private_bytes(encoding, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private, signed.public_bytes(encoding)


def test_tls_admits_only_clients_of_the_authority(tmp_path):
    authority = certificate("authority")
    files = dict(
        zip(("key", "cert"), pem(certificate("switch", authority)), strict=True), ca=pem(authority)[1]
    )
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    options = [f"--tls-{name}={tmp_path / name}" for name in files]

    def status(channel):
        with channel:
            return status_of(
                p4r_grpc.P4RuntimeStub(channel).Capabilities, p4r.CapabilitiesRequest(), PATIENCE
            )

    def secure(*identity):
        credentials = grpc.ssl_channel_credentials(files["ca"], *identity)
        return grpc.secure_channel(switch.address, credentials, [("grpc.ssl_target_name_override", "switch")])

    with Softswitch(*options) as switch:
        assert status(secure(*pem(certificate("controller", authority)))) == "OK"
        assert status(secure(*pem(certificate("controller", certificate("stranger"))))) == "UNAVAILABLE"
        assert status(secure()) == "UNAVAILABLE"
        assert status(grpc.insecure_channel(switch.address)) == "UNAVAILABLE"
    assert "not a PEM certificate and its" in refusal(*options, f"--tls-cert={tmp_path / 'ca'}")


def test_builds_are_cached_by_content(tmp_path, monkeypatch):
    monkeypatch.setenv("LWAFTR_CACHE", str(tmp_path))

    def exiting_with(status):
        return build("sample", {"main.c": f"int main(void) {{ return {status}; }}"})

    with ThreadPoolExecutor() as pool:
        paths = list(pool.map(exiting_with, [3, 3, 3, 4]))
    assert [subprocess.run([path]).returncode for path in paths] == [3, 3, 3, 4]
    with pytest.raises(BuildError, match="undeclared"):
        exiting_with("nonsense")
    assert set(tmp_path.iterdir()) == set(paths) and len(set(paths)) == 2


def test_a_warning_fails_only_a_strict_build(tmp_path, monkeypatch):
    monkeypatch.setenv("LWAFTR_CACHE", str(tmp_path))
    sources = {"main.c": "int main(void) { int idle; return 0; }"}
    for _ in ("compiled", "cached"):
        monkeypatch.setenv("LWAFTR_WERROR", "1")
        with pytest.raises(BuildError, match="unused variable"):
            build("sample", sources)
        monkeypatch.delenv("LWAFTR_WERROR")
        assert subprocess.run([build("sample", sources)]).returncode == 0


def test_a_missing_compiler_names_the_packages(monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(BuildError, match=r"apt-get install gcc .*libdpdk-dev"):
        build("sample", {})
