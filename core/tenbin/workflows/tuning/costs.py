"""What a tuning would pay for, and how much of a budget its confirmation needs."""

import math
from collections.abc import Sequence

from tenbin.config import load_settings
from tenbin.models.address import is_remote
from tenbin.models.prices import cost_of
from tenbin.models.rehearsal import Rehearsal
from tenbin.runs import Estimate, estimate_plan
from tenbin.runs.estimate import Spend
from tenbin.store import Store
from tenbin.store.tunings import Proposal
from tenbin.sync import run_sync
from tenbin.workflows.tuning.order import Order
from tenbin.workflows.tuning.proposing import propose

_MARGIN = 1.5  # an estimate is rough, and the winner may draw longer answers
_BYTES_A_TOKEN = 4
_LONGEST_REPLY = 1024  # tokens


def estimate_tuning(store: Store, order: Order) -> Estimate:
    """What is still to pay if every proposal races to the end and one is confirmed. Nothing is paid."""
    tuning, parts = order.tuning, []
    racers = tuning.racers if tuning.proposals else [order.stand_in(index) for index in range(tuning.count)]
    if not tuning.proposals:
        parts.append(run_sync(_rehearse_proposing(store, order)))
    if racers and not tuning.winner:
        parts.append(estimate_plan(store, order.race(racers)))
    if finalists := [racer for racer in racers if tuning.winner in (None, racer.name)]:
        parts.append(estimate_plan(store, order.confirmation(_longest(finalists))))
    models = dict.fromkeys(model for part in parts for model in part.by_model)
    by_model = {model: _sum([part.by_model[model] for part in parts if model in part.by_model]) for model in models}
    return Estimate(_sum([part.total for part in parts]), by_model)


def kept_back(store: Store, order: Order, racers: Sequence[Proposal]) -> float:
    """US dollars that are enough to confirm any of these."""
    estimate, settings, run = estimate_plan(store, order.confirmation(_longest(racers))), load_settings(), order.run
    if not estimate.total.cost:
        return 0
    # A rehearsal takes replies to be short. What the run really paid for a row says more of a model that thinks.
    as_before = (run.cost or 0) / run.answered * len(order.untouched) * run.spec.repeats
    # The last call goes out only if its worst case still fits.
    longest = max(_LONGEST_REPLY, order.original.max_tokens or 0, run.spec.experiment.judge.max_tokens or 0)
    last_call = max(
        cost_of(model, settings, _BYTES_A_TOKEN * spend.input_tokens // spend.calls, longest) or 0
        for model, spend in estimate.by_model.items()
    )
    return _MARGIN * (max(estimate.total.cost, as_before) + last_call)


async def _rehearse_proposing(store: Store, order: Order) -> Estimate:
    async with Rehearsal(store, load_settings(), order.tuning.id) as gateway:
        if is_remote(order.tuning.model):
            await propose(gateway, order)
        return Estimate.of(gateway.memory.entries.calls)


def _longest(proposals: Sequence[Proposal]) -> Proposal:
    return max(proposals, key=lambda proposal: len(proposal.prompt) + len(proposal.system or ""))


def _sum(spends: Sequence[Spend]) -> Spend:
    costs = [spend.cost for spend in spends]
    return Spend(
        sum(spend.calls for spend in spends),
        sum(spend.input_tokens for spend in spends),
        sum(spend.output_tokens for spend in spends),
        None if None in costs else math.fsum(filter(None, costs)),
    )
