"""A run as a table: one row for each answer."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from tenbin.metrics import criterion_results
from tenbin.records import Answer, Cell, MetricInfo, Question, Score
from tenbin.report.i18n import t
from tenbin.report.tables import Columns, write_table
from tenbin.store import Run, Store, load_cells, load_questions

_BATCH = 2000  # answers held at a time

_PLAIN = {
    "variant": str,
    "id": str,
    "repeat": int,
    "question": str,
    "reference": str,
    "answer": str,
    "category": str,
    "error": str,
}
_BY_METRIC = {"scores": float, "passed": bool, "reasons": str, "judges": str}
_USAGE = {"input_tokens": int, "output_tokens": int, "latency": float, "cost": float}


def export_run(store: Store, run: Run, file: BinaryIO, format: str, variants: Sequence[str] | None = None) -> None:
    """Write the run's rows. Formats with columns spread the mappings out, as in `scores.faithfulness`."""
    rows = export_rows(store, run, variants)
    write_table(file, format, _columns(run), rows if format == "jsonl" else map(_spread, rows))


def export_rows(store: Store, run: Run, variants: Sequence[str] | None = None) -> Iterator[dict[str, Any]]:
    """Every planned answer of these variants (by default all), run or not, by variant, question and repeat."""
    questions = load_questions(store, run.spec.dataset)
    not_run = Answer(error=run.message or t("Not run yet. Running the experiment again finishes it."))
    stride = max(1, _BATCH // run.spec.repeats)
    for variant in run.spec.variants if variants is None else variants:
        for start in range(0, len(questions), stride):
            positions = range(start, min(start + stride, len(questions)))
            cells = {(cell.position, cell.repeat): cell for cell in load_cells(store, run, [variant], positions)}
            for position, repeat in itertools.product(positions, range(run.spec.repeats)):
                if cell := cells.get((position, repeat)):
                    yield _row(run, questions[position], cell)
                elif variant not in run.dropped:
                    cell = Cell(variant=variant, position=position, repeat=repeat, answer=not_run, scores={})
                    yield _row(run, questions[position], cell)


def _row(run: Run, question: Question, cell: Cell) -> dict[str, Any]:
    metrics, reference = run.spec.metrics, question.reference
    values = {name: score.value for name, score in cell.scores.items() if score.status == "scored"}
    reasons = {name: score.reason or None for name, score in cell.scores.items()}
    return {
        "variant": cell.variant,
        "id": question.id,
        "repeat": cell.repeat,
        "question": question.question,
        "reference": reference[0] if len(reference) == 1 else list(reference) or None,
        "answer": cell.answer.text,
        "contexts": [{"source": passage.source, "text": passage.text} for passage in cell.answer.contexts or ()],
        "scores": {metric.name: values.get(metric.name) for metric in metrics},
        "passed": {metric.name: metric.passes(values.get(metric.name)) for metric in metrics},
        "error": _error(cell),
        "reasons": {metric.name: reasons.get(metric.name) for metric in metrics},
        "judges": {metric.name: metric.judge for metric in metrics},
        "criteria": {metric.name: _criteria(metric, cell) for metric in metrics if metric.criteria},
        "details": {name: score.details for name, score in cell.scores.items() if score.details},
        "category": question.category,
        "usage": dict(cell.answer.usage),
    } | ({"partial": cell.variant in run.dropped} if run.spec.experiment.race else {})


def _criteria(metric: MetricInfo, cell: Cell) -> dict[str, bool | None]:
    results = criterion_results(cell.scores.get(metric.name, Score()))
    return dict.fromkeys(metric.criteria) | {result.name: result.met for result in results}


def _error(cell: Cell) -> str | None:
    failure = cell.answer.error
    causes = [
        f"{name}: {score.reason}"
        for name, score in cell.scores.items()
        if score.status == "unscored" and not (failure and failure in score.reason)
    ]
    return "\n".join(filter(None, [failure, *sorted(causes)])) or None


def _columns(run: Run) -> Columns:
    by_metric = {f"{key}.{metric.name}": kind for key, kind in _BY_METRIC.items() for metric in run.spec.metrics}
    by_metric |= {f"criteria.{metric.name}.{name}": bool for metric in run.spec.metrics for name in metric.criteria}
    race = {"partial": bool} if run.spec.experiment.race else {}
    return _PLAIN | race | by_metric | {"contexts": str} | {f"usage.{name}": kind for name, kind in _USAGE.items()}


def _spread(row: dict[str, Any]) -> dict[str, Any]:
    criteria = {f"criteria.{key}.{name}": met for key, each in row["criteria"].items() for name, met in each.items()}
    return (
        row | criteria | {f"{key}.{name}": value for key in (*_BY_METRIC, "usage") for name, value in row[key].items()}
    )
