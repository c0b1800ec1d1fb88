"""Stored runs with chosen scores, for tests of whatever reads results."""

from tenbin.config import Experiment
from tenbin.digest import digest
from tenbin.records import Answer, Cell, MetricInfo, Passage, Question, Score, Usage
from tenbin.store import RunSpec, get_run
from tenbin.store.journal import Entries, commit
from tenbin.store.runs import create_run, new_run_id, set_dropped, set_state

CORRECTNESS = MetricInfo(
    name="answer_correctness", needs=("answer", "expectation"), low=1, high=5, pass_mark=4, judge="openai:judge"
)

UNSCORED = Score(status="unscored", reason="The judge's reply could not be read.")
NOT_APPLICABLE = Score(status="not_applicable", reason="No reference answer.")
PENDING = None


def make_questions(count):
    return [
        Question(
            id=f"q{i}", question=f"Question {i}?", reference=(f"Reference {i}",), category=("text", "table")[i % 2]
        )
        for i in range(count)
    ]


def stored_run(
    store,
    scores,
    *,
    metrics=(CORRECTNESS,),
    questions=None,
    answer=None,
    state="finished",
    message=None,
    dropped=None,
    **experiment,
):
    """Store a run and return it.

    `scores` maps each variant to one entry a question. An entry is a number, a Score or PENDING (the same for every
    metric), a dict of those by metric name, or a list of entries, one a repeat. `answer(variant, position, repeat)`
    gives each Answer. Other keywords are keys of the experiment file, such as `name`, `target`, `variants`, `race`.
    """
    rows = {name: [entry if isinstance(entry, list) else [entry] for entry in row] for name, row in scores.items()}
    first = next(iter(rows.values()))
    questions = questions or make_questions(len(first))
    keys = {"name": "demo", "dataset": "questions.csv", "variants": {name: {} for name in rows}}
    written = Experiment.check(keys | {"repeats": len(first[0])} | experiment, "test")
    spec = RunSpec(
        experiment=written,
        variants=written.resolve_variants(),
        metrics=metrics,
        dataset=digest(questions),
        size=len(questions),
        corpora={},
    )
    cells = [
        Cell(
            variant=variant,
            position=position,
            repeat=repeat,
            answer=(answer or _answer)(variant, position, repeat),
            scores={metric.name: _score(entry, metric.name) for metric in metrics},
        )
        for variant, row in rows.items()
        for position, repeats in enumerate(row)
        for repeat, entry in enumerate(repeats)
        if entry is not PENDING
    ]
    run_id = new_run_id()
    create_run(store, run_id, run_id, spec, questions, {})
    commit(store, run_id, Entries(cells=cells))
    if dropped:
        set_dropped(store, run_id, dropped)
    set_state(store, run_id, state, message)
    return get_run(store, run_id)


def _answer(variant, position, repeat):
    return Answer(
        text=f"Answer {position} of {variant}",
        contexts=(Passage(text=f"Passage {position}", source="rules.md"),),
        usage=Usage(input_tokens=100, output_tokens=10, latency=0.5, cost=0.001),
    )


def _score(entry, metric):
    entry = entry[metric] if isinstance(entry, dict) else entry
    return entry if isinstance(entry, Score) else Score(value=entry, reason=f"It earns {entry}.")
