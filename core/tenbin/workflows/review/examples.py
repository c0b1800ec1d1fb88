"""Teaching a judge a case that it got wrong."""

from tenbin.config.judges import Definition
from tenbin.errors import InputError
from tenbin.records import MetricInfo
from tenbin.store import Run, Store
from tenbin.workflows.judges import definition_of, example_of, save_judge, saved_judges, with_example
from tenbin.workflows.review.evidence import Labelled, middle
from tenbin.workflows.review.items import case_of

_NO_COMMENT = {"en": "People who know the subject gave this verdict.", "ja": "内容に詳しい人がこのように判定しました。"}


def latest_definition(store: Store, run: Run, metric: str) -> Definition | None:
    """What the next example is added to: the run's own rubric, unless a later version of it has been saved."""
    own, saved = definition_of(run, metric), saved_judges(store).get(metric, [])
    if own and saved and (saved[0].time > run.started or own.version in (each.definition.version for each in saved)):
        return saved[0].definition
    return own


def taught_score(info: MetricInfo, case: Labelled) -> int | None:
    """The people's verdict on the judge's scale. None where they are split, or the rubric has no place for it."""
    task = case.found.item.task
    (value, weight), *_ = middle(case.values)
    if weight < 1 or task.scale == "preference" or (info.kind == "checklist" and not task.criterion):
        return None
    if task.criterion or task.scale == "1-5":
        return value
    return int(info.high if bool(value) == info.higher_is_better else info.low)


def make_example(store: Store, run: Run, case: Labelled) -> str:
    """Save a new version of the rubric with this case in it. Returns the name by which `judge.metrics` lists it."""
    item = case.found.item
    info = run.spec.metric(item.task.metric)
    with store.lock("examples"):
        definition, score = latest_definition(store, run, info.name), taught_score(info, case)
        if definition is None or score is None:
            raise InputError("This case cannot be an example: it needs a rubric, and a grade that most raters gave.")
        ((agreed, _),) = middle(case.values)
        comments = dict.fromkeys(label.comment for label in case.labels if label.value == agreed and label.comment)
        reason = " ".join(comments) or _NO_COMMENT[item.language]
        example = example_of(case_of(info, case.found.answers[0]), definition, score, reason, origin=item.key)
        return save_judge(store, with_example(definition, example, item.task.criterion))
