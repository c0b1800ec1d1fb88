import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.builtin_judge.written_sets import model_labelled
from tenbin.metrics.base import Case
from tenbin.metrics.builtin import judge
from tenbin.metrics.builtin.verdicts import ASSESSMENTS
from tenbin.records import Passage, Question, Turn

LEAVE = """## Article 4 (Sick leave)

A full-time employee receives ten days of paid sick leave. A part-time employee receives six days of paid sick leave.
Unused sick leave is not carried over. The Finance Department approves every purchase.

## Article 5 (Commuting)

An employee who commutes by bicycle receives 3,500 yen a month. A parking space costs 2,000 yen.
Working in cafes is prohibited. A lost card is replaced for a fee of 1,500 yen. Lunch lasts 45 minutes.
"""
TRAVEL = """### 第11条（日当）

国内出張の日当は、次の額を支給する。

| 区分 | 日当 |
|---|---|
| 部長級 | 3,600円 |
| 課長級 | 3,100円 |

### 第12条（精算）

出張から戻った者は、5営業日以内に旅費を精算する。通勤定期券の区間の運賃は支給しない。仮払いは総務部長が承認する。
タクシーは、15キログラム以上の機材を運ぶときに利用できる。自家用車には1キロメートルにつき22円を支給する。
"""
SICK = "I work part-time. How many paid sick days do I get?"
PER_DIEM = "課長の国内出張の日当はいくらですか？"


def case(question, reference=(), answer=None, contexts=None, **more):
    references = (reference,) if isinstance(reference, str) else reference
    passages = None if contexts is None else tuple(Passage(text=text) for text in contexts)
    return Case(
        question=Question(id="1", question=question, reference=references, **more), answer=answer, contexts=passages
    )


def score(metric, *arguments, **more):
    return judge(metric, [case(*arguments, **more)])[0]


@pytest.mark.parametrize("name", ["en-development", "ja-development"])
def test_the_hard_kinds_of_answer_are_judged_as_labelled(name):
    examples = model_labelled(name)
    scores = judge("answer_correctness", [example.case for example in examples])
    wrong = [(e.case.answer, s.reason) for e, s in zip(examples, scores, strict=True) if (s.value >= 4) != e.label]
    assert wrong == []


def test_each_level_has_its_meaning():
    answers = {
        "Six days and a 3,000 yen voucher": 5,
        "Six days (managers: 9 days) and a 3,000 yen voucher": 4,
        "Six days": 3,
        "For full-time staff, six days and a 3,000 yen voucher": 2,
        "Nine days and a 5,000 yen voucher": 1,
    }
    question, reference = "How many days and what gift do part-time staff get?", "6 days and a 3,000 yen voucher"
    assert {answer: score("answer_correctness", question, reference, answer).value for answer in answers} == answers


def test_the_reason_names_the_evidence_in_the_language_of_the_question():
    assert (
        score("answer_correctness", PER_DIEM, "3,100円", "三千六百円").reason
        == "模範解答は「3100円」ですが、回答は「3600円」としています。"
    )
    assert (
        '"10 days" where the reference has "6 days"' in score("answer_correctness", SICK, "Six days", "Ten days").reason
    )


def test_any_alternative_reference_will_do():
    assert score("answer_correctness", "Who signs?", ("The President", "The CEO"), "The CEO signs.").value == 5


@pytest.mark.parametrize("answerable", [True, False])
@pytest.mark.parametrize("answer", ["", " \n", "..."])
def test_an_empty_answer_is_wrong(answer, answerable):
    assert score("answer_correctness", SICK, "Six days", answer, answerable=answerable).value == 1


def test_a_follow_up_takes_what_it_asks_for_from_the_history():
    history = (
        Turn(role="user", content="How many sick days do full-timers get?"),
        Turn(role="assistant", content="Ten."),
    )
    reference = "Part-time employees receive six days, which the supervisor records in the attendance system."
    verdicts = [
        score("answer_correctness", "And part-timers?", reference, a, history=history).value for a in ("6", "10")
    ]
    assert verdicts == [5, 1]


@pytest.mark.parametrize("with_passages", [True, False])
@pytest.mark.parametrize(("question", "reference", "text"), [(SICK, "Six days", LEAVE), (PER_DIEM, "3,100円", TRAVEL)])
def test_pasting_the_whole_context_is_no_answer(question, reference, text, with_passages):
    verdict = score("answer_correctness", question, reference, text, [text] if with_passages else None)
    assert verdict.value <= 3
    assert verdict.details["finding"] == "pasted"


@pytest.mark.parametrize(
    ("question", "reference", "contexts", "finding"),
    [
        (SICK, "Six days", [LEAVE], "retrieved"),
        (SICK, "Seven days", [LEAVE], "not_retrieved"),
        (SICK, "Six days", ["A full-time employee receives six days of paid sick leave."], "retrieved_elsewhere"),
        ("What is the bonus for a patent?", "2,000 yen", [LEAVE], "retrieved_elsewhere"),
        ("What do cyclists get?", "3,500 yen a month and a free helmet", [LEAVE], "partly_retrieved"),
        ("Can I work in a cafe?", "No", [LEAVE], "retrieved"),
        ("Can I keep airline miles?", "No", [LEAVE], "not_retrieved"),
        (PER_DIEM, "三千百円", [LEAVE, TRAVEL], "retrieved"),
        ("課長の海外出張の日当はいくらですか？", "3,100円", [TRAVEL], "retrieved_elsewhere"),
        (SICK, "Six days", [], "nothing_retrieved"),
    ],
)
def test_retrieval_needs_the_reference_in_a_place_about_the_question(question, reference, contexts, finding):
    verdict = score("retrieval_correctness", question, reference, contexts=contexts)
    assert (verdict.details["finding"], verdict.value >= 4) == (finding, finding == "retrieved")


FAITHFUL = [
    (SICK, "6 days"),
    (SICK, LEAVE),
    (SICK, "Sure! According to Article 4, part-timers get six days of paid sick leave. Hope this helps!"),
    (SICK, "The documents do not say. Please ask the Human Resources Department."),
    (SICK, ""),
    ("Can I work in cafes?", "no"),
    (PER_DIEM, "課長級の国内出張の日当は三千百円です。"),
    (PER_DIEM, "| 課長級 | 3,100円 |"),
    (PER_DIEM, "文書には記載がありません。"),
]
UNFAITHFUL = [
    (SICK, "12 days"),
    (SICK, "A part-time employee receives six weeks of paid sick leave."),
    (SICK, "A part-time employee receives ten days of paid sick leave."),
    (SICK, "Unused sick leave is carried over."),
    (SICK, "You get six days. The company also pays for a private doctor, massages and gym membership."),
    (SICK, "The documents do not say, but it is usually 20 days."),
    ("Who approves purchases?", "The Legal Department approves every purchase."),
    ("Who approves purchases?", "the president"),
    ("Can I work in cafes?", "yes"),
    (PER_DIEM, "課長級の日当は4,000円です。"),
    (PER_DIEM, "課長級の日当は3,600円です。"),
    (PER_DIEM, "日当は3,100円です。さらに、家族旅行の航空券とホテルの朝食も会社が全額負担します。"),
    ("定期券の区間の運賃は出ますか？", "通勤定期券の区間の運賃は支給されます。"),
    ("仮払いは誰が承認しますか？", "仮払いは経理部長が承認します。"),
]


@pytest.mark.parametrize(("question", "answer"), FAITHFUL + UNFAITHFUL)
def test_faithfulness(question, answer):
    verdict = score("faithfulness", question, answer=answer, contexts=[LEAVE, TRAVEL])
    assert (verdict.value >= 4) == ((question, answer) in FAITHFUL), verdict


def test_a_claim_with_nothing_retrieved_is_unfaithful():
    assert score("faithfulness", SICK, answer="Six days", contexts=[]).value == 1


@pytest.mark.parametrize("metric", ASSESSMENTS)
def test_a_score_does_not_depend_on_its_batch(metric):
    cases = [case(question, "The finance team", answer, [LEAVE]) for question, answer in UNFAITHFUL[3:8]]
    assert judge(metric, cases) == [judge(metric, [one])[0] for one in cases]


PIECES = (
    "yes|No, |not |10|2024-13-45|第|条|万|十|.|。|\n|# |\\| |(|)|May |-|:|ß|İ|ー|é|٣|²|{x}|days| and |と|a |部長|$|?"
)
awkward = st.lists(st.sampled_from(PIECES.replace("\\|", "¦").split("|")), max_size=12).map(
    lambda pieces: "".join(pieces).replace("¦", "|")
)


class Neutral(dict):
    def __missing__(self, probe):
        return 0.0


@given(awkward, awkward | st.text(max_size=30), awkward | st.text(max_size=30), awkward)
def test_any_text_gets_a_score_and_a_reason(question, reference, answer, context):
    for assess in ASSESSMENTS.values():
        verdict = assess(case(question, reference, answer, [context])).score(Neutral())
        assert verdict.value in (1, 2, 3, 4, 5)
        assert verdict.reason
        assert (verdict.details["probability"] >= 0.5) == (verdict.value >= 4)


def test_a_case_that_its_words_settle_loads_no_model():
    script = (
        "import sys; from tenbin.metrics.base import Case; from tenbin.metrics.builtin import judge;"
        "case = Case(question={'id': '1', 'question': 'How long?', 'reference': ['10 days']}, answer='ten days');"
        "assert judge('answer_correctness', [case])[0].value == 5; assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
