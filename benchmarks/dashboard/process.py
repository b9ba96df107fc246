"""Servers that run for the length of a `with` block."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

GOSIM = (sys.executable, "-c", "from gosim_core.cli.main import main; main()")
PATIENCE = 240  # seconds; the first use of a measure compiles it


@dataclass
class Server:
    port: int
    process: subprocess.Popen[bytes]
    log_file: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        return self.log_file.read_text()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def listening(
    command: Sequence[str], port: int, env: dict[str, str] | None = None, **options: Any
) -> Iterator[Server]:
    """Run `command` in an empty folder, and enter the block once it listens on `port`."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        options.setdefault("cwd", folder)
        process = subprocess.Popen(command, env=os.environ | (env or {}), stdout=log, stderr=log, **options)
        server = Server(port, process, Path(log.name))
        try:
            deadline = time.monotonic() + PATIENCE
            while not _answers(port):
                if server.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.log}")
                time.sleep(0.05)
            yield server
        finally:
            server.process.terminate()
            try:
                server.process.wait(10)
            except subprocess.TimeoutExpired:
                server.process.kill()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def serving(
    *arguments: str, command: Sequence[str] = GOSIM, port: int = 0, **options: Any
) -> AbstractContextManager[Server]:
    port = port or free_port()
    return listening([*command, "app", "--no-browser", "--port", str(port), *arguments], port, **options)
