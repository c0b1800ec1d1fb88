"""DuckDB: migrations and queries. The only place with SQL."""

from tenbin.store.database import Store
from tenbin.store.inputs import load_corpus, load_questions
from tenbin.store.results import ScoreGrid, Status, load_cells, score_grid, usage_grid
from tenbin.store.runs import Run, RunSpec, find_run, get_run, list_runs

__all__ = [
    "Run",
    "RunSpec",
    "ScoreGrid",
    "Status",
    "Store",
    "find_run",
    "get_run",
    "list_runs",
    "load_cells",
    "load_corpus",
    "load_questions",
    "score_grid",
    "usage_grid",
]
