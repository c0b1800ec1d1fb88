"""Absolute grading in the layout that the Prometheus models were trained on (Kim et al. 2024)."""

import re
from typing import Self

from pydantic import model_validator

from tenbin.config import Config, invalid
from tenbin.config.rubric import Rubric, Shown, Text
from tenbin.errors import InputError
from tenbin.metrics.asking import sampling
from tenbin.metrics.base import Case, Metric
from tenbin.metrics.briefing import shown_texts
from tenbin.metrics.library.entry import ONE_CALL, Choice, Entry
from tenbin.metrics.rubric import rubric_guideline, shipped_rubric
from tenbin.models.chat import Reply, Request, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.records import Score
from tenbin.text import LANGUAGES

_TASK = """\
Below are an instruction, a response to it and a score rubric. A reference answer, if given, deserves a score of 5.
1. Write feedback that measures the response against the score rubric, and against nothing else.
2. Then give the integer from 1 to 5 that the score rubric assigns to it.
3. Use this form: "(feedback) [RESULT] (an integer from 1 to 5)"
4. Write nothing before or after it."""
_RESULT = re.compile(r"\[RESULT\][\s:(\[*]*([1-5])(?:\s*(?:/|out of)\s*5)?[\s)\].*]*\Z", re.IGNORECASE)
_OWN_MARK = re.compile(r"#{3,}|\[(?=RESULT\])", re.IGNORECASE)


class Grading(Config):
    criteria: Text | None = None  # None: those of answer_correctness
    levels: dict[int, Text] = {}
    reference: bool = True
    task: Text | None = None  # in place of the task description

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.criteria or self.levels) and not (self.criteria and sorted(self.levels) == [1, 2, 3, 4, 5]):
            raise invalid(InputError("Give `criteria` together with `levels` for each score from 1 to 5."))
        if not (self.criteria or self.reference):
            raise invalid(InputError("The default criteria compare with the reference. Give `criteria` of your own."))
        return self


def _make(choice: Choice[Grading]) -> Metric:
    options = choice.options
    wordings = shipped_rubric("answer_correctness")
    if options.criteria:
        wordings = dict.fromkeys(LANGUAGES, Rubric(criteria=options.criteria, levels=options.levels))
    scale = wordings["en"]
    levels = (f"Score {level}: {text}" for level, text in sorted(scale.levels.items()))
    rubric = "\n".join([f"[{str(scale.criteria).strip()}]", *levels])
    task = options.task or _TASK
    shows: list[Shown] = ["question", "reference", "answer"] if options.reference else ["question", "answer"]

    async def score(case: Case, gateway: Gateway) -> Score:
        texts = {name: _defused(text) for name, text in shown_texts(case, shows, "en").items()}
        sections = {
            "Task Description": task,
            "The instruction to evaluate": "\n".join(filter(None, [texts.get("history"), texts["question"]])),
            "Response to evaluate": texts["answer"],
            "Reference Answer (Score 5)": texts.get("reference"),
            "Score Rubrics": rubric,
        }
        prompt = "".join(f"###{title}:\n{text}\n\n" for title, text in sections.items() if text is not None)
        # One message, because the chat template of these models has no system role.
        request = Request(messages=({"role": "user", "content": f"{prompt}###Feedback: "},), **sampling(choice.judge))
        return await gateway.chat(request, _read, choice.name)

    needs = choice.entry.needs if options.reference else ("answer",)
    guideline = {language: rubric_guideline(wording, language) for language, wording in wordings.items()}
    return choice.changed(needs=needs).judged_metric(score, list(shows), guideline, task=task, rubric=rubric)


def _defused(text: str) -> str:
    """The layout has no fences, so a text must be unable to start a section or to give a result."""
    return _OWN_MARK.sub(lambda mark: "(" if mark[0] == "[" else "##", text)


def _read(reply: Reply) -> Score:
    if result := _RESULT.search(reply.text):
        return Score(value=int(result[1]), reason=reply.text[: result.start()].removeprefix("Feedback:").strip())
    if reply.cut_off:
        raise Unreadable("The reply was cut off by the token limit.")
    raise Unreadable("The reply does not end in [RESULT] and a score from 1 to 5: {text}", text=reply.text[-200:])


ENTRIES = {
    "prometheus": Entry(
        "A 1-5 rubric in the prompt format of a served Prometheus model.",
        "llm",
        ("answer", "expectation"),
        _make,
        pass_mark=4,
        low=1,
        high=5,
        cost=ONE_CALL,
        options=Grading,
    ),
}
