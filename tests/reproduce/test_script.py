import ast
import shlex

import numpy as np
import pytest

import gosim_core as gosim
from gosim_core.measures.registry import MEASURES, parse_spec
from gosim_core.reproduce.recipe import Call, Command, pasted
from gosim_core.reproduce.script import Script
from tests.worlds import gaf, obo, random_world

NAMES = ["HLA-A*02", "<b>x</b>", "![](x)", "=1+1", "3'-UTR", 'a "b"', "$HOME", "two words", "-x", "a\\b", "β"]


def words(script):
    return shlex.split(script.command.replace(" \\\n", " "))


def test_the_example_needs_no_files(example):
    call = Call("neighbours", "TP53", parse_spec("lin:combine=max"), aspect=["BP"], k=np.int64(5), seeds=None)
    script = Script(example, call, Command("neighbours", "TP53", aspect=["BP", "MF"], k=5, quick=False))
    assert script.python.splitlines()[2:] == [
        "data = gosim.load()",
        "result = gosim.neighbours(data, 'TP53', 'lin:combine=max', aspect=['BP'], k=5)",
    ]
    assert script.command == "gosim neighbours TP53 --aspect BP --aspect MF --k 5"
    assert not script.files and not script.data_files


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_one_value(example, name):
    script = Script(example, Call("explain", name, "TP53"), Command("explain", name, "TP53", aspect="BP"))
    assert ast.literal_eval(ast.parse(script.python).body[-1].value.args[1]) == name
    given = words(script)
    assert given[given.index("TP53") - 1] == name
    assert ("--" in given) == name.startswith("-")


def test_files_get_distinct_names_without_folders(example):
    given = [("C:\\lab\\my pairs.tsv", b"1"), ("runs/my pairs.tsv", b"2"), ("-o.tsv", b"3"), ("..", b"4")]
    files = [gosim.Upload(*file) for file in given]
    script = Script(example, Call("score", *files, files[0]), Command("score", {"BP": files[1]}))
    assert script.files == {"my pairs.tsv": b"1", "other_my pairs.tsv": b"2", "o.tsv": b"3", "input": b"4"}
    assert words(script)[2] == "BP=other_my pairs.tsv"


def test_the_lines_load_the_same_data(tmp_path, monkeypatch):
    edges, rows = random_world(0)
    files = obo(edges), gaf(rows), pasted("ids.tsv", [("LAB1", "g0"), ("LAB2", "g1")])
    data = gosim.load(*files[:2], id_map=files[2], taxon=1, exclude_evidence="IEA", relations="is_a")
    pairs = pasted("pairs.tsv", [("LAB1", "LAB2")])
    script = Script(data, Call("score", pairs, aspect="BP"), Command("score", pairs))
    assert list(script.data_files) == ["go.obo", "genes.gaf", "ids.tsv"]
    assert "--id-map ids.tsv --taxon 1 --exclude-evidence IEA --relations is_a" in " ".join(words(script))
    monkeypatch.chdir(tmp_path)
    for file in (*files, pairs):
        (tmp_path / file.name).write_bytes(file.content)
    exec(script.python, names := {})
    assert names["data"].digest == data.digest
    assert names["result"]["score"][0] == gosim.score(data, [("g0", "g1")], aspect="BP")["score"][0]


def test_methods_give_releases_filters_formula_and_citation(example):
    data = example.filtered(exclude_evidence="IEA", controlled=True)
    text = gosim.methods(data, ["hvsm:w_parent=0.4", "tcss"], aspect=["BP", "CC"], analysis="Then more.")
    hvsm = MEASURES["hvsm"]
    stated = ["2019-01-27", "2019-01-14", "IEA", "protein binding", "w_parent = 0.4", "3.5 (BP) / 2.4 (CC)"]
    for part in [*stated, hvsm.citation, hvsm.formula, gosim.__version__]:
        assert part in text
    assert text.endswith("Then more.") and "molecular function" not in text
