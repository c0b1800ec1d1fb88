import json
import math

import pytest

import tenbin
from tenbin.errors import InputError
from tenbin.metrics.geval import score_probabilities
from tenbin.models.chat import Token
from tenbin.runs import plan_stored
from tenbin.workflows.compare import Side, compare_sides
from tests.endpoint import completion, failure, verdict
from tests.judging import instructions, judged, scores_of, write_judged

GEVAL = {"name": "clarity", "type": "geval", "criteria": "Is it clear?"}


def tokens(*pieces):
    """A piece is a text, or a mapping of alternatives to chances whose first is the one chosen."""
    spread = [piece if isinstance(piece, dict) else {piece: 1} for piece in pieces]
    return [
        Token(text=next(iter(each)), alternatives=[(text, math.log(chance)) for text, chance in each.items()])
        for each in spread
    ]


def script(steps=("Read it.", "Weigh it.")):
    def reply(seen):
        if not seen.is_judge:
            return json.dumps({"steps": steps})
        said = tokens(
            '{"reason": "', {"2": 0.9, "1": 0.1}, ' faults", "score": ', {"4": 0.5, " 4": 0.25, "5": 0.25}, "}"
        )
        logprobs = [
            {"token": token.text, "top_logprobs": [{"token": text, "logprob": p} for text, p in token.alternatives]}
            for token in said
        ]
        return completion("".join(token.text for token in said), logprobs=logprobs)

    return reply


@pytest.mark.parametrize(
    ("pieces", "chances"),
    [
        (['{"score":', {" 4": 0.4, "4": 0.2, " 3": 0.2, " The": 0.1, " 45": 0.1}, "}"], {3: 0.25, 4: 0.75}),
        (['{"score": ', {"4": 0.5, "2": 0.5}, ', "reason": "', {"4": 0.5, "1": 0.5}, '"}'], {2: 0.5, 4: 0.5}),
        (
            ['{"reason": "\\"score\\": ', {"4": 0.5, "1": 0.5}, '", "score', {'":4}': 0.9, '":5}': 0.1}],
            {4: 0.9, 5: 0.1},
        ),
        (['<think>{"score": ', {"1": 0.5, "2": 0.5}, '}</think>{"score": ', {"4": 0.5, "3": 0.5}], {3: 0.5, 4: 0.5}),
        (['{"score": ', "4", "}"], {}),
        (['{"score": ', {"2": 0.5, "3": 0.5}, "}"], {}),
        ([], {}),
    ],
)
def test_only_the_scores_own_token_is_weighed(pieces, chances):
    assert score_probabilities(tokens(*pieces), 4) == pytest.approx(chances)


def test_steps_are_written_once_and_stored_with_the_run(endpoint, store):
    endpoint.script = script()
    path = write_judged([GEVAL])
    assert tenbin.estimate(path).total.calls == 3
    assert not endpoint.requests

    run = tenbin.run(path)
    assert run.calls == 3
    assert scores_of(run, "B")[0].value == 4.25
    assert all("1. Read it.\n2. Weigh it." in instructions(seen) for seen in endpoint.judged)
    assert plan_stored(store, run).spec.metric().definition["steps"] == ["Read it.", "Weigh it."]
    assert "unweighted" not in tenbin.compare("rules", "A", "B").caveats

    endpoint.script = script(["Other steps."])
    assert tenbin.run(path, fresh=True).spec.metric().version == run.spec.metric().version
    other = judged([GEVAL | {"steps": ["Other steps."]}])
    with pytest.raises(InputError, match="different judges or rubrics"):
        compare_sides(store, Side(run, "A"), Side(other, "B"))


@pytest.mark.parametrize("refuses", [False, True])
def test_without_log_probabilities_the_result_says_that_it_is_unweighted(endpoint, cli, refuses):
    refusal = "Unsupported parameter: 'logprobs'"
    endpoint.script = lambda seen: failure(400, refusal) if refuses and "logprobs" in seen.body else verdict(4)
    [score] = scores_of(judged([GEVAL | {"steps": ["Read it."]}]), "B")
    assert (score.value, score.details["weighted"]) == (4, False)
    assert "2 G-Eval scores are unweighted" in cli("compare", "rules", "A", "B").stdout
    assert "2 G-Eval scores are unweighted" in cli("leaderboard", "rules").stdout
