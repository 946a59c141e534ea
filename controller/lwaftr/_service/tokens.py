"""The tokens that open the API on the network. Their file has a line for each: NAME TOKEN [read-only]."""

import hmac
import logging
import re
from pathlib import Path
from typing import NamedTuple

from lwaftr._domain import InputError
from lwaftr._formats import text

MIN_TOKEN_LENGTH = 16
MAX_TOKENS = 1000
UNNAMED = "default"

_MAX_BYTES = 1 << 20
_NAME = re.compile(r"\w[\w.@-]{0,63}")
_SECRET = re.compile(rf"[!-~]{{{MIN_TOKEN_LENGTH},}}")
_READ_ONLY = "read-only"
_log = logging.getLogger(__name__)


class Token(NamedTuple):
    name: str
    secret: bytes
    read_only: bool


class Tokens:
    """The file is read again when it has changed, so a token can be withdrawn without a restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._version = self._file_version()
        self._tokens = self._read()

    def find(self, secret: str) -> Token | None:
        if (version := self._file_version()) not in (None, self._version):
            self._version = version
            try:
                self._tokens = self._read()
            except InputError as error:
                _log.warning("the tokens stay as they were: %s", error)
        given = secret.encode(errors="replace")
        return next((token for token in self._tokens if hmac.compare_digest(given, token.secret)), None)

    def _file_version(self) -> tuple[int, ...] | None:
        """A pipe has none, since it can be read only once."""
        try:
            status = self._path.stat()
            return (status.st_ino, status.st_size, status.st_ctime_ns) if self._path.is_file() else None
        except OSError:
            return None

    def _read(self) -> list[Token]:
        """No message quotes the file, since any word of a faulty line may be a secret."""
        source = text.read(self._path, _MAX_BYTES)
        # A lone token may begin with the sign of a comment.
        is_lone = _SECRET.fullmatch(source.text.strip())
        tokens: list[Token] = []
        for number, line in enumerate(source.text.split("\n"), 1):
            if (words := line.split()) and (is_lone or not words[0].startswith("#")):
                try:
                    tokens.append(_token(words, tokens))
                except InputError as error:
                    raise InputError(error.cause, self._path, number) from None
        if not tokens:
            raise InputError("this holds no token", self._path)
        return tokens


def _token(words: list[str], earlier: list[Token]) -> Token:
    name, secret, *rest = words if len(words) > 1 else (UNNAMED, *words)
    if not _SECRET.fullmatch(secret):
        raise InputError(
            f"a token is one word of {MIN_TOKEN_LENGTH} or more ASCII characters, after its name"
        )
    if not _NAME.fullmatch(name):
        raise InputError("a token's name has up to 64 letters, digits and signs of _.@-")
    if rest not in ([], [_READ_ONLY]):
        raise InputError(f"only the word {_READ_ONLY} may follow a token")
    if any(secret.encode() == token.secret for token in earlier):
        raise InputError("this token stands on an earlier line too")
    if len(earlier) == MAX_TOKENS:
        raise InputError(f"this is over the limit of {MAX_TOKENS:,} tokens")
    return Token(name, secret.encode(), bool(rest))
