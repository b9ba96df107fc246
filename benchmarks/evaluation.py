"""The grid search against scikit-learn, and the benchmark table against GO3, on the yeast lists."""

import gzip
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import roc_auc_score

import gosim_core as gosim
from benchmarks.harness import Row, best_of, go3_counter, reference
from gosim_core.evaluation.grid import GridSearch
from gosim_core.evaluation.protocol import Design
from gosim_core.evaluation.sweep import cell_scores
from gosim_core.model.dataset import Dataset

Lists = dict[str, dict[str, Path]]
_SUFFIXES = {"BP": "p", "CC": "c", "MF": "f"}


def run() -> Iterator[Row]:
    folder = reference() / "data"
    files = folder / "yeast-2011/go.obo.gz", folder / "yeast-2011/sgd.gaf.gz"
    lists = {
        kind: {aspect: folder / f"jain-bader/{kind}.sgd.iea.{suffix}" for aspect, suffix in _SUFFIXES.items()}
        for kind in ("positives", "negatives")
    }
    data = gosim.load(*files)
    yield _grid(data, lists)
    yield _table(data, files, lists)


def _grid(data: Dataset, lists: Lists) -> Row:
    def search() -> GridSearch:
        return gosim.grid_search(
            data, lists["positives"]["CC"], negatives=lists["negatives"]["CC"], aspect="CC"
        )

    result = search()
    trial = result.trials["CC"]
    scores = cell_scores(trial, result.spec, result.cells)
    baseline = best_of(lambda: [roc_auc_score(trial.pairs.labels, row) for row in scores])
    work = f"{len(scores)}-cell HVSM grid on {len(trial.pairs):,} yeast pairs, from the files"
    return Row(work, best_of(search), "scikit-learn's AUCs of ready scores", baseline, target=3)


def _table(data: Dataset, files: tuple[Path, ...], lists: Lists) -> Row:
    import go3

    with TemporaryDirectory() as scratch:
        plain = [Path(scratch, file.stem) for file in files]
        for file, copy in zip(files, plain, strict=True):
            copy.write_bytes(gzip.decompress(file.read_bytes()))
        counter = go3_counter(*plain)
    ours = best_of(lambda: gosim.evaluate(data, lists["positives"], negatives=lists["negatives"]))
    design, symbols = (
        Design(data, lists["positives"], negatives=lists["negatives"]),
        np.array(data.genes.symbols),
    )
    pairs = {
        name: list(map(tuple, symbols[design.trial(name).pairs.proteins].tolist())) for name in _SUFFIXES
    }

    def peer() -> None:
        for aspect, (measure, combine) in product(pairs, [("lin", "bma"), ("resnik", "max")]):
            go3.compare_gene_pairs_batch(pairs[aspect], aspect, measure, combine, counter)

    work = "Whole benchmark table, 12 measures by 3 aspects on the yeast lists, from the files"
    return Row(work, ours, "GO3 scoring Lin BMA and Resnik max", best_of(peer), target=1 / 3)
