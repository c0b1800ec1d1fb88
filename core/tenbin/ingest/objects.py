"""Formats whose rows name their own columns: JSON, JSON Lines and Parquet."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate, chain, count
from pathlib import Path

from pydantic import JsonValue
from pydantic_core import to_json

from tenbin.errors import InputError
from tenbin.ingest import limits
from tenbin.ingest.files import read_data
from tenbin.ingest.grid import NumberedObject

_BATCH = 64
_OBJECTS_IN_A_ROW = 10
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NOT_SPACE = re.compile(r"\S")


def _number_as_typed(text: str) -> float | str:
    """1.10 may be a version, so a number that would be printed otherwise is kept as text."""
    return float(text) if repr(float(text)) == text else text


def _decoder(path: Path) -> json.JSONDecoder:
    objects = count(1)

    def counted(value: JsonValue) -> JsonValue:
        """A list of rows is parsed in one piece, so stop early; a row may hold some passages and turns."""
        limits.check_table(path, next(objects) // _OBJECTS_IN_A_ROW, 0)
        return value

    return json.JSONDecoder(
        object_hook=counted,
        parse_float=_number_as_typed,
        parse_constant=lambda name: None if name == "NaN" else name,  # pandas writes NaN for an empty cell
        strict=False,
    )


def read_json(path: Path) -> Iterator[NumberedObject]:
    """One object a line, or one JSON value that holds the rows. People use either extension for both."""
    text = read_data(path)
    for line, value, alone in _values(path, text):
        whole_file = alone and (isinstance(value, list) or path.suffix.lower() == ".json")
        for number, row in enumerate(_rows_in(value), 1) if whole_file else [(line, value)]:
            if not isinstance(row, dict):
                raise InputError(
                    '{path}, row {row}: expected an object that names its columns, such as {{"question": "…"}}.',
                    path=path,
                    row=number,
                )
            yield number, row


def _values(path: Path, text: str) -> Iterator[tuple[int, JsonValue, bool]]:
    """Each top-level value, with its line and whether it is the only one."""
    decoder = _decoder(path)
    line, counted = 1, 0
    start = first = _NOT_SPACE.search(text)
    while start:
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            raise InputError(
                "{path}, line {line}: this is not valid JSON ({cause}).",
                path=path,
                # An unfinished line is noticed only on the next one.
                line=line if path.suffix.lower() != ".json" and text[counted] == "{" else error.lineno,
                cause=error.msg,
            ) from error
        if _SURROGATE_ESCAPE.search(text, counted, end) and _SURROGATE.search(json.dumps(value, ensure_ascii=False)):
            raise InputError(
                "{path}, line {line}: a text holds half of a character, as when an emoji is cut. Delete that escape.",
                path=path,
                line=line,
            )
        following = _NOT_SPACE.search(text, end)
        yield line, value, start is first and not following
        start = following


def _rows_in(value: JsonValue) -> list[JsonValue]:
    """The rows of a list, of an object wrapped around one, or of the layouts that pandas and `datasets` write."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = {name: item for name, item in value.items() if isinstance(item, list)}
    objects = {name: item for name, item in value.items() if isinstance(item, dict)}
    if "columns" in lists and "data" in lists:
        names = [str(name) for name in lists["columns"]]
        return [dict(zip(names, row, strict=True)) if isinstance(row, list) else row for row in lists["data"]]
    wrapped = [
        item
        for name, item in lists.items()
        if name not in ("history", "contexts") and item and isinstance(item[0], dict)
    ]
    if len(wrapped) == 1 and "question" not in value:
        return wrapped[0]
    if len(lists) == len(value) and len({len(item) for item in lists.values()}) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if objects and len(objects) == len(value):
        if all(key.isdigit() for key in objects):
            return list(objects.values())
        indexes = dict.fromkeys(index for column in objects.values() for index in column)
        if all(index.isdigit() for index in indexes):
            return [{name: column.get(index) for name, column in objects.items()} for index in indexes]
    return [value]


def read_parquet(path: Path) -> Iterator[NumberedObject]:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(path) as file:
        metadata = file.metadata
        names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        limits.check_table(path, metadata.num_rows, metadata.num_rows * len(names))
        limits.check_unpacked(path, sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups)))
        # The metadata counts a repeated value once, so measure the rows before keeping any.
        for unpacked in accumulate(batch.nbytes for batch in file.iter_batches(_BATCH, columns=names)):
            limits.check_unpacked(path, unpacked)
        yield 0, dict.fromkeys(names)
        decoder = _decoder(path)
        batches = (to_json(batch.to_pylist()).decode() for batch in file.iter_batches(_BATCH, columns=names))
        yield from enumerate(chain.from_iterable(map(decoder.decode, batches)), 1)
