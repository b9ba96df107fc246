"""What every result carries: where it came from, a notebook display and a figure."""

from dataclasses import asdict, dataclass
from html import escape
from importlib import import_module
from typing import Any

import pandas as pd

from gosim_core.model.dataset import Dataset
from gosim_core.version import __version__

Provenance = dict[str, Any]


def provenance(data: Dataset, call: str, **settings: Any) -> Provenance:
    """The JSON-ready record of a call: its settings, data releases, checksums and filters."""
    return {
        "gosim": __version__,
        "call": call,
        "settings": settings,
        "releases": data.releases,
        "ontology": asdict(data.ontology.source),
        "annotations": [asdict(source) for source in data.annotations.sources],
        "id_maps": [asdict(source) for source in data.annotations.id_maps],
        "taxon": list(data.annotations.taxon),
        "annotation_columns": list(data.annotations.columns),
        "filters": asdict(data.filters),
    }


def _figure(result: Any, options: dict[str, Any]) -> Any:
    # Looked up by name, so that computing never imports the plots.
    return import_module(f"gosim_core.plots.{result.provenance['call']}").plot(result, **options)


def _footer(record: Provenance) -> str:
    return f"<p><small>{escape(record['releases'])}</small></p>"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Result:
    """The base of results that hold more than one table."""

    table: pd.DataFrame
    provenance: Provenance

    @property
    def summary(self) -> str:
        """The finding in plain words."""
        return ""

    @property
    def shown(self) -> pd.DataFrame:
        """The table to print or display."""
        return self.table

    def plot(self, **options: Any) -> Any:
        return _figure(self, options)

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.shown}\n{self.provenance['releases']}".lstrip()

    def _repr_html_(self) -> str:
        table = self.shown.to_html(max_rows=60, float_format="{:.4g}".format, na_rep="")
        return f"<p>{escape(self.summary)}</p>{table}{_footer(self.provenance)}"


class Table(pd.DataFrame):
    """A DataFrame that knows how it was made. Tables derived from it are plain DataFrames."""

    @classmethod
    def of(cls, frame: pd.DataFrame, record: Provenance) -> "Table":
        table = cls(frame, copy=False)
        table.attrs["gosim"] = record
        return table

    @property
    def provenance(self) -> Provenance:
        return self.attrs["gosim"]

    def plot(self, **options: Any) -> Any:
        return _figure(self, options)

    def _repr_html_(self) -> str:
        return f"{super()._repr_html_()}{_footer(self.provenance)}"
