import pytest

import gosim_core as gosim
from gosim_core.explore import gene_clusters
from tests.explore.planted import members, planted_world

JOBS = ("Cluster genes", "Rank the genome", "Gene sets", "Cluster GO terms")


def pasting(key, content):
    return {f"{key}.from": "Paste", f"{key}.text": content}


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("own_data", [False, True])
def test_every_job_opens_on_an_example(open_page, job, own_data):
    page = open_page("explore", data=planted_world() if own_data else None, **{"explore.last": job})
    assert page.get("plotly_chart")
    assert not page.error


def test_display_options_score_nothing_again(open_page, monkeypatch):
    genes = " ".join([*members("a"), *members("b"), *members("c"), "nobody"])
    page = open_page("explore", data=planted_world(), **pasting("explore.clusters.genes", genes))
    monkeypatch.setattr(gene_clusters, "score_matrix", None)
    assert page.segmented_control(key="explore.clusters.view").set_value("Map").run().get("plotly_chart")
    page.segmented_control(key="explore.clusters.view").set_value("Clusters").run()
    assert sorted(page.dataframe[0].value["name"]) == ["term 100", "term 200", "term 300"]
    page.number_input(key="explore.clusters.count").set_value(2).run()
    assert sorted(page.dataframe[0].value["genes"]) == [12, 24]


def test_the_ranking_can_be_searched(open_page, example):
    state = {
        "explore.last": JOBS[1],
        "explore.ranking.find": "mdm2",
        **pasting("explore.ranking.genes", "TP53"),
    }
    (row,) = open_page("explore", **state).dataframe[0].value.itertuples()
    ranking = gosim.neighbours(example, "TP53", aspect="BP", k=None).set_index("gene")
    assert (row.rank, row.score) == tuple(ranking.loc["MDM2", ["rank", "score"]])


def test_sets_can_be_compared(open_page):
    page = open_page("explore", **{"explore.last": JOBS[2], "explore.sets.question": "compare_sets"})
    assert len(page.dataframe[0].value) == 6


def test_too_few_genes_is_one_message(open_page):
    (error,) = open_page("explore", **pasting("explore.clusters.genes", "TP53 nobody")).error
    assert "at least 2" in error.value
