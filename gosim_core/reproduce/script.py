"""Writes calls and commands as text that runs. Users' text only ever appears quoted."""

import re
import shlex
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from gosim_core.io.source import Upload
from gosim_core.model.dataset import Dataset
from gosim_core.model.source import Source
from gosim_core.reproduce.origin import load_arguments
from gosim_core.reproduce.recipe import Call, Command, leaves

_WIDTH = 96


class Script:
    """The `python` lines and the `command` that repeat a result, in a folder that holds its inputs.

    Those are `files`, whose content is at hand, and `data_files`, which the dataset was loaded from.
    """

    def __init__(self, data: Dataset, call: Call, command: Command | Sequence[Command] | None) -> None:
        commands = [command] if isinstance(command, Command) else list(command or ())
        loading = load_arguments(data)
        self._names: dict[Upload | Source, str] = {}
        for value in leaves([loading, call, commands]):
            if isinstance(value, Upload | Source) and value not in self._names:
                self._names[value] = self._free_name(value.name)
        self.files = {name: file.content for file, name in self._names.items() if isinstance(file, Upload)}
        self.data_files = {name: file for file, name in self._names.items() if isinstance(file, Source)}
        load = _invocation("data = gosim.load", self._arguments(Call("load", **loading)))
        result = _invocation(f"result = gosim.{call.name}", ["data", *self._arguments(call)])
        self.python = f"import gosim_core as gosim\n\n{load}\n{result}"
        self.command = "\n".join(self._command_line(one, loading) for one in commands)

    def _free_name(self, given: str) -> str:
        # No folder, and nothing that a browser would change on saving or a command take for an option.
        name = re.sub(r'[\x00-\x1f\x7f<>:"|?*=]', "_", PureWindowsPath(given).name).strip("-. ")
        name = name or "input"
        while name in self._names.values():
            name = f"other_{name}"
        return name

    def _arguments(self, call: Call) -> list[str]:
        named = [f"{key}={self._literal(value)}" for key, value in call.options.items()]
        return [*map(self._literal, call.arguments), *named]

    def _literal(self, value: Any) -> str:
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, Call):
            return f"gosim.{value.name}({', '.join(['data', *self._arguments(value)])})"
        if isinstance(value, dict):
            entries = (f"{self._literal(key)}: {self._literal(member)}" for key, member in value.items())
            return f"{{{', '.join(entries)}}}"
        if isinstance(value, list | tuple):
            members = ", ".join(map(self._literal, value))
            return f"({members})" if isinstance(value, tuple) and len(value) > 1 else f"[{members}]"
        return repr(value if value is None or isinstance(value, int | float) else self._text(value))

    def _text(self, value: Any) -> str:
        if isinstance(value, list | tuple | np.ndarray):
            return ",".join(map(self._text, value))
        return self._names[value] if isinstance(value, Upload | Source) else str(value)

    def _words(self, value: Any) -> list[str]:
        if isinstance(value, dict):
            return [f"{key}={self._text(member)}" for key, member in value.items()]
        if isinstance(value, list | tuple | np.ndarray):
            return [self._text(member) for member in value]
        return [self._text(value)]

    def _command_line(self, command: Command, loading: dict[str, Any]) -> str:
        arguments = [word for value in command.arguments if value is not None for word in self._words(value)]
        options = []
        for key, value in (command.options | loading).items():
            flag = "--" + key.replace("_", "-")
            if value is True:
                options.append([flag])
            elif key.endswith("columns"):
                options.append([flag, self._text(value)])
            elif value is not False:
                options += [[flag, word] for word in self._words(value)]
        start = ["gosim", *command.name.split()]
        if any(word.startswith("-") for word in arguments):
            groups = [start, *options, ["--", *arguments]]
        else:
            groups = [start + arguments, *options]
        lines = [shlex.join(groups[0])]
        for group in map(shlex.join, groups[1:]):
            if len(lines[-1]) + len(group) < _WIDTH:
                lines[-1] += f" {group}"
            else:
                lines.append(f"  {group}")
        return " \\\n".join(lines)


def _invocation(start: str, arguments: list[str]) -> str:
    line = f"{start}({', '.join(arguments)})"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"{start}(", *(f"    {argument}," for argument in arguments), ")"])
