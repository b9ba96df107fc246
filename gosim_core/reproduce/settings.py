"""Settings as a versioned file. It holds choices only, never data."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from gosim_core.errors import unknown_choice
from gosim_core.io import documents
from gosim_core.io.atomic import atomic_path
from gosim_core.io.source import Input
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.filters import Filters
from gosim_core.reproduce.origin import USER_FILTERS

_KIND, _VERSION = "settings", 1


@dataclass(frozen=True)
class Settings:
    """
    >>> settings = Settings.of(["hvsm:w_parent=0.4"], exclude_evidence="IEA")
    >>> settings.measures["hvsm"], settings.filters["exclude_evidence"]
    (hvsm:w_parent=0.4, ['IEA'])
    """

    filters: dict[str, list[str]]  # keywords for `gosim.load`
    measures: dict[str, Spec]  # by name
    choices: dict[str, Any] = field(default_factory=dict)  # the state of the dashboard's controls

    @classmethod
    def of(
        cls, measures: Iterable[str | Spec] = (), choices: dict[str, Any] | None = None, /, **filters: Any
    ) -> "Settings":
        for name in filters.keys() - USER_FILTERS:
            raise unknown_choice("filter", name, USER_FILTERS)
        checked = Filters(**filters)
        specs = {spec.measure.name: spec for spec in map(parse_spec, measures)}
        return cls({name: list(getattr(checked, name)) for name in USER_FILTERS}, specs, choices or {})

    def to_bytes(self) -> bytes:
        measures = [str(spec) for spec in self.measures.values()]
        fields = {"filters": self.filters, "measures": measures, "choices": self.choices}
        return documents.document_bytes(_KIND, _VERSION, fields, indent=2)

    def save(self, path: str | os.PathLike[str]) -> None:
        with atomic_path(path) as partial:
            partial.write_bytes(self.to_bytes())


def load_settings(source: Input) -> Settings:
    """Read settings saved from the dashboard or with `Settings.save`."""
    return documents.read_document(source, _KIND, _VERSION, _settings)


def _settings(fields: dict[str, Any]) -> Settings:
    known = ("filters", "measures", "choices")
    for name in fields.keys() - known:
        raise unknown_choice("field", name, known)
    filters = documents.field(fields, "filters", dict)
    return Settings.of(
        documents.field(fields, "measures", list, of=str),
        documents.field(fields, "choices", dict),
        **{name: documents.field(filters, name, list, of=str) for name in filters},
    )
