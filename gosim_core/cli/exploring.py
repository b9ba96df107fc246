"""The commands that explain a pair and explore lists."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import gosim_core as gosim
from gosim_core.cli.console import emit, tell
from gosim_core.cli.options import Aspect, Aspects, ListsMeasures, Measure, Output, output_option, with_data

if TYPE_CHECKING:
    from gosim_core.model.dataset import Dataset

app = typer.Typer()

Seed = Annotated[int, typer.Option(help="Seeds the random draws.")]
Sets = Annotated[Path, typer.Argument(help="Named gene sets in GMT format.")]


@app.command(cls=ListsMeasures)
@with_data
def explain(
    data: "Dataset",
    gene_a: str,
    gene_b: str,
    measure: Measure = "hvsm",
    aspect: Aspects = None,
    graph: Annotated[
        Path | None,
        output_option("--graph", help="Draw the (first) aspect's GO graph to this .svg file.", table=False),
    ] = None,
    graph_terms: Annotated[int, typer.Option(help="How many terms the graph shows.")] = 20,
    seed: Seed = 0,
    output: Output = None,
) -> None:
    """List the parts of two genes' score, and say whether it is high."""
    result = gosim.explain(data, gene_a, gene_b, measure, aspect=aspect, seed=seed)
    if graph:
        result.plot(terms=graph_terms).save(graph)
    emit(result.table, output)
    tell(result.summary)


@app.command(cls=ListsMeasures)
@with_data
def cluster(
    data: "Dataset",
    genes: Annotated[Path, typer.Argument(help="A list of genes.")],
    measure: Measure = "lin",
    aspect: Aspect = "BP",
    clusters: Annotated[int | None, typer.Option(help="How many. Default: the best silhouette.")] = None,
    linkage: Annotated[str, typer.Option(help="ward, average or complete.")] = "ward",
    names: Annotated[
        Path | None, output_option("--names", help="Also write each cluster's size and telling terms.")
    ] = None,
    matrix: Annotated[
        Path | None,
        output_option("--matrix", help="Also write the scores, in clustered order.", more_suffixes=(".npy",)),
    ] = None,
    edges: Annotated[
        Path | None, output_option("--edges", help="Also write an edge list for Cytoscape.")
    ] = None,
    coordinates: Annotated[Path | None, output_option("--map", help="Also write 2-D coordinates.")] = None,
    output: Output = None,
) -> None:
    """Cluster a list of genes, and name the clusters by their shared terms."""
    result = gosim.cluster(data, genes, measure, aspect=aspect, clusters=clusters, linkage=linkage)
    if names:
        emit(result.clusters, names)
    if matrix:
        gosim.write_matrix(result.matrix, matrix)
    if edges:
        emit(result.edges(), edges)
    if coordinates:
        emit(result.map(), coordinates)
    emit(result.table, output)
    tell(result.summary)


@app.command("compare-sets", cls=ListsMeasures)
@with_data
def compare_sets(
    data: "Dataset", sets: Sets, measure: Measure = "hvsm", aspect: Aspect = "BP", output: Output = None
) -> None:
    """Score gene sets against each other."""
    result = gosim.compare_sets(data, sets, measure, aspect=aspect)
    emit(result.table, output)
    tell(result.summary)


@app.command(cls=ListsMeasures)
@with_data
def coherence(
    data: "Dataset",
    sets: Annotated[Path, typer.Argument(help="A list of genes, or named sets in GMT format.")],
    measure: Measure = "hvsm",
    aspect: Aspect = "BP",
    draws: Annotated[int, typer.Option(help="How many random sets to compare with.")] = 999,
    seed: Seed = 0,
    output: Output = None,
) -> None:
    """Test whether a set's genes are more alike than chance."""
    result = gosim.coherence(data, sets, measure, aspect=aspect, draws=draws, seed=seed)
    emit(result.table, output)
    tell(result.summary)


@app.command("cluster-terms", cls=ListsMeasures)
@with_data
def cluster_terms(
    data: "Dataset",
    terms: Annotated[Path, typer.Argument(help="Any file with GO ids in it, such as an enrichment result.")],
    measure: Measure = "wang",
    threshold: Annotated[float, typer.Option(help="Least mean similarity at which groups merge.")] = 0.4,
    representative: Annotated[str, typer.Option(help="A cluster's central term, or its first.")] = "central",
    output: Output = None,
) -> None:
    """Cluster GO terms, with one representative for each cluster."""
    result = gosim.cluster_terms(data, terms, measure, threshold=threshold, representative=representative)
    emit(result.table, output)
    tell(result.summary)
