"""Faults that users have reported of other tools."""

from math import log

import numpy as np
import pytest

import gosim_core as gosim
from tests.measures.test_by_hand import EDGES, GENERAL, ROWS, SPECIFIC, WANG, score
from tests.worlds import NAMES, ROOT, gaf, go, load_world, obo

OTHER_STANZAS = f"""[Term]
id: {go(7)}
name: merged
namespace: biological_process
alt_id: {go(77)}
is_a: {go(1)}

[Term]
id: GO:0003674
name: molecular_function
namespace: molecular_function

[Term]
id: {go(8)}
name: activity
namespace: molecular_function
is_a: GO:0003674
"""


@pytest.fixture(scope="module")
def data():
    return gosim.load(obo(EDGES, OTHER_STANZAS), gaf([*ROWS, ("enzyme", go(8)), ("g", go(8))]))


def term_score(data, s, t, measure):
    return gosim.score_terms(data, [(s, t)], measure)["score"].item()


@pytest.mark.parametrize("name", NAMES)
def test_a_gene_without_a_score_stays_in_the_matrix(data, name):
    genes = ["g", "nobody", "h", "enzyme", "k", "both", "g", "h", "k", "both", "g"]
    matrix = gosim.matrix(data, genes, name, aspect="BP")
    assert list(matrix.index) == list(matrix.columns) == genes
    absent = np.isin(genes, ["nobody", "enzyme"])
    assert np.array_equal(matrix.isna(), absent[:, None] | absent)
    assert matrix.provenance["missing"] == {
        "nobody": "nobody is not in the annotations",
        "enzyme": "enzyme has no BP annotation",
    }


def test_a_term_equals_its_alt_id(data):
    assert term_score(data, go(7), go(77), "lin") == term_score(data, go(77), go(7), "wang") == 1


def test_not_rows_do_not_count():
    assert score(load_world(EDGES, [*ROWS, ("g", go(4), "IDA", "NOT")]), "g", "h", "jaccard") == 0


def test_best_match_average_stays_itself_for_one_term(data):
    assert score(data, "g", "both", "lin") == pytest.approx((1 + (1 + GENERAL / SPECIFIC) / 2) / 2)
    assert score(data, "g", "both", "lin:combine=max") == 1


def test_dropping_iea_changes_information_content():
    assert score(load_world(EDGES, ROWS), "g", "g", "resnik") == pytest.approx(log(4 / 2))
    assert score(load_world(EDGES, ROWS, exclude_evidence="IEA"), "g", "g", "resnik") == pytest.approx(log(4))


def test_lin_is_within_range_and_the_root_has_no_information(data):
    matrix = gosim.term_matrix(data, list(map(go, range(8))), "lin").to_numpy()
    assert matrix.min() == 0
    assert matrix.max() == 1
    assert (matrix.diagonal() == 1).all()
    assert term_score(data, ROOT, ROOT, "resnik") == 0


def test_lin_on_terms_that_every_gene_has():
    data = load_world(EDGES, [("g", go(3)), ("h", go(3))])
    assert score(data, "g", "h", "lin") == 1
    assert term_score(data, go(1), go(3), "lin") == 0
    undefined = gosim.score(data, [("g", "h")], "simgic", aspect="BP")
    assert np.isnan(undefined["score"][0])
    assert "undefined" in undefined["note"][0]


def test_simgic_counts_ancestors_and_the_terms_themselves(data):
    assert score(data, "g", "both", "simgic") == pytest.approx(
        (GENERAL + SPECIFIC) / (2 * GENERAL + 2 * SPECIFIC)
    )
    assert term_score(data, go(1), go(3), "resnik") == pytest.approx(GENERAL)


def test_wang_weighs_edges_by_kind(data):
    assert term_score(data, go(3), go(4), "wang") == pytest.approx(WANG)
    assert term_score(data, go(3), go(4), "wang:w_other=0.8") < WANG


def test_nothing_is_reused_across_aspects_or_datasets(data):
    assert gosim.score(data, [("g", "g")], "resnik", aspect=["BP", "MF"])["score"].tolist() == [
        pytest.approx(SPECIFIC),
        0,
    ]
    for extra in range(1, 20):  # freed datasets leave their addresses to new ones
        others = [(f"other{number}", go(2)) for number in range(extra)]
        assert score(load_world(EDGES, ROWS + others), "g", "g", "resnik") == pytest.approx(
            log((4 + extra) / 2)
        )


def test_terms_of_different_aspects_have_no_score(data):
    row = gosim.score_terms(data, [(go(3), go(8))], "lin").iloc[0]
    assert np.isnan(row["score"])
    assert row["note"] == f"{go(8)} is in MF, not BP"
    assert gosim.term_matrix(data, [go(3), go(8)]).isna().to_numpy().tolist() == [
        [False, True],
        [True, False],
    ]


def test_the_filter_that_emptied_a_gene_is_named():
    data = load_world(EDGES, ROWS, exclude_evidence="IEA,TAS")
    note = gosim.score(data, [("g", "both")], aspect="BP")["note"][0]
    assert note == "both has no BP term left (dropped: evidence filter excludes TAS/IEA)"


def test_a_cycle_is_named_and_a_deep_graph_is_no_trouble():
    with pytest.raises(gosim.InputError, match=r"go\.obo.*cycle.*GO:9000005"):
        load_world([*EDGES, (go(3), "is_a", go(6))], ROWS)
    chain = load_world(
        [(go(term), "is_a", go(term - 1)) for term in range(1, 1500)], [("g", go(1499)), ("h", go(1400))]
    )
    assert score(chain, "g", "h", "simui") == pytest.approx(1401 / 1500)
    with pytest.raises(gosim.GosimError, match="100 levels"):
        score(chain, "g", "h", "spgk")


@pytest.mark.parametrize(
    "measure", ["wang", "hvsm", "spgk", "simui", "lin:ic=intrinsic", "simgic:ic=intrinsic"]
)
def test_terms_that_no_gene_has_need_no_annotations(data, measure):
    assert (
        0
        < term_score(gosim.load(obo(EDGES, OTHER_STANZAS)), go(5), go(6), measure)
        == term_score(data, go(5), go(6), measure)
    )


@pytest.mark.parametrize("measure", ["lin", "tcss", "intelligo", "simgic"])
def test_a_measure_that_needs_annotations_says_so(measure):
    with pytest.raises(gosim.GosimError, match="needs annotations"):
        term_score(gosim.load(obo(EDGES)), go(5), go(6), measure)


@pytest.mark.parametrize(
    ("measure", "options", "message"),
    [
        ("hvms", {}, "Did you mean 'hvsm'.*Choices: .*spgk"),
        ("hvsm:w_parnet=0.1", {}, "Did you mean 'w_parent'"),
        ("hvsm", {"w_parnet": 0.1}, "Choices: w_parent, w_child"),
        ("hvsm:w_parent=2", {}, "from 0 to 1"),
        ("hvsm:w_parent=nan", {}, "from 0 to 1"),
        ("hvsm:w_parent", {}, "has no value"),
        ("hvsm:w_parent=0,W_PARENT=1", {}, "twice"),
        ("hvsm:certainty=maybe", {}, "true or false"),
        ("hvsm:variant=authors,w_child=0", {}, "fixed weights"),
        ("lin:combine=mean", {}, "Choices: bma, max, avg"),
        ("intelligo:evidence_weights=IAE:0.5", {}, "Unknown evidence code"),
        ("vsm", {"aspect": "PB"}, "Choices: BP, CC, MF"),
    ],
)
def test_a_misspelt_option_is_an_error(data, measure, options, message):
    with pytest.raises(gosim.GosimError, match=message):
        gosim.score(data, [("g", "h")], measure, **options)
