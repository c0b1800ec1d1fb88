"""A user's file, or a folder of them, as documents."""

import hashlib
import logging
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache as once
from functools import partial
from pathlib import Path

from tenbin.digest import digest
from tenbin.errors import InputError
from tenbin.files import write_whole
from tenbin.ingest.convert import Conversion, Structure, convert
from tenbin.ingest.figures import with_figure_marks
from tenbin.ingest.files import reading
from tenbin.records import Document, Progress, no_progress
from tenbin.text import well_formed

logger = logging.getLogger(__name__)

# Hidden files, Office's lock and scratch files, and what Windows and macOS leave in a folder.
_SYSTEM_FILE = re.compile(r"(?is)(\.|~\$).*|~.*\.tmp|.*Zone\.Identifier|thumbs\.db|desktop\.ini|__macosx|icon\r")
# What a Markdown or HTML page keeps beside it.
_ASSETS = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".css", ".js", ".woff", ".woff2"}
_CONTENT = re.compile(r"^(?!<!-- page \d+ -->$).*\S", re.MULTILINE)


# Told of what is left unread in files that could otherwise be read.
Warn = Callable[[InputError], None]


def read_documents(
    path: Path,
    *,
    structure: Structure = "markdown",
    progress: Progress = no_progress,
    cache: Path | None = None,
    warn: Warn = logger.warning,
    allow_scans: bool = False,
) -> list[Document]:
    """Every document in a folder and below it, in order of path, or the one file. One error names all that fail."""
    read = partial(read_document, structure=structure, cache=cache, warn=warn, allow_scans=allow_scans)
    if not path.is_dir():
        return [read(path)]
    files = dict(sorted((_composed(file.relative_to(path).as_posix()), file) for file in _files(path, frozenset())))
    if assets := [name for name, file in files.items() if file.suffix.lower() in _ASSETS]:
        warn(
            InputError("{path}: pictures, styles and scripts are not read: {names}", path=path, names=", ".join(assets))
        )
        files = {name: file for name, file in files.items() if file.suffix.lower() not in _ASSETS}
    if not files:
        raise InputError("{path} holds no documents.", path=path)
    documents: list[Document] = []
    failures: list[InputError] = []
    for done, (name, file) in enumerate(files.items()):
        progress("Reading documents", done, len(files))
        try:
            documents.append(Document(path=name, text=read(file).text))
        except InputError as error:
            failures.append(error)
    progress("Reading documents", len(files), len(files))
    if failures:
        raise _together(failures)
    return documents


def read_document(
    path: Path,
    *,
    structure: Structure = "markdown",
    cache: Path | None = None,
    warn: Warn = logger.warning,
    allow_scans: bool = False,
) -> Document:
    """One file's text. `cache` is a folder that keeps conversions. With `allow_scans`, a scan is only warned of."""
    with reading(path):
        entry = cache / f"{_cache_key(path, structure)}.json" if cache else None
    if entry and entry.exists():
        result = Conversion.model_validate_json(entry.read_bytes())
    else:
        with reading(path):
            result = with_figure_marks(path) if structure == "vision" else convert(path, structure)
        if entry:
            write_whole(entry, result.model_dump_json().encode())
    _check_has_text(path, result, warn, allow_scans)
    return Document(path=_composed(path.name), text=result.text)


def _check_has_text(path: Path, result: Conversion, warn: Warn, allow_scans: bool) -> None:
    scan = len(result.scanned_pages) * 2 > result.pages
    if scan and not allow_scans:
        raise InputError(
            "{path} is scanned: its pages are pictures with no text. Run OCR on it first, or use `structure: vision`.",
            path=path,
        )
    if not scan and not _CONTENT.search(result.text):
        raise InputError("{path} holds no text.", path=path)
    if result.scanned_pages:
        pages = ", ".join(map(str, result.scanned_pages))
        warn(
            InputError(
                "{path}: these pages are pictures, and any text in them is not read: {pages}", path=path, pages=pages
            )
        )


def _files(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link back to a folder that is being read
        return
    try:
        entries = list(folder.iterdir())
    except OSError as error:
        raise InputError("{path}: {cause}", path=folder, cause=error.strerror) from error
    for entry in entries:
        if not _SYSTEM_FILE.fullmatch(entry.name):
            yield from _files(entry, above | {real}) if entry.is_dir() else [entry]


def _composed(name: str) -> str:
    """macOS stores ガ as カ and a mark, which no `source` typed in a dataset would equal."""
    if well_formed(name) != name:
        raise InputError(
            "{path}: the name is garbled, as when a ZIP file from Windows is unpacked in another encoding. Rename it.",
            path=name,
        )
    return unicodedata.normalize("NFC", name)


def _together(errors: list[InputError]) -> InputError:
    """One error with a line for each, nested so that every line can still be translated."""
    if len(errors) == 1:
        return errors[0]
    half = len(errors) // 2
    return InputError("{first}\n{second}", first=_together(errors[:half]), second=_together(errors[half:]))


def _cache_key(path: Path, structure: Structure) -> str:
    return digest(_readers_version(), path.suffix.lower(), structure, hashlib.sha256(path.read_bytes()).hexdigest())


@once
def _readers_version() -> str:
    """Changes with the readers' code, so that an upgrade never serves an older conversion."""
    here = Path(__file__).parent
    return digest([source.read_text("utf-8") for source in (here.parent / "text.py", *sorted(here.rglob("*.py")))])
