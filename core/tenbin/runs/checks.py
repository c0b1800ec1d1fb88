"""Refusing an experiment that cannot mean what it says, before any model is called."""

from collections.abc import Mapping, Sequence

from tenbin.config import EXTRACTIVE, NO_MODEL, Experiment, Retrieval, Variant, template_names
from tenbin.digest import digest
from tenbin.errors import InputError, unknown_name
from tenbin.ingest import parse_passages, standard_column
from tenbin.metrics import Metric, unmet_need
from tenbin.metrics.scoring import NOT_APPLICABLE
from tenbin.models.address import check_chat_model, is_remote
from tenbin.rag.sources import Sources
from tenbin.records import Document, Question
from tenbin.runs.answering import gives_answer, gives_passages
from tenbin.text import column_key

_SECRET_COLUMNS = ("reference", "source", "evidence")


def check_variants(variants: Mapping[str, Variant], questions: Sequence[Question]) -> None:
    standard = [name for name in Question.model_fields if name != "columns"]
    present = [name for name in standard if any(getattr(question, name) for question in questions)]
    columns = list(dict.fromkeys([*present, *(name for question in questions for name in question.columns)]))
    recorded = [variant.answers for variant in variants.values() if variant.answers]
    secret = {column_key(name) for name in (*_SECRET_COLUMNS, *recorded)}
    for given in dict.fromkeys(variant.contexts for variant in variants.values() if variant.contexts):
        _check_passages(given, questions)
    for name, variant in variants.items():
        for key, column in (("answers", variant.answers), ("contexts", variant.contexts)):
            if column is not None and not {column_key(column), standard_column(column)} & {*map(column_key, columns)}:
                raise unknown_name(f"variants.{name}.{key}", column, columns)
        has_passages = any(gives_passages(variant, question) for question in questions)
        _check_model(name, variant, has_passages)
        if variant.reads_prompt:
            texts = [variant.system or "", variant.prompt or "{{question}}"]
            _check_templates(name, texts, ["context", *columns], secret, has_passages)
        if variant.http:
            shown = [column for column in (*columns, "history") if column not in ("contexts", "answerable")]
            _check_templates(name, variant.http.templates, shown, secret, has_passages)
    _check_unread_prompts(variants)


def _check_passages(column: str, questions: Sequence[Question]) -> None:
    for question in questions:
        try:
            parse_passages(question.column(column))
        except InputError as error:
            raise InputError(
                "The column '{column}' of question {id}: {problem}", column=column, id=question.id, problem=error
            ) from None


def _check_model(name: str, variant: Variant, has_passages: bool) -> None:
    if variant.reads_prompt:
        check_chat_model(variant.model)
    if variant.figure_reader and not is_remote(variant.figure_reader):
        raise InputError(
            "Variant '{name}' has `structure: vision`. Set `vision_model` to a model that reads pictures, "
            "such as openai:gpt-4o-mini.",
            name=name,
        )
    if variant.model == EXTRACTIVE and not has_passages:
        raise InputError(
            "Variant '{name}' uses the model `extractive`, which picks sentences from passages and has none. "
            "Give `documents` or a `contexts` column, or name a model such as openai:gpt-4o-mini.",
            name=name,
        )


def _check_templates(name: str, texts: list[str], columns: list[str], secret: set[str], has_passages: bool) -> None:
    used = {column_key(found): found for text in texts for found in template_names(text)}
    allowed = [column for column in columns if column_key(column) not in secret]
    for key, found in used.items():
        if key in secret:
            raise InputError(
                "The prompt of variant '{name}' uses '{column}', which would show the model the answer.",
                name=name,
                column=found,
            )
        if key not in map(column_key, allowed):
            raise unknown_name(f"variants.{name}.prompt", found, allowed)
    if "question" not in used:
        raise InputError(
            "The prompt of variant '{name}' never uses {placeholder}. Names take double braces.",
            name=name,
            placeholder="{{question}}",
        )
    if "context" in used and not has_passages:
        raise InputError(
            "The prompt of variant '{name}' uses {placeholder}, but there are no passages. "
            "Give `documents` or a `contexts` column.",
            name=name,
            placeholder="{{context}}",
        )


def _check_unread_prompts(variants: Mapping[str, Variant]) -> None:
    first_with: dict[str, str] = {}
    for name, variant in variants.items():
        if variant.model in (EXTRACTIVE, NO_MODEL):
            twin = first_with.setdefault(digest(variant.model_dump(exclude={"system", "prompt"})), name)
            if (variants[twin].system, variants[twin].prompt) != (variant.system, variant.prompt):
                raise InputError(
                    "Variants '{a}' and '{b}' differ only in their prompt, which the model `{model}` does not read. "
                    "Name a model that does, such as openai:gpt-4o-mini or local:google/flan-t5-base.",
                    a=twin,
                    b=name,
                    model=variant.model,
                )


def applicable_metrics(
    metrics: Sequence[Metric], variants: Mapping[str, Variant], questions: Sequence[Question], *, chosen: bool
) -> list[Metric]:
    """The metrics that apply to some row. It is an error if one that the user chose does not, or none does."""
    kept = []
    for metric in metrics:
        unmet = (
            unmet_need(
                metric.info,
                question,
                answer=gives_answer(variant),
                contexts=gives_passages(variant, question),
                model=variant.reads_prompt,
            )
            for question in questions
            for variant in variants.values()
        )
        if (first := next(unmet)) is None or None in unmet:
            kept.append(metric)
        elif chosen:
            raise InputError(
                "The metric '{name}' applies to no row. {cause}",
                name=metric.info.name,
                cause=InputError(NOT_APPLICABLE[first]),
            )
    if not kept:
        raise InputError(
            "No standard metric applies: they need a reference answer, passages or both. "
            "Add a `reference` column, name it under `columns`, or choose other metrics."
        )
    return kept


def check_baselines(metrics: Sequence[Metric], variants: Mapping[str, Variant]) -> None:
    for info in (metric.info for metric in metrics):
        if info.baseline is not None and not gives_answer(variants[info.baseline]):
            raise InputError(
                "The baseline of '{name}', {variant}, gives no answer. Name another with `baseline`.",
                name=info.name,
                variant=info.baseline,
            )


def check_targets(experiment: Experiment, metrics: Sequence[Metric]) -> None:
    infos = {metric.info.name: metric.info for metric in metrics}
    for name, target in experiment.target.items():
        if name not in infos:
            raise unknown_name("target", name, infos)
        if not infos[name].low <= target <= infos[name].high:
            raise InputError(
                "The target for '{name}' is a mean score, so it lies between {low} and {high}.",
                name=name,
                low=f"{infos[name].low:g}",
                high=f"{infos[name].high:g}",
            )


def warnings_about(
    variants: Mapping[str, Variant], questions: Sequence[Question], corpora: Mapping[str, Sequence[Document]]
) -> list[InputError]:
    found = []
    for name, variant in variants.items():
        names = map(column_key, template_names(f"{variant.system}\n{variant.prompt}"))
        if variant.reads_prompt and variant.documents and variant.prompt and "context" not in names:
            found.append(InputError("The prompt of variant '{name}' never shows the retrieved text.", name=name))
    own = [variant for variant in variants.values() if not variant.outside]
    varied = [key for key in Retrieval.model_fields if len({getattr(variant, key) for variant in own}) > 1]
    if varied and not any(variant.documents for variant in own):
        found.append(
            InputError("No variant searches `documents`, so varying {keys} has no effect.", keys=", ".join(varied))
        )
    sources = dict.fromkeys(source for question in questions for source in question.source)
    for name, documents in corpora.items():
        known = Sources(documents)
        if missing := [source for source in sources if not known.resolve(source)]:
            found.append(
                InputError(
                    "{count} gold sources are not in {documents}, such as '{source}'.",
                    count=len(missing),
                    documents=name,
                    source=missing[0],
                )
            )
        # Evidence may stand in a figure, which is read only once the run has begun.
        if any(variant.figure_reader for variant in own):
            continue
        placed = (each for each in questions if not each.source or any(map(known.resolve, each.source)))
        if stray := [question for question, _ in known.stray_evidence(placed)]:
            found.append(
                InputError(
                    "The evidence of {count} of the questions, such as {id}, is not in {documents}. "
                    "Their retrieval hits are unknown.",
                    count=len(stray),
                    id=stray[0].id,
                    documents=name,
                )
            )
    return found
