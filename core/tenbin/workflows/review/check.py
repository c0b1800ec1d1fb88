"""What people's labels say about one comparison."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tenbin.records import MetricInfo
from tenbin.store import Store
from tenbin.store.labels import label_stamp
from tenbin.workflows.sides import SideResult

if TYPE_CHECKING:
    from tenbin.workflows.review.agreement import Agreement
    from tenbin.workflows.review.correction import Correction

_KEPT = 8
_recent: dict[tuple[object, ...], "HumanCheck"] = {}


@dataclass(frozen=True)
class HumanCheck:
    agreement: "Agreement | None" = None  # None where this very judge and rubric have not been checked
    correction: "Correction | None" = None

    def to_dict(self) -> dict[str, Any]:
        checked: dict[str, Any] = {"checked": False, "n": 0}
        if found := self.agreement:
            checked = {"checked": True, "n": found.n, "raters": len(found.by_rater), "scale": found.task.scale}
            checked |= found.figures("accuracy", "pass_kappa")
        return {"judge_check": checked, "corrected": self.correction and self.correction.to_dict()}


def human_check(store: Store, info: MetricInfo, a: SideResult, b: SideResult) -> HumanCheck:
    """One small query where the metric has no labels, or where nothing has changed since the last call."""
    if "shows" not in info.definition or not (stamp := label_stamp(store, info.name)):
        return HumanCheck()
    key = (store.home, stamp, info.version, *((it.side.run.id, it.side.run.updated, it.variant) for it in (a, b)))
    if not (check := _recent.get(key)):
        from tenbin.workflows.review.agreement import Agreement
        from tenbin.workflows.review.correction import correct
        from tenbin.workflows.review.evidence import gather

        each = (
            Agreement(info, task, str(info.judge), cases) for task, cases in gather(store, b.side.run, info).items()
        )
        check = HumanCheck(next((found for found in each if found.n), None), correct(store, info, a, b))
        if len(_recent) >= _KEPT:
            _recent.clear()
        _recent[key] = check
    return check
