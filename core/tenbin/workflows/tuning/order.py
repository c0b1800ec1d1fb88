"""What a tuning is asked to do, checked before anything is paid for, and the plans of its two runs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tenbin.config import Experiment, Judge, Variant
from tenbin.config.judges import Item, PairwiseJudge, name_of
from tenbin.digest import digest
from tenbin.errors import InputError
from tenbin.metrics import unmet_need
from tenbin.metrics.sources import with_items
from tenbin.models.address import check_chat_model, is_remote
from tenbin.rag.prompt import plain_prompt
from tenbin.records import Cell, Document, MetricInfo, Question
from tenbin.runs import Plan, make_plan
from tenbin.runs.answering import gives_passages
from tenbin.store import Run, Store, list_runs, load_cells, load_corpus, load_questions
from tenbin.store.tunings import Proposal, Tuning, find_tuning, other_trials, tunings_of
from tenbin.workflows.sides import Side
from tenbin.workflows.tuning.split import is_untouched, question_key

PROPOSALS = 6
MOST_PROPOSALS = 20
FEWEST_QUESTIONS = 10  # in each part; the exact test can name no winner on fewer than 6


@dataclass(frozen=True)
class Failure:
    question: Question
    cell: Cell


@dataclass(frozen=True)
class Order:
    tuning: Tuning  # as it was stored, if it has begun
    run: Run
    original: Variant
    template: str  # the original's prompt, or the plain one where it has none
    learning: Sequence[Question]
    untouched: Sequence[Question]
    failures: Sequence[Failure]
    corpora: Mapping[str, Sequence[Document]]

    @property
    def metric(self) -> MetricInfo:
        return self.run.spec.metric(self.tuning.metric)

    @property
    def untouched_keys(self) -> set[str]:
        return set(map(question_key, self.untouched))

    @cached_property
    def models(self) -> list[str]:
        plan = self.confirmation(self.stand_in(0))
        return list(dict.fromkeys([self.tuning.model, *plan.models]))

    def earlier_uses(self, store: Store) -> int:
        return len(other_trials(store, self.tuning.id, self.untouched_keys))

    def stand_in(self, index: int) -> Proposal:
        """For estimates: the original with some 100 tokens more, which no cached reply fits."""
        prompt = f"{digest(index) * 12}\n{self.template}"
        return Proposal(name=self.proposal_name(index), system=self.original.system, prompt=prompt)

    def proposal_name(self, index: int) -> str:
        return f"{self.tuning.variant}-proposal-{index + 1}"

    def race(self, proposals: Sequence[Proposal]) -> Plan:
        """Only the tuned metric is paid for. The original races too, mostly from the cache."""
        rivals = {proposal.name: proposal for proposal in proposals}
        return self._plan("tuning", self.learning, rivals, [self.tuning.metric], race=True)

    def confirmation(self, winner: Proposal) -> Plan:
        """With the run's other metrics too, which show what the gain has cost."""
        names = [info.name for info in self.run.spec.metrics if _judged(info, self.original, self.untouched)]
        names.sort(key=lambda name: name != self.tuning.metric)
        return self._plan("tuned", self.untouched, {self.tuning.tuned: winner}, names, race=False)

    def _plan(
        self, suffix: str, questions: Sequence[Question], rivals: Mapping[str, Proposal], names: list[str], race: bool
    ) -> Plan:
        written = self.run.spec.experiment
        variants = {self.tuning.variant: self.original} | {
            name: self.original.model_copy(update={"system": rival.system, "prompt": rival.prompt})
            for name, rival in rivals.items()
        }
        # Under a name of its own, or a gate on the experiment's latest run would meet this one.
        keys = written.model_dump(include={"dataset", "documents", "repeats"}) | {
            "name": f"{self.run.experiment}-{suffix}",
            "target": {name: mean for name, mean in written.target.items() if name in names},
            "variants": {name: variant.model_dump(exclude_defaults=True) for name, variant in variants.items()},
            "race": race,
        }
        experiment = Experiment.check(keys, self.run.experiment).model_copy(update={"judge": self._judge(names)})
        return make_plan(experiment, questions, self.corpora, variants)

    def _judge(self, names: Sequence[str]) -> Judge:
        judge = self.run.spec.experiment.judge
        own: dict[str, Item] = {
            name_of(item): item.model_copy(update={"baseline": None}) if isinstance(item, PairwiseJudge) else item
            for item in judge.metrics
        }
        return with_items(judge, [own.get(name, name) for name in names])


def read_order(
    store: Store,
    side: Side,
    metric: str | None = None,
    model: str | None = None,
    count: int = PROPOSALS,
    seed: int = 0,
) -> Order:
    """Check that this variant of a stored run can be tuned. No model is called."""
    run, original = side.run, _prompted(side)
    if not 1 <= count <= MOST_PROPOSALS:
        raise InputError("Ask for 1 to {most} proposals.", most=MOST_PROPOSALS)
    info = _tunable(run, metric)
    check_chat_model(model := model or default_proposer(original, info))
    evidence, questions = _origin(store, side)
    learning = [question for question in questions if not is_untouched(question)]
    untouched = [question for question in questions if is_untouched(question)]
    sizes = [len(set(map(question_key, _judged(info, original, part)))) for part in (learning, untouched)]
    if min(sizes) < FEWEST_QUESTIONS:
        raise InputError(
            "Too few questions to tune on: {learning} fall in the tuning part and {untouched} in the untouched part, "
            "and each needs {fewest} different ones that {metric} applies to. Add questions and run the experiment "
            "again; `tenbin generate` drafts them.",
            learning=sizes[0],
            untouched=sizes[1],
            fewest=FEWEST_QUESTIONS,
            metric=info.name,
        )
    plain = Counter(plain_prompt(question, gives_passages(original, question)) for question in questions)
    template = original.prompt or plain.most_common(1)[0][0]
    if len(plain) == 1:  # written out, it makes the same requests, and the comparison can show what changed
        original = original.model_copy(update={"prompt": template})
    wish = {"source": run.id, "variant": side.variant, "metric": info.name, "model": model, "count": count}
    tuning_id = f"tune-{digest(wish, seed)[:8]}"
    tuning = find_tuning(store, tuning_id) or Tuning.model_validate(
        wish | {"id": tuning_id, "seed": seed, "sizes": (len(learning), len(untouched)), "state": "stopped"}
    )
    corpora = {original.corpus: load_corpus(store, run.spec.corpora[original.corpus])} if original.corpus else {}
    failures = _failures(store, evidence, info, side.variant)
    return Order(tuning, run, original, template, learning, untouched, failures, corpora)


def default_proposer(variant: Variant, metric: MetricInfo) -> str:
    """A model that the experiment already names, so that no paid one is implied."""
    return next(filter(is_remote, metric.judges), variant.model)


def can_tune(run: Run) -> bool:
    """Whether it has a variant that reads a prompt, and a metric that a prompt can change."""
    return any(it.reads_prompt for it in run.spec.variants.values()) and any(map(can_tune_on, run.spec.metrics))


def can_tune_on(metric: MetricInfo) -> bool:
    return metric.baseline is None and bool({"answer", "model"} & set(metric.needs))


def _prompted(side: Side) -> Variant:
    variant = side.run.spec.variants[side.variant]
    if variant.outside:
        raise InputError(
            "The answers of '{name}' come from outside Tenbin, so it has no prompt to tune. "
            "Choose a variant with a `model` and a `prompt`.",
            name=side.variant,
        )
    if not variant.reads_prompt:
        raise InputError(
            "'{name}' uses the model `{model}`, which reads no prompt. "
            "Tune a variant whose model does, such as openai:gpt-4o-mini.",
            name=side.variant,
            model=variant.model,
        )
    return variant


def _tunable(run: Run, name: str | None) -> MetricInfo:
    info = run.spec.metric(name or next((metric.name for metric in run.spec.metrics if can_tune_on(metric)), None))
    if not can_tune_on(info):
        raise InputError(
            "A prompt cannot be tuned on {metric}. Choose a metric that scores each answer by itself, "
            "such as answer_correctness.",
            metric=info.name,
        )
    return info


def _judged(metric: MetricInfo, variant: Variant, questions: Sequence[Question]) -> list[Question]:
    return [
        question
        for question in questions
        if not unmet_need(metric, question, answer=True, contexts=gives_passages(variant, question), model=True)
    ]


def _origin(store: Store, side: Side) -> tuple[Side, list[Question]]:
    """Where the variant's failures are, and all the questions. A confirmation's tuning part is in its race."""
    questions = load_questions(store, side.run.spec.dataset)
    for earlier in tunings_of(store, side.run.id):
        race = next((run for run in list_runs(store) if run.id == earlier.race), None)
        if race and earlier.winner and earlier.confirmation == side.run.id:
            name = earlier.winner if side.variant == earlier.tuned else side.variant
            return Side(race, name), [*load_questions(store, race.spec.dataset), *questions]
    return side, questions


def _failures(store: Store, side: Side, metric: MetricInfo, name: str) -> list[Failure]:
    """One for each failed question of the tuning part. The untouched part's answers are never loaded."""
    questions = load_questions(store, side.run.spec.dataset)
    positions = [position for position, question in enumerate(questions) if not is_untouched(question)]
    scored = [
        (cell, score.value)
        for cell in load_cells(store, side.run, [side.variant], positions)
        if (score := cell.scores.get(metric.name)) and score.value is not None
    ]
    if not scored:
        raise InputError(
            "Run {run} has no {metric} score for '{name}' in the tuning part. Finish that run first.",
            run=side.run.id,
            metric=metric.name,
            name=name,
        )
    if metric.pass_mark is None:  # the worse half, less the perfect scores
        scored.sort(key=lambda pair: pair[1], reverse=not metric.higher_is_better)
        best = metric.high if metric.higher_is_better else metric.low
        failed = [cell for cell, value in scored[: len(scored) // 2 + 1] if value != best]
    else:
        failed = [cell for cell, value in scored if not metric.passes(value)]
    if not failed:
        raise InputError(
            "'{name}' fails {metric} on no question of the tuning part, so there is nothing to learn from. "
            "Add harder questions, or choose a metric that it fails.",
            name=name,
            metric=metric.name,
        )
    failures = (Failure(questions[cell.position], cell) for cell in failed)
    return list({question_key(failure.question): failure for failure in failures}.values())
