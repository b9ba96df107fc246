"""Whole commands, warm, from start to exit, beside a script that does the same with GO3."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import gosim_core as gosim
from benchmarks.harness import Row, best_of, human_files

_GO3_SCRIPT = """
import sys, go3
obo, gaf, listed = sys.argv[1:]
go3.load_go_terms(obo)
counter = go3.build_term_counter(go3.load_gaf(gaf))
pairs = [tuple(line.split()) for line in open(listed)][1:]
for pair, score in zip(pairs, go3.compare_gene_pairs_batch(pairs, "BP", "lin", "bma", counter)):
    print(*pair, score, sep="\\t")
"""


def _seconds(*command: object, repeats: int = 3) -> float:
    words = list(map(str, command))
    return best_of(
        lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
        repeats,
    )


def run() -> Iterator[Row]:
    obo, gaf = human_files()
    data, program = gosim.load(obo, gaf), Path(sys.executable).with_name("gosim")
    names = pd.array(data.genes.names, "string[pyarrow]")[data.corpus("BP").annotated]
    options = "--ontology", obo, "--annotations", gaf, "--aspect", "BP", "--measure", "lin"
    with TemporaryDirectory() as folder:
        pairs = Path(folder, "pairs.tsv")
        for count, target in ((10, 2), (1_000_000, None)):
            a, b = np.random.default_rng(0).integers(len(names), size=(2, count))
            gosim.write_table(pd.DataFrame({"gene_a": names[a], "gene_b": names[b]}), pairs)
            theirs = _seconds(sys.executable, "-c", _GO3_SCRIPT, obo, gaf, pairs, repeats=3 if target else 1)
            ours = _seconds(program, "score", pairs, *options, repeats=4)
            yield Row(f"`gosim score`, {count:,} pairs, `lin`", ours, "GO3 script", theirs, target)
        scaled = theirs / count * len(names) * (len(names) - 1) / 2
        for label, more in (
            ("to `.npy`", ("-o", Path(folder, "all.npy"))),
            ("`--top-k 20`", ("--top-k", 20)),
        ):
            ours = _seconds(program, "matrix", *options, *more, repeats=2)
            yield Row(f"`gosim matrix`, all genes, `lin`, {label}", ours, "GO3 script, scaled", scaled)
