"""A team's own judges: saving their versions, giving them examples and trying them on one case."""

from pathlib import Path
from typing import NamedTuple

from tenbin.config import Judge, Settings
from tenbin.config.judges import Choice, Definition, PairwiseJudge, name_of, read_definition, source_of
from tenbin.config.rubric import Example
from tenbin.errors import InputError, unknown_name
from tenbin.ingest import parse_passages, read_questions
from tenbin.metrics import Case, build_metrics, catalogue, unmet_need, with_steps
from tenbin.metrics.briefing import shown_texts
from tenbin.metrics.rubric import shipped_rubrics
from tenbin.metrics.scoring import NOT_APPLICABLE
from tenbin.metrics.sources import load_definition, shipped_definition
from tenbin.models.gateway import Gateway, Limits, check_models
from tenbin.records import MetricInfo, Score
from tenbin.store import Run, Store
from tenbin.store.judges import SavedJudge, add_judge, list_judges
from tenbin.sync import run_sync
from tenbin.text import Language, language_of
from tenbin.workflows.demo import project_file

_REPLIES = ("before", "after")


class Trial(NamedTuple):
    info: MetricInfo
    score: Score


def save_judge(store: Store, definition: Definition) -> str:
    """Make this the current version under its name. Returns what to list in `judge.metrics` for just this version."""
    # Whatever model a run brings, the rest of the definition must hold.
    build_metrics(_alone(definition, Judge(model="any:model")))
    add_judge(store, definition)
    return pinned_name(definition)


def starter(name: str, language: Language) -> Definition:
    """One of the example judges that ship with the support demo."""
    return load_definition(_support_demo(language) / "judges" / f"{name}.yaml")


def sample_case(language: Language) -> Case:
    """A conversation of the support demo with a good reply, and a poor one as its baseline."""
    row = read_questions(_support_demo(language) / "conversations.jsonl")[0]
    passages = parse_passages(row.column("articles"))
    poor, good = (Case(question=row, answer=str(row.column(f"reply_{when}")), contexts=passages) for when in _REPLIES)
    return good.model_copy(update={"baseline": poor})


def pinned_name(definition: Definition) -> str:
    return f"{definition.name}@{definition.version}"


def listed_name(definition: Definition) -> str:
    """How `judge.metrics` names a judge's current version. A bare name of the catalogue always means the original."""
    return pinned_name(definition) if definition.name.partition("@")[0] in catalogue.ENTRIES else definition.name


def saved_judges(store: Store) -> dict[str, list[SavedJudge]]:
    """Each name's versions, the current one first."""
    versions: dict[str, list[SavedJudge]] = {}
    for saved in list_judges(store):
        versions.setdefault(saved.definition.name, []).append(saved)
    return versions


def definition_of(run: Run, metric: str) -> Definition | None:
    """The definition by which a run scored a metric, a shipped rubric's too. None for one that has no rubric."""
    name = run.spec.metric(metric).name
    item = next((item for item in run.spec.experiment.judge.metrics if name_of(item) == name), name)
    if not isinstance(item, str | Choice):
        return item
    if (source := source_of(item)) not in shipped_rubrics():
        return None
    own = item.model_dump(exclude_unset=True, exclude={"use", "options"}) if isinstance(item, Choice) else {}
    return read_definition(shipped_definition(str(source)).given() | own, name)


def example_of(case: Case, definition: Definition, score: int, reason: str, origin: str | None = None) -> Example:
    """The case as this judge sees it, with the verdict that it should have given."""
    texts = shown_texts(case, definition.shows, language_of(case.question.question))
    return Example(**texts, score=score, reason=reason, origin=origin)


def with_example(definition: Definition, example: Example, criterion: str | None = None) -> Definition:
    """A new version, not yet saved. It replaces an example of the same case. A checklist's goes to one `criterion`."""
    keys = holder = definition.given()
    if definition.type == "pairwise":
        raise InputError("A pairwise judge takes no examples. Add the lesson to its `criteria`.")
    if definition.type == "checklist":
        by_name = {each["name"]: each for each in keys["criteria"]}
        if criterion not in by_name:
            raise unknown_name("criterion", criterion or "", by_name)
        holder = by_name[criterion]
    elif keys.get("ja") and language_of(example.question or example.answer or example.contexts or "") == "ja":
        holder = keys["ja"]
    others = [each for each in holder.get("examples", ()) if _case_in(Example(**each)) != _case_in(example)]
    holder["examples"] = [*others, example.model_dump(exclude_none=True)]
    return read_definition(keys, definition.name)


def example_origins(definition: Definition) -> set[str]:
    """The labelled cases that the judge has been shown with their verdicts, and so cannot be tested on."""
    if definition.type == "checklist":
        examples = [example for criterion in definition.criteria for example in criterion.examples]
    elif definition.type == "rubric":
        examples = [*definition.examples, *(definition.ja.examples if definition.ja else ())]
    else:
        examples = list(definition.examples) if definition.type == "geval" else []
    return {example.origin for example in examples if example.origin}


def try_judge(
    store: Store, settings: Settings, definition: Definition, judge: Judge, case: Case, job: str, limits: Limits
) -> Trial:
    """One verdict, just as a run would get it. `judge` gives the model and sampling that the definition leaves open."""
    judge = _alone(definition, judge)
    [metric] = build_metrics(judge)
    has = {"answer": bool(case.answer), "contexts": case.contexts is not None, "model": False}
    if need := unmet_need(metric.info, case.question, **has):
        raise InputError("This example cannot be judged. {cause}", cause=InputError(NOT_APPLICABLE[need]))
    check_models(metric.models, settings, limits)

    async def ask() -> Trial:
        async with Gateway(store, settings, job, limits) as gateway:
            [ready] = build_metrics(await with_steps(judge, gateway))
            return Trial(ready.info, await ready.score(case, gateway))

    return run_sync(ask())


def _support_demo(language: Language) -> Path:
    return project_file("data") / language / "support"


def _alone(definition: Definition, judge: Judge) -> Judge:
    if isinstance(definition, PairwiseJudge):
        definition = definition.model_copy(update={"baseline": definition.baseline or "baseline"})
    return judge.model_copy(update={"metrics": [definition]})


def _case_in(example: Example) -> dict[str, object]:
    return example.model_dump(exclude={"score", "reason", "origin"})
