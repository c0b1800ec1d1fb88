"""Opening a user's file, with an error that names it when that fails."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tenbin.errors import InputError
from tenbin.ingest import limits
from tenbin.text import decode

# Office keeps both its pre-2007 formats and its password-protected files in this container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def check_file(path: Path) -> None:
    """Refuse what is missing, empty or too large, without reading it."""
    if not path.exists():
        raise InputError("{path} does not exist.", path=path)
    if not path.is_file():
        raise InputError("{path} is not a file.", path=path)
    size = path.stat().st_size
    if size == 0:
        raise InputError("{path} is empty.", path=path)
    if size > limits.FILE_BYTES:
        raise InputError(
            "{path} is larger than {limit} MB, which is the limit. Split it into smaller files.",
            path=path,
            limit=limits.FILE_BYTES // limits.MEGABYTE,
        )


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the file in whatever goes wrong. Format libraries raise almost any exception on a damaged file."""
    try:
        check_file(path)
        yield
    except InputError as error:
        if "path" in error.values:
            raise
        raise InputError("{path}: {cause}", path=path, cause=error) from error
    except (ImportError, MemoryError):
        raise
    except PermissionError as error:
        raise InputError(
            "{path} cannot be opened. Close it in other programs and check its permissions.", path=path
        ) from error
    except Exception as error:
        raise InputError(
            "{path} is damaged, or is not what its extension says ({cause}). Open it and save it again.",
            path=path,
            cause=str(error)[:200] or type(error).__name__,
        ) from error


def read_text(path: Path) -> str:
    """A text file's content, with Unix line ends."""
    try:
        text = decode(path.read_bytes())
    except UnicodeError as error:
        raise _not_text(path) from error
    if "\0" in text:
        raise _not_text(path)
    return unix_lines(text.lstrip("\ufeff"))


def read_data(path: Path) -> str:
    """A data file's text. One pasted from a chat may still be in its code fence, whose lines count as empty."""
    text = read_text(path)
    if text.startswith("```") and text.rstrip().endswith("\n```"):
        return text[text.index("\n") :].rstrip().removesuffix("```")
    return text


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_office(path: Path, *, parsed_whole: bool = False) -> None:
    """Refuse a DOCX, XLSX or PPTX file that is locked or unpacks past the limit."""
    with path.open("rb") as file:
        if file.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            raise InputError(
                "{path} is encrypted or in an old Office format. Save it again as {suffix}, with no password.",
                path=path,
                suffix=path.suffix.lower(),
            )
        # zipfile never yields more of a member than its declared size.
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
    limits.check_unpacked(path, sum(member.file_size for member in members))
    if parsed_whole:
        xml = sum(member.file_size for member in members if member.filename.endswith((".xml", ".rels")))
        limits.check_unpacked(path, xml, limits.PARSED_BYTES)


def _not_text(path: Path) -> InputError:
    return InputError("{path} cannot be read as text. Save it again as UTF-8.", path=path)
