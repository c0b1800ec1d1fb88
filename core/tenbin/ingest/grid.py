"""Finding the table in rows of cells: its header, below any title, and the rows under it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.text import column_key

NumberedCells = tuple[int, list[str]]
NumberedObject = tuple[int, Mapping[str, JsonValue]]

HEADER_WITHIN = 30  # rows that are not empty


def header_fit(cells: Sequence[str], expected: set[str]) -> tuple[int, int]:
    """How much a row looks like the header: its expected names, then its distinct cells."""
    keys = {column_key(cell) for cell in cells if cell.strip()}
    return len(keys & expected), len(keys)


def find_header(top: Sequence[NumberedCells], expected: set[str], required: set[str] | None = None) -> int:
    """The header's place among the top rows. One with a required name beats data that happens to say "No"."""
    fits = [header_fit(cells, expected) for _, cells in top]
    able = [header_fit(cells, required or set())[0] > 0 for _, cells in top]
    if any(able):
        fits = [fit if is_able else (0, 0) for fit, is_able in zip(fits, able, strict=True)]
    names, width = max(fits)
    # A header may leave a cell or two blank, as over an index; a title leaves most of them.
    return next(index for index, fit in enumerate(fits) if fit[0] == names and fit[1] * 2 > width)


def grid_objects(
    path: Path, grid: Iterable[NumberedCells], expected: set[str], required: set[str], *, ragged: bool
) -> Iterator[NumberedObject]:
    """The rows under the header, by column name. Unless `ragged`, a row that is wider than the header is an error."""
    rows = iter(grid)
    top = list(islice(rows, HEADER_WITHIN))
    if not top:
        return
    start = find_header(top, expected, required)
    header_number, header = top[start]
    header = [cell.strip() for cell in header]
    check_distinct(path, header_number, filter(None, header))
    named = {index: name for index, name in enumerate(header) if name}
    yield header_number, dict.fromkeys(named.values())
    for number, cells in chain(top[start + 1 :], rows):
        if not ragged and any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                "{path}, row {row} has {found} cells, but the header has {wanted}."
                " Put double quotes around a cell that holds the separator.",
                path=path,
                row=number,
                found=len(cells),
                wanted=len(header),
            )
        if [cell.strip() for cell in cells] != header:  # files joined end to end repeat it
            yield (
                number,
                {
                    named.get(index, f"column {index + 1}"): cell
                    for index, cell in enumerate(cells)
                    if index in named or cell.strip()
                },
            )


def check_distinct(path: Path, row: int, names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if (key := column_key(name)) in seen:
            raise InputError(
                "{path}, row {row}: '{first}' and '{second}' name the same column. Rename or delete one.",
                path=path,
                row=row,
                first=seen[key],
                second=name,
            )
        seen[key] = name
