import gosim_core as gosim
from gosim_core.measures.registry import parse_spec
from pages.shared import text
from pages.shared.navigation import PairRequest
from tests.explore.planted import awkward_world

PARTS = {"explain.view": "What makes up the score"}


def test_it_opens_on_an_example_and_every_view_works(open_page, example):
    score = gosim.explain(example, "TP53", "MDM2", aspect="BP").score
    for view in ("GO graph", "What makes up the score", "Is it high?", "Annotations and evidence"):
        page = open_page("explain", **{"explain.view": view})
        assert page.metric[0].value == f"{score:.3f}"
        assert not page.error


def test_the_parts_follow_the_weights(open_page, example):
    page = open_page("explain", **PARTS)
    page.slider(key="explain.weights.hvsm.w_parent").set_value(0.1)
    page.session_state["explain.view"] = PARTS["explain.view"]
    page.run()
    expected = gosim.explain(example, "TP53", "MDM2", aspect="BP", w_parent=0.1)
    assert page.metric[0].value == f"{expected.score:.3f}"
    assert page.dataframe[0].value["value_a"].tolist() == expected.table["value_a"].tolist()


def test_a_clicked_pair_keeps_its_measure_and_changes_no_setting(open_page, example):
    request = PairRequest("P04637", "atm", parse_spec("hvsm:certainty=false"), "CC")
    page = open_page("explain", **{"navigation.pair": request})
    expected = gosim.explain(example, "TP53", "ATM", request.spec, aspect="CC")
    assert page.run().metric[0].value == f"{expected.score:.3f}"
    page.selectbox(key="explain.measure").set_value("hvsm").run()
    assert page.metric[0].value == f"{gosim.explain(example, 'TP53', 'ATM', aspect='CC').score:.3f}"


def test_other_data_gets_its_own_example(open_page):
    assert open_page("explain", data=awkward_world()).metric


def test_an_unknown_gene_is_named_as_typed(open_page):
    page = open_page("explain", **{"navigation.pair": PairRequest("TP53", "![](x)", parse_spec("lin"), "BP")})
    assert text.escape("![](x) is not in the annotations") in page.error[0].value
