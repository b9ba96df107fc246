"""Compiled ontologies and annotations on disk: plain arrays and JSON, never pickled.

An entry that cannot be read is built again, and one that cannot be written is not kept.
"""

import json
import os
import time
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from gosim_core.errors import InputError
from gosim_core.io.atomic import atomic_path
from gosim_core.model.annotations import Annotations
from gosim_core.model.genes import Genes
from gosim_core.model.ontology import Ontology
from gosim_core.model.source import Source
from gosim_core.version import __version__

FORMAT = 4  # raise it whenever a reader or a stored class changes
_CLASSES = {kind.__name__: kind for kind in (Annotations, Genes, Ontology, Source)}
_ABANDONED_AFTER = 3600  # seconds


def cache_dir() -> Path:
    """The folder for compiled data and downloads. It may not exist yet."""
    return Path(os.environ.get("GOSIM_CACHE_DIR") or user_cache_path("gosim", appauthor=False)).expanduser()


def _path(key: str) -> Path:
    return cache_dir() / "compiled" / f"{key}-{__version__}-{FORMAT}.npz"


def fetch(key: str) -> Any:
    """The stored value, or None. The archive's checksums expose a damaged entry."""
    try:
        with _path(key).open("rb") as stream, np.load(stream, allow_pickle=False) as arrays:
            value = _decoded(json.loads(arrays["value"].tobytes()), arrays)
    except Exception:  # damage can show as nearly any error
        return None
    with suppress(OSError):
        os.utime(_path(key))
    return value


def store(key: str, value: Ontology | Annotations) -> None:
    arrays: dict[str, Any] = {}
    arrays["value"] = np.frombuffer(json.dumps(_encoded(value, arrays)).encode(), np.uint8)
    with suppress(OSError, InputError, RuntimeError):  # the last where there is no home folder at all
        _path(key).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_path(_path(key)) as partial, partial.open("wb") as stream:
            np.savez(stream, **arrays)
        _trim(_path(key).parent)


def _trim(folder: Path) -> None:
    """Drop the least recently used entries past the limit, and what a killed process left half written."""
    room = float(os.environ.get("GOSIM_CACHE_MB", 1024)) * (1 << 20)
    for status, path in sorted(
        ((path.stat(), path) for path in folder.iterdir()), key=lambda entry: -entry[0].st_mtime
    ):
        if path.suffix == ".npz":
            room -= status.st_size
        if room < 0 if path.suffix == ".npz" else status.st_mtime < time.time() - _ABANDONED_AFTER:
            path.unlink(missing_ok=True)


def _encoded(value: Any, arrays: dict[str, Any]) -> Any:
    if isinstance(value, np.ndarray):
        name = str(len(arrays))
        arrays[name] = value
        return {"array": name}
    if isinstance(value, tuple):
        return {"tuple": [_encoded(member, arrays) for member in value]}
    if is_dataclass(value):
        members = {field.name: _encoded(getattr(value, field.name), arrays) for field in fields(value)}
        return {"class": type(value).__name__, "fields": members}
    return value


def _decoded(value: Any, arrays: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if "array" in value:
        return arrays[value["array"]]
    if "tuple" in value:
        return tuple(_decoded(member, arrays) for member in value["tuple"])
    return _CLASSES[value["class"]](
        **{name: _decoded(member, arrays) for name, member in value["fields"].items()}
    )
