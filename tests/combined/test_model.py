import json
import random
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app
from gosim_core.combined import applying

VERSION_1 = Path(__file__).with_name("model-v1.json")
pytestmark = pytest.mark.filterwarnings("ignore:The model was trained on other data")


def changed(**fields):
    return gosim.Upload("mine.json", json.dumps(json.loads(VERSION_1.read_text()) | fields).encode())


def test_a_version_1_file_keeps_its_meaning(example):
    # Its scores when it was saved. If they move, an input has changed and the format needs a new version.
    table = gosim.apply_combined(example, [("TP53", "MDM2"), ("TP53", "ALB"), ("LSM7", "LSM5")], VERSION_1)
    assert table["score"].tolist() == pytest.approx([0.92915, 0.39746, 0.99477], abs=1e-4)
    assert table.plot().data[0].y.sum() == 3


def test_the_score_is_symmetric_and_ignores_blocks(example, monkeypatch):
    pairs = np.random.default_rng(0).choice(example.genes.ids, (300, 2))
    scores = gosim.apply_combined(example, pairs.tolist(), VERSION_1)["score"]
    assert scores.dropna().between(0, 1).all() and scores.nunique() > 200
    monkeypatch.setattr(applying, "_STEP", 70)
    assert gosim.apply_combined(example, pairs[:, ::-1].tolist(), VERSION_1)["score"].equals(scores)


def test_a_missing_score_has_a_reason(example):
    data = example.filtered(evidence="IPI,IGI")
    table = gosim.apply_combined(data, [("<b>x</b>", "TP53"), ("TP53", "OR4F5")], VERSION_1)
    assert table["score"].isna().all()
    assert table["note"][0].startswith("<b>x</b>") and table["note"][1].startswith("OR4F5 has no term")


def test_other_data_is_pointed_out(example):
    with pytest.warns(applying.OtherDataWarning, match="exclude_evidence = not set"):
        gosim.apply_combined(example.filtered(exclude_evidence="IEA"), [("TP53", "MDM2")], VERSION_1)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"format": "gosim settings"}, "not a gosim model"),
        ({"weights": [1.0]}, "1 weights for"),
        ({"intercept": float("nan")}, "not a finite number"),
        ({"intercept": None}, "must be a number"),
        ({"leaves": [[1, 2], [3]]}, "table of numbers"),
        ({"leaves": [[1, 2, 3]] * 4}, "incomplete"),
        ({"tested": [[-1] * 15] * 4}, "does not list"),
        ({"tested": [[999] * 15] * 4}, "does not list"),
        ({"trained_on": {}}, "releases"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(fields, cause):
    with pytest.raises(gosim.InputError, match=f"^mine.json: .*{cause}"):
        gosim.load_model(changed(**fields))


def test_unknown_inputs_are_refused(example):
    model = changed(inputs=gosim.load_model(VERSION_1).inputs[::-1])
    with pytest.raises(gosim.GosimError, match="Train it again"):
        gosim.apply_combined(example, [("TP53", "MDM2")], model)


def test_a_damaged_file_gives_a_model_or_our_own_error(example):
    draw, refused = random.Random(0), 0
    for _ in range(300):
        content = bytearray(VERSION_1.read_bytes())
        start = draw.randrange(len(content))
        content[start : start + draw.choice([1, 9, 9999])] = draw.choice([b"", b"9", b"[", b'"', b"\x80"])
        try:
            model = gosim.load_model(gosim.Upload("m.json", bytes(content)))
        except gosim.InputError:
            refused += 1
        else:
            model.caveat(example)
            assert 0 <= model.predictor.scores(np.ones((1, len(model.inputs))))[0] <= 1
    assert refused > 100


def test_the_command_names_missing_scores_and_other_data(tmp_path):
    (tmp_path / "pairs.tsv").write_text("TP53\tMDM2\nTP53\tnobody\n")
    words = ["combined", "apply", str(tmp_path / "pairs.tsv"), "--model", str(VERSION_1), "--evidence", "IDA"]
    done = CliRunner().invoke(app, words, catch_exceptions=False)
    assert done.stdout.startswith("gene_a\tgene_b\tscore\tnote\nTP53\tMDM2\t0.")
    assert "1 of 2 scores are missing" in done.stderr and "trained on other data" in done.stderr
