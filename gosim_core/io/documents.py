"""gosim's own files: JSON that names its kind and version, and is checked field by field when read."""

import json
import math
from collections.abc import Callable
from typing import Any, TypeVar

from gosim_core.errors import GosimError, InputError
from gosim_core.io.source import Input, as_file
from gosim_core.io.text import read_text

T = TypeVar("T")

DOCUMENT_BYTES = 16 << 20
_JSON_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def document_bytes(kind: str, version: int, fields: dict[str, Any], *, indent: int | None = None) -> bytes:
    document = {"format": f"gosim {kind}", "version": version, **fields}
    return json.dumps(document, indent=indent, allow_nan=False).encode() + b"\n"


def read_document(source: Input, kind: str, version: int, build: Callable[[dict[str, Any]], T]) -> T:
    """`build(fields)` for a file of this kind and at most this version. Its errors get the file's name."""
    file = as_file(source)
    text = read_text(file, DOCUMENT_BYTES)
    try:
        document = json.loads(text, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        cause = f"this is not a whole gosim {kind} file: its JSON is invalid ({error})."
        raise InputError(file.name, cause) from None
    try:
        if not isinstance(document, dict) or document.get("format") != f"gosim {kind}":
            raise GosimError(f"this is not a gosim {kind} file.")
        if not 1 <= field(document, "version", int) <= version:
            raise GosimError(
                f"it has format version {document['version']}, and this gosim reads up to {version}. "
                "Update gosim."
            )
        return build({key: value for key, value in document.items() if key not in ("format", "version")})
    except GosimError as error:
        raise InputError(file.name, str(error)) from None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return number


def field(fields: dict[str, Any], name: str, kind: type[T], *, of: type = object) -> T:
    """The named field, which must be a `kind`. A list must hold only `of`."""
    value = fields.get(name)
    if not isinstance(value, kind):
        raise GosimError(f"its field {name!r} must be {_JSON_NAMES[kind]}.")
    if isinstance(value, list) and not all(isinstance(member, of) for member in value):
        raise GosimError(f"each entry of its field {name!r} must be {_JSON_NAMES[of]}.")
    return value
