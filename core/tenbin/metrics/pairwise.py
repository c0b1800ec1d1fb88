"""An answer against the baseline's, shown in both orders: 1 for a win, 0 for a loss and 0.5 otherwise."""

from collections.abc import Sequence
from functools import partial

from tenbin.config import Judge
from tenbin.config.judges import PairwiseJudge
from tenbin.config.rubric import Shown
from tenbin.errors import InputError
from tenbin.metrics.asking import described, judge_request, read_verdict, require_language_model
from tenbin.metrics.base import Case, all_of, needs_of
from tenbin.metrics.briefing import WORDS, fence, paragraphs, shown_texts
from tenbin.models.chat import Reply, Unreadable
from tenbin.models.gateway import Gateway
from tenbin.models.replies import object_schema
from tenbin.records import MetricInfo, Score
from tenbin.text import LANGUAGES, Language, language_of

TIE = 0.5

_WORDS = {
    "en": {
        "criteria": "Which answer serves the asker better? Being right and doing just what was asked come first.",
        "fair": "Compare the two answers. Their order and their length are no reason to prefer one.",
        "format": 'Reply with one JSON object: {"reason": "one or two sentences", "winner": 1 for answer_1, 2 for '
        "answer_2, or 0 if neither is better}. Write the reason first, in English.",
        "same": "This is the baseline's answer, word for word.",
        "flipped": "The verdict changed with the order of the answers, so this is a tie.",
        "shown": "Shown as answer_{position}: {reason}",
    },
    "ja": {
        "criteria": "質問した人にとって、どちらの回答が役に立ちますか。正しさと、求められたことに的確に応えていることを"
        "最も重視します。",
        "fair": "二つの回答を比べてください。並び順や長さを、優劣の理由にしてはいけません。",
        "format": 'JSONオブジェクトを一つだけ返してください: {"reason": "1〜2文の理由", "winner": answer_1が良ければ1、'
        "answer_2が良ければ2、優劣がなければ0}。理由を先に、日本語で書いてください。",
        "same": "ベースラインの回答と同一です。",
        "flipped": "回答の並び順によって判定が変わったため、引き分けとします。",
        "shown": "answer_{position}として提示: {reason}",
    },
}
_SCHEMA = object_schema("preference", reason={"type": "string"}, winner={"type": "integer", "enum": [1, 2, 0]})
_VALUES = {"variant": 1, "tie": TIE, "baseline": 0}


def paired_texts(first: Case, second: Case, shows: Sequence[Shown], language: Language) -> dict[str, str]:
    """Exactly what a judge, or a person in its place, sees of two answers. What they share is shown once."""
    sides = [shown_texts(case, shows, language) for case in (first, second)]
    own = [name for name in sides[0] if name == "answer" or sides[0][name] != sides[1][name]]
    shared = {name: text for name, text in sides[0].items() if name not in own}
    return shared | {f"{name}_{position}": side[name] for position, side in enumerate(sides, 1) for name in own}


class PairwiseMetric:
    def __init__(self, pairwise: PairwiseJudge, judge: Judge) -> None:
        require_language_model(pairwise.name, judge.model)
        if pairwise.baseline is None:
            raise InputError("'{name}' is pairwise: it needs two variants to compare.", name=pairwise.name)
        self._shows = pairwise.shows
        self._judge = judge
        guideline = {
            language: paragraphs(_WORDS[language]["fair"], pairwise.criteria or _WORDS[language]["criteria"])
            for language in LANGUAGES
        }
        self._instructions = {
            language: paragraphs(WORDS[language]["role"], text, _WORDS[language]["format"])
            for language, text in guideline.items()
        }
        self.models = (judge.model,)
        self.info = MetricInfo(
            name=pairwise.name,
            needs=needs_of(pairwise.shows),
            low=0,
            high=1,
            judge=judge.model,
            definition=described(
                "pairwise", self._shows, guideline, judge, baseline=pairwise.baseline, instructions=self._instructions
            ),
        )

    async def score(self, case: Case, gateway: Gateway) -> Score:
        language, baseline = language_of(case.question.question), case.baseline
        words = _WORDS[language]
        if baseline is None:
            raise InputError("'{name}' is pairwise: it needs two variants to compare.", name=self.info.name)
        if "contexts" in self._shows and baseline.contexts is None:
            return Score(status="not_applicable", reason="The baseline has no passages.")
        if shown_texts(case, self._shows, language) == shown_texts(baseline, self._shows, language):
            return Score(value=TIE, reason=words["same"])

        async def ask(position: int) -> tuple[str, str]:
            first, second = (case, baseline) if position == 1 else (baseline, case)
            material = fence(paired_texts(first, second, self._shows, language))
            request = judge_request(self._judge, self._instructions[language], material, _SCHEMA)
            winner, reason = await gateway.chat(request, partial(_read_preference, material), self.info.name)
            return "tie" if winner == 0 else "variant" if winner == position else "baseline", reason

        orders = list(enumerate(await all_of(map(ask, (1, 2))), 1))
        winners = {winner for _, (winner, _) in orders}
        consistent = len(winners) == 1
        reasons = [words["shown"].format(position=position, reason=reason) for position, (_, reason) in orders]
        return Score(
            value=_VALUES[winners.pop()] if consistent else TIE,
            reason="\n".join(reasons if consistent else [words["flipped"], *reasons]),
            details={
                "consistency": float(consistent),
                "orders": [
                    {"position": position, "winner": winner, "reason": reason} for position, (winner, reason) in orders
                ],
            },
        )


def _read_preference(material: str, reply: Reply) -> tuple[int, str]:
    verdict = read_verdict(reply, "winner", material)
    winner = str(verdict["winner"]).strip().removeprefix("answer_").removesuffix(".0")
    if winner not in ("0", "1", "2"):
        raise Unreadable("The winner {winner} is not 1, 2 or 0.", winner=winner[:40])
    return int(winner), str(verdict.get("reason") or "")
