"""gosim as installed. GOSIM_INSTALL names a virtual environment to try; without it, a wheel is built."""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.dashboard.process import serving
from benchmarks.dashboard.visitor import Visitor

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions")
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def install(request, tmp_path_factory):
    """A read-only virtual environment with gosim in it."""
    folder = Path(os.environ.get("GOSIM_INSTALL") or tmp_path_factory.mktemp("venv") / "install")
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        wheel = request.getfixturevalue("wheel")
        subprocess.run([folder / "bin/pip", "install", "--no-deps", "--no-index", wheel], check=True)
        (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def test_the_wheel_claims_one_name_and_carries_the_dashboard(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"gosim_core"}
    carried = [
        "dashboard/app.py",
        "dashboard/pages/grid.py",
        "dashboard/.streamlit/config.toml",
        "example/go.obo.gz",
    ]
    assert {f"gosim_core/{name}" for name in carried} <= set(names)


def test_every_library_that_is_imported_is_installed(install):
    sources = [*ROOT.glob("gosim_core/**/*.py"), *ROOT.glob("pages/**/*.py")]
    statements = [node for source in sources for node in ast.walk(ast.parse(source.read_text()))]
    modules = [node.module for node in statements if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in statements if isinstance(node, ast.Import) for alias in node.names]
    libraries = {module.split(".")[0] for module in modules} - {"pages", "dask", "distributed"}
    check = (
        "import sys, importlib.util as u; print(*[name for name in sys.argv[1:] if not u.find_spec(name)])"
    )
    missing = subprocess.check_output([install / "bin/python", "-I", "-c", check, *libraries], text=True)
    assert missing.split() == []


def test_a_read_only_install_with_no_writable_home_runs_from_any_folder(install, tmp_path):
    home = tmp_path / "home"
    home.mkdir(mode=0o555)
    # Root may write anywhere unless it gives that power up.
    unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (
        os.geteuid() == 0
    )
    command = [*unprivileged, shutil.which("env"), "-i", f"HOME={home}", str(install / "bin/gosim")]
    with serving(command=command, cwd=home) as server, closing(Visitor(server.url, "score")) as visitor:
        assert visitor.shown("dataframe") and not visitor.shown("alert"), server.log
        assert visitor.config.gather_usage_stats is False
        assert "Traceback" not in server.log
    assert not list(home.iterdir())
    assert not list(install.rglob("*.nbi"))
