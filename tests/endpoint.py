"""An OpenAI-compatible server on loopback, whose behaviour a test can script."""

import asyncio
import json
import re
import threading
import time
import zlib
from contextlib import nullcontext
from dataclasses import dataclass

from aiohttp import web

HANG = object()
DROP = object()


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict
    time: float
    in_flight: int
    attempt: int  # 1 the first time that this very prompt comes, reminders aside

    @property
    def text(self):
        """The last message."""
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else " ".join(part.get("text", "") for part in content)

    @property
    def is_judge(self):
        return "messages" in self.body and self.text.startswith(("<question>", "<history>"))

    def part(self, tag):
        found = re.search(rf"<{tag}>\n(.*?)\n</{tag}>", self.text, re.S)
        return found and found[1]


def completion(content, finish_reason="stop", logprobs=None, usage=(100, 10), **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": content, **message},
        "finish_reason": finish_reason,
        "logprobs": logprobs and {"content": logprobs},
    }
    counts = usage and {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    head = {"id": "c", "object": "chat.completion", "created": 0, "model": "gpt-4o-mini"}
    return web.json_response(head | {"choices": [choice], "usage": counts})


def failure(status, message="Something went wrong.", headers=None, **fields):
    return web.json_response({"error": {"message": message, **fields}}, status=status, headers=headers)


def verdict(score, reason="Compared the texts."):
    return json.dumps({"reason": reason, "score": score})


def plain_reply(seen):
    """Answers repeat the prompt's first line. A judge passes a text that holds what it is checked against."""
    if not seen.is_judge:
        return seen.text.splitlines()[0]
    reference, contexts, answer = (seen.part(tag) for tag in ("reference", "contexts", "answer"))
    needle, haystack = (answer, contexts or answer) if reference is None else (reference, answer or contexts)
    return verdict(5 if (needle or "") in (haystack or "") else 1)


class Endpoint:
    """Set `script` to a function of Seen. It returns a text, a response, HANG, DROP, or None for the plain reply."""

    def __init__(self, latency=0.0, port=0):
        self.script = lambda seen: None
        self.latency = latency
        self.capacity = None  # more than this many in flight get a 429
        self.one_at_a_time = False
        self.requests = []
        self.answered = []
        self._attempts = {}
        self._in_flight = 0
        self._port = port

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def judged(self):
        return [seen for seen in self.requests if seen.is_judge]

    @property
    def peak(self):
        return max(seen.in_flight for seen in self.requests)

    async def _start(self):
        self._turn = asyncio.Lock()
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/{path:.*}", self._handle)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port, backlog=2048).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.origin}/v1"

    async def _handle(self, request):
        body = await request.json()
        prompt = hash(
            json.dumps(body.get("messages") or body).partition("\\n\\nReply with one complete")[0].rstrip('"}]')
        )
        self._attempts[prompt] = self._attempts.get(prompt, 0) + 1
        headers = {name.lower(): value for name, value in request.headers.items()}
        seen = Seen(request.path_qs, headers, body, time.monotonic(), self._in_flight + 1, self._attempts[prompt])
        self.requests.append(seen)
        if self.capacity and self._in_flight >= self.capacity:
            return failure(429, "Rate limit reached.", {"Retry-After": "0.1"})
        reply = self.script(seen)
        if isinstance(reply, web.Response) and reply.status != 200:
            return reply
        if reply is DROP:
            request.transport.abort()
        self._in_flight += 1
        try:
            async with self._turn if self.one_at_a_time else nullcontext():
                await asyncio.sleep(60 if reply in (HANG, DROP) else self.latency)
        finally:
            self._in_flight -= 1
        self.answered.append(seen)
        if isinstance(reply, web.Response):
            return reply
        if "input" in body:
            return _embeddings(body["input"])
        return completion(plain_reply(seen) if reply is None else reply)


def _embeddings(texts):
    """Hashed bags of words: texts that share words lie close."""
    data = []
    for index, text in enumerate(texts):
        vector = [0.0] * 256
        for word in re.findall(r"\w+", text.lower()):
            vector[zlib.crc32(word.encode()) % 256] += 1
        data.append({"object": "embedding", "index": index, "embedding": vector})
    tokens = sum(len(text) // 4 for text in texts)
    return web.json_response(
        {"object": "list", "data": data, "usage": {"prompt_tokens": tokens, "total_tokens": tokens}}
    )
