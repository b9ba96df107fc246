"""Known interactions, taken from the annotations themselves."""

import numpy as np
import pandas as pd

from gosim_core.model.dataset import Dataset, takes_data


@takes_data
def interactions(data: Dataset, min_references: int = 3) -> pd.DataFrame:
    """Pairs of different genes that IPI rows name as partners, with the number of papers behind each.

    Columns: gene_a, gene_b, references. The evidence filter does not apply here.
    """
    gene, partner, reference = data.annotations.interactions.astype(np.int64).T
    pair = np.minimum(gene, partner) * len(data.genes) + np.maximum(gene, partner)
    cited = pd.DataFrame({"pair": pair, "reference": reference})[gene != partner].drop_duplicates()
    pairs, counts = np.unique(cited["pair"], return_counts=True)
    a, b = np.divmod(pairs[counts >= min_references], max(len(data.genes), 1))
    names = np.array(data.genes.names, object)
    table = pd.DataFrame(
        {"gene_a": names[a], "gene_b": names[b], "references": counts[counts >= min_references]}
    )
    return table.sort_values("references", ascending=False, kind="stable", ignore_index=True)
