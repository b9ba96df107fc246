import numpy as np
import pandas as pd
import pytest

import gosim_core as gosim
from gosim_core.io.example import EXAMPLE_PFAM_EC


def similarity(example, first, second):
    families = pd.DataFrame({"about": [first, second, "PF00001 1.1.1.1"], "gene": ["TP53", "MDM2", "CDK1"]})
    return gosim.cessm_references(example, [("TP53", "MDM2")], families).iloc[0]


@pytest.mark.parametrize(
    ("first", "second", "fields"),
    [
        ("2.7.11.1", "2.7.11.1", 4),
        ("2.7.11.1", "2.7.11.22", 3),
        ("2.7.1.1", "2.7.11.1", 2),
        ("2.7.11.1", "3.7.11.1", 0),
        ("2.7.-.-", "2.7.-.-", 2),
        ("1.1.1.1; 2.7.10.2", "2.7.11.1;3.1.1.1", 2),
        ("Kinase (EC 2.7.11.1)", "EC:2.7.11", 3),
        ("3.5.1.n3", "3.5.1.n3", 4),
        ("2.7.11.1", "", np.nan),
        ("G3DSA:3.40.50.300", "G3DSA:3.40.50.300", np.nan),
    ],
)
def test_ec_similarity_worked_by_hand(example, first, second, fields):
    assert similarity(example, first, second)["ECC"] == pytest.approx(fields, nan_ok=True)


def test_pfam_similarity_is_shared_over_union(example):
    assert similarity(example, "PF00002;PF00003;PF00003;", "PF00003.21, PF00004")["Pfam"] == 1 / 3
    assert similarity(example, "PF00002", "PF00003")["Pfam"] == 0
    assert np.isnan(similarity(example, "PF00002", "")["Pfam"])


def test_a_genes_rows_are_joined_with_or_without_a_header(example):
    rows = b"TP53\tPF00002\nTP53\tPF00003\nMDM2\tPF00003\nunknown\tPF00003\n"
    for content in (rows, b"Gene\tPfam\n" + rows):
        table = gosim.cessm_references(
            example, [("TP53", "MDM2"), ("TP53", "unknown")], gosim.Upload("f", content)
        )
        assert table["Pfam"].tolist() == pytest.approx([0.5, np.nan], nan_ok=True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"x1\tPF00002\nx2\tPF00002\n", "no column names genes"),
        (b"TP53\tx\nMDM2\ty\n", "no annotated gene has"),
    ],
)
def test_a_table_without_genes_or_families_is_refused(example, content, cause):
    with pytest.raises(gosim.InputError, match=f"f.tsv: {cause}"):
        gosim.cessm_references(example, [("TP53", "MDM2")], gosim.Upload("f.tsv", content))


def test_the_human_table_is_not_applied_to_yeast_genes_of_the_same_name(yeast):
    with pytest.raises(gosim.GosimError, match="by human gene symbol"):
        gosim.pfam_test(yeast, "vsm")


def test_the_pfam_test_agrees_with_a_plain_version(example):
    data = example.filtered(relations="is_a,part_of,regulates")
    bundled = pd.read_csv(EXAMPLE_PFAM_EC, sep="\t", keep_default_na=False).query("pfam != ''")
    genes = data.genes.resolve(bundled["symbol"].tolist()).tolist()
    pfam = {gene: set(ids.split(";")) for gene, ids in zip(genes, bundled["pfam"], strict=True) if gene >= 0}
    counts = np.array([data.corpus(aspect).terms.sizes for aspect in ("BP", "CC", "MF")]).T.tolist()
    ids = data.genes.ids
    top = sorted(
        (gene for gene in pfam if all(counts[gene])), key=lambda gene: (-sum(counts[gene]), ids[gene])
    )[:30]
    pairs = [(a, b) for place, a in enumerate(top) for b in top[:place]]
    shared = [len(pfam[a] & pfam[b]) / len(pfam[a] | pfam[b]) for a, b in pairs]
    scores = gosim.score(data, [(ids[a], ids[b]) for a, b in pairs], "simui", aspect="BP")["score"]

    result = gosim.pfam_test(example, "simui", aspect="BP", top=30)
    assert result.table["pairs"][0] == 435
    assert result.table["Pfam"][0] == pytest.approx(np.corrcoef(scores, shared)[0, 1])
    assert "regulates" in result.provenance["filters"]["relations"]


def test_plain_pairs_are_judged_against_the_bundled_families(example):
    pairs = gosim.interactions(example)[["gene_a", "gene_b"]]
    built = gosim.cessm_references(example, pairs)
    direct, by_table = (
        gosim.cessm_evaluate(example, given, "simui", aspect="MF").table for given in (pairs, built)
    )
    pd.testing.assert_frame_equal(direct, by_table)
    assert direct["Pfam"][0] > 0.2
    assert [sum(bars.y) for bars in built.plot().data] == built[["ECC", "Pfam"]].count().tolist()
