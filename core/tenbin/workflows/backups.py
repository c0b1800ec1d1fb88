"""One archive of everything in the home folder that cannot be rebuilt, and the way back from it."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from fnmatch import fnmatch
from pathlib import Path

from tenbin.errors import InputError, TenbinError
from tenbin.store import Store, list_runs
from tenbin.store.links import LINKS_FILE
from tenbin.store.runs import is_alive

# Whatever is not named here is kept. Links stay out so that a restore cannot revive one that was revoked.
_LEFT_OUT = ("index", "converted", "locks", "background.log", "tenbin.new*", LINKS_FILE, "replaced-*", ".*")
_SETTINGS = "tenbin.toml"
_MARK = b"Tenbin backup, format 1"


def backup(file: str | Path | None = None) -> Path:
    """Write $TENBIN_HOME to a new ZIP file, as it stood at one moment. Runs and the dashboard may go on meanwhile."""
    store = Store()
    target = Path(file or ".").expanduser()
    if target.is_dir():
        target /= f"tenbin-backup-{_now()}.zip"
    if not store.path.exists():
        raise InputError("{home} holds no store to back up. Check TENBIN_HOME.", home=store.home)
    if target.exists():
        raise InputError("{path} exists already. Choose another name.", path=target)
    if target.resolve().is_relative_to(store.home):
        raise InputError("{path} would be lost together with the store. Choose another folder.", path=target)
    with _scratch(target.parent) as scratch:
        draft = scratch / "archive"
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.comment = _MARK
            for root, path in _snapshot(store, scratch / "snapshot"):
                archive.write(path, path.relative_to(root))
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    return target


def restore(file: str | Path, *, replace: bool = False) -> Path | None:
    """Put a backup into $TENBIN_HOME. With `replace`, what is there moves to a folder, which is returned."""
    store = Store()
    if not replace:
        _require_empty(store)
    store.home.mkdir(parents=True, exist_ok=True)
    with _scratch(store.home) as scratch:
        _unpack(Path(file).expanduser(), scratch)
        list_runs(Store(scratch))  # migrates it, and refuses one from a newer version before anything is moved
        with store.lock("launch"), store.lock("library"), store.lock("store"):
            if not replace:
                _require_empty(store)
            _require_idle(store)
            aside = None
            if present := _contents(store.home):
                aside = Path(tempfile.mkdtemp(prefix=f"replaced-{_now()}-", dir=store.home))
                for path in present:
                    path.rename(aside / path.name)
            for path in _kept(scratch):
                if not (store.home / path.name).exists():  # today's settings stand: they say who has access
                    path.rename(store.home / path.name)
    return aside


def _snapshot(store: Store, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each file to archive, with the folder that its name is relative to."""
    folder.mkdir()
    figures = store.home / "figures"
    # Writers wait only for the plain copy; compressing comes after.
    with store.lock("library"), store.read():
        for path in _kept(store.home):
            if path.is_file():
                shutil.copyfile(path, folder / path.name)
            elif path != figures:
                shutil.copytree(path, folder / path.name, ignore=shutil.ignore_patterns(".staging"))
    yield from ((folder, path) for path in sorted(folder.rglob("*")))
    # A picture never changes, and is written before the run that uses it.
    yield from ((store.home, path) for path in sorted(figures.glob("*.png")))


def _unpack(file: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            if archive.comment != _MARK or Store(folder).path.name not in archive.namelist():
                raise InputError("{path} was not made by `tenbin backup`. Nothing was changed.", path=file)
            archive.extractall(folder)
    except (FileNotFoundError, IsADirectoryError, zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(
            "{path} cannot be read as a backup: {cause}. Nothing was changed.", path=file, cause=error
        ) from None


def _require_empty(store: Store) -> None:
    if _contents(store.home):
        raise InputError(
            "{home} is not empty. Point TENBIN_HOME at a new folder, or add --replace to move its contents aside.",
            home=store.home,
        )


def _require_idle(store: Store) -> None:
    """By the locks, since the store that is to be replaced may be past reading."""
    for lock in (store.home / "locks").glob("run-*.lock"):
        if is_alive(store, job := lock.stem.removeprefix("run-")):
            raise InputError("{job} is still running. Stop it or let it end, then restore.", job=job)


def _kept(home: Path) -> list[Path]:
    return [path for path in home.glob("*") if not any(fnmatch(path.name, pattern) for pattern in _LEFT_OUT)]


def _contents(home: Path) -> list[Path]:
    return [path for path in _kept(home) if path.name != _SETTINGS]


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    """A folder on the same disk as the result, so that the result appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(prefix=".tenbin-", dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        raise TenbinError(
            "Cannot work in {folder}: {cause}\nCheck that it exists and that the disk has room.",
            folder=parent,
            cause=error,
        ) from error


def _now() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}"
