"""Runs a page's calls into gosim_core: with progress, a way to cancel, and each result kept for reruns."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from gosim_core.reproduce.script import Script
from gosim_core.server import limits
from gosim_core.server.digest import digest
from gosim_core.server.job import Cancelled, Job
from gosim_core.server.preparation import PREPARATION
from gosim_core.server.result_cache import ResultCache
from pages.shared import state, text

P = ParamSpec("P")
T = TypeVar("T")

QUIET = 0.3  # seconds before a job shows its progress
TICK = 0.15

_results = ResultCache(limits.result_cache_bytes())


@dataclass(eq=False)
class _Visitor:
    running: dict[str, tuple[str, Job[Any]]] = field(default_factory=dict)  # by label, with its key
    cancelled: set[str] = field(default_factory=set)


def run(label: str, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(*args, **kwargs)`, which must depend on its arguments alone and draw nothing."""
    visitor = st.session_state.setdefault("jobs.visitor", _Visitor())
    key = digest((function, args, kwargs), _results.key_of)
    slot = st.empty()  # also when nothing runs, or everything below it would be drawn anew
    work = partial(function, *args, **kwargs)
    return _results.get(visitor, key, lambda: _attend(visitor, key, label, slot, work))


def _attend(visitor: _Visitor, key: str, label: str, slot: Any, work: Callable[[], T]) -> T:
    if key in visitor.cancelled:
        with slot.container(horizontal=True, vertical_alignment="center"):
            st.info(f"{text.escape(label)}: cancelled.")
            st.button("Run again", key=f"jobs.again.{key}", on_click=visitor.cancelled.discard, args=(key,))
        st.stop()

    asked, job = visitor.running.get(label, ("", None))
    if job is None or asked != key:
        if job:  # the same step of the page, with inputs that have since changed
            job.cancel()
        job = Job(work)
        visitor.running[label] = key, job

    if not job.wait(max(QUIET - (time.monotonic() - job.started), 0)):
        with slot.container(horizontal=True, vertical_alignment="center"):
            bar = st.progress(0.0)
            st.button("Cancel", key=f"jobs.cancel.{key}", on_click=_cancel, args=(visitor, key, job))
        while True:
            # Streamlit ends this run here if the visitor has clicked something, or has gone.
            bar.progress(max(job.fraction, 0.0), _describe(label, job))
            if job.wait(TICK):
                break
        slot.empty()
    visitor.running.pop(label, None)
    try:
        return job.result()
    except Cancelled:  # it was given up while the visitor was elsewhere
        st.rerun()


def _describe(label: str, job: Job[Any]) -> str:
    step = f": {job.step}" if job.step and job.step != label else ""
    slow_start = ". A first use also compiles the code; later ones are much faster." * bool(PREPARATION.doing)
    return text.escape(f"{label}{step} ({time.monotonic() - job.started:.0f} s){slow_start}")


def _cancel(visitor: _Visitor, key: str, job: Job[Any]) -> None:
    visitor.cancelled.add(key)
    job.cancel()


def check_size(command: Command, *, data: Dataset | None = None, **size: int) -> None:
    """Stop the page before a job whose `size` is past the server's limits, and show the command for it."""
    if excess := limits.excess(**size):
        st.warning(f"{excess} The command line can do it:", icon=":material/terminal:")
        st.code(Script(data or state.dataset(), Call(command.name), command).command, language="sh")
        st.stop()
