"""The largest inputs gosim takes. Each is set above real use, and docs/inputs.md lists them."""

UPLOAD_BYTES = 500 << 20
UPLOAD_TEXT_BYTES = 2 << 30  # once decompressed
FILE_TEXT_BYTES = 64 << 30  # NCBI's gene2go for all species fits
ONTOLOGY_BYTES = 512 << 20
ONTOLOGY_LINES = 3_000_000  # of the tags in use; go.obo has a quarter of a million
WORKBOOK_BYTES = 256 << 20  # once decompressed; a workbook cannot be streamed
SHEET_CELLS = 20_000_000
LINE_BYTES = 4 << 20
COLUMNS = 20_000
ROWS = 20_000_000  # lines of an upload or of a table held in memory; STRING has 13 million human links
STREAMED_ROWS = 1_000_000_000
TABLE_CELLS = 100_000_000
LIST_BYTES = 32 << 20  # gene lists and term sets
GENES = 5_000_000
ANNOTATIONS = 50_000_000  # distinct ones


def size_text(size: int) -> str:
    return f"{size / (1 << 30):g} GB" if size >= 1 << 30 else f"{size / (1 << 20):g} MB"
