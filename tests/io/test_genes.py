import pytest

import gosim_core as gosim
from gosim_core.matching import match_summary
from tests.io.files import A, gaf, gaf_row, load, upload

CONTENT = gaf(
    gaf_row("P04637", A, symbol="TP53", synonyms="P53|MDM2|SHARED"),
    gaf_row("Q00987", A, symbol="MDM2", synonyms="SHARED"),
    gaf_row("P00001", A, symbol="TWIN"),
    gaf_row("P00002", A, symbol="TWIN"),
    gaf_row("P00003", A, symbol="Dl"),
    gaf_row("P00004", A, symbol="dl"),
    gaf_row("P00005", A, symbol="P04637"),
    gaf_row("P00006", A, symbol="NKX2"),
    gaf_row("1234", A, symbol="Rat1", db="RGD"),
)


def found(data, name):
    (gene,) = data.genes.resolve([name])
    return data.genes.ids[gene] if gene >= 0 else None


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *((name, "P04637") for name in ("P04637", "UniProtKB:P04637", "uniprotkb:p04637-2", "P04637-12")),
        *((name, "P04637") for name in ("TP53", "tp53", " TP53 ", "P53", "p53")),
        ("MDM2", "Q00987"),  # a symbol beats a synonym
        ("Dl", "P00003"),
        ("dl", "P00004"),
        ("RGD:1234", "1234"),
        *((name, None) for name in ("DL", "TWIN", "SHARED", "NKX2-1", "GeneID:1234", "")),
    ],
)
def test_resolution(name, expected):
    assert found(load(CONTENT), name) == expected


def test_output_names_lead_back_to_their_genes():
    genes = load(CONTENT).genes
    assert genes.resolve(genes.names).tolist() == list(range(len(genes)))


def test_problems_are_listed_with_candidates():
    data = load(CONTENT)
    matches = gosim.match_genes(data, ["tp53", "TWIN", "MMD2", "2-Sep", "tp53"])
    assert matches[["name", "status", "id", "candidates"]].to_numpy().tolist() == [
        ["tp53", "matched", "P04637", ""],
        ["TWIN", "ambiguous", "", "TWIN (P00001), TWIN (P00002)"],
        ["MMD2", "unmatched", "", "MDM2"],
        ["2-Sep", "date", "", ""],
    ]
    assert "UniProtKB and RGD ids such as" in match_summary(data, matches)
    assert "spreadsheet" in data.genes.why_unresolved("1-Mar")


@pytest.mark.parametrize("row", ["{0}\t{1}\n", "{1},{0}\n"])
def test_an_id_map_works_in_either_order_and_never_picks(row):
    links = [
        ("From", "To"),
        ("E1", "P04637"),
        ("E2", "MDM2"),
        ("E3", "P00003"),
        ("E3", "P00004"),
        ("TWIN", "P00002"),
    ]
    data = load(CONTENT, id_map=upload("".join(row.format(*link) for link in links)))
    assert [found(data, name) for name in ("E1", "e2", "E3", "TWIN")] == ["P04637", "Q00987", None, "P00002"]
    assert data.digest != load(CONTENT).digest


def test_string_aliases_trust_an_id_over_a_synonym():
    aliases = "#string_protein_id\talias\tsource\n"
    aliases += "9606.ENSP1\tSHARED\tx\n9606.ENSP1\tQ00987\tx\n9606.ENSP2\tnone\tx\n"
    data = load(CONTENT, id_map=upload(aliases))
    assert [found(data, name) for name in ("9606.ENSP1", "ENSP1", "9606.ENSP2")] == ["Q00987", "Q00987", None]


def test_an_id_map_that_links_nothing_is_refused():
    with pytest.raises(gosim.InputError, match=r"map.tsv: no row links.*UniProtKB"):
        load(CONTENT, id_map=upload("E1\tX1\n", "map.tsv"))


def test_swapped_letters_are_the_nearest_miss(example):
    assert example.genes.near_misses("BRAC2")[0] == "BRCA2"
