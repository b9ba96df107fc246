import json

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from openpyxl import load_workbook

import gosim_core as gosim
from gosim_core import GosimError
from gosim_core.io.writers import table_bytes, write_matrix, write_matrix_bands, write_table

TABLE = pd.DataFrame({"gene": ["007", 'a,"b"\tc', "HLA-A*02", "é"], "score": [0.1, np.nan, 1 / 3, 1e-12]})
MATRIX = pd.DataFrame(np.array([[1, np.nan], [0.1, 2], [3, 4]], np.float32), ["a", "b,c", "a"], ["x", "y"])


def read_back(path, **options):
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    if path.suffix == ".xlsx":
        return pd.read_excel(path, engine="openpyxl", **options)
    return pd.read_csv(path, sep="," if ".csv" in path.name else "\t", **options)


@pytest.mark.parametrize("name", ["t.tsv", "t.csv", "t.xlsx", "t.parquet", "t.tsv.gz", "t"])
def test_a_table_in_parts_reads_back(tmp_path, name):
    write_table(iter([TABLE[:1], TABLE[:0], TABLE[1:]]), tmp_path / name)
    pd.testing.assert_frame_equal(read_back(tmp_path / name, dtype={"gene": str}), TABLE, rtol=1e-14, atol=0)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("name", ["m.tsv", "m.csv", "m.xlsx", "m.parquet"])
def test_a_matrix_in_bands_reads_back(tmp_path, name):
    write_matrix_bands(np.split(MATRIX.to_numpy(), [2]), MATRIX.index, MATRIX.columns, tmp_path / name)
    matrix = read_back(tmp_path / name).set_index("gene").rename_axis(None)
    pd.testing.assert_frame_equal(matrix.astype(np.float32), MATRIX)


def test_npy_has_its_labels_beside_it(tmp_path):
    write_matrix(MATRIX, tmp_path / "m.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "m.npy"), MATRIX.to_numpy(), strict=True)
    assert [(tmp_path / f"m.{axis}.txt").read_text() for axis in ("rows", "columns")] == [
        "a\nb,c\na\n",
        "x\ny\n",
    ]


def test_a_formula_stays_text(tmp_path):
    table = pd.DataFrame({"=A1": ["=1+1"], "score": [-1.5]})
    write_table(table, tmp_path / "t.xlsx")
    cells = [row[0] for row in load_workbook(tmp_path / "t.xlsx").active]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=A1", "s"), ("=1+1", "s")]
    assert table_bytes(table, ".csv") == b"'=A1,score\n'=1+1,-1.5\n"
    assert table_bytes(table) == b"=A1\tscore\n=1+1\t-1.5\n"


def test_workbooks_and_parquet_carry_the_record(tmp_path):
    table = TABLE.copy()
    table.attrs["gosim"] = {"releases": "GO 2024-01-17"}
    for name in ("t.xlsx", "t.parquet"):
        write_table(table, tmp_path / name)
    assert load_workbook(tmp_path / "t.xlsx")["About"]["B1"].value == "GO 2024-01-17"
    assert json.loads(pq.read_schema(tmp_path / "t.parquet").metadata[b"gosim"]) == table.attrs["gosim"]


@pytest.mark.parametrize("name", ["t.tsv", "t.xlsx", "t.parquet"])
def test_an_interrupted_write_leaves_the_old_file(tmp_path, name):
    def parts():
        yield TABLE
        raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_table(parts(), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [
        ("t.json", 1, "Choices: .tsv"),
        ("absent/t.tsv", 1, "cannot be written"),
        ("t.xlsx", 1 << 20, "at most"),
    ],
)
def test_refusals(tmp_path, name, rows, cause):
    with pytest.raises(GosimError, match=cause):
        write_table(pd.DataFrame({"n": range(rows)}), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_results_and_matrices_keep_their_labels(tmp_path, example):
    path = tmp_path / "out.tsv"
    gosim.write_table(gosim.matrix(example, ["TP53"], "lin", aspect="BP"), path)
    assert path.read_text().splitlines()[1] == "TP53\t1"
    gosim.write_matrix(gosim.matrix(example, ["TP53"], "lin"), path)
    assert path.read_text().splitlines()[1:] == ["BP TP53\t1", "CC TP53\t1", "MF TP53\t1"]
    gosim.write_table(gosim.cluster(example, ["TP53", "ATM"]), path)
    assert pd.read_csv(path, sep="\t").iloc[:, 0].tolist() == ["TP53", "ATM"]
