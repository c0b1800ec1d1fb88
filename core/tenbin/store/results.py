"""Reading a run's answers and scores: as arrays for statistics, or as whole cells for people."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tenbin.records import Answer, Cell, MetricInfo, Score, Usage
from tenbin.store.database import Store, among, json_text
from tenbin.store.runs import Run


class Status(IntEnum):
    PENDING = 0
    SCORED = 1
    UNSCORED = 2
    NOT_APPLICABLE = 3


@dataclass(frozen=True)
class ScoreGrid:
    """One metric's scores, indexed [variant, question, repeat]. A value is NaN unless its status is SCORED."""

    metric: MetricInfo
    variants: list[str]
    values: NDArray[np.float64]
    status: NDArray[np.int8]

    @property
    def passed(self) -> NDArray[np.float64]:
        """1 or 0, and NaN where there is no value or no pass mark."""
        levels, index = np.unique(self.values, return_inverse=True)
        verdicts = [None if np.isnan(level) else self.metric.passes(level) for level in levels]
        return np.array(verdicts, dtype=np.float64)[index].reshape(self.values.shape)


def score_grid(store: Store, run: Run, metric: str | None = None) -> ScoreGrid:
    return score_grids(store, [(run, run.spec.metric(metric))])[0]


def score_grids(store: Store, wanted: Sequence[tuple[Run, MetricInfo]]) -> list[ScoreGrid]:
    """A grid for each run and metric, from one query."""
    shapes = [_shape(run) for run, _ in wanted]
    starts = np.cumsum([0, *map(math.prod, shapes)]).tolist()
    # All grids lie end to end in one array, in which the query finds each score's place.
    places = [
        {"run": run.id, "metric": metric.name, "variant": name, "start": start + index * size * step, "step": step}
        for (run, metric), start, (_, size, step) in zip(wanted, starts, shapes, strict=False)
        for index, name in enumerate(run.spec.variants)
    ]
    shape = '[{"run": "VARCHAR", "metric": "VARCHAR", "variant": "VARCHAR", "start": "BIGINT", "step": "BIGINT"}]'
    with store.read() as connection:
        found = connection.execute(
            f"""SELECT start + position * step + repeat AS place, coalesce(value, 'NaN') AS value,
                       list_position({[status.name.lower() for status in Status]}, status) - 1 AS status
                FROM scores JOIN (SELECT unnest(from_json(?, '{shape}'), max_depth := 2))
                USING (run, metric, variant)""",
            [json_text(places)],
        ).fetchnumpy()
    values, status = np.full(starts[-1], np.nan), np.full(starts[-1], Status.PENDING, np.int8)
    place = np.asarray(found["place"])
    values[place], status[place] = found["value"], found["status"]
    return [
        ScoreGrid(metric, list(run.spec.variants), values[start:end].reshape(size), status[start:end].reshape(size))
        for (run, metric), start, end, size in zip(wanted, starts, starts[1:], shapes, strict=False)
    ]


def usage_grid(store: Store, run: Run) -> dict[str, NDArray[np.float64]]:
    """Each field of the answers' Usage, indexed [variant, question, repeat]; NaN where unknown."""
    with store.read() as connection:
        found = connection.execute(
            f"""SELECT list_position(from_json(?, '["VARCHAR"]'), variant) - 1 AS variant, position, repeat,
                {", ".join(Usage.model_fields)} FROM answers WHERE run = ?""",
            [json_text(list(run.spec.variants)), run.id],
        ).fetchnumpy()
    index = tuple(np.asarray(found.pop(axis)) for axis in ("variant", "position", "repeat"))
    grids = {}
    for name, values in found.items():
        grids[name] = np.full(_shape(run), np.nan)
        grids[name][index] = np.ma.filled(np.ma.asarray(values, dtype=np.float64), np.nan)
    return grids


def _shape(run: Run) -> tuple[int, int, int]:
    return len(run.spec.variants), run.spec.size, run.spec.repeats


def load_cells(
    store: Store, run: Run, variants: Sequence[str] | None = None, positions: Sequence[int] | None = None
) -> list[Cell]:
    """The stored cells of these variants and questions (by default all), by variant, question and repeat."""
    names = list(run.spec.variants if variants is None else variants)
    where = f"run = ? AND {among('variant')}"
    parameters = [run.id, json_text(names)]
    if positions is not None:
        where += f" AND {among('position', 'INTEGER')}"
        parameters.append(json_text([int(position) for position in positions]))
    with store.read() as connection:
        answers = connection.execute(
            f"""SELECT variant, position, repeat, text, contexts, error, {", ".join(Usage.model_fields)}
                FROM answers WHERE {where}""",
            parameters,
        ).fetchall()
        score_rows = connection.execute(
            f"SELECT variant, position, repeat, metric, status, value, reason, details FROM scores WHERE {where}",
            parameters,
        ).fetchall()
    scores: dict[tuple[str, int, int], dict[str, Score]] = defaultdict(dict)
    for variant, position, repeat, metric, status, value, reason, details in score_rows:
        score = Score(status=status, value=value, reason=reason, details=json.loads(details) if details else {})
        scores[variant, position, repeat][metric] = score
    order = {name: index for index, name in enumerate(names)}
    answers.sort(key=lambda row: (order[row[0]], row[1], row[2]))
    return [
        Cell(
            variant=variant,
            position=position,
            repeat=repeat,
            answer=Answer(
                text=text,
                contexts=json.loads(contexts) if contexts else None,
                error=error,
                usage=Usage(**dict(zip(Usage.model_fields, usage, strict=True))),
            ),
            scores=scores[variant, position, repeat],
        )
        for variant, position, repeat, text, contexts, error, *usage in answers
    ]


def unscored_causes(store: Store, run: Run, limit: int) -> list[tuple[str, int]]:
    """The most common causes, each with its number of scores."""
    return store.rows(
        """SELECT reason, count(*) AS n FROM scores WHERE run = ? AND status = 'unscored'
           GROUP BY reason ORDER BY n DESC, reason LIMIT ?""",
        run.id,
        limit,
    )
