import gzip
import re
from datetime import date

import pandas as pd
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app
from gosim_core.downloads import transfer
from gosim_core.downloads.catalogue import CATALOGUE
from tests.downloads.mirror import GAF, OBO, offer_release


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if not path.is_dir()}


def test_an_organism_arrives_through_a_redirect_and_loads(mirror, tmp_path):
    offer_release(mirror, "2026-06-01")
    mirror.faults[OBO] = "redirect"
    fetched = gosim.fetch("Human", folder=tmp_path)
    assert mirror.requests == [
        "/purl.obolibrary.org/obo/go/go-basic.obo",
        "/moved/purl.obolibrary.org/obo/go/go-basic.obo",
        "/current.geneontology.org/annotations/gaf/HUMAN-uniprot.gaf.gz",
    ]
    assert fetched.releases == "GO 2026-06-01, annotations 2026-06-01"
    assert gosim.score(fetched.load(), [("A", "B")], "vsm", aspect="BP")["score"].tolist() == [1]


def test_a_cached_release_is_kept_and_dated_until_it_is_refreshed(mirror, tmp_path):
    offer_release(mirror, "2026-06-01")
    gosim.fetch("human", folder=tmp_path)
    offer_release(mirror, "2026-07-15")
    assert "GO 2026-06-01" in str(gosim.fetch("human", folder=tmp_path))
    assert len(mirror.requests) == 2
    listed = gosim.catalogue(tmp_path).set_index("name")
    assert listed.loc["human", "downloaded"] == str(date.today())
    assert "2026-06-01" in listed.loc["human", "releases"]
    assert listed.loc["mouse", "downloaded"] == ""
    assert (
        gosim.fetch("human", folder=tmp_path, refresh=True).releases
        == "GO 2026-07-15, annotations 2026-07-15"
    )


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("forbidden", "the server answered 403"),
        ("cut", "the connection failed or was cut"),
        ("cut, length unknown", "broken or cut short"),
        ("silent", "did not answer within 1 seconds"),
    ],
)
def test_a_failure_leaves_no_file_and_says_how_to_fetch_by_hand(mirror, tmp_path, monkeypatch, fault, cause):
    monkeypatch.setattr(transfer, "TIMEOUT_SECONDS", 1)
    offer_release(mirror, "2026-06-01")
    mirror.faults[GAF] = fault
    with pytest.raises(gosim.GosimError, match=cause) as raised:
        gosim.fetch("human", folder=tmp_path)
    assert [path.name for path in (tmp_path / "human").iterdir()] == [OBO]

    url, path = re.search(r"open (\S+) in a browser and save it as (.+)", str(raised.value)).groups()
    assert url == "https://current.geneontology.org/annotations/gaf/HUMAN-uniprot.gaf.gz"
    with open(path, "wb") as by_hand:
        by_hand.write(mirror.files[GAF])
    assert len(gosim.fetch("human", folder=tmp_path).load().genes) == 2


@pytest.mark.parametrize("name", [OBO, GAF])
@pytest.mark.parametrize(
    "content", [b"<html>Please log in</html>", b"", gzip.compress(b"!gaf-version: 2.2\n")]
)
def test_a_refresh_that_brings_something_else_keeps_the_old_release(mirror, tmp_path, name, content):
    offer_release(mirror, "2026-06-01")
    gosim.fetch("human", folder=tmp_path)
    before = files_in(tmp_path)
    mirror.files[name] = content
    with pytest.raises(gosim.GosimError, match=f"Could not download {name}: what arrived cannot be used"):
        gosim.fetch("human", folder=tmp_path, refresh=True)
    assert files_in(tmp_path) == before


def test_a_wrong_checksum_is_refused(mirror, tmp_path):
    mirror.files["positives.human.iea.p"] = b"P1,P2\n"
    with pytest.raises(gosim.GosimError, match=r"positives\.human\.iea\.p: .*checksum"):
        gosim.fetch("jain-bader-human", folder=tmp_path)
    assert files_in(tmp_path) == {}


def test_progress_rises_and_its_watcher_can_cancel(mirror, tmp_path):
    offer_release(mirror, "2026-06-01")
    mirror.files[OBO] += b"\n" * 500_000
    seen = []

    def cancel_midway(fraction, label):
        seen.append((fraction, label))
        if fraction > 0.25:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), gosim.watch(cancel_midway):
        gosim.fetch("human", folder=tmp_path)
    assert len(set(seen)) > 4
    assert seen == sorted(seen)
    assert seen[-1][1] == "Downloading go-basic.obo"
    assert files_in(tmp_path) == {}


def test_a_folder_that_cannot_be_written_is_one_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(gosim.GosimError, match="cannot be written"):
        gosim.fetch("go", folder=tmp_path / "file")


def test_only_names_of_the_catalogue_are_fetched(mirror):
    with pytest.raises(gosim.GosimError, match="Did you mean 'mouse'"):
        gosim.fetch("mose")
    with pytest.raises(gosim.GosimError, match="Unknown download"):
        gosim.fetch(f"{mirror.url}/go-basic.obo")
    assert mirror.requests == []


@pytest.mark.parametrize("name", [name for name, entry in CATALOGUE.items() if entry.pinned])
def test_each_benchmark_has_its_checksums_and_is_usable(mirror, reference, tmp_path, name):
    mirror.offer_benchmarks(reference / "data")
    fetched = gosim.fetch(name, folder=tmp_path)
    data = fetched.load()
    if fetched.labelled:
        table = gosim.evaluate(
            data, fetched.labelled, "simgic", negatives=fetched.negatives, aspect="BP"
        ).table
        assert table["auc"][0] > 0.75
        assert table["pairs"][0] > 2000
    if fetched.references:
        table = gosim.cessm_evaluate(data, fetched.references, "simui", aspect="MF").table
        assert table["pairs"][0] > 13_000
        assert table["top_bin"][0] > 0.5


def test_the_cessm_archive_becomes_a_table_and_a_damaged_file_is_fetched_again(mirror, reference, tmp_path):
    mirror.offer_benchmarks(reference / "data")
    fetched = gosim.fetch("cessm-2008", folder=tmp_path)
    ours, theirs = (
        sorted(pd.read_csv(path, sep="\t")[["protein", "go_id"]].to_numpy().tolist())
        for path in (fetched.annotations, reference / "data/cessm-2008/annotations.tsv")
    )
    assert ours == theirs
    assert "whichever one is loaded" in str(fetched)

    before, asked = files_in(tmp_path), len(mirror.requests)
    fetched.pairs.write_text("damaged")
    gosim.fetch("cessm-2008", folder=tmp_path)
    assert files_in(tmp_path) == before
    assert len(mirror.requests) == asked + 1


def test_the_command_lists_the_catalogue_and_gives_paths(mirror, tmp_path):
    offer_release(mirror, "2026-06-01")
    result = CliRunner().invoke(app, ["fetch", "human", "--folder", str(tmp_path)])
    assert result.stdout.splitlines() == [
        "use\tfile",
        f"ontology\t{tmp_path / 'human' / OBO}",
        f"annotations\t{tmp_path / 'human' / GAF}",
    ]
    assert "GO 2026-06-01" in result.stderr
    listed = CliRunner().invoke(app, ["fetch", "--folder", str(tmp_path)]).stdout.splitlines()
    assert [line.split("\t")[0] for line in listed[1:]] == list(CATALOGUE)
