"""What the network needs: TLS and tokens for the API, and mutual TLS for P4Runtime."""

import socket
import ssl
from dataclasses import dataclass
from pathlib import Path

from lwaftr._domain import InputError
from lwaftr._p4runtime import Tls
from lwaftr._service.tokens import Tokens

_MAX_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Remote:
    """The API's listener on TCP."""

    listener: socket.socket
    context: ssl.SSLContext
    tokens: Tokens


def open_remote(address: str, certificate: Path, key: Path, token_file: Path) -> Remote:
    tokens = Tokens(token_file)
    context = _context(ssl.Purpose.CLIENT_AUTH, certificate, key)
    return Remote(listen_on(address), context, tokens)


def listen_on(address: str) -> socket.socket:
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal() and int(port) <= 0xFFFF):
        raise InputError(f"{address!r} is not an address such as 192.0.2.1:8443 or [2001:db8::1]:8443")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host.strip("[]"), int(port)), family=family)
    except OSError as error:
        raise InputError(f"cannot listen on {address}: {error.strerror}") from None


def read_tls(authority: Path, certificate: Path, key: Path) -> Tls:
    """gRPC would only say that the connection failed, so the files are tried here first."""
    tls = Tls(_read(authority), _read(certificate), _read(key))
    try:
        _context(ssl.Purpose.SERVER_AUTH, certificate, key).load_verify_locations(authority)
    except ssl.SSLError:
        raise InputError("this holds no PEM certificate", authority) from None
    return tls


def _context(purpose: ssl.Purpose, certificate: Path, key: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(purpose)
    for path in (certificate, key):
        _read(path)
    try:
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise InputError(
            f"this is not a PEM certificate whose unencrypted key is {key}", certificate
        ) from None
    return context


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MAX_BYTES)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", path) from None
