import asyncio
import time

from tenbin.models import memory
from tenbin.models.retries import Stop
from tenbin.store.cache import cached_keys
from tenbin.store.journal import commit


def test_a_commit_does_not_wait_behind_other_work_on_the_loop(store, monkeypatch):
    monkeypatch.setattr(memory, "_GIVE_WAY", 60)
    monkeypatch.setattr(memory, "commit", lambda *arguments: (time.sleep(0.1), commit(*arguments)))

    async def stored_when_other_work_runs():
        remembered = memory.Memory(store, "job", Stop(), fresh=False)
        await remembered.once("key", lambda: asyncio.sleep(0, "paid for"))
        committing = asyncio.create_task(remembered.commit())
        await asyncio.sleep(0)
        stored = cached_keys(store, only_run=None)
        await committing
        await remembered.close()
        return stored

    assert asyncio.run(stored_when_other_work_runs()) == {"key"}
