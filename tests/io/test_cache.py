import gc
import os
import subprocess
import sys

import pytest

import gosim_core as gosim
from gosim_core.io import annotations, obo
from tests.io.files import GAF, GAF_ROWS, OBO, A, gaf_row, kept, upload

LOAD = "import sys, gosim_core as gosim; print(gosim.load(*sys.argv[1:]).report.rows_kept)"


@pytest.fixture
def files(tmp_path, monkeypatch):
    """An ontology and annotations that no other test has loaded, and an empty cache."""
    monkeypatch.setenv("GOSIM_CACHE_DIR", str(tmp_path / "cache"))
    paths = tmp_path / "go.obo", tmp_path / "a.gaf"
    for path, content in zip(paths, (OBO, GAF), strict=True):
        path.write_text(f"{content}!{tmp_path}\n")
    return paths


def entries(files):
    return sorted(files[0].parent.glob("cache/compiled/*"))


def load_afresh(files):
    gc.collect()
    data = gosim.load(*files)
    return kept(data), str(data.report)


def test_a_second_load_reads_no_text(files, monkeypatch):
    first = load_afresh(files)
    monkeypatch.delattr(obo, "read_obo")
    monkeypatch.delattr(annotations, "read_annotations")
    assert load_afresh(files) == first


def test_a_changed_file_is_read_again_whatever_its_size_and_time(files):
    load_afresh(files)
    status = files[1].stat()
    files[1].write_text(files[1].read_text().replace("Q00987", "Q00988"))
    os.utime(files[1], ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "Q00988" in dict(load_afresh(files)[0])


@pytest.mark.parametrize(
    "damage",
    [
        lambda old: b"",
        lambda old: old[: len(old) // 2],
        lambda old: old.replace(b"GO:0000001", b"GO:0000002"),
    ],
)
def test_a_damaged_entry_is_rebuilt(files, damage):
    first = load_afresh(files)
    for entry in entries(files):
        entry.write_bytes(damage(entry.read_bytes()))
    assert load_afresh(files) == first
    assert all(b"GO:0000001" in entry.read_bytes() for entry in entries(files))


def test_processes_fill_the_cache_at_once_and_a_warm_one_stays_light(files):
    runs = [subprocess.Popen([sys.executable, "-c", LOAD, *files], stdout=subprocess.PIPE) for _ in range(2)]
    assert [run.communicate()[0].strip() for run in runs] == [b"4", b"4"]
    assert len(entries(files)) == 2
    heavy = "; print({'pandas', 'numba', 'obonet', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", LOAD + heavy, *files]).split() == [b"4", b"set()"]


def test_loading_works_where_no_cache_can_be_written(files, monkeypatch):
    monkeypatch.setenv("GOSIM_CACHE_DIR", str(files[0] / "below a file"))
    assert load_afresh(files)[0] == GAF_ROWS


def test_the_cache_keeps_to_its_limit(files, monkeypatch):
    monkeypatch.setenv("GOSIM_CACHE_MB", "0.01")
    for number in range(8):
        files[1].write_text(GAF + gaf_row(f"P{number}", A))
        load_afresh(files)
    assert 0 < sum(entry.stat().st_size for entry in entries(files)) <= 0.01 * 2**20


def test_uploads_are_held_once_under_each_visitors_own_name_and_never_stored(files):
    def visit(name):
        return gosim.load(upload(files[0].read_bytes(), "go.obo"), upload(files[1].read_bytes(), name))

    first, second = visit("secret project.gaf"), visit("mine.gaf")
    assert visit("mine.gaf") is second
    assert first.ontology is second.ontology
    assert first.annotations.gene is second.annotations.gene
    assert "secret" not in str(second.report) + second.releases
    assert not entries(files)
