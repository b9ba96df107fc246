"""The docs' `python` and `console` examples run, each page in its own empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gosim_core.measures.manual import as_markdown

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(text(page))], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path):
    script = ["import subprocess as _shell"]
    for kind, code in BLOCK.findall(text(page)):
        commands = re.findall(r"^\$ (.*)", code.replace("\\\n", " "), re.MULTILINE)
        script += (
            [code]
            if kind == "python"
            else [f"_shell.run({line!r}, shell=True, check=True)" for line in commands]
        )
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-c", "\n".join(script)]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-3000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", text(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text(PAGES[0])] == []


def test_the_reference_of_measures_is_the_registry():
    assert as_markdown() in text(ROOT / "docs/measures.md")
