"""A checklist: the judge answers yes or no to each criterion, and the points are worked out here."""

import math
from collections.abc import Sequence

from tenbin.config import Judge
from tenbin.config.judges import ChecklistJudge, Criterion
from tenbin.config.rubric import SCALES
from tenbin.metrics.asking import (
    described,
    grade_format,
    grade_schema,
    judge_request,
    read_grade,
    read_verdict,
    require_language_model,
)
from tenbin.metrics.base import Case, all_of, needs_of
from tenbin.metrics.briefing import WORDS, fence, paragraphs, shown_texts, worked_examples
from tenbin.models.chat import Reply
from tenbin.models.gateway import Gateway
from tenbin.models.replies import object_schema
from tenbin.records import MetricInfo, Record, Score
from tenbin.text import LANGUAGES, Language, language_of

VOTE_TEMPERATURE = 0.7

_WORDS = {
    "en": {
        "one": "Answer this one question about the material, and judge nothing else:",
        "all": "Answer each of these questions about the material on its own:",
        "format": "Reply with one JSON object that has the key of each question. Each value is "
        '{"reason": "one or two sentences", "score": 1 for yes or 0 for no}. Write the reason first, in English.',
        "met": "Every criterion is met.",
        "points": "Start from 100 points, and take off those of each question to which the answer is no.",
    },
    "ja": {
        "one": "評価の対象について、次の問いだけに答えてください。ほかの点は評価しないでください。",
        "all": "評価の対象について、次の問いに一つずつ独立に答えてください。",
        "format": "それぞれの問いのキーを持つJSONオブジェクトを一つだけ返してください。値の形式: "
        '{"reason": "1〜2文の理由", "score": 「はい」なら1、「いいえ」なら0}。理由を先に、日本語で書いてください。',
        "met": "すべての項目を満たしています。",
        "points": "100点から始め、答えが「いいえ」になる問いの点数を引きます。",
    },
}


class Vote(Record):
    met: bool
    reason: str


class CriterionResult(Record):
    """One item of a score's `details["criteria"]`. They stand in the checklist's order."""

    name: str
    met: bool
    reason: str  # of the first vote on the winning side
    votes: tuple[Vote, ...]

    @classmethod
    def of(cls, name: str, met: bool, votes: Sequence[Vote]) -> "CriterionResult":
        return cls(name=name, met=met, reason=next(vote.reason for vote in votes if vote.met == met), votes=votes)


def criterion_results(score: Score) -> list[CriterionResult]:
    """Empty for a score that is not a checklist's."""
    found = score.details.get("criteria")
    return [CriterionResult.model_validate(item) for item in found] if isinstance(found, list) else []


def points_at_stake(criteria: Sequence[Criterion]) -> dict[str, float]:
    """What failing each criterion takes from 100. The weighted ones share 100 points between them."""
    total = math.fsum(criterion.weight or 1 for criterion in criteria if not criterion.deduct)
    return {criterion.name: criterion.deduct or 100 * (criterion.weight or 1) / total for criterion in criteria}


class ChecklistMetric:
    def __init__(self, checklist: ChecklistJudge, judge: Judge) -> None:
        require_language_model(checklist.name, judge.model)
        if checklist.votes > 1 and judge.temperature == 0:
            judge = judge.model_copy(update={"temperature": VOTE_TEMPERATURE})
        self._checklist = checklist
        self._judge = judge
        self._points = points_at_stake(checklist.criteria)
        keyed = {f"criterion_{number}": criterion for number, criterion in enumerate(checklist.criteria, 1)}
        # What one call decides.
        self._ballots = [keyed] if checklist.combined else [{key: criterion} for key, criterion in keyed.items()]
        self._instructions = {
            language: [_instructions(checklist, ballot, language) for ballot in self._ballots] for language in LANGUAGES
        }
        self._schema = grade_schema("yes-no")
        if checklist.combined:
            self._schema = object_schema("checklist", **dict.fromkeys(keyed, self._schema))
        self.models = (judge.model,)
        guideline = {language: _guideline(checklist, language) for language in LANGUAGES}
        facts = checklist.model_dump(include={"votes", "combined"})
        self.info = MetricInfo(
            name=checklist.name,
            needs=needs_of(checklist.shows),
            **SCALES["0-100"]._asdict(),
            judge=judge.model,
            definition=described(
                "checklist",
                checklist.shows,
                guideline,
                judge,
                criteria={criterion.name: criterion.ask for criterion in checklist.criteria},
                points=self._points,
                instructions=self._instructions,
                **facts,
            ),
        )

    async def score(self, case: Case, gateway: Gateway) -> Score:
        language = language_of(case.question.question)
        material = fence(shown_texts(case, self._checklist.shows, language))
        polls = await all_of(
            self._poll(ballot, instructions, material, gateway)
            for ballot, instructions in zip(self._ballots, self._instructions[language], strict=True)
        )
        results = [result for poll in polls for result in poll]
        failed = [result for result in results if not result.met]
        return Score(
            # Rounded, so that a score of exactly the pass mark is not summed to just under it.
            value=max(0, round(100 - math.fsum(self._points[result.name] for result in failed), 6)),
            reason="\n".join(f"✗ {result.name}: {result.reason}" for result in failed) or _WORDS[language]["met"],
            details={"criteria": [result.model_dump(mode="json") for result in results]},
        )

    async def _poll(
        self, ballot: dict[str, Criterion], instructions: str, material: str, gateway: Gateway
    ) -> list[CriterionResult]:
        """Ask, in rounds, just as many votes as could settle every criterion of the ballot."""

        def read(reply: Reply) -> list[Vote]:
            if self._checklist.combined:
                verdicts = list(map(read_verdict(reply, next(iter(ballot)), material).get, ballot))
            else:
                verdicts = [read_verdict(reply, "score", material)]
            grades = (read_grade(verdict, "yes-no") for verdict in verdicts)
            return [Vote(met=grade == 1, reason=reason) for grade, reason in grades]

        async def vote(number: int) -> list[Vote]:
            # One seed would make the votes one sample.
            seed = None if self._judge.seed is None else self._judge.seed + number
            request = judge_request(self._judge, instructions, material, self._schema, seed=seed, sample=number)
            return await gateway.chat(request, read, self.info.name)

        majority = missing = self._checklist.votes // 2 + 1
        replies: list[list[Vote]] = []
        while missing > 0:
            replies += await all_of(map(vote, range(len(replies), len(replies) + missing)))
            by_criterion = list(zip(*replies, strict=True))
            ayes = [sum(vote.met for vote in votes) for votes in by_criterion]
            missing = majority - min(max(count, len(replies) - count) for count in ayes)
        return [
            CriterionResult.of(criterion.name, count >= majority, votes)
            for criterion, count, votes in zip(ballot.values(), ayes, by_criterion, strict=True)
        ]


def _instructions(checklist: ChecklistJudge, ballot: dict[str, Criterion], language: Language) -> str:
    words, combined = _WORDS[language], checklist.combined
    questions = [
        paragraphs(
            f"{key}: {criterion.ask}" if combined else criterion.ask,
            worked_examples(criterion.examples, checklist.shows, language),
        )
        for key, criterion in ballot.items()
    ]
    return paragraphs(
        WORDS[language]["role"],
        checklist.background,
        words["all" if combined else "one"],
        *questions,
        words["format"] if combined else grade_format("yes-no", language),
    )


def _guideline(checklist: ChecklistJudge, language: Language) -> str:
    points = points_at_stake(checklist.criteria)
    lines = (f"- {each.ask.strip()} (−{points[each.name]:.3g})" for each in checklist.criteria)
    return paragraphs(checklist.background, "\n".join([_WORDS[language]["points"], *lines]))
