"""The one check on whatever a browser asks Tenbin to run.

Keys are allowed by name, so that one which is added to the experiment file later is refused until it is listed here.
Datasets and documents are held to the library by `workflows.drafts`, which looks them up and takes no path.
"""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Literal, get_origin

from tenbin.config import (
    BUILTIN,
    DEFAULT_EMBEDDING,
    DEFAULT_RERANKER,
    EXTRACTIVE,
    NO_MODEL,
    Experiment,
    Judge,
    Settings,
    Variant,
    load_experiment,
)
from tenbin.config.judges import Choice, is_file, source_of
from tenbin.errors import InputError
from tenbin.metrics import inline_judges
from tenbin.metrics.catalogue import ENTRIES
from tenbin.models.address import is_configured, is_remote
from tenbin.runs import Plan
from tenbin.store import Run, Store, list_runs
from tenbin.workflows.demo import DEMOS

EXPERIMENT_KEYS = {
    *("name", "description", "dataset", "columns", "documents", "judge", "target"),
    *("defaults", "variants", "sweep", "limit", "repeats", "race"),
}
VARIANT_KEYS = {
    *("model", "system", "prompt", "temperature", "seed", "max_tokens", "documents", "answers", "contexts"),
    *("retriever", "fusion", "embedding", "rerank", "compress", "chunk_size", "overlap", "context_chars", "top_k"),
    *("structure", "vision_model"),
}
JUDGE_KEYS = {"model", "metrics", "temperature", "seed", "max_tokens"}
# Any other free text in a metric's options is taken for a model's name.
TEXT_OPTIONS = {"instruction", "criteria", "levels", "task"}

Use = Literal["chat", "embedding", "rerank", "metric"]


def check_experiment(store: Store, settings: Settings, experiment: Experiment) -> None:
    """Refuse any key, model or endpoint that the operator has not allowed. Nothing is read or called before this."""
    check_keys(experiment)
    check_models(store, settings, _variant_models(experiment.resolve_variants().values()))
    check_judge(store, settings, experiment.judge)


def check_plan(store: Store, settings: Settings, plan: Plan) -> None:
    """For a plan from a stored run, which a terminal may have started with what a browser may not use."""
    models: list[tuple[Use, str]] = [("chat", model) for model in plan.models]
    models += _judge_models(plan.experiment.judge)
    if not plan.answers_from:
        check_inside(plan.variants)
        models += _variant_models(plan.variants.values())
    check_models(store, settings, [(use, model) for use, model in models if not is_remote(model)])


def check_inside(variants: Mapping[str, Variant]) -> None:
    for name, variant in variants.items():
        if variant.external:
            raise InputError(
                "The variant '{name}' calls a system outside Tenbin, which the dashboard may not do. "
                "Use `tenbin run` or `tenbin resume`.",
                name=name,
            )


def check_keys(experiment: Experiment) -> None:
    _check_listed(experiment.model_fields_set, EXPERIMENT_KEYS)
    for variant in (experiment.defaults, *experiment.variants.values()):
        _check_listed(variant.model_fields_set, VARIANT_KEYS)
    _check_listed(experiment.sweep, VARIANT_KEYS)


def check_judge(store: Store, settings: Settings, judge: Judge) -> None:
    """For one judge's definition, pass `Judge(metrics=[definition])`."""
    _check_listed(judge.model_fields_set, JUDGE_KEYS)
    for source in filter(None, map(source_of, judge.metrics)):
        if is_file(source):
            raise InputError(
                "The metric '{name}' is a file on the server, which the dashboard does not read. "
                "Write the judge into the experiment, or save it on the Judges page.",
                name=source,
            )
    # Written out first, so that a saved judge's own models are seen.
    check_models(store, settings, _judge_models(inline_judges(judge, store)))


def check_models(store: Store, settings: Settings, models: Iterable[tuple[Use, str]]) -> None:
    unlisted = []
    for use, model in dict.fromkeys(models):
        if use != "rerank" and is_remote(model):
            if not is_configured(endpoint := model.partition(":")[0], settings):
                raise InputError(
                    "{model} needs the endpoint '{endpoint}', which is not set up. The operator can set its "
                    "variables, such as OPENAI_API_KEY, or define it in tenbin.toml.",
                    model=model,
                    endpoint=endpoint,
                )
        elif _bare(model) not in _vouched_for(settings):
            unlisted.append(model)
    used = {_bare(model) for _, model in _run_models(list_runs(store))} if unlisted else set()
    for model in unlisted:
        if _bare(model) not in used:
            raise InputError(
                "The dashboard may not load the model '{model}'. Choose one from the list, or ask the operator to "
                "add it to `models` under [dashboard] in tenbin.toml.",
                model=model,
            )


def offered_models(settings: Settings, runs: Iterable[Run], use: Use) -> list[str]:
    """Models that pass the check. Any other model of an endpoint that is set up passes too."""
    listed = [*settings.dashboard.models, *settings.prices]
    # The operator's list does not say what each is for, but a chat model always has a prefix.
    fitting = [model for model in listed if (":" in model) == (use == "chat")]
    known = [model for kind, model in (*_shipped(), *_run_models(runs)) if kind == use]
    return [
        model
        for model in dict.fromkeys([*fitting, *known])
        if (
            is_configured(model.partition(":")[0], settings)
            if is_remote(model)
            else model in known or model in settings.dashboard.models
        )
    ]


def _check_listed(keys: Iterable[str], allowed: Collection[str]) -> None:
    for key in keys:
        if key not in allowed:
            raise InputError("`{key}` cannot be used from the dashboard. Run this with `tenbin run`.", key=key)


def _bare(model: str) -> str:
    return model.removeprefix("local:")


def _vouched_for(settings: Settings) -> set[str]:
    models = (*settings.dashboard.models, *(model for _, model in _shipped()))
    return {_bare(model) for model in models if not is_remote(model)}


@cache
def _shipped() -> list[tuple[Use, str]]:
    found: list[tuple[Use, str]] = [("embedding", DEFAULT_EMBEDDING), ("rerank", DEFAULT_RERANKER)]
    for demo in map(load_experiment, DEMOS):
        found += [*_variant_models(demo.resolve_variants().values()), *_judge_models(demo.judge)]
    return found


def _run_models(runs: Iterable[Run]) -> Iterator[tuple[Use, str]]:
    """A folder on the server is not among them: only the operator's list lets a browser use one."""
    found: dict[tuple[Use, str], None] = {}
    for run in runs:
        found |= dict.fromkeys(_variant_models(run.spec.variants.values()))
        found |= dict.fromkeys(_judge_models(run.spec.experiment.judge))
    return ((use, model) for use, model in found if not _is_folder(model))


def _is_folder(model: str) -> bool:
    name = _bare(model)  # perhaps a long free text, on which Path.is_dir would raise
    return name.startswith((".", "~")) or Path(name).is_absolute() or os.path.isdir(name)  # noqa: PTH112


def _variant_models(variants: Iterable[Variant]) -> Iterator[tuple[Use, str]]:
    for variant in variants:
        if variant.model not in (EXTRACTIVE, NO_MODEL):
            yield "chat", variant.model
        if variant.vision_model:
            yield "chat", variant.vision_model
        yield "embedding", variant.embedding
        if variant.reranker:
            yield "rerank", variant.reranker


def _judge_models(judge: Judge) -> Iterator[tuple[Use, str]]:
    items = [item for item in judge.metrics if not isinstance(item, str)]
    for model in (judge.model, *(model for item in items for model in item.model)):
        if model != BUILTIN:
            yield "chat", model
    for item in items:
        if isinstance(item, Choice) and (entry := ENTRIES.get(str(source_of(item)).partition("@")[0])):
            for key, value in item.options.items():
                field = entry.options.model_fields.get(key)
                free = field and get_origin(field.annotation) is not Literal and key not in TEXT_OPTIONS
                if free and isinstance(value, str | list | dict) and value != entry.defaults[key]:
                    yield "metric", str(value)
