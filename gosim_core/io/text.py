"""Any input as blocks of text, whatever its compression and encoding."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any, cast

import chardet
from isal import isal_zlib
from xopen import xopen

from gosim_core import progress
from gosim_core.errors import InputError
from gosim_core.io import limits
from gosim_core.io.source import File, Upload, open_raw
from gosim_core.io.workbooks import WORKBOOK_MEMBER, workbook_text

BLOCK = 4 << 20
_SAMPLE = 1 << 20
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251"]
_BROKEN: tuple[Any, ...] = (
    OSError,
    EOFError,
    zipfile.BadZipFile,
    zlib.error,
    isal_zlib.error,
    lzma.LZMAError,
)


def text_blocks(file: File, limit: int = limits.FILE_TEXT_BYTES) -> Iterator[str]:
    """Whole lines, a few megabytes at a time, with `\\n` line ends. A workbook comes tab-separated."""
    if isinstance(file, Upload):
        limit = min(limit, limits.UPLOAD_TEXT_BYTES)
    try:
        with open_raw(file) as raw, ExitStack() as stack:
            size = max(raw.seek(0, io.SEEK_END), 1)
            text = _decoded(file.name, _unpacked(file.name, raw, limit, stack))
            done = 0
            while block := text.read(BLOCK):
                rest = text.readline(limits.LINE_BYTES)
                done += len(block) + len(rest)
                if "\0" in block:
                    raise _binary(file.name)
                if len(rest) == limits.LINE_BYTES:
                    raise InputError(file.name, f"a line is over {limits.size_text(limits.LINE_BYTES)} long.")
                _check_size(file.name, done, limit)
                if done > BLOCK:
                    progress.report(raw.tell() / size, f"Reading {file.name}")
                yield block + rest
    except _BROKEN as error:
        raise InputError(file.name, f"the archive is broken or cut short ({error}).") from None


def read_text(file: File, limit: int) -> str:
    text = "".join(text_blocks(file, limit))
    if not text.strip():
        raise InputError(file.name, "the file is empty.")
    return text


def _unpacked(name: str, raw: IO[bytes], limit: int, stack: ExitStack) -> IO[bytes]:
    raw.seek(0)
    magic = raw.read(4)
    raw.seek(0)
    try:
        if magic != b"PK\x03\x04":
            return stack.enter_context(xopen(cast(IO[bytes], _Nameless(raw)), "rb", threads=0))
        archive = stack.enter_context(zipfile.ZipFile(raw))
        members = [
            member
            for member in archive.infolist()
            if not member.filename.endswith(("/", ".DS_Store")) and "__MACOSX" not in member.filename
        ]
        size = sum(member.file_size for member in members)
        if WORKBOOK_MEMBER in archive.namelist():
            _check_size(name, size, limits.WORKBOOK_BYTES)
            return workbook_text(name, archive, raw)
        if len(members) != 1:
            listed = ", ".join(member.filename for member in members[:5])
            raise InputError(name, f"the zip must hold one file, and holds {len(members)} ({listed}).")
        _check_size(name, size, limit)
        return stack.enter_context(archive.open(members[0]))
    except InputError:
        raise
    except (RuntimeError, ImportError, ValueError) as error:  # a password, an exotic method, a bad directory
        raise InputError(name, f"the archive cannot be opened ({error}).") from None


class _Nameless(io.BufferedIOBase):
    """Hides a file's name from xopen, which would trust the suffix over the content."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def read(self, size: int | None = -1) -> bytes:
        return self._stream.read(-1 if size is None else size)

    read1 = read


def _decoded(name: str, stream: Any) -> io.TextIOWrapper:
    sample = stream.read(_SAMPLE)
    stream.seek(0)
    encoding = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise _binary(name)
    # Only the start was seen, so ASCII is read as its superset.
    text = io.TextIOWrapper(stream, "utf-8" if encoding == "ascii" else encoding, errors="replace")
    text._CHUNK_SIZE = _SAMPLE  # type: ignore[attr-defined]
    return text


def _binary(name: str) -> InputError:
    return InputError(name, "this is a binary file, not text, an xlsx workbook or an archive of text.")


def _check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(name, f"it holds more than {limits.size_text(limit)} uncompressed, the limit.")
