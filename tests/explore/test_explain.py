import math
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import gosim_core as gosim
from gosim_core.explanation.outline import outline
from gosim_core.measures.registry import MEASURES
from tests.explore.planted import AWKWARD, awkward_world
from tests.worlds import NAMES, go, load_world, random_spec, random_world

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("name", NAMES)
def test_contributions_sum_to_the_score(name):
    for seed in range(3):
        data, spec, draw = load_world(*random_world(seed)), random_spec(name, seed), random.Random(seed)
        pairs = [("g0", "g0"), *(draw.sample(data.genes.ids, 2) for _ in range(3))]
        for row in gosim.score(data, pairs, spec, aspect="BP").dropna(subset="score").itertuples():
            result = gosim.explain(data, row.gene_a, row.gene_b, spec, aspect="BP")
            assert result.score == pytest.approx(row.score, abs=1e-12)
            assert result.table["contribution"].sum() == pytest.approx(row.score, abs=1e-10)


@pytest.mark.parametrize("name", NAMES)
def test_tp53_adds_up_and_stays_readable(example, name):
    result = gosim.explain(example, "TP53", "MDM2", name, aspect="BP")
    score = gosim.score(example, [("TP53", "MDM2")], name, aspect="BP")["score"][0]
    assert result.table["contribution"].sum() == pytest.approx(score, abs=1e-10)
    drawn = [text for text in texts(result.svg()) if text.startswith("GO:")]
    assert len(drawn) == 20
    if not MEASURES[name].baseline:
        assert result.table.iloc[0, 0] in drawn
    waterfall = result.plot(kind="parts").data[0]
    assert waterfall.base[-2] + waterfall.x[-2] == pytest.approx(score)


def test_hvsm_vectors_by_hand():
    # 3 has the parent 1 and the grandparent 0, and so has 2. Each gene has one term.
    result = gosim.explain(awkward_world(), "007", "<b>x</b>", "hvsm", aspect="BP", w_parent=0.4)
    table = result.table.set_index("term")
    assert table["value_a"].to_dict() == pytest.approx({go(2): 1, go(1): 0.4, go(0): 0.2, go(3): 0})
    assert table.loc[[go(3), go(1), go(0)], "origin_b"].tolist() == [
        "direct",
        "is_a parent",
        "is_a grandparent",
    ]
    assert table.loc[go(3), "evidence_b"] == "IEA"
    assert result.certainty == pytest.approx(math.log(2))
    assert result.score == pytest.approx(math.log(2) * 0.2 / 1.2)
    assert result.plot(kind="vectors").data[1].x[0] == pytest.approx(0.4)


def test_a_match_shows_its_ancestor_and_evidence():
    (part,) = gosim.explain(awkward_world(), *AWKWARD[:2], "resnik", aspect="BP").table.itertuples()
    assert (part.term_a, part.term_b, part.ancestor) == (go(4), go(3), go(1))
    assert (part.evidence_a, part.evidence_b) == ("IDA, IMP", "IEA")
    assert part.contribution == pytest.approx(math.log(6 / 4))


def test_the_graph_tells_terms_and_relations_apart():
    svg = ElementTree.fromstring(gosim.explain(awkward_world(), *AWKWARD[:2], "lin", aspect="BP").svg())
    groups = list(svg.iter(f"{SVG}g"))
    fills = {
        next(text.text for text in node.iter(f"{SVG}text") if text.text.startswith("GO:")): node[1].get(
            "fill"
        )
        for node in groups
        if node.get("class") == "node"
    }
    assert fills[go(0)] == fills[go(1)]
    assert len({fills[go(number)] for number in (1, 2, 3, 4)}) == 4
    dotted = [edge[1].get("stroke-dasharray") is not None for edge in groups if edge.get("class") == "edge"]
    assert sorted(dotted) == [False, False, False, True]


@pytest.mark.parametrize("most", [4, 9, 30])
def test_the_outline_keeps_exactly_the_ancestry_of_its_terms(most):
    data = load_world(*random_world(1), relations="is_a,part_of,regulates")
    graph = data.corpus("BP").graph
    for gene in range(1, 12):
        nodes, links = outline(gosim.explain(data, "g0", f"g{gene}", "hvsm", aspect="BP"), most)
        assert len(nodes) <= most
        reached = {}
        for term in nodes["term"]:
            reached[term] = {term}.union(*map(reached.get, links.loc[links["child"] == term, "parent"]))
            ancestors = graph.ids[graph.ancestors.row(graph.ids.tolist().index(term))]
            assert reached[term] == set(ancestors) & set(nodes["term"])


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_as_typed(name):
    result = gosim.explain(awkward_world(), name, "007", "hvsm", aspect="BP")
    assert result.summary.startswith(f"{name} and 007 score")
    assert f"only {name}" in [text.strip() for text in texts(result.svg())]
    assert "<b>x" not in result._repr_html_() + result.plot(kind="vectors").to_html(include_plotlyjs=False)


def test_percentiles_match_all_pairs(example):
    result = gosim.explain(example, "CDK1", "COL1A1", "lin", aspect="BP")
    sample = np.random.default_rng(1).choice(example.corpus("BP").annotated, 1500, replace=False)
    scores = gosim.matrix(
        example, [example.genes.ids[gene] for gene in sample], "lin", aspect="BP"
    ).to_numpy()
    assert result.percentile == pytest.approx(100 * np.mean(scores < result.score), abs=2)
    assert result.matched_percentile < result.percentile - 20


def test_matching_takes_study_bias_out(example):
    result = gosim.explain(example, "EGFR", "ALB", "annotation-count", aspect="BP")
    assert result.percentile > 75
    assert abs(result.matched.mean() - result.score) < 1


def test_all_aspects_by_default_and_reasons_for_the_missing():
    result = gosim.explain(awkward_world(), *AWKWARD[:2])
    assert set(result.table["aspect"]) == {"BP"}
    assert result["BP"].score == pytest.approx(result.table["contribution"].sum())
    assert "HLA-A*02 has no MF annotation" in result.summary
    with pytest.raises(gosim.GosimError, match="No CC score"):
        result["CC"]


def test_a_misspelt_gene_gets_a_suggestion(example):
    with pytest.raises(gosim.GosimError, match=r"BRCA1x is not in the annotations\. Did you mean .*BRCA1"):
        gosim.explain(example, "TP53", "BRCA1x")


def test_a_synonym_says_which_gene_it_is(example):
    assert gosim.explain(example, "tp53", "HER2", aspect="BP").summary.endswith(". HER2 is ERBB2 (P04626).")


def test_a_users_measure_is_one_part(monkeypatch):
    monkeypatch.setitem(MEASURES, "overlap", None)
    gosim.register_measure("overlap", lambda a, b: len(a.ancestors & b.ancestors))
    result = gosim.explain(awkward_world(), *AWKWARD[:2], "overlap", aspect="BP")
    assert result.table["contribution"].tolist() == [2]
    assert go(4) in texts(result.svg())


def test_common_children_leave_room_for_the_genes_own_terms():
    edges = [(go(term), "is_a", go(1 if 1 < term < 40 else 0)) for term in range(1, 60)]
    rows = [("a", go(1)), *(("b", go(term)) for term in (1, *range(40, 60)))]
    nodes, _ = outline(gosim.explain(load_world(edges, rows), "a", "b", aspect="BP"), 20)
    assert (nodes["in_b"] == "").sum() == 3
