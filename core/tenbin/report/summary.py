"""A run and an estimate as plain text, for the terminal."""

import shlex
from contextlib import suppress

import numpy as np

from tenbin.errors import InputError
from tenbin.report.caveats import caveat_lines, incomplete_line
from tenbin.report.columns import text_table, width_of
from tenbin.report.names import format_cost
from tenbin.report.verdict import questions_needed_line, verdict_sentence
from tenbin.runs import Estimate
from tenbin.store import Run, ScoreGrid, Status, Store, score_grid
from tenbin.store.results import unscored_causes
from tenbin.workflows.compare import Side, compare_sides

_WIDEST = 120  # columns


def run_summary(store: Store, run: Run) -> str:
    names = sorted(run.spec.variants, key=run.dropped.__contains__)
    lines = [
        f"{run.experiment}, run {run.id}: {run.spec.size:,} questions, "
        f"{run.calls:,} calls, cost {format_cost(run.cost)}",
        "",
        _results(store, run),
        "",
        *(f"Adapted to {note}." for note in run.adaptations),
        *(f"Unscored ({count:,}): {cause}" for cause, count in unscored_causes(store, run, limit=5)),
    ]
    if run.spec.experiment.race:
        left = ", ".join(name for name in names if name not in run.dropped)
        lines.append(f"Still in the race: {left}. This is a selection, not a planned comparison.")
    elif len(names) == 2:
        with suppress(InputError):  # nothing is paired, as the table has shown
            comparison = compare_sides(store, Side(run, names[0]), Side(run, names[1]))
            lines += filter(None, [verdict_sentence(comparison), questions_needed_line(comparison)])
            lines += (line for line in caveat_lines(comparison) if line != incomplete_line(run))  # said apart
    if len(names) > 1:
        lines.append(f"Next: `tenbin ui`, or `tenbin compare {shlex.join([run.experiment, *names[:2]])}`.")
    return "\n".join(lines).rstrip()


def estimate_summary(estimate: Estimate) -> str:
    rows = [
        [name, f"{spend.calls:,}", f"{spend.input_tokens:,}", f"{spend.output_tokens:,}", format_cost(spend.cost)]
        for name, spend in (*estimate.by_model.items(), ("total", estimate.total))
    ]
    table = text_table([["model", "calls", "input tokens", "output tokens", "cost"], *rows])
    return f"{table}\n\nPaid calls only, less cached ones. Tokens and cost are rough. Nothing was paid."


def _results(store: Store, run: Run) -> str:
    """A row for each variant; where that is too wide, a row for each metric; where that is too, a table for each."""
    grids = [score_grid(store, run, metric.name) for metric in run.spec.metrics]
    rows = [["", *(grid.metric.name for grid in grids)], ["judge", *(grid.metric.judge or "-" for grid in grids)]]
    for index, name in enumerate(run.spec.variants):
        partial = f" (partial: dropped after {run.dropped[name]})" if name in run.dropped else ""
        rows.append([name + partial, *(_result(grid, index) for grid in grids)])
    for table in (text_table(rows), text_table(list(zip(*rows, strict=True)))):
        if max(map(width_of, table.splitlines())) <= _WIDEST:
            return table
    return "\n\n".join(text_table([[row[0], row[column]] for row in rows]) for column in range(1, len(grids) + 1))


def _result(grid: ScoreGrid, variant: int) -> str:
    if grid.variants[variant] == grid.metric.baseline:
        return "baseline"
    status = grid.status[variant]
    unscored = int(np.sum(status == Status.UNSCORED))
    if not (status == Status.SCORED).any():
        return f"{unscored:,} unscored" if unscored else "not applicable" if status.any() else "not run"
    means, rates = (np.ma.masked_invalid(values[variant]).mean(axis=1) for values in (grid.values, grid.passed))
    parts = [f"{rates.mean():.1%} pass"] if rates.count() else []
    level = f"mean {means.mean():.2f}" if grid.metric.baseline is None else f"win rate {means.mean():.1%}"
    parts += [level, f"n={means.count():,}"]
    return ", ".join([*parts, f"{unscored:,} unscored"] if unscored else parts)
