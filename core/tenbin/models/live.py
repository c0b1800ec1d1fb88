"""A gateway for a request path: it stays open, and never touches the store."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable

from tenbin.models.gateway import Gateway
from tenbin.models.memory import Memory
from tenbin.store.journal import Entries

_REMEMBERED = 2048


class _RecentMemory(Memory):
    """The latest results, in this process only. A caller who gives up takes the call with them."""

    def __init__(self) -> None:
        self.entries = Entries()
        self._recent: OrderedDict[str, str] = OrderedDict()

    async def once(self, key: str, compute: Callable[[], Awaitable[str]]) -> str:
        if (value := self._recent.pop(key, None)) is None:
            value = await compute()
            self.entries.cached[key] = value
        self._recent[key] = value
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return value

    async def close(self) -> None:
        self._recent.clear()


class LiveGateway(Gateway):
    def take_entries(self) -> Entries:
        """The calls and replies since the last time, for the caller to store or to drop."""
        entries, self.memory.entries = self.memory.entries, Entries()
        return entries

    def _open_memory(self) -> Memory:
        return _RecentMemory()
