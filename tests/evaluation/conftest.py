import numpy as np
import pytest

import gosim_core as gosim


@pytest.fixture(scope="session")
def jain_bader(reference):
    """The arguments for an organism's lists, one per aspect."""

    def lists(organism):
        name = {"yeast": "sgd", "human": "human"}[organism]
        suffixes = {"BP": "p", "CC": "c", "MF": "f"}
        return {
            argument: {
                aspect: reference / f"data/jain-bader/{kind}.{name}.iea.{suffix}"
                for aspect, suffix in suffixes.items()
            }
            for argument, kind in (("labelled", "positives"), ("negatives", "negatives"))
        }

    return lists


@pytest.fixture(scope="session")
def labelled(example):
    """600 interactions of the example and 600 random pairs, as (a, b, label)."""
    positives = gosim.interactions(example)[["gene_a", "gene_b"]].sample(600, random_state=0)
    genes = np.array(example.genes.ids)[example.corpus("BP").annotated]
    negatives = np.random.default_rng(0).choice(genes, (600, 2), replace=False).tolist()
    return [(a, b, 1) for a, b in positives.to_numpy()] + [(a, b, 0) for a, b in negatives]
