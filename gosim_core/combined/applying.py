"""A trained score on new pairs."""

import hashlib
import warnings

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.combined.inputs import Describer
from gosim_core.combined.model import Model, load_model
from gosim_core.engine.notes import pair_notes
from gosim_core.engine.pairs import term_counts
from gosim_core.errors import GosimError
from gosim_core.io.pairs import Pairs, read_pairs
from gosim_core.io.source import Input
from gosim_core.io.tables import Columns
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import ASPECTS
from gosim_core.results import Table, provenance

_STEP = 50_000


class OtherDataWarning(UserWarning):
    """A model is applied to files or filters other than those it was trained on."""


@takes_data
def apply_combined(data: Dataset, pairs: Pairs, model: Model | Input, *, columns: Columns = None) -> Table:
    """Score pairs from 0 to 1 with a model from `train_combined`, or its file.

    The columns are gene_a, gene_b, score and note. A gene needs a term in at least one aspect.

    >>> apply_combined(data, [("TP53", "MDM2")], "model.json")
    """
    model = model if isinstance(model, Model) else load_model(model)
    frame = read_pairs(pairs, columns=columns)[["gene_a", "gene_b"]]
    if caveat := model.caveat(data):
        warnings.warn(caveat, OtherDataWarning, stacklevel=2)
    data = model.prepared(data)
    codes, distinct = pd.concat([frame["gene_a"], frame["gene_b"]]).factorize()
    names, (first, second) = distinct.tolist(), codes.reshape(2, -1)
    genes = data.genes.resolve(names)
    usable = np.any([term_counts(data.corpus(aspect), genes) for aspect in ASPECTS], axis=0)
    scorable = usable[first] & usable[second]

    scores, notes = np.full(len(frame), np.nan), np.full(len(frame), "", object)
    if scorable.any():
        scores[scorable] = _scores(data, model, genes[first[scorable]], genes[second[scorable]])
    if not scorable.all():
        reasons = [""] * len(names)
        for position in np.flatnonzero(~usable).tolist():
            reasons[position] = _why_unusable(data, names[position], genes[position])
        notes[~scorable] = pair_notes(reasons, first[~scorable], second[~scorable])
    checksum = hashlib.sha256(model.to_bytes()).hexdigest()
    record = provenance(data, "apply_combined", model_sha256=checksum, trained_on=model.trained_on)
    return Table.of(frame.assign(score=scores, note=pd.array(notes, "str")), record)


def _scores(data: Dataset, model: Model, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    with progress.part(0, 0.3, "Finding look-alike genes"):
        describer = Describer(data, np.concatenate([a, b]))

    def block(rows: np.ndarray) -> np.ndarray:
        inputs = describer.describe(a[rows], b[rows])
        if inputs.names != model.inputs:
            raise GosimError("The model's inputs are not those that this gosim computes. Train it again.")
        return model.predictor.scores(inputs.values)

    order, scores = np.argsort(np.minimum(a, b), kind="stable"), np.empty(len(a))
    with progress.part(0.3, 1, "Scoring pairs"):
        scores[order] = np.concatenate(progress.each(np.array_split(order, -(-len(a) // _STEP)), block))
    return scores


def _why_unusable(data: Dataset, name: str, gene: int) -> str:
    if gene < 0:
        return data.genes.why_unresolved(name)
    protocol = " under the controlled protocol" if data.filters.controlled else ""
    return f"{name} has no term left in any aspect{protocol}"
