from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def run(name, folder, *more):
    notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "store notebooks without outputs"
    notebook.cells += map(nbformat.v4.new_code_cell, more)
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}})
    # nbclient can hang while it mimics an output widget (jupyter/nbclient#312). Without that, a widget's
    # output goes to its cell, as does an error in its callback, which does not fail the cell.
    client.widget_registry.clear()
    client.execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output for output in outputs if output["output_type"] == "error"]
    return notebook, [output.get("data", {}) for output in outputs]


def test_the_tour(tmp_path):
    _, shown = run("tour.ipynb", tmp_path)
    assert sum("application/vnd.plotly.v1+json" in output for output in shown) >= 5
    assert any("image/svg+xml" in output.get("text/html", "") for output in shown)


def test_the_grid_search_follows_its_sliders(tmp_path):
    move = "sliders.children[1].value = 0.0\nsliders.children[2].value = 1.0\nprint(sliders.result)"
    check = "print(grid.table.query('aspect == \"BP\" and w_parent == 0 and w_child == 1')['auc'].item())"
    notebook, _ = run("grid_search.ipynb", tmp_path, move, check)
    moved, expected = (float(cell.outputs[-1].text) for cell in notebook.cells[-2:])
    assert moved == pytest.approx(expected)
