"""Writing a file so that it is whole or absent."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gosim_core.errors import InputError


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A hidden path beside `path` to write to. It takes the place of `path` if the block succeeds."""
    given = Path(path).expanduser()
    target = Path(os.path.realpath(given))
    partial = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.partial")
    try:
        if given.is_char_device() or given.is_fifo():  # such as /dev/stdout, which must not be replaced
            yield given
            return
        if target.is_dir():
            raise InputError(str(path), "this is a folder; give the name of a file.")
        partial.touch()
        yield partial
        partial.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(str(path), f"cannot be written ({error.strerror or error}).") from None
    finally:
        with suppress(OSError):
            partial.unlink()
