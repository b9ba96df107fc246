"""Against values from an independent plain implementation, on the Jain and Bader lists."""

import pandas as pd
import pytest

import gosim_core as gosim
from gosim_core.measures.registry import parse_spec


@pytest.mark.parametrize("protocol", ["controlled", "published"])
@pytest.mark.parametrize("organism", ["human", "yeast"])
def test_aucs(reference, jain_bader, request, organism, protocol):
    expected = pd.read_csv(reference / "expected/auc-jain-bader.tsv", sep="\t")
    expected = expected.query("organism == @organism and protocol == @protocol")
    data, measures = request.getfixturevalue(organism), expected["measure"].unique().tolist()
    table = gosim.evaluate(data, measures=measures, protocol=protocol, **jain_bader(organism)).table
    rows = [(str(parse_spec(row.measure)), row.aspect) for row in expected.itertuples()]
    found = table.set_index(["measure", "aspect"]).loc[rows]
    assert len(found) == 66
    assert found["pairs"].tolist() == expected["pairs"].tolist()
    assert found["auc"].tolist() == pytest.approx(expected["auc"].tolist(), abs=0.001)


def test_default_grid(reference, jain_bader, yeast):
    expected = pd.read_csv(reference / "expected/grid-yeast.tsv", sep="\t")
    table = gosim.grid_search(yeast, **jain_bader("yeast")).table
    found = expected.merge(table, on=["aspect", "w_parent", "w_child"], suffixes=("_expected", ""))
    assert (len(table), len(found)) == (4 * 441, 27)
    assert found["auc"].tolist() == pytest.approx(found["auc_expected"].tolist(), abs=0.0005)
