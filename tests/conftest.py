import os
from pathlib import Path

import pytest

import gosim_core as gosim


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOSIM_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def reference():
    """The folder of real data and independently computed values."""
    folder = os.environ.get("GOSIM_REFERENCE_DIR")
    if not folder:
        pytest.skip("GOSIM_REFERENCE_DIR is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def example():
    return gosim.load()


@pytest.fixture(scope="session")
def human(reference):
    return gosim.load(reference / "data/human-2019/go.obo.gz", reference / "data/human-2019/goa_human.gaf.gz")


@pytest.fixture(scope="session")
def yeast(reference):
    return gosim.load(reference / "data/yeast-2011/go.obo.gz", reference / "data/yeast-2011/sgd.gaf.gz")
