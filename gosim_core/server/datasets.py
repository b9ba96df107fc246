"""The datasets that an administrator offers to every visitor."""

from dataclasses import dataclass
from pathlib import Path

from gosim_core.errors import InputError


@dataclass(frozen=True)
class Offered:
    ontology: Path | None  # None for the bundled one
    annotations: tuple[Path, ...]


def offered_in(folder: Path) -> dict[str, Offered]:
    """Each annotation file in `folder` is a dataset, and so is each sub-folder, with all its files together.

    The ontology is the file with `.obo` in its name: the sub-folder's own, or else the folder's.
    """
    if not folder.is_dir():
        raise InputError(str(folder), "there is no such folder of datasets.")
    common, files = _contents(folder)
    offered = {file.name: Offered(common, (file,)) for file in files}
    for member in filter(Path.is_dir, _visible(folder)):
        own, files = _contents(member)
        if files:
            offered[member.name] = Offered(own or common, files)
    return dict(sorted(offered.items()))


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.lower().startswith((".", "readme")))


def _contents(folder: Path) -> tuple[Path | None, tuple[Path, ...]]:
    files = [path for path in _visible(folder) if path.is_file()]
    ontologies = [file for file in files if ".obo" in file.name.lower()]
    if len(ontologies) > 1:
        names = ", ".join(file.name for file in ontologies)
        raise InputError(folder.name, f"the folder has several ontologies ({names}); give each a sub-folder.")
    return next(iter(ontologies), None), tuple(file for file in files if file not in ontologies)
