import json
import random
from pathlib import Path

import pytest

import gosim_core as gosim

VERSION_1 = Path(__file__).with_name("settings-v1.json")


def test_a_version_1_file_loads():
    settings = gosim.load_settings(VERSION_1)
    assert settings.filters["exclude_evidence"] == ["IEA"]
    assert settings.measures["hvsm"].values()["w_parent"] == 0.4
    assert str(settings.measures["lin"]) == "lin:combine=max"
    assert settings.choices["score.aspects"] == ["MF"]


def test_saved_settings_come_back_equal(tmp_path):
    measures = [f"hvsm:w_incre={1 / 7}", "intelligo"]
    settings = gosim.Settings.of(measures, {"score.k": 2}, evidence="IDA,exp", relations="is_a,regulates")
    settings.save(tmp_path / "s.json")
    assert gosim.load_settings(tmp_path / "s.json") == settings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor(encoding):
    content = VERSION_1.read_text().replace("\n", "\r\n").encode(encoding)
    assert gosim.load_settings(gosim.Upload("s.json", content)) == gosim.load_settings(VERSION_1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"version": "1"}, "whole number"),
        ({"format": "gosim model"}, "not a gosim settings file"),
        ({"measures": ["hvsm:w_parent=7"]}, "from 0 to 1"),
        ({"measures": "hvsm"}, "must be a list"),
        ({"filters": {"evidense": []}}, "Did you mean 'evidence'"),
        ({"filters": {"evidence": ["XYZ"]}}, "Unknown evidence code"),
        ({"mesures": []}, "Did you mean 'measures'"),
    ],
)
def test_a_mistake_is_named(change, cause):
    content = json.dumps(json.loads(VERSION_1.read_text()) | change).encode()
    with pytest.raises(gosim.InputError, match=f"^mine.json: .*{cause}"):
        gosim.load_settings(gosim.Upload("mine.json", content))


def test_a_damaged_file_gives_settings_or_our_own_error():
    draw, refused = random.Random(0), 0
    for _ in range(300):
        content = bytearray(VERSION_1.read_bytes())
        start = draw.randrange(len(content))
        content[start : start + draw.choice([0, 1, 9, 999])] = draw.choice([b"", b"1", b"[", b'"', b"\xff"])
        try:
            gosim.load_settings(gosim.Upload("s.json", bytes(content)))
        except gosim.InputError:
            refused += 1
    assert refused > 150
