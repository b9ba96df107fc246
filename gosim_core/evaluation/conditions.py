"""The benchmark under both protocols, with and without electronic annotations."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import pandas as pd

from gosim_core import progress
from gosim_core.errors import GosimError
from gosim_core.evaluation.benchmark import evaluate
from gosim_core.evaluation.protocol import PROTOCOLS
from gosim_core.evaluation.verdict import BASELINE
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.results import Result, provenance


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ProtocolComparison(Result):
    skipped: list[str]  # the conditions that could not be run, and why

    @property
    def summary(self) -> str:
        measures = self.table[self.table["measure"] != BASELINE]
        leaders = measures.loc[measures.groupby(["aspect", "protocol", "iea"], sort=False)["auc"].idxmax()]
        lines = []
        for aspect, rows in leaders.groupby("aspect", sort=False):
            wins = rows["measure"].value_counts()
            counts = ", ".join(f"{measure} in {count}" for measure, count in wins.items())
            lines.append(f"{aspect}: of {len(rows)} conditions, the best measure is {counts}.")
        return "\n".join(lines + self.skipped)


@takes_data
def compare_protocols(
    data: Dataset, labelled: Any = None, measures: Any = None, **options: Any
) -> ProtocolComparison:
    """`gosim.evaluate` under both protocols, with and without IEA: adding columns `protocol` and `iea`."""
    if "protocol" in options:
        raise GosimError("compare_protocols runs both protocols, so it takes no protocol.")
    tables: list[pd.DataFrame] = []
    settings, skipped = [], []

    def run(condition: tuple[str, bool]) -> None:
        protocol, iea = condition
        try:
            result = evaluate(_with_iea(data, iea), labelled, measures, protocol=protocol, **options)
        except GosimError as error:
            if not tables:
                raise
            skipped.append(f"Skipped {condition_name(protocol, iea)}: {error}")
        else:
            tables.append(result.table.assign(protocol=protocol, iea=iea))
            settings.append({"iea": iea, **result.provenance["settings"]})

    progress.each(list(product(PROTOCOLS, (True, False))), run, "Comparing protocols")
    table = pd.concat(tables, ignore_index=True)
    return ProtocolComparison(
        table=table[[*table.columns[-2:], *table.columns[:-2]]],
        skipped=skipped,
        provenance=provenance(data, "compare_protocols", conditions=settings),
    )


def condition_name(protocol: str, iea: bool) -> str:
    return f"{protocol}, {'with' if iea else 'without'} IEA"


def _with_iea(data: Dataset, iea: bool) -> Dataset:
    kept, excluded = set(data.filters.evidence), set(data.filters.exclude_evidence)
    if iea:
        return data.filtered(evidence=kept and kept | {"IEA"}, exclude_evidence=excluded - {"IEA"})
    return data.filtered(exclude_evidence=excluded | {"IEA"})
