"""Finding local models: in a folder, in the Hugging Face cache, or by downloading them once."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from logging import ERROR
from pathlib import Path
from typing import Any, TypeVar

from tenbin.digest import digest
from tenbin.errors import SetupError

Model = TypeVar("Model")

# Repositories hold the same weights in several formats, of which one is enough.
_FILES = ["*.json", "*.txt", "*.model", "*.jinja", "*.safetensors"]
_OLDER_WEIGHTS = ["*pytorch_model*.bin"]
_OTHER_FORMATS = ["onnx/*", "openvino/*", "runs/*", "original/*", "consolidated*"]

# One model works at a time: each uses every core, and neither loading nor tokenizers are thread-safe.
_turn = threading.RLock()


def model_identity(name: str) -> str:
    """What stands for the model in cache keys. A folder's identity changes when its files do."""
    name = name.removeprefix("local:")
    if not (folder := _own_folder(name)):
        return name
    files = sorted((path.relative_to(folder).as_posix(), path.stat()) for path in folder.rglob("*") if path.is_file())
    return digest(str(folder), [(path, stat.st_size, stat.st_mtime_ns) for path, stat in files])


@contextmanager
def use_model(name: str, load: Callable[[str], Model]) -> Iterator[Model]:
    """Sole use of what `load` makes of the model's folder. It is loaded once and kept."""
    with _turn:
        model: Model = _loaded(name.removeprefix("local:"), model_identity(name), load)
        yield model


@lru_cache(maxsize=8)
def _loaded(name: str, identity: str, load: Callable[[str], Any]) -> Any:
    folder = _own_folder(name) or _hub_folder(name)

    from transformers.utils import logging

    logging.set_verbosity(ERROR)
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return load(str(folder))
    except Exception as error:  # each format and architecture has exceptions of its own
        raise SetupError(
            "Cannot load the model '{name}' from {folder}: {cause}", name=name, folder=folder, cause=_brief(error)
        ) from error


def _own_folder(name: str) -> Path | None:
    candidates = [Path(name).expanduser()]
    if shelf := os.environ.get("TENBIN_MODELS"):
        candidates += [Path(shelf).expanduser() / part for part in (name, Path(name).name)]
    return next((folder.resolve() for folder in candidates if name and folder.is_dir()), None)


def _hub_folder(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import LocalEntryNotFoundError

    def fetch(*, offline: bool) -> Path | None:
        for patterns, weights in ((_FILES, "*.safetensors"), (_OLDER_WEIGHTS, "*.bin")):
            folder = Path(
                snapshot_download(
                    name, allow_patterns=patterns, ignore_patterns=_OTHER_FORMATS, local_files_only=offline
                )
            )
            if any(folder.glob(weights)):
                return folder
        return None

    try:
        try:
            folder = fetch(offline=True)
        except LocalEntryNotFoundError:
            folder = None
        folder = folder or fetch(offline=False)
    except Exception as error:  # the hub's errors, its HTTP client's and the disk's share no base
        raise SetupError(
            "Cannot get the model '{name}' from Hugging Face: {cause}\nCheck the name and the connection. To work "
            "offline, give the path of a model's folder, or put it in a folder named '{short}' inside the folder "
            "that TENBIN_MODELS names.",
            name=name,
            short=Path(name).name,
            cause=_brief(error),
        ) from error
    if not folder:
        raise SetupError("The model '{name}' has no safetensors or PyTorch weights.", name=name)
    return folder


def _brief(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
