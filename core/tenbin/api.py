"""The functions behind `import tenbin` that take a file where the layers below take a plan."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from tenbin.ingest import read_document, read_questions
from tenbin.ingest.table import looks_like_table
from tenbin.records import Document, Progress, Question, no_progress
from tenbin.report.datasets import check_output, save_output
from tenbin.runs import Estimate, Limits, estimate_plan, plan_file, run_plan
from tenbin.store import Run, Store
from tenbin.workflows.generate import Generation, generate_questions, read_order


def run(
    file: str | Path,
    *,
    fresh: bool = False,
    budget: float | None = None,
    concurrency: int | None = None,
    progress: Progress = no_progress,
) -> Run:
    """Run an experiment, or resume its unfinished run. `Run.complete` says whether every row was scored."""
    return run_plan(
        Store(), plan_file(Path(file), progress), Limits(budget, concurrency), fresh=fresh, progress=progress
    )


def estimate(file: str | Path, *, fresh: bool = False) -> Estimate:
    """The paid calls, tokens and cost that `run` would take. Nothing is paid."""
    return estimate_plan(Store(), plan_file(Path(file)), fresh=fresh)


def inspect(file: str | Path, *, kind: Literal["dataset", "document"] | None = None) -> list[Question] | Document:
    """A file as Tenbin reads it. By default tables are datasets, and the rest are documents."""
    path = Path(file)
    return read_questions(path) if kind == "dataset" or (not kind and looks_like_table(path)) else read_document(path)


def generate(
    documents: str | Path,
    *,
    model: str,
    count: int = 20,
    output: str | Path | None = None,
    overwrite: bool = False,
    existing: Sequence[str | Path] | str | Path = (),
    seed: int = 0,
    budget: float | None = None,
    concurrency: int | None = None,
    progress: Progress = no_progress,
) -> Generation:
    """Draft questions from a folder or file. `Generation.shortfall` says why, if there are fewer than `count`."""
    store, source = Store(), Path(documents)
    known = [Path(path) for path in ([existing] if isinstance(existing, str | Path) else existing)]
    if output:
        check_output(Path(output), source, known, overwrite=overwrite)
    order = read_order(store, source, model, count, seed, known, progress)
    generation = generate_questions(store, order, Limits(budget, concurrency), progress=progress)
    if output and generation.questions:
        save_output(Path(output), generation.questions, source, overwrite=overwrite)
    return generation
