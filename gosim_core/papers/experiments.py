"""Runs both papers' experiments on the nearest data that can be downloaded."""

from dataclasses import dataclass
from functools import partial

import pandas as pd

from gosim_core import progress
from gosim_core.cessm.evaluation import cessm_evaluate, pfam_test
from gosim_core.downloads.fetched import Fetched, Folder, fetch
from gosim_core.evaluation.benchmark import evaluate
from gosim_core.io.source import Input
from gosim_core.loading import load
from gosim_core.papers import claims
from gosim_core.results import Provenance, Result
from gosim_core.version import __version__

_SETS = ("jain-bader-human", "jain-bader-yeast", "cessm-2008")
_DATA_DIFFER = (
    "Most of the papers' releases of GO and its annotations are not at hand, so the figures cannot be the "
    "published ones. What can be compared is the order of the measures and the size of the gaps."
)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class PaperComparison(Result):
    """`table` has every figure: experiment, protocol, aspect, measure, statistic and value."""

    claims: pd.DataFrame  # paper, claim, protocol, in how many of its cases it holds, and what was found

    @property
    def summary(self) -> str:
        lines = []
        for (paper, claim), rows in self.claims.groupby(["paper", "claim"], sort=False):
            lines.append(f"{paper} paper: {claim}")
            for row in rows.itertuples():
                protocol = f", {row.protocol} protocol" if row.protocol else ""
                lines.append(f"  Holds in {row.holds} of {row.cases} cases{protocol}: {row.found}")
        return "\n".join([*lines, _DATA_DIFFER])


def compare_papers(folder: Folder = None, *, cessm_ontology: Input | None = None) -> PaperComparison:
    """Repeat the HVSM and spgk papers' comparisons, and check each claim against the result.

    The benchmarks are downloaded once, into `folder` or the cache. Human data is the bundled example's.
    CESSM is scored on `cessm_ontology`, by default on GO of January 2012, the oldest that can be downloaded.
    """
    with progress.part(0, 0.2):
        human, yeast, cessm = progress.each(_SETS, partial(fetch, folder=folder))
    with progress.part(0.2, 0.75):
        runs = [
            (name, fetched, protocol)
            for name, fetched in (("human", human), ("yeast", yeast))
            for protocol in claims.PROTOCOLS
        ]
        interactions = progress.each(runs, lambda run: _interactions(*run), "Interactions")
    with progress.part(0.75, 0.95, "CESSM"):
        data = cessm.load(cessm_ontology or yeast.ontology, relations="is_a,part_of,regulates")
        correlations = cessm_evaluate(data, cessm.references, claims.CESSM_MEASURES)
        in_mf = cessm_evaluate(data, cessm.references, ["spgk", "simui"], aspect="MF")
        tests = in_mf.compare("spgk", "simui")
    with progress.part(0.95, 1, "Most annotated proteins"):
        pfam = pfam_test(load(), claims.PFAM_MEASURES)

    aucs = pd.concat([table for table, _ in interactions], ignore_index=True)
    figures = [
        _long(aucs, ["pairs", "auc", "p_vs_best", "auc_degree_matched"]),
        _long(
            correlations.table.assign(experiment="cessm"),
            ["pairs", "ECC", "Pfam", "SeqSim", "resolution", "top_bin"],
        ),
        _long(pfam.table.assign(experiment="most annotated"), ["pairs", "Pfam"]),
    ]
    records = {name: record for (name, _, _), (_, record) in zip(runs, interactions, strict=True)}
    records |= {"cessm": correlations.provenance, "most annotated": pfam.provenance}
    releases = " ".join(f"{name}: {record['releases']}." for name, record in records.items())
    return PaperComparison(
        table=pd.concat(figures, ignore_index=True),
        claims=claims.check(aucs, correlations.table, tests, pfam.table),
        provenance={
            "gosim": __version__,
            "call": "compare_papers",
            "releases": releases,
            "experiments": records,
        },
    )


def _interactions(name: str, fetched: Fetched, protocol: str) -> tuple[pd.DataFrame, Provenance]:
    result = evaluate(fetched.load(), fetched.labelled, negatives=fetched.negatives, protocol=protocol)
    return result.table.assign(experiment=name, protocol=protocol), result.provenance


def _long(table: pd.DataFrame, statistics: list[str]) -> pd.DataFrame:
    keys = ["experiment", "protocol", "aspect", "measure"]
    wide = table.reindex(columns=keys, fill_value="").join(table[statistics].astype(float))
    return wide.set_index(keys).rename_axis(columns="statistic").stack().dropna().reset_index(name="value")
