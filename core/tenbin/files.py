"""Writing a file whole or not at all, since another process may be reading it."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tenbin.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    try:
        if path.exists() and not path.is_file():  # a pipe or device cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".tenbin-{secrets.token_hex(4)}.part")  # hidden from those who list the folder
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            "Cannot write {path}: {cause}. Check that its folder exists and has room, and that it is not open.",
            path=path,
            cause=error.strerror,
        ) from None


def write_whole(path: Path, data: bytes) -> None:
    """For Tenbin's own files, whose folder is made if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)
