"""Everything that can be downloaded. No other address is ever fetched."""

from dataclasses import dataclass, field
from urllib.parse import quote

from gosim_core.errors import unknown_choice


@dataclass(frozen=True)
class Remote:
    path: str  # where it is kept, below the downloads folder
    url: str
    sha256: str = ""  # none for a current release, which changes


@dataclass(frozen=True)
class Entry:
    """Files that belong together, by what each is for."""

    name: str
    title: str
    credit: str
    ontology: Remote | None = None
    annotations: Remote | None = None
    labelled: dict[str, Remote] = field(default_factory=dict)  # interactions, per aspect
    negatives: dict[str, Remote] = field(default_factory=dict)  # where `labelled` holds positives alone
    pairs: Remote | None = None
    references: Remote | None = None  # pairs with reference similarities
    note: str = ""

    @property
    def remotes(self) -> list[Remote]:
        lists = [*self.labelled.values(), *self.negatives.values()]
        listed = [self.ontology, self.annotations, *lists, self.pairs, self.references]
        return [remote for remote in dict.fromkeys(listed) if remote]

    @property
    def pinned(self) -> bool:
        return all(remote.sha256 for remote in self.remotes)


_GO_CREDIT = "Gene Ontology Consortium, CC BY 4.0"
_ORGANISMS = {
    "mouse": ("Mus musculus", "MOUSE"),
    "rat": ("Rattus norvegicus", "RAT"),
    "yeast": ("Saccharomyces cerevisiae", "YEAST"),
    "fission-yeast": ("Schizosaccharomyces pombe", "SCHPO"),
    "fly": ("Drosophila melanogaster", "DROME"),
    "worm": ("Caenorhabditis elegans", "CAEEL"),
    "zebrafish": ("Danio rerio", "DANRE"),
    "arabidopsis": ("Arabidopsis thaliana", "ARATH"),
    "ecoli": ("Escherichia coli", "ECOLI"),
}


def _current(name: str, title: str, file: str = "") -> Entry:
    # Each organism keeps its own ontology, so that it is never older than the annotations beside it.
    obo = Remote(f"{name}/go-basic.obo", "https://purl.obolibrary.org/obo/go/go-basic.obo")
    gaf = Remote(f"{name}/{file}.gaf.gz", f"https://current.geneontology.org/annotations/gaf/{file}.gaf.gz")
    return Entry(name, title, _GO_CREDIT, obo, gaf if file else None)


def _organisms() -> list[Entry]:
    entries = [_current("human", "Homo sapiens, UniProt ids", "HUMAN-uniprot")]
    for name, (species, code) in _ORGANISMS.items():
        entries.append(_current(name, f"{species}, ids of its own database", f"{code}-mod"))
        entries.append(_current(f"{name}-uniprot", f"{species}, UniProt ids", f"{code}-uniprot"))
    return entries


_HVSM = "kejia1215/HVSM/e8282d23a2bc7b63aabdd75931a31fc2d7d5a5f4"
_ONSIM = "itraveribon/OnSim/481185c72a2c0a5d32c7d10004f535ca0d88ab01"
_KGSIM = "liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e"
_ONTOLOGIZER = "ontologizer/ontologizerlib/f4dff8603014ba0c701b4ca73382fc4434213deb"


def _pinned(path: str, commit: str, source: str, sha256: str) -> Remote:
    return Remote(path, f"https://raw.githubusercontent.com/{commit}/{quote(source)}", sha256)


_JAIN_BADER_CREDIT = "Jain and Bader 2010, from DIP"
_JAIN_BADER_SHA256 = {
    "negatives.human.iea.c": "2568e356a449d8d7364144deaf0dfa4bd3cce1931d4926ab8657034d00b7c594",
    "negatives.human.iea.f": "b0ea8cd56ffdb4a0485fea12ab13fe26868dc34329cc15829541f95fdd31df28",
    "negatives.human.iea.p": "7be4e64c54bde19900924db3ad24edb351db7f1b23acdd4ac20833826e859f71",
    "negatives.sgd.iea.c": "d899c69f66fd57f76f13f44bf6f5aed5626365e2b54fd7c2b5cca2e56c598a45",
    "negatives.sgd.iea.f": "c2a5cfb906556316cc69634fb12d5bdb589e3a5c1c725b4824ca17c4aef389e1",
    "negatives.sgd.iea.p": "aaaed039a8d29d4d87405cd942412726c4ce9a5891bcaa17c335e411fad1d4d1",
    "positives.human.iea.c": "c3ec4d67108058da72da9ddf80c15ad3ccf6ad7013bad454601d592cad33fd8c",
    "positives.human.iea.f": "2e14959cde3b3178a78cb86e652dddd8a32d2cf4f80d15f92120817a74124fce",
    "positives.human.iea.p": "a3292e7bc4f2a84f168b801a7eb0ac190445af10c708b7e403d4de0b6386deda",
    "positives.sgd.iea.c": "a512fead02ae18622e90a4eeecc8a1e22017120406def73a70eb0cc4b2afbf96",
    "positives.sgd.iea.f": "ac9a1af2dfc1ac38adbcf4981dad688d84ac809886d4db0ae5958bd028c88d3a",
    "positives.sgd.iea.p": "65af7a92be0d0e020715fd793ffdea8a0f8b96a4b4a4e8e65060b48ed343f559",
}


def _jain_bader(organism: str, stem: str) -> dict[str, Remote]:
    folder = f"datasets/ppi/{organism}_data/iea+/complete_data"
    files = {"BP": f"{stem}.iea.p", "CC": f"{stem}.iea.c", "MF": f"{stem}.iea.f"}
    return {
        aspect: _pinned(f"jain-bader/{file}", _HVSM, f"{folder}/{file}", _JAIN_BADER_SHA256[file])
        for aspect, file in files.items()
    }


CESSM_ANNOTATIONS = _pinned(
    "cessm-2008/annotaciones_cessm_2008.zip",
    _ONSIM,
    "src/main/resources/dataset3/annotaciones_cessm_2008.zip",
    "01b4f31c1736088e536542255d412bd50029f45a5fe472a8d46abc0b8296d0e5",
)
_KGSIM_INTERACTIONS = _pinned(
    "kgsim/PPI_SC1.csv",
    _KGSIM,
    "Data Sets/PPI_SC1.csv",
    "a0b631e9abe3789006f55fae0d576e59240ea73a1429cedf75b4aaadf195669f",
)
_BENCHMARKS = [
    Entry(
        "jain-bader-yeast",
        "Jain and Bader's yeast interactions, with GO and annotations of 2011",
        f"{_JAIN_BADER_CREDIT}; {_GO_CREDIT}",
        ontology=_pinned(
            "yeast-2011/go.obo.gz",
            _ONTOLOGIZER,
            "ontologizerlib-io/src/test/resources/gene_ontology.1_2.obo.gz",
            "6f38dc71e8b70d2ea5d57a038a7d79a3f5659edda41a4f5e71d68fc335086308",
        ),
        annotations=_pinned(
            "yeast-2011/sgd.gaf.gz",
            _ONTOLOGIZER,
            "ontologizerlib-io/src/test/resources/gene_association.sgd.gz",
            "26f28dbf7cd75f3921dde58ce9be299132c28bd632f2d5e6ada633cb9648e59a",
        ),
        labelled=_jain_bader("yeast", "positives.sgd"),
        negatives=_jain_bader("yeast", "negatives.sgd"),
    ),
    Entry(
        "jain-bader-human",
        "Jain and Bader's human interactions",
        _JAIN_BADER_CREDIT,
        labelled=_jain_bader("human", "positives.human"),
        negatives=_jain_bader("human", "negatives.human"),
        note="This set has no annotations of its own. It needs human ones, such as the bundled example's.",
    ),
    Entry(
        "cessm-2008",
        "CESSM's 13,430 protein pairs, with annotations of 2008",
        f"Pesquita et al. 2009; {_GO_CREDIT}",
        annotations=CESSM_ANNOTATIONS,
        pairs=_pinned(
            "cessm-2008/proteinpairs.txt",
            _ONSIM,
            "src/main/resources/dataset3/proteinpairs.txt",
            "74b4a585382ceb7ce1b936ef11fdfacb647f984bc5b0f131183dda49d034783c",
        ),
        references=_pinned(
            "cessm-2008/finalComparison.csv",
            _ONSIM,
            "testResults/Dataset3/CESSM2008/FinalProcess/finalComparison.csv",
            "01209f648bd2aa6123919f5b2a9bee36fc89fa0bc29ac5f904a0dd815d4c8355",
        ),
        note="The ontology of 2008 is not part of this set, so it is scored on whichever one is loaded.",
    ),
    Entry(
        "kgsim-yeast",
        "Two yeast sets of the KG similarity benchmark, with GO and annotations of 2019",
        f"Cardoso et al. 2020, CC BY 4.0; {_GO_CREDIT}",
        ontology=_pinned(
            "kgsim/go-basic.zip",
            _KGSIM,
            "GO/go-basic.zip",
            "9320cffc26684a15172c482e5b6d7979f60047b44a40fa77dbee654dd65ab97a",
        ),
        annotations=_pinned(
            "kgsim/goa_yeast.gaf.gz",
            _KGSIM,
            "GO/goa_yeast.gaf.gz",
            "2a4d0532c5a89ddfbf27e9c0dab0a06989731181397b56d9cb716e3f9422eaba",
        ),
        labelled=dict.fromkeys(("BP", "CC", "MF"), _KGSIM_INTERACTIONS),
        references=_pinned(
            "kgsim/MF_SC3.csv",
            _KGSIM,
            "Data Sets/MF_SC3.csv",
            "991abcc01c5df931f71cb3d6f09b7035921d02e783162470e9b342cd6c6e07f5",
        ),
    ),
]

CATALOGUE = {
    entry.name: entry for entry in (*_organisms(), _current("go", "The ontology alone"), *_BENCHMARKS)
}


def find_entry(name: str) -> Entry:
    if name.lower() not in CATALOGUE:
        raise unknown_choice("download", name, CATALOGUE)
    return CATALOGUE[name.lower()]
