"""`gosim.fetch`: a catalogue entry's files on this machine, ready to load."""

import os
import zipfile
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import pandas as pd

from gosim_core import progress
from gosim_core.downloads.catalogue import CATALOGUE, CESSM_ANNOTATIONS, Entry, Remote, find_entry
from gosim_core.downloads.transfer import download, matches
from gosim_core.errors import GosimError
from gosim_core.io.cache import cache_dir
from gosim_core.io.dates import annotation_release
from gosim_core.io.source import Input
from gosim_core.io.text import text_blocks
from gosim_core.io.writers import write_table
from gosim_core.loading import load
from gosim_core.model.dataset import Dataset

Folder = str | os.PathLike[str] | None


@dataclass(frozen=True, repr=False)
class Fetched:
    """Where an entry's files are kept. A kind of file that the entry lacks is None."""

    entry: Entry
    folder: Path

    @classmethod
    def at(cls, name: str, folder: Folder = None) -> "Fetched":
        """Without downloading anything."""
        return cls(find_entry(name), Path(folder).expanduser() if folder else cache_dir() / "downloads")

    def path(self, remote: Remote) -> Path:
        return self.folder / remote.path

    def _optional(self, remote: Remote | None) -> Path | None:
        return self.path(remote) if remote else None

    @property
    def ontology(self) -> Path | None:
        return self._optional(self.entry.ontology)

    @property
    def annotations(self) -> Path | None:
        if self.entry.annotations == CESSM_ANNOTATIONS:
            return self.path(CESSM_ANNOTATIONS).with_name("annotations.tsv")
        return self._optional(self.entry.annotations)

    @property
    def pairs(self) -> Path | None:
        return self._optional(self.entry.pairs)

    @property
    def references(self) -> Path | None:
        """Pairs with reference similarities, for `gosim.cessm_evaluate`."""
        return self._optional(self.entry.references)

    @property
    def labelled(self) -> dict[str, Path] | None:
        """Interactions per aspect, for `gosim.evaluate`."""
        return {aspect: self.path(remote) for aspect, remote in self.entry.labelled.items()} or None

    @property
    def negatives(self) -> dict[str, Path] | None:
        return {aspect: self.path(remote) for aspect, remote in self.entry.negatives.items()} or None

    @property
    def downloaded(self) -> date | None:
        """The day on which the oldest file arrived; None unless all are there."""
        paths = [*map(self.path, self.entry.remotes), *filter(None, [self.annotations])]
        if not all(path.is_file() for path in paths):
            return None
        return date.fromtimestamp(min(path.stat().st_mtime for path in paths))

    @property
    def releases(self) -> str:
        """The dates that the ontology and the annotations state."""
        dates = {
            "GO": self.ontology and load(self.ontology).ontology.source.release,
            "annotations": self.annotations and annotation_release(next(text_blocks(self.annotations), "")),
        }
        return ", ".join(f"{kind} {day}" for kind, day in dates.items() if day)

    @property
    def table(self) -> pd.DataFrame:
        """Each file with its use."""
        rows = [(use, getattr(self, use)) for use in ("ontology", "annotations", "pairs", "references")]
        for use, lists in (("labelled", self.labelled), ("negatives", self.negatives)):
            rows += [(f"{use} {aspect}", path) for aspect, path in (lists or {}).items()]
        return pd.DataFrame([(use, str(path)) for use, path in rows if path], columns=["use", "file"])

    @property
    def status(self) -> str:
        releases = self.releases
        return f"Downloaded on {self.downloaded}{f' ({releases})' if releases else ''}."

    def load(self, ontology: Input | None = None, **options: Any) -> Dataset:
        """`gosim.load` on these files. The bundled example supplies what the entry lacks."""
        return load(ontology or self.ontology, self.annotations, **options)

    def __str__(self) -> str:
        return f"{self.entry.title}. {self.status} Credit: {self.entry.credit}. {self.entry.note}".strip()

    def __repr__(self) -> str:
        return f"{self}\n{self.table.to_string(index=False)}"


def fetch(name: str, *, refresh: bool = False, folder: Folder = None) -> Fetched:
    """Download current GO with an organism's annotations, or a published benchmark.

    `gosim.catalogue()` lists the names. Files that are already in `folder`, by default the user's cache,
    are used as they are; `refresh` asks for the current release again. A failed download changes no file.
    """
    fetched = Fetched.at(name, folder)
    entry = fetched.entry

    def check(arrived: Path, remote: Remote) -> None:
        # A current release has no known checksum, and a proxy may answer with a page of its own.
        load(arrived) if remote == entry.ontology else load(fetched.ontology, arrived)

    def get(remote: Remote) -> None:
        path = fetched.path(remote)
        if (refresh and not remote.sha256) or not matches(remote, path):
            with progress.part(0, 1, f"Downloading {path.name}"):
                download(remote, path, lambda arrived: check(arrived, remote))

    progress.each(entry.remotes, get)
    table = fetched.annotations
    if entry.annotations == CESSM_ANNOTATIONS and table and (refresh or not table.is_file()):
        write_table(_unpacked_cessm(fetched.path(CESSM_ANNOTATIONS)), table)
    return fetched


def _unpacked_cessm(path: Path) -> pd.DataFrame:
    """The archive has a file per protein and aspect, which holds a count and then that many terms."""
    with zipfile.ZipFile(path) as archive:
        rows = [
            (Path(member).name, term)
            for member in archive.namelist()
            for term in archive.read(member).decode().split()[1:]
        ]
    return pd.DataFrame(rows, columns=["protein", "go_id"])


def catalogue(folder: Folder = None) -> pd.DataFrame:
    """Everything that `gosim.fetch` can download, and what is already in `folder` or the cache."""
    rows = []
    for name, entry in CATALOGUE.items():
        kept = Fetched.at(name, folder)
        try:
            releases = kept.releases if kept.downloaded else ""
        except GosimError as error:  # a file saved by hand may be anything
            releases = str(error)
        rows.append((name, entry.title, str(kept.downloaded or ""), releases))
    return pd.DataFrame(rows, columns=["name", "content", "downloaded", "releases"])
