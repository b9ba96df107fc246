import pytest

import gosim_core as gosim
from gosim_core.io.evidence import COMMON_ECO_CODES, read_eco_table
from gosim_core.io.pairs import read_pairs
from gosim_core.io.tables import TextTable
from tests.io.files import kept


def test_the_example_keeps_all_that_scores_depend_on(example, human):
    assert kept(example) == kept(human)
    assert kept(example.filtered(exclude_evidence="IEA")) == kept(human.filtered(exclude_evidence="IEA"))
    assert example.ontology.edge_parent.tolist() == human.ontology.edge_parent.tolist()
    assert gosim.interactions(example).equals(gosim.interactions(human))


def test_the_example_is_dated_and_has_interactions(example):
    assert example.releases == "GO 2019-01-27; annotations: human.gaf.gz 2019-01-14"
    assert gosim.interactions(example).iloc[0, :2].tolist() == ["TP53", "MDM2"]


# Rows are the files' lines that are not comments, or the distinct GO ids on each line of a table.
@pytest.mark.parametrize(
    ("name", "kind", "rows"),
    [
        ("goa_human_head_gaf22.gaf", "GAF", 10),
        ("goa_yeast.2025-12-04.gaf.zip", "GAF", 163_924),
        ("mgi.test.gpad", "GPAD 1", 231),
        ("truncated-pombase.gpad", "GPAD 1", 1984),
        ("gorules_test_errors.gpad", "GPAD 2", 126),
        ("02413F_interpro.tsv", "table", 3),
        ("geneid2go.map", "table", 892),
        ("uniprot_human_go_names.tsv", "table", 3440),
        ("v3.emapper.annotations", "table", 1338),
    ],
)
def test_annotation_samples(reference, example, name, kind, rows):
    report = gosim.load(annotations=reference / "data/formats" / name).report
    assert (report.annotations[0].format, report.rows_read) == (kind, rows)


@pytest.mark.parametrize(
    ("name", "rows", "first"),
    [
        ("formats/10075675.txt", 3, ["Q15436", "O95487"]),
        ("formats/mitab25_line.txt", 2, ["O00206", "Q9Y6Y9"]),
        ("formats/mitab27_line_header.txt", 2, ["O00206", "Q9Y6Y9"]),
        ("formats/biogrid_test.tab3.txt", 50, ["YRO2", "ERG7"]),
        ("formats/string_detailed_mouse.tsv", 18, ["10090.ENSMUSP00000000001", "10090.ENSMUSP00000020316"]),
        ("kgsim/PPI_SC1.csv", 27_898, ["P38959", "P29703", 0]),
        ("cessm-2008/finalComparison.csv", 13_430, ["Q9JKJ9", "Q9NYL5"]),
    ],
)
def test_pair_samples(reference, name, rows, first):
    pairs = read_pairs(reference / "data" / name, labelled=True)
    assert (len(pairs), pairs.iloc[0].tolist()) == (rows, first)


def test_the_built_in_eco_ids_agree_with_the_full_table(reference):
    table = read_eco_table(TextTable(reference / "data/formats/gaf-eco-mapping-derived.txt"))
    assert {eco: table.get(eco) for eco in COMMON_ECO_CODES} == COMMON_ECO_CODES
