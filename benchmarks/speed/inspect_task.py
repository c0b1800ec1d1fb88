"""Workload W in Inspect. Both prompts are samples of one task, so that nothing waits on the other."""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.scorer import model_graded_fact, model_graded_qa
from inspect_ai.solver import generate

FAITHFULNESS = "Does the answer stay within the documents?\n{question}\nAnswer: {answer}\n{instructions}"

if __name__ == "__main__":
    samples = [
        Sample(
            input=prompt.replace("{{context}}", "\n\n".join(row["contexts"])).replace("{{question}}", row["question"]),
            target=row["reference"],
        )
        for row in map(json.loads, Path("questions.jsonl").read_text().splitlines())
        for prompt in json.loads(Path("prompts.json").read_text()).values()
    ]
    task = inspect_ai.Task(samples, solver=generate(), scorer=[model_graded_fact(), model_graded_qa(FAITHFULNESS)])
    limits = {"max_connections": int(sys.argv[1])} if sys.argv[1:] else {}
    (log,) = inspect_ai.eval(
        task, model="openai/gpt-4o-mini", model_args={"responses_api": False}, display="none", **limits
    )
    sys.exit(log.status != "success")
