import pytest

import tenbin
from tenbin.config.judges import read_definition
from tenbin.errors import InputError
from tenbin.metrics import Case
from tenbin.metrics.catalogue import ENTRIES
from tenbin.metrics.rubric import shipped_rubrics
from tenbin.metrics.sources import shipped_definition
from tenbin.records import Question
from tenbin.runs import plan_file
from tenbin.workflows.judges import definition_of, example_of, example_origins, save_judge, saved_judges, with_example
from tests.endpoint import verdict
from tests.experiments import MODEL, write_experiment
from tests.judging import instructions, judged, write_judged


def tone(criteria):
    return read_definition({"name": "tone", "type": "rubric", "criteria": criteria}, "tone")


def test_every_version_stays_and_a_name_means_the_latest(store):
    def criteria(name):
        return plan_file(write_judged([name])).experiment.judge.metrics[0].criteria

    first = save_judge(store, tone("Kind?"))
    save_judge(store, tone("Warm?"))
    assert (criteria("tone"), criteria(first)) == ("Warm?", "Kind?")
    assert save_judge(store, tone("Kind?")) == first
    assert criteria("tone") == "Kind?"
    assert len(saved_judges(store)["tone"]) == 2
    with pytest.raises(InputError, match="nearest is 'tone'"):
        criteria("tonne")


def test_every_shipped_rubric_is_a_metric_that_gives_a_grade():
    graded = {name for name, entry in ENTRIES.items() if entry.high == 5} - {"prometheus"}
    assert {shipped_definition(name).name for name in shipped_rubrics()} == graded


def test_an_example_makes_a_new_version_of_a_shipped_rubric(endpoint, store):
    run = tenbin.run(write_experiment(1))
    shipped = definition_of(run, "answer_correctness")
    case = Case(question=Question(id="1", question="有給休暇は何日ですか。", reference=["10日"]), answer="十日です。")
    taught = with_example(shipped, example_of(case, shipped, 3, "A slip.", "label-1"))
    taught = with_example(taught, example_of(case, shipped, 5, "表記の違いだけです。", "label-2"))
    assert (taught.examples, len(taught.ja.examples)) == (shipped.examples, len(shipped.ja.examples) + 1)
    assert example_origins(taught) == {"label-2"}

    pinned = save_judge(store, taught)
    assert plan_file(write_experiment(1)).spec.metric() == run.spec.metric()
    row = {"question": "休みは何日ですか。", "reference": "5日"}
    later = judged([pinned], row=row)
    assert later.spec.metric().name == "answer_correctness"
    assert "表記の違いだけです。" in instructions(endpoint.judged[-1])
    assert "label-2" not in instructions(endpoint.judged[-1])
    assert definition_of(later, "answer_correctness") == taught


@pytest.mark.parametrize("name", ["answer_correctness", "retrieval_correctness", "faithfulness", "context_relevance"])
def test_a_shipped_rubric_written_out_is_the_same_metric(name):
    def info(item):
        return plan_file(write_experiment(1, judge={"model": MODEL, "metrics": [item]})).spec.metric()

    assert info(shipped_definition(name).given()) == info(name)


def test_a_checklists_example_goes_to_one_criterion(endpoint):
    endpoint.script = lambda seen: verdict(1)
    checklist = read_definition({"name": "list", "type": "checklist", "criteria": ["Kind?", "Short?"]}, "list")
    example = example_of(Case(question=Question(id="1", question="Q?"), answer="Go away."), checklist, 0, "Rude.")
    judged([with_example(checklist, example, "Kind?").given()])
    assert all(("Go away." in instructions(seen)) == ("Kind?" in instructions(seen)) for seen in endpoint.requests)
    with pytest.raises(InputError, match="Kind"):
        with_example(checklist, example)
