"""Clustering and set statistics, beside what GO3 takes for their scores alone."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

import gosim_core as gosim
from benchmarks.harness import Row, best_of, go3_counter, human_files
from gosim_core.explanation.pair import RANDOM_PAIRS


def run() -> Iterator[Row]:
    import go3

    data, counter = gosim.load(*human_files()), go3_counter(*human_files())
    drawn = np.random.default_rng(0).choice(data.corpus("BP").annotated, 2_000, replace=False)
    genes = [data.genes.symbols[gene] for gene in drawn]
    pairs = list(combinations(genes[:200], 2))
    per_pair = best_of(lambda: go3.compare_gene_pairs_batch(pairs, "BP", "lin", "bma", counter)) / len(pairs)
    jobs = {
        "2,000 genes clustered, named and drawn": (
            lambda: gosim.cluster(data, genes).plot(),
            2_000 * 1_999 // 2,
        ),
        "coherence of 100 genes, 999 random sets": (
            lambda: gosim.coherence(data, genes[:100], "lin"),
            1_000 * 4_950,
        ),
        "TP53 and MDM2 explained, with percentiles": (
            lambda: gosim.explain(data, "TP53", "MDM2", "lin", aspect="BP"),
            2 * RANDOM_PAIRS,
        ),
    }
    for work, (job, scores) in jobs.items():
        yield Row(f"{work} (Lin BMA)", best_of(job), "GO3, scores only, from its rate", per_pair * scores)
