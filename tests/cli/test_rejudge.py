from pathlib import Path

import tenbin
from tenbin.store import find_run, load_cells
from tests.endpoint import failure, verdict
from tests.experiments import MODEL, write_experiment
from tests.judging import scores_of


def answers(store, run):
    return [(cell.variant, cell.position, cell.repeat, cell.answer) for cell in load_cells(store, run)]


def test_the_stored_answers_are_judged_and_no_variant_is_asked(endpoint, cli, store):
    endpoint.script = lambda seen: None if seen.is_judge else f"answer {len(endpoint.requests)}"
    path = write_experiment(2, repeats=2, target={"answer_correctness": 4})
    first = tenbin.run(path)
    tenbin.run(path, fresh=True)  # the cache now has other answers
    Path("questions.jsonl").unlink()
    Path("tone.yaml").write_text("type: rubric\ncriteria: Is it kind?\n")
    endpoint.requests.clear()
    endpoint.script = lambda seen: verdict(3)
    command = ("rejudge", "rules", "--run", first.id, "--metric", "tone.yaml", "--model", "openai:gpt-4o")

    assert "total           8" in cli(*command, "--estimate").stdout
    assert not endpoint.requests
    assert cli(*command, "--fresh").exit_code == 0
    run = find_run(store, "rules")
    assert (run.spec.answers_from, run.spec.metric().judge, run.calls) == (first.id, "openai:gpt-4o", 8)
    assert answers(store, run) == answers(store, first)
    assert endpoint.requests == endpoint.judged
    assert [score.value for score in scores_of(run, "B", "tone")] == [3] * 4


def test_a_function_is_not_called_again_even_when_the_new_run_is_resumed(endpoint, cli, store):
    Path("system.py").write_text("def answer(question):\n    open('calls', 'a').write('x')\n    return 'value-0.'\n")
    tenbin.run(write_experiment(2, defaults=None, variants={"own": {"python": "system.py:answer"}}))
    Path("system.py").unlink()
    write_experiment(2, file="other.yaml", judge={"model": "openai:other", "metrics": ["answer_correctness"]})
    endpoint.script = lambda seen: failure(400, "No.")
    assert cli("rejudge", "rules", "--from", "other.yaml").exit_code == 1

    endpoint.script = lambda seen: None
    assert cli("resume", find_run(store, "rules").id).exit_code == 0
    assert [score.value for score in scores_of(find_run(store, "rules"), "own")] == [5, 1]
    assert Path("calls").read_text() == "xx"


def test_a_race_is_judged_as_far_as_each_variant_went(endpoint, store):
    variants = {"A": {"prompt": "no\n{{context}}{{question}}"}, "B": {"prompt": "{{known}}\n{{context}}{{question}}"}}
    first = tenbin.run(write_experiment(60, race=True, variants=variants))
    run = tenbin.rejudge("rules", model="openai:other")
    assert first.dropped and (run.dropped, run.answered, run.complete) == (first.dropped, first.answered, True)
    assert "race" in tenbin.compare("rules", "A", "B").caveats


def test_a_run_that_lacks_answers_is_refused(endpoint, cli):
    tenbin.run(write_experiment(2, judge={"model": MODEL}), budget=0)
    result = cli("rejudge", "rules")
    assert result.exit_code == 2 and "tenbin resume" in result.stderr
