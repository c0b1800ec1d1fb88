"""A spending cap that counts calls in flight."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tenbin.errors import RunStopped


def is_budget_stop(message: str) -> bool:
    """Whether a stopped job's message is the one that `Budget.reserve` gives."""
    return message.startswith("Stopped before the budget")


class BudgetSpent(RunStopped):
    """The one stop that is planned."""


@dataclass
class Charge:
    cost: float | None = 0  # set by the caller; None, for a call of unknown cost, spends all that was reserved


class Budget:
    def __init__(self, cap: float) -> None:
        self._cap = cap
        self._spent = 0.0
        self._reserved: list[float] = []
        self._dearest: dict[object, float] = {}
        self._sounding: set[object] = set()
        self._changed = asyncio.Condition()

    @asynccontextmanager
    async def reserve(self, kind: object, worst_case: float) -> AsyncIterator[Charge]:
        """Hold a call's worst-case cost while it runs, or raise RunStopped if that can never fit.

        No reply's length is known beforehand, so the first call of a kind goes alone, and later ones
        reserve at least twice the dearest seen.
        """
        async with self._changed:
            while True:
                amount = max(worst_case, 2 * self._dearest.get(kind, 0))
                if kind not in self._sounding and self._spent + sum(self._reserved) + amount <= self._cap:
                    break
                if not self._reserved:
                    raise BudgetSpent(
                        "Stopped before the budget of ${cap}, with ${spent} spent. Run again to resume.",
                        cap=f"{self._cap:g}",
                        spent=f"{self._spent:.4g}",
                    )
                await self._changed.wait()
            self._reserved.append(amount)
            if kind not in self._dearest:
                self._sounding.add(kind)
        charge = Charge()
        try:
            yield charge
            self._dearest[kind] = max(self._dearest.get(kind, 0), charge.cost or 0)
        finally:
            self._spent += amount if charge.cost is None else charge.cost
            self._reserved.remove(amount)
            self._sounding.discard(kind)
            async with self._changed:
                self._changed.notify_all()
