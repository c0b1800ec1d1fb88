"""An experiment with all of its inputs read and checked: what a run executes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from tenbin.config import EXTRACTIVE, NO_MODEL, Experiment, Judge, Variant, home_folder, load_experiment
from tenbin.config.paths import located
from tenbin.digest import digest
from tenbin.errors import InputError
from tenbin.ingest import read_documents, read_questions
from tenbin.metrics import Metric, build_metrics, inline_judges
from tenbin.metrics.sources import with_baselines, with_models
from tenbin.models.address import is_remote
from tenbin.records import Document, Progress, Question, no_progress
from tenbin.runs.checks import applicable_metrics, check_baselines, check_targets, check_variants, warnings_about
from tenbin.store import Run, RunSpec, Store, load_corpus, load_questions

MAX_ANSWERS = 2_000_000


@dataclass(frozen=True)
class Plan:
    experiment: Experiment
    variants: Mapping[str, Variant]
    metrics: Sequence[Metric]
    questions: Sequence[Question]
    corpora: Mapping[str, Sequence[Document]]  # by the variants' `corpus`
    answers_from: str | None = None  # a stored run, whose answers stand in for asking the variants

    @cached_property
    def spec(self) -> RunSpec:
        return RunSpec(
            experiment=self.experiment,
            variants=dict(self.variants),
            metrics=tuple(metric.info for metric in self.metrics),
            dataset=digest(self.questions),
            size=len(self.questions),
            corpora={name: digest(documents) for name, documents in self.corpora.items()},
            answers_from=self.answers_from,
        )

    @property
    def models(self) -> list[str]:
        """Every chat and embedding model that is named."""
        asked_again = any("model" in metric.info.needs for metric in self.metrics)
        variants = [] if self.answers_from and not asked_again else list(self.variants.values())
        chat = [variant.model for variant in variants if variant.model not in (EXTRACTIVE, NO_MODEL)]
        chat += [variant.figure_reader for variant in variants if variant.figure_reader]
        embedding = [variant.embedding for variant in variants if variant.embeds]
        return list(dict.fromkeys([*chat, *embedding, *(model for metric in self.metrics for model in metric.models)]))

    @property
    def warnings(self) -> list[InputError]:
        """What is allowed, but is probably not what was meant."""
        return warnings_about(self.variants, self.questions, self.corpora)


def make_plan(
    experiment: Experiment,
    questions: Sequence[Question],
    corpora: Mapping[str, Sequence[Document]],
    variants: Mapping[str, Variant] | None = None,
) -> Plan:
    """Check inputs that are already read. No model is called."""
    variants = variants or experiment.resolve_variants()
    questions = questions[: experiment.limit]
    if (count := len(variants) * len(questions) * experiment.repeats) > MAX_ANSWERS:
        raise InputError("{count} answers are too many: the limit is {limit}.", count=count, limit=MAX_ANSWERS)
    check_variants(variants, questions)
    judge = with_baselines(inline_judges(experiment.judge, Store()), list(variants))
    experiment = experiment.model_copy(update={"judge": judge})
    metrics = applicable_metrics(
        build_metrics(experiment.judge), variants, questions, chosen=bool(experiment.judge.metrics)
    )
    check_targets(experiment, metrics)
    check_baselines(metrics, variants)
    used = {variant.corpus: corpora[variant.corpus] for variant in variants.values() if variant.corpus}
    return Plan(experiment, variants, metrics, questions, used)


def plan_file(path: Path, progress: Progress = no_progress) -> Plan:
    """Read an experiment, and the files that it names."""
    experiment, folder = load_experiment(path), path.parent
    variants = {name: _anchored(variant, folder) for name, variant in experiment.resolve_variants().items()}
    experiment = experiment.model_copy(update={"judge": read_judge(experiment.judge, folder)})
    questions = read_questions(located(experiment.dataset, folder), experiment.columns)
    corpora = read_corpora(variants, lambda name: located(name, folder), progress)
    return make_plan(experiment, questions, corpora, variants)


def read_judge(judge: Judge, folder: Path) -> Judge:
    """With the files that it names read, relative to `folder`."""
    return with_models(inline_judges(judge, Store(), folder), lambda model: _anchor(model, folder))


def read_corpora(
    variants: Mapping[str, Variant], locate: Callable[[str], Path], progress: Progress = no_progress
) -> dict[str, list[Document]]:
    """The documents that the variants search, once for each structure. `locate` finds a `documents` value."""
    wanted = {variant.corpus: variant for variant in variants.values() if variant.corpus}
    cache = home_folder() / "converted"
    return {
        name: read_documents(
            locate(str(variant.documents)), structure=variant.structure, progress=progress, cache=cache
        )
        for name, variant in wanted.items()
    }


def plan_stored(store: Store, run: Run) -> Plan:
    """From the run's own copy of its inputs, whatever has become of the files."""
    spec = run.spec
    corpora = {name: load_corpus(store, corpus) for name, corpus in spec.corpora.items()}
    plan = make_plan(spec.experiment, load_questions(store, spec.dataset), corpora, spec.variants)
    return replace(plan, answers_from=spec.answers_from)


def _anchored(variant: Variant, folder: Path) -> Variant:
    names = {key: value for key in ("model", "embedding", "rerank") if isinstance(value := getattr(variant, key), str)}
    changes: dict[str, object] = {key: _anchor(value, folder) for key, value in names.items()}
    if variant.python and ".py:" in variant.python.function:
        changes["python"] = variant.python.model_copy(
            update={"function": str(located(variant.python.function, folder.resolve()))}
        )
    return variant.model_copy(update=changes)


def _anchor(model: str, folder: Path) -> str:
    """A model's folder, like every other path, is relative to the experiment file."""
    path = located(model.removeprefix("local:"), folder)
    return f"local:{path.resolve()}" if not is_remote(model) and (path / "config.json").is_file() else model
