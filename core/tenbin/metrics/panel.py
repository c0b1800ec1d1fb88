"""Several judges of one metric. The score is the mean of them all, or there is none."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from tenbin.errors import ModelError
from tenbin.metrics.base import Case, Metric, all_of
from tenbin.metrics.checklist import CriterionResult, criterion_results
from tenbin.models.gateway import Gateway
from tenbin.records import Score


class PanelMetric:
    def __init__(self, members: Sequence[Metric]) -> None:
        self._members = members
        first, names = members[0].info, [str(member.info.judge) for member in members]
        self.models = tuple(model for member in members for model in member.models)
        yes_or_no = first.definition.get("scale") == "yes-no"
        versions = [member.info.version for member in members]
        self.info = first.model_copy(
            update={
                "judge": " + ".join(names),
                "pass_mark": (len(members) // 2 + 1) / len(members) if yes_or_no else first.pass_mark,
                "definition": first.definition | {"panel": names, "members": versions},
            }
        )

    async def score(self, case: Case, gateway: Gateway) -> Score:
        async def ask(member: Metric) -> Score:
            try:
                return await member.score(case, gateway)
            except ModelError as error:
                raise ModelError("{place}: {problem}", place=member.info.judge, problem=error) from error

        scores = await all_of(map(ask, self._members))
        for score in scores:
            if score.status != "scored":
                return score
        by_member = dict(zip(self.info.judges, scores, strict=True))
        panel = [{"model": model, **score.model_dump(exclude={"status"})} for model, score in by_member.items()]
        return Score(
            value=fmean(member["value"] for member in panel),
            reason="\n".join(f"[{model}: {score.value:.3g}] {score.reason}" for model, score in by_member.items()),
            details=_pooled(scores) | {"panel": panel},
        )


def _pooled(scores: Sequence[Score]) -> dict[str, Any]:
    """The details that readers of a single judge's score look for."""
    details: list[dict[str, Any]] = [score.details for score in scores]
    if "criteria" in details[0]:
        return {"criteria": [_by_majority(each) for each in zip(*map(criterion_results, scores), strict=True)]}
    if "weighted" in details[0]:
        return {"weighted": all(each["weighted"] for each in details)}
    if "consistency" in details[0]:
        return {"consistency": fmean(each["consistency"] for each in details)}
    return {}


def _by_majority(results: Sequence[CriterionResult]) -> dict[str, Any]:
    met = 2 * sum(result.met for result in results) > len(results)
    votes = [vote for result in results for vote in result.votes]
    return CriterionResult.of(results[0].name, met, votes).model_dump(mode="json")
