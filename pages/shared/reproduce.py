"""The panel under every result that says how to get it again."""

from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st

from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.methods import as_analysed, methods
from gosim_core.reproduce.recipe import Call, Command, leaves
from gosim_core.reproduce.script import Script
from pages.shared import downloads, text


def reproduce_panel(
    data: Dataset,
    result: Any,
    call: Call,
    command: Command | Sequence[Command] | None,
    *,
    method: str = "",
    measures: Iterable[Spec] = (),
    key: str = "result",
) -> None:
    """`call` and `command` give `result` from `data`.

    The methods paragraph describes the measures in `call` and `measures`, and ends with `method`.
    """
    script = Script(data, call, command)
    specs = [value for value in leaves([call, list(measures)]) if isinstance(value, Spec)]
    about: dict[str, Any] = {"aspect": call.options.get("aspect"), "analysis": method}
    analysed = as_analysed(data, result)
    with st.expander("Reproduce this result", icon=":material/code:"):
        python, shell, paragraph = st.tabs(["Python", "Command line", "Methods paragraph"])
        python.code(script.python, language="python")
        if script.command:
            shell.code(script.command, language="bash")
        else:
            shell.write("No command gives this result; use the Python lines.")
        with paragraph:
            st.markdown(methods(analysed, specs, **about, escape=text.escape))
            plain = methods(analysed, specs, **about).encode()
            downloads.file("Download as text", plain, "methods.txt", key=f"reproduce.{key}.methods")
        _files(script, key)


def _files(script: Script, key: str) -> None:
    if script.files or script.data_files:
        st.caption("Run it in a folder that holds these files.")
    with st.container(horizontal=True):
        for name, content in script.files.items():
            downloads.file(text.escape(name), content, name, key=f"reproduce.{key}.file.{name}")
    for name, source in script.data_files.items():
        renamed = "" if name == source.name else f"{source.name}, saved as "
        st.text(f"{renamed}{name} (SHA-256 {source.sha256[:16]}...)")
