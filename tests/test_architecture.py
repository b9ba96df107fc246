import ast
import subprocess
import sys
from pathlib import Path

CORE = Path(__file__).parents[1] / "gosim_core"
LAYERS = [
    {"model"},
    {"io", "kernels"},
    {"measures"},
    {"engine"},
    {"evaluation", "cessm", "combined", "explanation", "explore", "downloads", "reproduce", "papers"},
    {"plots"},
    {"server", "cli"},
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_never_point_back():
    level = {name: number for number, names in enumerate(LAYERS) for name in names}
    wrong = [
        f"{path.relative_to(CORE)} imports {name}"
        for path in CORE.glob("*/**/*.py")
        for name in imports(path)
        if name.startswith("gosim_core.")
        and level.get(name.split(".")[1], 0) > level[path.relative_to(CORE).parts[0]]
    ]
    assert not wrong


def test_the_core_imports_neither_streamlit_nor_the_pages():
    assert not [
        path
        for path in CORE.rglob("*.py")
        for name in imports(path)
        if name.split(".")[0] in ("streamlit", "pages")
    ]


def test_help_imports_no_heavy_library():
    script = "import sys\nfrom gosim_core.cli.main import main\ntry: main()\nfinally: print(*sys.modules)"
    words = subprocess.run(
        [sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "Commands:" in words
    assert not {"numpy", "pandas", "numba", "scipy", "pyarrow", "plotly", "streamlit", "sklearn"} & set(words)
