"""The scores of many runs at once, for lists and histories."""

from collections.abc import Sequence

import numpy as np

from tenbin.records import MetricInfo
from tenbin.store.database import Store, json_text
from tenbin.store.results import ScoreGrid, Status
from tenbin.store.runs import Run


def scored_grids(store: Store, wanted: Sequence[tuple[Run, MetricInfo]]) -> list[ScoreGrid]:
    """A grid for each run and metric, from one query. Only scores with a value are read: the rest show as pending."""
    shapes = [(len(run.spec.variants), run.spec.size, run.spec.repeats) for run, _ in wanted]
    starts = np.cumsum([0, *(np.prod(shape) for shape in shapes)]).tolist()
    # All grids lie end to end in one array, in which the query finds each score's place.
    places = [
        {
            "run": run.id,
            "metric": metric.name,
            "variant": name,
            "start": start + index * size * repeats,
            "step": repeats,
        }
        for (run, metric), start, (_, size, repeats) in zip(wanted, starts, shapes, strict=False)
        for index, name in enumerate(run.spec.variants)
    ]
    shape = '[{"run": "VARCHAR", "metric": "VARCHAR", "variant": "VARCHAR", "start": "BIGINT", "step": "BIGINT"}]'
    with store.read() as connection:
        found = connection.execute(
            f"""SELECT start + position * step + repeat AS place, value
                FROM scores JOIN (SELECT unnest(from_json(?, '{shape}'), max_depth := 2)) USING (run, metric, variant)
                WHERE status = 'scored'""",
            [json_text(places)],
        ).fetchnumpy()
    values = np.full(starts[-1], np.nan)
    values[np.asarray(found["place"])] = found["value"]
    status = np.where(np.isnan(values), Status.PENDING, Status.SCORED).astype(np.int8)
    return [
        ScoreGrid(metric, list(run.spec.variants), values[start:end].reshape(size), status[start:end].reshape(size))
        for (run, metric), start, end, size in zip(wanted, starts, starts[1:], shapes, strict=False)
    ]
