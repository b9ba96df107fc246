"""What each paper claims, and whether the repeated experiments bear it out."""

from collections.abc import Iterable, Iterator, Mapping

import pandas as pd

from gosim_core.cessm.server import SERVER_REFERENCES, server_figures

PROTOCOLS = ("published", "controlled")
_HVSM_FOR_CESSM = "hvsm:w_child=0.05"
_MAX = [f"{name}:combine=max" for name in ("resnik", "lin", "jiang")]
_BMA = ["resnik", "lin", "jiang"]
CESSM_MEASURES = [_HVSM_FOR_CESSM, "tcss", "spgk", "simui", "simgic", *_MAX, *_BMA]
PFAM_MEASURES = ["spgk", "simui", "simgic", _HVSM_FOR_CESSM]

# The HVSM paper's rivals, each with its largest published gain in per cent.
_GAINS = {
    "tcss": 4,
    "intelligo": 8,
    "vsm": 12,
    "resnik:combine=max": 6,
    "lin:combine=max": 8,
    "jiang:combine=max": 11,
    "schlicker:combine=max": 8,
    "simgic": 11,
}
_SPGK_PFAM = {"BP": 0.855, "CC": 0.703, "MF": 0.852}  # its Table 1
_SPGK_CESSM = {"top_bin": (0.976, 1), "ECC": (0.646, 1), "Pfam": (0.622, 2)}  # Tables 2 to 4: value, rank
# The spgk paper's rivals, by the server's names for them.
_SPGK_RIVALS = {"simUI": "simui", "simGIC": "simgic", **{f"{name.title()} BMA": name for name in _BMA}}
_NEAR_GAIN, _NEAR_R = 2, 0.05  # how far a gain in AUC points, or a correlation, may fall short and still hold
_TITLES = {"top_bin": "the top bin (its resolution)", "ECC": "EC", "Pfam": "Pfam", "resolution": "bin range"}

Finding = tuple[str, Iterable[bool], str]  # the claim, whether it holds in each of its cases, what was found


def check(aucs: pd.DataFrame, cessm: pd.DataFrame, tests: pd.DataFrame, pfam: pd.DataFrame) -> pd.DataFrame:
    """From the interaction benchmarks, CESSM, its test of spgk against simUI, and the Pfam test."""
    groups = [("HVSM", name, _interactions(aucs[aucs["protocol"] == name])) for name in PROTOCOLS]
    groups += [("HVSM", "", _hvsm_on_cessm(cessm)), ("spgk", "", _spgk(cessm, tests, pfam))]
    rows = []
    for paper, protocol, findings in groups:
        for claim, cases, found in findings:
            held = list(map(bool, cases))
            rows.append((paper, claim, protocol, sum(held), len(held), found))
    return pd.DataFrame(rows, columns=["paper", "claim", "protocol", "holds", "cases", "found"])


def _interactions(table: pd.DataFrame) -> Iterator[Finding]:
    auc, matched = (
        table.pivot(index=["experiment", "aspect"], columns="measure", values=column)
        for column in ("auc", "auc_degree_matched")
    )
    rivals, human, yeast = list(_GAINS), auc.loc["human"], auc.loc["yeast"].loc[["BP", "CC"]]
    yield "HVSM has the highest AUC in all three aspects on human.", *_leads(human, "hvsm", rivals)
    yield "HVSM has the highest AUC in BP and CC on yeast.", *_leads(yeast, "hvsm", rivals)
    gains = {rival: 100 * (auc["hvsm"] - auc[rival]).max() for rival in rivals}
    yield (
        f"HVSM gains up to {_listed(_GAINS, '{}% on {}')}.",
        [gains[rival] >= gain - _NEAR_GAIN for rival, gain in _GAINS.items()],
        f"the largest gains in AUC points are {_listed(gains, '{:.1f} on {}')}.",
    )
    own, unbiased = (of["hvsm"] - of["hvsm:certainty=false"] for of in (auc, matched))
    yield (
        "The certainty factor improves HVSM.",
        own > 0,
        f"it changes the AUC by {own.min():+.3f} to {own.max():+.3f}; "
        f"on degree-matched negatives by {unbiased.min():+.3f} to {unbiased.max():+.3f}.",
    )


def _hvsm_on_cessm(table: pd.DataFrame) -> Iterator[Finding]:
    r = table.pivot(index="aspect", columns="measure", values=SERVER_REFERENCES)
    hvsm, rivals = _HVSM_FOR_CESSM, ["tcss", *_MAX]
    yield "On CESSM, HVSM correlates best with EC.", *_leads(r["ECC"], hvsm, ["simgic", *rivals])
    leads = {
        f"{aspect} {name}": lead
        for name in SERVER_REFERENCES
        for aspect, lead in (r[name][hvsm] - r[name][rivals].max(axis=1)).items()
    }
    behind = _listed({case: -lead for case, lead in leads.items() if lead <= 0}, "{:.3f} in {}")
    yield (
        "On CESSM, HVSM beats TCSS, and Resnik, Lin and Jiang with max.",
        [lead > 0 for lead in leads.values()],
        f"it trails the best of them by {behind}." if behind else "it leads in every correlation.",
    )
    gap = r["Pfam"][hvsm] - r["Pfam"]["simgic"]
    yield (
        "On CESSM, HVSM is comparable to simGIC on Pfam.",
        gap >= -_NEAR_R,
        f"its r differs from simGIC's by {_listed(gap, '{:+.3f} in {}')}.",
    )


def _spgk(cessm: pd.DataFrame, tests: pd.DataFrame, pfam: pd.DataFrame) -> Iterator[Finding]:
    found = pfam[pfam["measure"] == "spgk"].set_index("aspect")["Pfam"]
    yield (
        f"On the 100 most annotated proteins, r with Pfam is {_listed(_SPGK_PFAM, '{:.3f} in {}')}.",
        [found[aspect] >= r - _NEAR_R for aspect, r in _SPGK_PFAM.items()],
        f"{_listed(found, '{:.3f} in {}')}, on human proteins alone.",
    )
    server = server_figures().rename(columns={"resolution": "top_bin"})
    here, there = (table[table["aspect"] == "MF"].set_index("measure") for table in (cessm, server))
    for column, (value, rank) in _SPGK_CESSM.items():
        ours = here[column]["spgk"]
        rivals = there[column][list(_SPGK_RIVALS)], here[column][list(_SPGK_RIVALS.values())]
        places = [1 + (figures > ours).sum() for figures in rivals]
        yield (
            f"On CESSM MF, spgk ranks {rank} of {1 + len(_SPGK_RIVALS)} in {_TITLES[column]}, with {value}.",
            [place <= rank for place in places],
            f"{ours:.3f} ranks {places[0]} among the server's figures, and {places[1]} among gosim's own.",
        )
    test = tests.set_index("statistic").loc[["top_bin", "ECC", "resolution"]]
    leads = [f"{row.difference:+.4f} in {_TITLES[row.Index]}, p = {row.p:.2g}" for row in test.itertuples()]
    yield (
        "On CESSM MF, spgk is significantly better than simUI in the top bin and EC.",
        ((test["difference"] > 0) & (test["p"] < 0.05))[["top_bin", "ECC"]],
        f"spgk minus simUI is {'; '.join(leads)}.",
    )


def _leads(table: pd.DataFrame, measure: str, rivals: list[str]) -> tuple[pd.Series, str]:
    """In which rows the measure is ahead of its rivals, and each row's best rival."""
    best = table[rivals].max(axis=1)
    parts = [
        f"{aspect} {table[measure][aspect]:.3f} against {best[aspect]:.3f} ({_short(rival)})"
        for aspect, rival in table[rivals].idxmax(axis=1).items()
    ]
    return table[measure] > best, f"{', '.join(parts)}."


def _short(measure: str) -> str:
    return measure.partition(":")[0]


def _listed(values: Mapping[str, float] | pd.Series, form: str) -> str:
    return ", ".join(form.format(value, _short(name)) for name, value in values.items())
