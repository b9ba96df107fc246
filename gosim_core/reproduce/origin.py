"""How a dataset was loaded, as far as that differs from `gosim.load()`."""

from dataclasses import asdict
from functools import cache
from typing import Any

from gosim_core.io.example import EXAMPLE_ANNOTATIONS, EXAMPLE_ONTOLOGY
from gosim_core.io.source import checksum
from gosim_core.model.dataset import Dataset
from gosim_core.model.filters import Filters

USER_FILTERS = ("evidence", "exclude_evidence", "relations")  # `controlled` belongs to a protocol


def load_arguments(data: Dataset) -> dict[str, Any]:
    """The keywords of `gosim.load` that give `data`, with a `Source` for each file."""
    rows, filters, defaults = data.annotations, asdict(data.filters), asdict(Filters())
    example_ontology, example_annotations = _example_checksums()
    own_ontology = data.ontology.source.sha256 != example_ontology or not rows.sources
    own_annotations = own_ontology or [source.sha256 for source in rows.sources] != [example_annotations]
    arguments = {
        "ontology": own_ontology and data.ontology.source,
        "annotations": own_annotations and list(rows.sources),
        "id_map": list(rows.id_maps),
        "taxon": ",".join(map(str, rows.taxon)),
        "annotation_columns": list(rows.columns),
        **{name: ",".join(filters[name]) for name in USER_FILTERS if filters[name] != defaults[name]},
    }
    return {name: value for name, value in arguments.items() if value}


@cache
def _example_checksums() -> tuple[str, str]:
    return checksum(EXAMPLE_ONTOLOGY), checksum(EXAMPLE_ANNOTATIONS)
