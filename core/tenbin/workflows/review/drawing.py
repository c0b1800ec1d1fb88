"""Setting up a review: a seeded draw of questions, and the items that it gives."""

import random
import secrets
import time
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from tenbin.errors import InputError
from tenbin.records import MetricInfo
from tenbin.store import Run, Status, Store, find_run, get_run, score_grid
from tenbin.store.browse import questions_at
from tenbin.store.labels import Draw, Item, Review, Scale, Task, get_review, save_review
from tenbin.text import Language, language_of
from tenbin.workflows.review.items import find_items, load_scored, reviewable_metric, task_of
from tenbin.workflows.review.rubrics import task_guideline
from tenbin.workflows.sides import Side

DEFAULT_SIZE = 50
MOST_ITEMS = 20_000


def create_review(
    experiment: str,
    *,
    variants: Sequence[str] = (),
    metrics: Sequence[str] = (),
    size: int = DEFAULT_SIZE,
    scale: Scale | None = None,
    guideline: str | None = None,
    seed: int | None = None,
    run: str | None = None,
    store: Store | None = None,
) -> Review:
    """Draw `size` questions for people to label blind.

    By default: the latest run's top three variants, its first judged metric, and that metric's scale and rubric.
    """
    store = store or Store()
    found = find_run(store, experiment, run)
    infos = [reviewable_metric(found, name) for name in metrics] or [reviewable_metric(found, None)]
    language = main_language(store, found)
    guidelines = {
        task: guideline if guideline and not task.criterion else task_guideline(info, task, language)
        for info in infos
        for task in review_tasks(info, scale)
    }
    return start_review(store, found, variants or top_three(store, found, infos[0].name), guidelines, size, seed)


def top_three(store: Store, run: Run, metric: str) -> list[str]:
    from tenbin.workflows.leaderboard import rank_run

    return rank_run(store, run, metric).top(3)


def main_language(store: Store, run: Run) -> Language:
    sample = questions_at(store, run, range(min(run.spec.size, 50))).values()
    return Counter(language_of(row.question) for row in sample).most_common(1)[0][0]


def review_tasks(info: MetricInfo, scale: Scale | None) -> list[Task]:
    """The metric as a whole, and each criterion of a checklist."""
    criteria = [] if scale == "preference" else info.criteria
    return [*(task_of(info, criterion=name) for name in criteria), task_of(info, scale)]


def start_review(
    store: Store, run: Run, variants: Sequence[str], guidelines: Mapping[Task, str], size: int, seed: int | None = None
) -> Review:
    if run.state != "finished":
        raise InputError("Run {run} has not finished, so a sample of it would not be fair. Finish it.", run=run.id)
    if not variants or not guidelines:
        raise InputError("Choose at least one variant and one metric.")
    review = Review(
        id=f"r{secrets.token_hex(3)}",
        time=time.time(),
        run=run.id,
        experiment=run.experiment,
        variants=tuple(Side(run, name).variant for name in dict.fromkeys(variants)),
        tasks=tuple(guidelines),
        guidelines=tuple(guidelines.values()),
        seed=secrets.randbelow(10**9) if seed is None else seed,
    )
    return _draw(store, run, review, size)


def extend_review(store: Store, review_id: str, more: int) -> Review:
    """Go on with the same draw, so that the larger sample is as random as the first."""
    with store.lock("reviews"):
        review = get_review(store, review_id)
        return _draw(store, get_run(store, review.run), review, more)


def _draw(store: Store, run: Run, review: Review, size: int) -> Review:
    if size < 1:
        raise InputError("The number of questions must be 1 or more.")
    chance = random.Random(review.seed)
    # Of a question's repeats, one is labelled: the next question tells more than the next repeat would.
    order = [(position, chance.randrange(run.spec.repeats)) for position in range(run.spec.size)]
    chance.shuffle(order)
    open_positions = _applicable(store, run, review) - set(review.positions)
    repeats = dict([place for place in order if place[0] in open_positions][:size])
    if not repeats:
        raise InputError("There is no question left to draw for these variants and metrics.")
    count = len(review.variants)
    each = sum(count * (count - 1) // 2 if task.scale == "preference" else count for task in review.tasks)
    if each * (len(review.positions) + len(repeats)) > MOST_ITEMS:
        raise InputError("A review holds up to {limit:,} items. Draw fewer questions or variants.", limit=MOST_ITEMS)
    items: list[Item] = []
    draws, drawn = list(review.draws), len(review.positions)
    for info in map(run.spec.metric, dict.fromkeys(task.metric for task in review.tasks)):
        scored = load_scored(store, run, info, list(repeats), review.variants)
        answers = [answer for answer in scored if repeats[answer.place[1]] == answer.place[2]]
        for index, task in enumerate(review.tasks):
            for found in find_items(info, task, answers) if task.metric == info.name else ():
                items.append(found.item)
                variants = tuple(answer.variant for answer in found.answers)
                position = found.answers[0].place[1]
                draws.append(Draw(item=found.item.key, task=index, position=position, variants=variants, after=drawn))
    if not draws:
        raise InputError("There is nothing to label. A preference needs two variants whose answers differ.")
    review = review.model_copy(update={"positions": (*review.positions, *repeats), "draws": tuple(draws)})
    save_review(store, review, items)
    return review


def _applicable(store: Store, run: Run, review: Review) -> set[int]:
    positions: set[int] = set()
    for metric in {task.metric for task in review.tasks}:
        grid = score_grid(store, run, metric)
        status = grid.status[[grid.variants.index(name) for name in review.variants]]
        positions.update(np.flatnonzero(np.isin(status, [Status.SCORED, Status.UNSCORED]).any(axis=(0, 2))).tolist())
    return positions
