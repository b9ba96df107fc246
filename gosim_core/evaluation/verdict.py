"""A benchmark table in plain words."""

import pandas as pd

from gosim_core.evaluation.roc import SIGNIFICANT

BASELINE = "annotation-count"


def verdicts(table: pd.DataFrame) -> list[str]:
    """Per aspect: which measure to use, whether its lead is significant, and what study bias explains."""
    return [f"{aspect}: {_verdict(rows)}" for aspect, rows in table.groupby("aspect", sort=False)]


def _verdict(rows: pd.DataFrame) -> str:
    baseline = rows[rows["measure"] == BASELINE].iloc[0]
    ranked = rows[rows["measure"] != BASELINE].sort_values("auc", ascending=False, kind="stable")
    counting = f"Counting annotations alone gives {baseline['auc']:.3f}"
    if ranked.empty:
        return f"{counting}."
    best = ranked.iloc[0]
    named = f"{best['measure']} (AUC {best['auc']:.3f})"
    if pd.isna(best["auc_low"]):
        return f"{named} ranks first, but there are too few pairs to test its lead."
    if best["auc_low"] <= 0.5:
        return f"no measure does significantly better than chance; {named} comes closest."
    if baseline["auc"] >= best["auc"]:
        counting += ", which no measure beats"
    elif baseline["p_vs_best"] >= SIGNIFICANT:
        counting += ", not significantly less"
    return f"use {named}.{_lead(ranked.iloc[1:])}{_matched(ranked)} {counting}."


def _lead(others: pd.DataFrame) -> str:
    if others.empty:
        return ""
    close = others[others["p_vs_best"] >= SIGNIFICANT]
    if close.empty:
        return f" Its lead over every other measure is significant ({_p(others['p_vs_best'].max())})."
    more = f" and {len(close) - 1} more" if len(close) > 1 else ""
    rival = close.iloc[0]
    return f" Its lead over {rival['measure']} ({_p(rival['p_vs_best'])}){more} is not significant."


def _matched(ranked: pd.DataFrame) -> str:
    matched = ranked["auc_degree_matched"]
    if matched.isna().any() or (matched - ranked["auc"]).abs().max() < 1e-12:
        return ""
    sentence = f" On degree-matched negatives it gives {matched.iloc[0]:.3f}"
    if matched.argmax() == 0:
        return f"{sentence} and still leads."
    return f"{sentence}, and {ranked['measure'].iloc[matched.argmax()]} leads with {matched.max():.3f}."


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"
