from tests.downloads.mirror import mirror  # noqa: F401
