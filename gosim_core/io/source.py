"""An input file: a path on this machine, or the bytes that a visitor sent."""

import hashlib
import io
import os
import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from gosim_core.errors import GosimError, InputError
from gosim_core.io import limits


@dataclass(frozen=True)
class Upload:
    """A file held in memory. It is accepted wherever a path is, and never written to disk."""

    name: str
    content: bytes = field(repr=False)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()


Input = str | os.PathLike[str] | Upload
File = Path | Upload


def is_input(value: object) -> bool:
    return isinstance(value, str | os.PathLike | Upload)


def as_file(source: Input) -> File:
    """A file that can be read more than once: a pipe, or `-` for standard input, is taken into memory."""
    if isinstance(source, Upload):
        if len(source.content) > limits.UPLOAD_BYTES:
            limit = limits.size_text(limits.UPLOAD_BYTES)
            raise InputError(source.name, f"an upload or a pipe may hold at most {limit}. Compress it.")
        return source
    if not is_input(source):
        raise GosimError(f"Expected the path of a file, not {type(source).__name__}.")
    path = Path(os.path.expanduser(source))
    if str(source) == "-":
        return as_file(Upload("standard input", sys.stdin.buffer.read(limits.UPLOAD_BYTES + 1)))
    with open_raw(path) as stream:
        return path if stream.seekable() else as_file(Upload(path.name, stream.read(limits.UPLOAD_BYTES + 1)))


def open_raw(file: File) -> BinaryIO:
    if isinstance(file, Upload):
        return io.BytesIO(file.content)
    try:
        return file.open("rb")
    except (OSError, ValueError) as error:
        raise InputError(str(file), f"cannot be opened ({getattr(error, 'strerror', error)}).") from None


def checksum(file: File) -> str:
    if isinstance(file, Upload):
        return file.sha256
    with open_raw(file) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
