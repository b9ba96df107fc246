import pytest

import gosim_core as gosim
from gosim_core.io.example import EXAMPLE_ONTOLOGY

DEATH = ["GO:0006915", "GO:0012501", "GO:0008219"]  # each is the parent of the one before
REPAIR = ["GO:0000724", "GO:0006302", "GO:0006281"]
NUCLEUS = "GO:0005634"


def test_related_terms_share_a_representative_without_any_annotation():
    result = gosim.cluster_terms(gosim.load(EXAMPLE_ONTOLOGY), [*DEATH, NUCLEUS, "GO:9999999", *REPAIR])
    table = result.table
    assert table["representative"].tolist() == [*[DEATH[1]] * 3, NUCLEUS, "", *[REPAIR[1]] * 3]
    assert table["note"][4] == "GO:9999999 is not in the ontology"
    assert result.clusters[["terms", "aspect"]].to_numpy().tolist() == [[3, "BP"], [1, "CC"], [3, "BP"]]
    assert result.plot().data[0].values[:3] == (3, 1, 3)


def test_an_enrichment_table_can_be_named_by_its_first_terms(example):
    rows = "".join(f"some name~{term},1e-{9 - rank}\n" for rank, term in enumerate(DEATH + REPAIR))
    result = gosim.cluster_terms(
        example, gosim.Upload("hits.csv", f"Term,P\n{rows}".encode()), representative="first"
    )
    assert result.clusters["representative"].tolist() == [DEATH[0], REPAIR[0]]


def test_the_threshold_sets_how_much_is_merged(example):
    counts = [
        len(gosim.cluster_terms(example, DEATH + REPAIR, threshold=at).clusters) for at in (0.05, 0.5, 1)
    ]
    assert counts == [1, 2, 6]


def test_mistakes(example):
    with pytest.raises(gosim.GosimError, match="threshold must be"):
        gosim.cluster_terms(example, DEATH, threshold=2)
    with pytest.raises(gosim.GosimError, match="TP53 is not in the ontology"):
        gosim.cluster_terms(example, ["TP53"])
