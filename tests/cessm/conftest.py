import pytest

import gosim_core as gosim


@pytest.fixture(scope="session")
def folder(reference):
    return reference / "data/cessm-2008"


@pytest.fixture(scope="session")
def cessm(folder):
    return gosim.load(folder / "go.obo.gz", folder / "annotations.tsv")
