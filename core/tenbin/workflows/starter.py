"""A small experiment to edit into one's own."""

import shutil
from pathlib import Path

from tenbin.errors import InputError
from tenbin.text import Language
from tenbin.workflows.demo import project_file

_QUESTIONS = 10


def init(folder: str | Path = ".", *, lang: Language = "en") -> Path:
    """Write an experiment with sample questions and documents, and return its path. Nothing is overwritten."""
    demo = project_file("data") / lang
    experiment, questions, documents = (
        Path(folder, name) for name in ("experiment.yaml", "questions.csv", "documents")
    )
    if taken := [path for path in (experiment, questions, documents) if path.exists()]:
        raise InputError("{path} exists already. Name a new folder: tenbin init FOLDER", path=taken[0])
    try:
        shutil.copytree(demo / "handbook", documents, copy_function=shutil.copyfile)
        shutil.copyfile(demo / "starter" / "experiment.yaml", experiment)
        lines = (demo / "questions.csv").read_text("utf-8").splitlines(keepends=True)
        questions.write_text("".join(lines[: _QUESTIONS + 1]), "utf-8-sig")  # Excel needs the mark to read UTF-8
    except OSError as error:
        raise InputError("{path}: {cause}", path=folder, cause=error.strerror) from None
    return experiment
