"""A measure's parts, with GO ids, names and evidence in place of term numbers."""

import numpy as np
import pandas as pd

from gosim_core.model.graph import Graph

# What a row stands for: a dimension of two vectors, a term of either gene, or a term of both.
VECTORS, MATCHES, SHARED = "vectors", "matches", "shared"


def kind_of(parts: pd.DataFrame) -> str:
    return VECTORS if "value_a" in parts else MATCHES if "similarity" in parts else SHARED


def label_parts(parts: pd.DataFrame, graph: Graph, terms: pd.DataFrame) -> pd.DataFrame:
    """`terms` is the table of `subgraph`. A measure that tells no parts has one row, without a term."""
    known = terms.set_index("term")

    def ids(column: str) -> np.ndarray:
        return np.where(parts[column] < 0, "", graph.ids[parts[column]])

    def about(column: str, fact: str) -> np.ndarray:
        return known[fact].reindex(ids(column), fill_value="").to_numpy()

    if kind_of(parts) == MATCHES:
        columns = {}
        for side in "ab":
            columns[f"term_{side}"] = ids(f"term_{side}")
            columns |= {f"name_{side}": about(f"term_{side}", "name")}
            columns |= {f"evidence_{side}": about(f"term_{side}", f"evidence_{side}")}
        columns |= {"ancestor": ids("via"), "ancestor_name": about("via", "name")}
        columns["similarity"] = parts["similarity"]
    else:
        columns = {"term": ids("via"), "name": about("via", "name")}
        for side in "ab":
            if kind_of(parts) == VECTORS:
                columns |= {name: parts[name] for name in (f"value_{side}", f"origin_{side}")}
            else:
                columns[f"in_{side}"] = about("via", f"in_{side}")
            columns[f"evidence_{side}"] = about("via", f"evidence_{side}")
    table = pd.DataFrame(columns | {"contribution": parts["contribution"]})
    # Among equal parts, the rarest term is the most telling.
    rarity = known["ic"].reindex(ids("via"), fill_value=0).to_numpy()
    return table.iloc[np.lexsort((-rarity, -parts["contribution"].round(12)))].reset_index(drop=True)
