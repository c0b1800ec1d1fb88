"""Workload W with nothing but the SDK and a semaphore: no store, cache or retries."""

import asyncio
import json
import sys
from pathlib import Path

from openai import AsyncOpenAI

SCHEMA = {"type": "object", "properties": {"reason": {"type": "string"}, "score": {"type": "integer"}}}
VERDICT = {"response_format": {"type": "json_schema", "json_schema": {"name": "verdict", "schema": SCHEMA}}}


async def main(in_flight: int) -> None:
    slots = asyncio.Semaphore(in_flight)

    async def ask(prompt: str, options: dict) -> str:
        async with slots:
            messages = [{"role": "user", "content": prompt}]
            reply = await client.chat.completions.create(model="gpt-4o-mini", messages=messages, **options)
        return reply.choices[0].message.content

    async def cell(row: dict, prompt: str) -> None:
        context = "\n\n".join(row["contexts"])
        answer = await ask(prompt.replace("{{context}}", context).replace("{{question}}", row["question"]), {})
        await asyncio.gather(
            ask(f"Is it right?\n{row['question']}\n{row['reference']}\n{answer}", VERDICT),
            ask(f"Is it faithful?\n{context}\n{answer}", VERDICT),
        )

    rows = map(json.loads, Path("questions.jsonl").read_text().splitlines())
    prompts = json.loads(Path("prompts.json").read_text()).values()
    async with AsyncOpenAI() as client:
        await asyncio.gather(*(cell(row, prompt) for row in rows for prompt in prompts))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
