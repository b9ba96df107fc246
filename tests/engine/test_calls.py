import gc
import weakref
from inspect import isfunction, signature

import numpy as np
import pandas as pd
import pytest

import gosim_core as gosim
from gosim_core.measures.registry import MEASURES
from tests.measures.test_by_hand import EDGES, ROWS, WANG
from tests.worlds import NAMES, go, load_world


@pytest.fixture
def shared_terms():
    def shared(a, b, bonus):
        return len(a.terms & b.terms) + bonus * max(a.ic[term] for term in a.ancestors & b.ancestors)

    gosim.register_measure("shared", shared, parameters={"bonus": (0, 0, 2)})
    yield "shared"
    del MEASURES["shared"]


def test_pairs_keep_their_order_spelling_and_number(example):
    pairs = [("tp53", "UniProtKB:Q00987"), ("nobody", "NA"), ("TP53", "MDM2"), ("TP53", "MDM2"), ("x?", "x?")]
    table = gosim.score(example, pairs, ["hvsm:w_parent=0.4", "lin"])
    assert list(table.columns) == ["gene_a", "gene_b", "measure", "aspect", "score", "note"]
    for _, rows in table.groupby(["measure", "aspect"]):
        assert list(zip(rows.gene_a, rows.gene_b, strict=True)) == pairs
        assert rows["score"].nunique() == 1
        assert rows["note"].tolist() == [
            "",
            "nobody is not in the annotations; NA is not in the annotations",
            "",
            "",
            "x? is not in the annotations",
        ]
    assert table.provenance["settings"] == {
        "measures": ["hvsm:w_parent=0.4", "lin"],
        "aspects": ["BP", "CC", "MF"],
    }
    assert table.provenance["ontology"]["sha256"]


def test_empty_input_gives_empty_results(example):
    assert gosim.score(example, []).shape == (0, 6)
    assert gosim.matrix(example, [], aspect="BP").shape == (0, 0)
    assert gosim.score_terms(example, []).empty


def test_aspects_of_a_matrix_are_stacked(example):
    genes = ["TP53", "MDM2", "nobody"]
    stacked = gosim.matrix(example, genes, "lin")
    assert set(stacked.dtypes) == {np.dtype("float32")}
    pd.testing.assert_frame_equal(
        stacked.loc["MF"], pd.DataFrame(gosim.matrix(example, genes, "lin", aspect="MF"))
    )
    assert stacked.provenance["missing"] == {"nobody": "nobody is not in the annotations"}


def test_a_matrix_too_large_for_memory_is_refused(example):
    with pytest.raises(gosim.GosimError, match=r"60,000 x 60,000.*save_matrix"):
        gosim.matrix(example, ["TP53"] * 60_000, aspect="BP")


@pytest.mark.parametrize("rule", ["mean", "max"])
def test_ranking_against_a_seed_set(example, rule):
    seeds = ["MCM2", "MCM3", "MCM4", "MCM5", "nobody"]
    ranking = gosim.neighbours(example, seeds, "simgic", aspect="CC", k=None, seeds=rule)
    scores = gosim.matrix(example, seeds[:4], "simgic", against=ranking["gene"], aspect="CC")
    np.testing.assert_allclose(ranking["score"], scores.agg(rule), rtol=1e-5)
    assert ranking["score"].round(10).is_monotonic_decreasing
    assert {"MCM6", "MCM7"} & set(ranking["gene"][:5])
    assert not set(seeds) & set(ranking["gene"])
    assert list(ranking.provenance["missing"]) == ["nobody"]


def test_equal_neighbours_share_a_rank_and_missing_aspects_say_why():
    table = gosim.neighbours(load_world(EDGES, ROWS), "both", "jaccard", aspect=["BP", "MF"])
    assert table["gene"].tolist() == ["g", "h", "k", ""]
    assert table["rank"].tolist() == [1, 1, 3, pd.NA]
    assert table["note"].iloc[-1] == "both has no MF annotation"


def test_neighbours_of_an_unknown_gene(example):
    with pytest.raises(gosim.GosimError, match="nobody is not in the annotations"):
        gosim.neighbours(example, "nobody")


@pytest.mark.parametrize("name", NAMES)
def test_term_sets_score_as_genes_with_those_terms(name):
    data = load_world(EDGES, ROWS)
    by_terms = gosim.score_terms(data, [([go(3)], [go(4), go(3), go(0), "GO:1234567"])], name)
    assert by_terms["score"].item() == pytest.approx(
        gosim.score(data, [("g", "both")], name, aspect="BP")["score"][0]
    )
    assert by_terms["note"].item() == "GO:1234567 is not in the ontology"


def test_a_term_matrix_keeps_unknown_terms():
    matrix = gosim.term_matrix(load_world(EDGES, ROWS), [go(3), "GO:1234567", go(4)])
    np.testing.assert_allclose(matrix, [[1, np.nan, WANG], [np.nan] * 3, [WANG, np.nan, 1]], rtol=1e-6)
    assert matrix.provenance["missing"] == {"GO:1234567": "GO:1234567 is not in the ontology"}


def test_a_users_measure_works_in_every_call(example, shared_terms):
    pairs = gosim.interactions(example).head(150)
    genes = pairs["gene_a"].unique()[:12]
    resnik = gosim.matrix(example, genes, "resnik:combine=max", aspect="BP")
    plain, with_bonus = (
        gosim.matrix(example, genes, shared_terms, aspect="BP", bonus=bonus) for bonus in (0, 1)
    )
    np.testing.assert_allclose(with_bonus - plain, resnik, atol=1e-4)
    assert gosim.score(example, [genes[:2]], shared_terms, aspect="BP")["score"][0] == plain.iloc[0, 1]
    assert gosim.neighbours(example, "TP53", shared_terms, aspect="CC", k=1)["score"][0] > 5
    assert gosim.score_terms(example, [("GO:0006915", "GO:0006915")], shared_terms)["score"].item() == 1
    assert gosim.evaluate(example, pairs, [shared_terms], aspect="BP").table["auc"].min() > 0.6
    assert (
        len(gosim.grid_search(example, pairs, shared_terms, aspect="BP", grid={"bonus": [0, 1]}).table) == 2
    )
    explained = gosim.explain(example, genes[0], genes[1], shared_terms, aspect="BP")
    assert explained.table["contribution"].sum() == plain.iloc[0, 1]


def test_a_built_in_measure_cannot_be_replaced():
    with pytest.raises(gosim.GosimError, match="own measures"):
        gosim.register_measure("lin", lambda a, b: 0)


def test_a_dataset_is_freed_with_all_that_was_prepared_for_it(shared_terms):
    data = load_world(EDGES, [*ROWS, ("unique to this test", go(5))])
    gosim.score(data, [("g", "h")], [*NAMES, shared_terms], aspect="BP")
    corpus = weakref.ref(data.corpus("BP"))
    del data
    gc.collect()
    assert corpus() is None


def test_ranking_with_no_gene_left_says_so():
    table = gosim.neighbours(load_world(EDGES, ROWS), ["g", "h", "k", "both"], aspect="BP")
    assert table["note"].tolist() == ["no other gene has a BP term"]


def test_every_call_says_so_when_the_data_is_forgotten():
    public = [getattr(gosim, name) for name in gosim.__all__]
    calls = [call for call in public if isfunction(call) and list(signature(call).parameters)[:1] == ["data"]]
    assert gosim.score in calls
    for call in calls:
        with pytest.raises(gosim.GosimError, match=f"first argument of gosim.{call.__name__} must"):
            call([("TP53", "MDM2")], "hvsm")
