import pytest
from streamlit.testing.v1 import AppTest

from pages.shared import navigation


@pytest.fixture
def open_page():
    """Runs a page through the router, for a visitor who has loaded `data` and has this session state."""

    def open_page(name, data=None, **session_state):
        page = AppTest.from_string("import app\napp.main()", default_timeout=300).run()
        if data is not None:
            page.session_state["state.dataset"] = data, "Test data"
        for key, value in session_state.items():
            page.session_state[key] = value
        page.switch_page(str(navigation.script(name))).run()
        assert not page.exception
        return page

    return open_page
