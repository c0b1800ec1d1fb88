"""A folder of users' files as Markdown documents."""

from pathlib import Path
from typing import Literal

from tenbin.errors import InputError
from tenbin.ingest.files import read_text, reading
from tenbin.records import Document, Progress, no_progress

Structure = Literal["plain", "markdown"]


def read_documents(
    path: Path, *, structure: Structure = "markdown", progress: Progress = no_progress, cache: Path | None = None
) -> list[Document]:
    files = (
        sorted(file for file in path.rglob("*") if file.is_file() and not file.name.startswith((".", "~$")))
        if path.is_dir()
        else [path]
    )
    if not files:
        raise InputError("{path} holds no documents.", path=path)
    root = path if path.is_dir() else path.parent
    return [Document(path=file.relative_to(root).as_posix(), text=read_document(file).text) for file in files]


def read_document(path: Path) -> Document:
    with reading(path):
        return Document(path=path.name, text=read_text(path))
