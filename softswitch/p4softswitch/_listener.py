"""Where the server listens, and the rule that only TLS may reach beyond this machine."""

import ipaddress
import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

from p4softswitch._ports import StartError, claim_socket_path


@dataclass(frozen=True)
class Tls:
    certificate: bytes
    key: bytes
    authority: bytes


@dataclass(frozen=True)
class Listener:
    address: str
    tls: Tls | None

    @property
    def socket_path(self) -> Path | None:
        return Path(self.address.removeprefix("unix:")) if self.address.startswith("unix:") else None


def load_tls(certificate: Path | None, key: Path | None, authority: Path | None) -> Tls | None:
    if not (certificate or key or authority):
        return None
    if not (certificate and key and authority):
        raise StartError("TLS is mutual, so it needs all of --tls-cert, --tls-key and --tls-ca")
    try:
        tls = Tls(certificate.read_bytes(), key.read_bytes(), authority.read_bytes())
    except OSError as error:
        raise StartError(f"{error.filename}: {error.strerror}") from None
    # gRPC would only say that it cannot bind.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise StartError(
            f"{certificate} and {key} are not a PEM certificate and its unencrypted key"
        ) from None
    try:
        context.load_verify_locations(authority)
    except ssl.SSLError:
        raise StartError(f"{authority} holds no PEM certificate") from None
    return tls


def check_listener(address: str, tls: Tls | None, insecure: bool) -> Listener:
    listener = Listener(address, tls)
    if listener.socket_path:
        claim_socket_path(address.removeprefix("unix:"), socket.SOCK_STREAM)
        return listener
    host, _, port = address.rpartition(":")
    if not host or not (port.isascii() and port.isdigit()) or len(port) > 5 or int(port) > 65535:
        raise StartError(f"--listen {address}: expected HOST:PORT or unix:PATH")
    if not (tls or insecure or _is_loopback(host)):
        raise StartError(
            f"refusing to listen on {address} without TLS, where anyone could reprogram the switch: "
            "give --tls-cert, --tls-key and --tls-ca, or --insecure-listen"
        )
    return listener


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
