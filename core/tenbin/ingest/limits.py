"""How much Tenbin reads. Past a limit the refusal comes before the work."""

from pathlib import Path

from tenbin.errors import InputError

MEGABYTE = 1_000_000
FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
PARSED_BYTES = 100 * MEGABYTE  # of what is parsed in one piece, which takes ten times its size in memory
ROWS = 200_000
CELLS = 5_000_000
PAGES = 2_000


def check_unpacked(path: Path, size: int, limit: int = UNPACKED_BYTES) -> None:
    if size > limit:
        raise InputError(
            "{path} unpacks to more than {limit} MB, which is the limit. Split it into smaller files.",
            path=path,
            limit=limit // MEGABYTE,
        )


def check_table(path: Path, rows: int, cells: int) -> None:
    if rows > ROWS or cells > CELLS:
        raise InputError(
            "{path} has more than {rows} rows or {cells} cells, which is the limit. Split it into smaller files.",
            path=path,
            rows=f"{ROWS:,}",
            cells=f"{CELLS:,}",
        )


def check_pages(path: Path, pages: int) -> None:
    if pages > PAGES:
        raise InputError(
            "{path} has {pages} pages, and the limit is {limit}. Split it into smaller files.",
            path=path,
            pages=f"{pages:,}",
            limit=f"{PAGES:,}",
        )
