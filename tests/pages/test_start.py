import subprocess
import sys
from pathlib import Path

from gosim_core.server.preparation import PREPARATION, Preparation
from pages.shared import navigation


def test_it_leads_to_every_other_page(open_page):
    links = open_page("start").get("page_link")
    assert [link.proto.page for link in links] == [name for name in navigation.PAGES if name != "start"]


def test_it_says_what_is_being_prepared(open_page, monkeypatch):
    assert not open_page("start").info
    monkeypatch.setattr(PREPARATION, "doing", "compiling HVSM")
    assert "compiling HVSM" in open_page("start").info[0].value


def test_it_is_drawn_without_the_numerical_libraries():
    script = (
        "import sys; from streamlit.testing.v1 import AppTest;"
        "page = AppTest.from_string('import app; app.main()', default_timeout=300).run();"
        "print(page.title[0].value, *{'numba', 'pandas', 'scipy'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.stdout.split() == ["gosim"], done.stderr


def test_every_step_of_the_preparation_works(caplog):
    preparation = Preparation()
    preparation.hurry()
    preparation.start().join()
    assert (preparation.doing, caplog.text) == ("", "")
