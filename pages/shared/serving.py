"""Ties gosim_core.server to Streamlit: the guard, signing in, and what happens when the server starts."""

import asyncio
import gc
import os
import sys
import threading
import time
import weakref
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import streamlit as st
from starlette.middleware import Middleware
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gosim_core.errors import GosimError
from gosim_core.server import limits
from gosim_core.server.access import Access
from gosim_core.server.guard import Guard
from gosim_core.server.preparation import PREPARATION
from pages.shared import state, text

_COLLECT_SECONDS = 15
_IDLE_CPU_SECONDS = 0.2


class _Ticket:
    """Lives in a signed-in visitor's session, and goes with it."""


_signed_in: weakref.WeakValueDictionary[str, _Ticket] = weakref.WeakValueDictionary()


@cache
def access() -> Access:
    return Access.configured(st.get_option("server.address") or "", st.get_option("server.baseUrlPath"))


GUARD = Middleware(Guard, access=access, signed_in=_signed_in)


def check_settings() -> None:
    """End the process with one message if the administrator's settings cannot work."""
    try:
        limits.excess()
        state.offered()
        if access().accounts and not (st.secrets.load_if_toml_exists() and "auth" in st.secrets):
            raise GosimError("--login needs an [auth] section in .streamlit/secrets.toml.")
    except GosimError as error:
        sys.exit(f"gosim: {error}")


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # With the default of 5 ms, each small step of one visitor's page would queue behind another's job.
    sys.setswitchinterval(0.0005)
    PREPARATION.start()
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    url = access().url(st.get_option("server.address") or "", st.get_option("server.port"), scheme)
    print(f"gosim is at {url}\nPress Ctrl+C to stop it.", file=sys.stderr, flush=True)
    has_screen = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if os.environ.get("GOSIM_OPEN_BROWSER") and has_screen:
        threading.Timer(0.3, webbrowser.open, [url]).start()
    collecting = asyncio.create_task(_collect_garbage())
    yield
    collecting.cancel()


async def _collect_garbage() -> None:
    """Python counts objects, not bytes, so a few cycles around large tables could wait a long time."""
    while True:
        spent = time.process_time()
        await asyncio.sleep(_COLLECT_SECONDS)
        if time.process_time() - spent > _IDLE_CPU_SECONDS:
            gc.collect()


def require_login() -> None:
    """Where visitors sign in, stop the run unless this one has, with an account that is admitted."""
    if not access().accounts:
        return
    if not st.user.get("is_logged_in"):
        st.title("gosim")
        st.button("Sign in", type="primary", on_click=st.login)
        st.stop()
    email = str(st.user.get("email") or "") if st.user.get("email_verified") not in (False, "false") else ""
    if not access().admits(email):
        st.title("gosim")
        text.error(f"{email or 'An account without a verified e-mail address'} may not use this server.")
        st.button("Sign out", on_click=st.logout)
        st.stop()
    if context := get_script_run_ctx():
        _signed_in[context.session_id] = st.session_state.setdefault("serving.ticket", _Ticket())
