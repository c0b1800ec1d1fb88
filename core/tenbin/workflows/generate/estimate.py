"""What drafting would pay for, found by rehearsing it."""

from tenbin.config import load_settings
from tenbin.errors import ModelError
from tenbin.models.address import is_remote
from tenbin.models.chat import Reply, Request
from tenbin.models.rehearsal import Rehearsal
from tenbin.records import no_progress
from tenbin.runs.estimate import Estimate, Spend
from tenbin.store import Store
from tenbin.store.runs import new_run_id
from tenbin.sync import run_sync
from tenbin.workflows.generate.drafting import Drafting, Order
from tenbin.workflows.generate.screening import Cause, Draft
from tenbin.workflows.generate.topics import Topic


def estimate_generation(store: Store, order: Order) -> Estimate:
    """The paid calls if no further draft is dropped."""

    async def rehearse() -> Spend:
        async with _Counting(store, load_settings(), new_run_id()) as gateway:
            await _Estimating(gateway, order, no_progress).run()
            return Spend.of(gateway.memory.entries.calls)

    spend = run_sync(rehearse()) if is_remote(order.model) else Spend.of([])
    return Estimate(spend, {order.model: spend})


class _Unpaid(ModelError):
    """In place of a reply that is not cached."""


class _Counting(Rehearsal):
    async def _send(self, request: Request, purpose: str) -> Reply:
        await super()._send(request, purpose)
        raise _Unpaid("")


class _Estimating(Drafting):
    """Cached replies take their real course. Every other draft is taken to pass."""

    async def _attempt(self, topic: Topic) -> Draft | Cause | ModelError:
        outcome = await super()._attempt(topic)
        if isinstance(outcome, _Unpaid):
            await self._objection(topic, _stand_in(topic))
        return outcome

    async def _objection(self, topic: Topic, draft: Draft) -> Cause | None:
        try:
            return await super()._objection(topic, draft)
        except _Unpaid:
            return None

    def _settle(self, topic: Topic, outcome: Draft | Cause | ModelError) -> None:
        if isinstance(outcome, _Unpaid):
            self._keep(topic, _stand_in(topic))
        else:
            super()._settle(topic, outcome)


def _stand_in(topic: Topic) -> Draft:
    return Draft(topic.focus_text, topic.focus_text, "")
