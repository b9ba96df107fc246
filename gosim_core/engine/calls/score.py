"""Scores of listed gene pairs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from gosim_core.engine.notes import pair_notes, why_missing
from gosim_core.engine.pairs import score_pairs
from gosim_core.io.pairs import Pairs, read_pairs, stream_pairs
from gosim_core.io.source import Input
from gosim_core.io.tables import Columns
from gosim_core.measures.registry import Measures, parse_specs
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.ontology import aspects_of
from gosim_core.progress import each
from gosim_core.results import Provenance, Table, provenance

_STREAMED_ROWS = 1_000_000


@takes_data
def score(
    data: Dataset,
    pairs: Pairs,
    measure: Measures = "hvsm",
    *,
    aspect: str | Iterable[str] | None = None,
    columns: Columns = None,
    **parameters: Any,
) -> Table:
    """Score gene pairs with one measure or several, in one aspect or (by default) all three.

    The columns are gene_a, gene_b, measure, aspect, score and note. Pairs keep their order and spelling,
    and a score that cannot be computed is missing, with the reason in its note.

    >>> score(data, [("TP53", "MDM2")], "hvsm", aspect="BP", w_parent=0.4)
    """
    specs, aspects = parse_specs(measure, **parameters), aspects_of(aspect)
    table = _scored(data, read_pairs(pairs, columns=columns), specs, aspects)
    return Table.of(table, _record(data, specs, aspects))


@takes_data
def stream_scores(
    data: Dataset,
    file: Input,
    measure: Measures = "hvsm",
    *,
    aspect: str | Iterable[str] | None = None,
    columns: Columns = None,
    **parameters: Any,
) -> Iterator[Table]:
    """The table of `score` in parts, for a file of any length. `write_table` takes the parts as they come."""
    specs, aspects = parse_specs(measure, **parameters), aspects_of(aspect)
    record, step = _record(data, specs, aspects), max(_STREAMED_ROWS // (len(specs) * len(aspects)), 1)
    return (
        Table.of(_scored(data, pairs.iloc[start : start + step], specs, aspects), record)
        for pairs in stream_pairs(file, columns=columns)
        for start in range(0, len(pairs), step)
    )


def _record(data: Dataset, specs: Sequence[Spec], aspects: Sequence[str]) -> Provenance:
    return provenance(data, "score", measures=list(map(str, specs)), aspects=list(aspects))


def _scored(
    data: Dataset, pairs: pd.DataFrame, specs: Sequence[Spec], aspects: Sequence[str]
) -> pd.DataFrame:
    sides = [_texts(pairs[side]) for side in ("gene_a", "gene_b")]
    coded = pa.concat_arrays(sides).dictionary_encode()
    names = coded.dictionary.to_pylist()
    first, second = np.asarray(coded.indices).reshape(2, -1)
    genes = data.genes.resolve(names)
    a, b = genes[first], genes[second]

    jobs = [(spec, aspect) for spec in specs for aspect in aspects]
    scores = np.column_stack(each(jobs, lambda job: score_pairs(data.corpus(job[1]), job[0], a, b)))
    note_numbers, notes = np.zeros(scores.shape, np.int32), [_texts([""])]
    for number, aspect in enumerate(aspects):
        missing = np.isnan(scores[:, number :: len(aspects)])
        if len(failed := np.flatnonzero(missing.any(axis=1))):
            numbers = sum(map(len, notes)) + np.arange(len(failed))
            note_numbers[failed, number :: len(aspects)] = missing[failed] * numbers[:, None]
            notes.append(
                _texts(pair_notes(why_missing(data, aspect, names, genes), first[failed], second[failed]))
            )

    job_numbers = np.tile(np.arange(len(jobs), dtype=np.int32), len(pairs))
    columns = {
        "gene_a": coded.dictionary.take(first.repeat(len(jobs))) if len(jobs) > 1 else sides[0],
        "gene_b": coded.dictionary.take(second.repeat(len(jobs))) if len(jobs) > 1 else sides[1],
        "measure": _texts([str(spec) for spec, _ in jobs]).take(job_numbers),
        "aspect": _texts([aspect for _, aspect in jobs]).take(job_numbers),
        "score": scores.ravel(),
        "note": pa.concat_arrays(notes).take(note_numbers.ravel()),
    }
    return pa.table(columns).to_pandas(use_threads=False)


def _texts(values: Any) -> pa.Array:
    texts = pa.array(values, pa.large_string())
    return texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
