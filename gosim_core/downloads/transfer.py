"""One file from its address to its place, whole or not at all."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import requests

from gosim_core.downloads.catalogue import Remote
from gosim_core.errors import GosimError, InputError
from gosim_core.progress import report
from gosim_core.version import __version__

TIMEOUT_SECONDS = 30.0  # without a byte arriving
# GO's servers refuse Python's default User-Agent.
_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; gosim/{__version__})"}


class _Progress:
    """What pooch expects of a progress bar."""

    total = 0
    done = 0

    def update(self, size: int) -> None:
        self.done += size
        report(self.done / self.total if self.total else 0)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        report(1)


def matches(remote: Remote, path: Path) -> bool:
    """Whether the file is there and, if it is pinned, has the published checksum."""
    return path.is_file() and (not remote.sha256 or pooch.file_hash(str(path)) == remote.sha256)


def download(remote: Remote, path: Path, check: Callable[[Path], object]) -> None:
    """Replace `path`, once the new file has its checksum or, lacking one, has passed `check`."""
    mirror = os.environ.get("GOSIM_MIRROR", "").rstrip("/")
    url = remote.url.replace("https:/", mirror, 1) if mirror else remote.url
    downloader = pooch.HTTPDownloader(_Progress(), 1 << 16, headers=_HEADERS, timeout=TIMEOUT_SECONDS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".partial-", dir=path.parent) as folder:
            arriving = Path(folder, path.name)
            downloader(url, str(arriving), None)
            if not matches(remote, arriving):
                raise InputError(path.name, "its checksum is not that of the published file")
            if not remote.sha256:
                check(arriving)
            arriving.replace(path)
    except (OSError, InputError) as error:
        raise GosimError(
            f"Could not download {path.name}: {_cause(error)}. "
            f"To fetch it by hand, open {remote.url} in a browser and save it as {path}"
        ) from error


def _cause(error: OSError | InputError) -> str:
    if isinstance(error, InputError):
        return f"what arrived cannot be used ({error.cause.rstrip('.')})"
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.Timeout):
        return f"the server did not answer within {TIMEOUT_SECONDS:g} seconds"
    if isinstance(error, requests.exceptions.SSLError):
        return "no secure connection could be made"
    if isinstance(error, requests.RequestException):
        return "the connection failed or was cut"
    return f"its folder cannot be written ({error.strerror})"
