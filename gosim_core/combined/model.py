"""A trained score with the record of its training, and its file: JSON that holds only numbers and text."""

import os
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gosim_core.combined.predictor import Predictor
from gosim_core.errors import GosimError
from gosim_core.io.atomic import atomic_path
from gosim_core.io.documents import document_bytes, field, read_document
from gosim_core.io.source import Input
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.origin import USER_FILTERS
from gosim_core.results import Provenance

_KIND, _VERSION = "model", 1
_LARGEST = 1e30  # no sum of such numbers overflows


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    inputs: list[str]
    predictor: Predictor
    trained_on: Provenance  # files, checksums, filters, protocol, and the pairs' number and checksum

    def __repr__(self) -> str:
        return f"<Combined score trained on {self.trained_on['releases']}>"

    def prepared(self, data: Dataset) -> Dataset:
        """`data` under the protocol that the model was trained with."""
        return data.filtered(controlled=self.trained_on["filters"]["controlled"])

    def caveat(self, data: Dataset) -> str:
        """How `data` differs from the training data, or "" if it does not."""
        record, filters = self.trained_on, asdict(data.filters)
        trained = [source.get("sha256") for source in (record["ontology"], *record["annotations"])]
        differences = [
            f"{name} = {', '.join(record['filters'][name]) or 'not set'}"
            for name in USER_FILTERS
            if list(record["filters"][name]) != list(filters[name])
        ]
        if trained != [source.sha256 for source in (data.ontology.source, *data.annotations.sources)]:
            differences.insert(0, record["releases"])
        if not differences:
            return ""
        return (
            f"The model was trained on other data ({'; '.join(differences)}), "
            "so its held-out AUC may not hold here."
        )

    def to_bytes(self) -> bytes:
        numbers = {name: np.asarray(values).tolist() for name, values in self.predictor._asdict().items()}
        fields = {"trained_on": self.trained_on, "inputs": self.inputs, **numbers}
        return document_bytes(_KIND, _VERSION, fields)

    def save(self, path: str | os.PathLike[str]) -> None:
        with atomic_path(path) as partial:
            partial.write_bytes(self.to_bytes())


def load_model(source: Input) -> Model:
    """Read a combined score that `Model.save` wrote. Nothing in the file is run."""
    return read_document(source, _KIND, _VERSION, _model)


def _model(fields: dict[str, Any]) -> Model:
    inputs = field(fields, "inputs", list, of=str)
    intercept, weights = _numbers(fields, "intercept", 0), _numbers(fields, "weights", 1)
    tested, thresholds, leaves = (_numbers(fields, name, 2) for name in ("tested", "thresholds", "leaves"))
    trees, width = leaves.shape
    if len(weights) != len(inputs):
        raise GosimError(f"it has {len(weights)} weights for {len(inputs)} inputs.")
    if width.bit_count() != 1 or not tested.shape == thresholds.shape == (trees, width - 1):
        raise GosimError("its trees are incomplete.")
    if not np.isin(tested, np.arange(len(inputs))).all():
        raise GosimError("its trees test an input that it does not list.")
    predictor = Predictor(float(intercept), weights, tested.astype(np.int32), thresholds, leaves)
    return Model(inputs, predictor, _record(field(fields, "trained_on", dict)))


def _numbers(fields: dict[str, Any], name: str, dimensions: int) -> np.ndarray:
    try:
        values = np.array(fields.get(name), float)
    except (TypeError, ValueError, OverflowError):
        values = np.array(np.nan)
    if values.ndim != dimensions or not (np.abs(values) < _LARGEST).all():
        shape = ("a number", "a list of numbers", "a table of numbers")[dimensions]
        raise GosimError(f"its field {name!r} must be {shape}.")
    return values


def _record(record: dict[str, Any]) -> Provenance:
    field(record, "releases", str)
    field(record, "ontology", dict)
    field(record, "annotations", list, of=dict)
    filters = field(record, "filters", dict)
    field(filters, "controlled", bool)
    for name in USER_FILTERS:
        field(filters, name, list, of=str)
    return record
