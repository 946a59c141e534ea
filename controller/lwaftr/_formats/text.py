"""Files as editors and spreadsheets save them, turned into text whose lines end in a line feed."""

import math
import os
from dataclasses import dataclass
from pathlib import Path

from lwaftr._domain import InputError
from lwaftr._formats import limits

# Latin-1 takes the five bytes that Windows-1252 lacks, which names in another code page hold.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_BY_FIRST_ZERO = {0: ["utf_32", "utf_16_be"], 1: ["utf_16_le"]}
_NOT_TEXT = {
    b"PK\x03\x04": "this is a spreadsheet workbook or a zip archive: save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "this is a spreadsheet workbook: save the sheet as CSV",
    b"\x1f\x8b": "this file is compressed: unpack it first",
    b"yangconf": "this is a configuration that Snabb compiled: give its source",
    b"\0bindtab": "this is a binding table that Snabb compiled: give its source",
}


@dataclass(slots=True)
class Source:
    """A file's name and text."""

    name: str
    text: str
    _counted_to: int = 0
    _lines: int = 1

    def line(self, position: int) -> int:
        """The line of a position. Counting resumes where it stopped, so a pass over the file is linear."""
        if position < self._counted_to:
            self._lines -= self.text.count("\n", position, self._counted_to)
        else:
            self._lines += self.text.count("\n", self._counted_to, position)
        self._counted_to = position
        return self._lines

    def error(self, cause: str, position: int) -> InputError:
        return InputError(cause, self.name, self.line(position))


def read(path: Path, limit: int) -> Source:
    # The bytes are freed before the line ends are mended, so at most two copies exist at once.
    return _source(_text(_bytes(path, limit), str(path), limit), str(path))


def decode(data: bytes, name: str, limit: int) -> Source:
    return _source(_text(data, name, limit), name)


def _bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            limits.check_size(size, limit, str(path))
            # A pipe has no size, so it is read up to the limit.
            return file.read() if size else file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", path) from None
    except ValueError:
        raise InputError(f"{str(path)!r} is not a valid file name") from None


def _text(data: bytes, name: str, limit: int) -> str:
    limits.check_size(len(data), limit, name)
    for magic, cause in _NOT_TEXT.items():
        if data.startswith(magic):
            raise InputError(cause, name)
    from charset_normalizer import from_bytes

    # It judges by how much a sample reads like prose, which these files never do: it would take sound UTF-8
    # for Windows-1252, and UTF-16 for Chinese. With a sample of one letter, the first that decodes wins.
    match = from_bytes(
        data.removeprefix(b"\xef\xbb\xbf"),
        cp_isolation=_BY_FIRST_ZERO.get(data.find(0, 0, 2), _ENCODINGS),
        steps=1,
        chunk_size=1,
        preemptive_behaviour=False,
        threshold=math.inf,
    ).best()
    if match is None:
        raise InputError("this is not a text file, or its UTF-16 or UTF-32 is damaged", name)
    return str(match)


def _source(text: str, name: str) -> Source:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    source = Source(name, text)
    if "\0" in text:
        raise source.error("this is not a text file: it holds a NUL byte", text.index("\0"))
    return source
