import functools

import gosim_core as gosim

APPLY = "Apply it to new pairs"


def test_train_look_and_apply(open_page, example, monkeypatch):
    runs, train = [], gosim.train_combined

    @functools.wraps(train)
    def counted(*arguments, **options):
        runs.append(options)
        return train(*arguments, **options)

    monkeypatch.setattr(gosim, "train_combined", counted)
    page = open_page("combined")
    table = page.dataframe[0].value
    assert table["measure"][0] == "combined" and table["auc"][0] > table["auc"][1]

    page.session_state["combined.view"] = "Which inputs matter"
    assert "auc_drop" in page.run().dataframe[0].value
    page.session_state["combined.step"] = APPLY
    assert page.run().dataframe[0].value["score"].dropna().between(0, 1).all()
    assert len(runs) == 1 and not page.warning and not page.exception


def test_a_file_that_is_no_model_gives_one_message(open_page):
    page = open_page("combined", **{"combined.step": APPLY})
    page.file_uploader[0].set_value(("pairs.tsv", b"TP53\tMDM2\n", "text/plain"))
    page.session_state["combined.step"] = APPLY
    assert ["not a whole gosim model file" in error.value for error in page.run().error] == [True]
