"""The combined score's accuracy on the published lists: `python -m benchmarks.combined`."""

from collections.abc import Iterator

import numpy as np
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

import gosim_core as gosim
from benchmarks.harness import reference
from gosim_core.combined.inputs import Describer
from gosim_core.combined.learner import fit
from gosim_core.evaluation.protocol import Design
from gosim_core.model.ontology import ASPECTS

LISTS = {"Yeast": ("yeast-2011", "sgd.gaf.gz", "sgd"), "Human": ("human-2019", "goa_human.gaf.gz", "human")}


def jain_bader() -> Iterator[str]:
    folder = reference() / "data"
    yield "| List | Negatives | Best single measure | Its AUC | Combined AUC | Error cut | Folds ahead |"
    yield "|---|---|---|---|---|---|---|"
    for organism, (release, gaf, name) in LISTS.items():
        data = gosim.load(folder / release / "go.obo.gz", folder / release / gaf)
        positives, negatives = (
            folder / f"jain-bader/{kind}.{name}.iea.p" for kind in ("positives", "negatives")
        )
        table = gosim.train_combined(data, positives, negatives=negatives, list_aspect="BP").table
        for kind, rows in table.groupby("negatives"):
            combined, *_, best, _ = rows.itertuples()
            yield (
                f"| {organism} | {kind} | `{best.measure}`, {best.aspect} | {best.auc:.3f} "
                f"| {combined.auc:.3f} | {combined.error_cut:.0%} "
                f"| {combined.folds_ahead} of {combined.folds} |"
            )


def kgsim() -> str:
    """As the set's authors judge: all evidence, and ten stratified folds over pairs, which share proteins."""
    folder = reference() / "data/kgsim"
    data = gosim.load(folder / "go-basic.zip", folder / "goa_yeast.gaf.gz")
    design = Design(data, folder / "PPI_SC1.csv", protocol="published", missing="lowest")
    trial = design.trial(*ASPECTS)
    pairs, scorable = trial.pairs, trial.pairs.within(trial.annotated)
    known = pairs.proteins[scorable]
    described = Describer(data, known).describe(*known.T).values
    inputs = np.zeros((len(pairs), described.shape[1]), np.float32)
    inputs[scorable] = described
    scores = []
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(inputs, pairs.labels):
        train = train[scorable[train]]
        called = fit(inputs[train], pairs.labels[train], seed=0).scores(inputs[test]) >= 0.5
        scores.append(f1_score(pairs.labels[test], called & scorable[test], average="weighted"))
    return (
        f"PPI_SC1, {len(pairs):,} pairs ({(~scorable).sum():,} unscorable, called negative): "
        f"weighted F1 {np.mean(scores):.3f}, SD {np.std(scores, ddof=1):.3f} over folds"
    )


if __name__ == "__main__":
    print(*jain_bader(), sep="\n", flush=True)
    print(f"\n{kgsim()}")
