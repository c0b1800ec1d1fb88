import json
from pathlib import Path

import pytest
import yaml

import tenbin
from tenbin.config.bakeoff import BakeOff
from tenbin.workflows.review.contestants import line_up
from tests.endpoint import completion, verdict
from tests.experiments import MODEL, write_experiment
from tests.reviews import JUDGED, judged_run, label_all

DEAR, CHEAP = "openai:gpt-4o", MODEL
CHECKLIST = {"type": "checklist", "criteria": ["Right?", "Polite?"], "shows": ["question", "reference", "answer"]}


def labelled(store, count, metric="answer_correctness"):
    tenbin.run(write_experiment(count, judge={"model": MODEL, "metrics": [metric]}))
    review = tenbin.create_review("rules", scale="yes-no", variants=["A"])
    label_all(store, review, "rater 1", lambda texts: int(texts["reference"] in texts["answer"]))


def write(**keys):
    Path("bakeoff.yaml").write_text(yaml.safe_dump({"experiment": "rules"} | keys))
    return "bakeoff.yaml"


def test_the_cheapest_judge_that_is_not_worse_is_named_and_a_second_run_is_free(store, endpoint, cli):
    labelled(store, 16)

    def judge(seen):
        if "Be kind" in seen.body["messages"][0]["content"]:
            return verdict(5)
        return verdict(5) if seen.body["model"] == "gpt-4o-mini" and "unsure-1\n" in seen.text else None

    endpoint.script = judge
    file = write(models=[DEAR, CHEAP], wordings={"kind": "Be kind."})
    endpoint.requests.clear()
    assert " 112 " in cli("bakeoff", file, "--estimate").stdout.splitlines()[-3]  # the run's own 16 are cached
    assert not endpoint.requests
    figures = json.loads(cli("bakeoff", file, "--json").stdout)
    judges = {each["name"]: each for each in figures["judges"]}
    assert (figures["best"], figures["choice"]) == (f"{DEAR} · current", f"{CHEAP} · current")
    assert judges[f"{CHEAP} · current"]["stability"] == 15 / 16
    assert judges[f"{DEAR} · kind"]["false_passes"] == 8
    assert judges[f"{CHEAP} · current"]["cost_per_1000"] == pytest.approx(0.021)
    assert f"Use {CHEAP} · current" in cli("bakeoff", file).stdout
    assert len(endpoint.requests) == 112


def test_a_checklist_is_tried_split_and_combined_with_errors_for_each_criterion(store, endpoint):
    def judge(seen):
        if not seen.is_judge:
            return None
        right = int(seen.part("reference") in seen.part("answer"))
        if "criterion_2" in seen.body["messages"][0]["content"]:
            return json.dumps({f"criterion_{n}": {"reason": "So.", "score": s} for n, s in ((1, right), (2, 0))})
        return verdict(right)

    endpoint.script = judge
    labelled(store, 14, {"name": "own"} | CHECKLIST)
    result = tenbin.bake_off(write(forms=["split", "combined"], votes=[1, 3], repeats=1))
    by_name = {each.contestant.name.split(" · ")[-1]: each for each in result.standings}
    assert result.choice is by_name["split ×1"]
    assert [it.false_fails for it in by_name["combined ×1"].criteria.values()] == [0, 7]
    assert by_name["split ×3"].cost == pytest.approx(4 * by_name["combined ×1"].cost)


def test_a_cheap_judge_that_passes_everything_is_worse_also_where_a_question_has_two_answers(store, endpoint):
    tenbin.run(write_experiment(14))
    label_all(store, tenbin.create_review("rules"), "rater 1", lambda it: 5 if it["reference"] in it["answer"] else 1)
    endpoint.script = lambda seen: completion(verdict(5), usage=(1, 1))
    result = tenbin.bake_off(write(wordings={"kind": "Be kind."}, repeats=1))
    assert result.standings[1].cost < result.standings[0].cost
    assert result.choice is result.standings[0]


def test_a_japanese_wording_keeps_the_japanese_levels_and_examples(store):
    config = BakeOff(experiment="demo", wordings={"厳しめ": "厳しく採点してください。"})
    own, strict = (each.definition for each in line_up(judged_run(store), JUDGED, config))
    assert (strict.criteria, strict.ja) == ("厳しく採点してください。", None)
    assert (strict.levels, strict.examples) == (own.ja.levels, own.ja.examples)


def test_a_budget_that_runs_out_names_no_judge(store, endpoint, cli):
    labelled(store, 4)
    result = cli("bakeoff", write(models=[DEAR]), "--budget", 0)
    assert result.exit_code == 1
    assert "No judge is recommended" in result.stdout


def test_a_panel_takes_part_beside_its_members(store, endpoint):
    labelled(store, 4, {"name": "answer_correctness", "model": [DEAR, CHEAP]})
    result = tenbin.bake_off(write(repeats=1))
    costs = {each.contestant.name.removesuffix(" · current"): each.cost for each in result.standings}
    assert costs.pop(f"{DEAR} + {CHEAP}") == pytest.approx(costs[DEAR] + costs[CHEAP])
    assert (costs.keys(), result.choice.contestant.name) == ({DEAR, CHEAP}, f"{CHEAP} · current")
    assert len(tenbin.bake_off(write(models=[CHEAP], repeats=1)).standings) == 1


def test_a_judge_that_gives_no_verdicts_is_not_chosen_for_being_cheap(store, endpoint):
    labelled(store, 4)
    endpoint.script = lambda seen: "No idea." if "Be brief" in seen.body["messages"][0]["content"] else None
    result = tenbin.bake_off(write(wordings={"brief": "Be brief."}, repeats=1))
    assert result.choice.contestant.name == f"{MODEL} · current"
    assert result.standings[-1].agreement.unscored == 4


def test_a_bake_off_that_makes_no_sense_is_refused_before_any_call(store, endpoint, cli):
    labelled(store, 2)
    endpoint.requests.clear()
    for keys, message in [
        ({"votes": [3]}, "are for checklists"),
        ({"modles": [DEAR]}, "nearest is 'models'"),
        ({"wordings": {"more": {"shows": ["answer", "contexts"]}}}, "only what the raters saw"),
        ({"wordings": {"list": CHECKLIST}, "votes": [2]}, "must be odd"),
    ]:
        result = cli("bakeoff", write(**keys))
        assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not endpoint.requests
