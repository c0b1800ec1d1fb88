"""LLMBar's recorded verdicts, replayed from a loopback endpoint through an ordinary pairwise run.

python -m benchmarks.pairwise DATA/llmbar

It holds natural-gpt-4.json and natural-chatgpt.json. The answer that people preferred is set against the other as
its baseline, so a win is a pair that the judge got right in both orders.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from tenbin.config import Experiment
from tenbin.records import Question
from tenbin.runs import make_plan, run_plan
from tenbin.store import Store, load_cells
from tenbin.workflows.compare import Side, compare_sides
from tests.endpoint import Endpoint

EXPERIMENT = {
    "name": "llmbar",
    "dataset": "llmbar",
    "judge": {"model": "openai:recorded", "metrics": [{"name": "preference", "type": "pairwise"}]},
    "variants": {"other": {"answers": "other"}, "preferred": {"answers": "preferred"}},
}


def replay(path: Path, store: Store) -> dict[str, object]:
    pairs = json.loads(path.read_text(encoding="utf-8"))
    by_input = {pair["input"]: pair for pair in pairs}

    def recorded(seen):
        pair = by_input[seen.part("question")]
        swapped = {pair["output_1"]: False, pair["output_2"]: True}[seen.part("answer_1")]
        winner = int(pair["results"][-1][f"swap = {swapped}"]["winner"])  # in the original order
        return json.dumps({"reason": "Recorded.", "winner": 3 - winner if swapped else winner})

    questions = [
        Question(
            id=str(index),
            question=pair["input"],
            columns={"preferred": pair[f"output_{pair['label']}"], "other": pair[f"output_{3 - pair['label']}"]},
        )
        for index, pair in enumerate(pairs)
    ]
    with Endpoint() as endpoint, patch.dict(os.environ, OPENAI_BASE_URL=endpoint.url, OPENAI_API_KEY="none"):
        endpoint.script = recorded
        run = run_plan(store, make_plan(Experiment.check(EXPERIMENT, "llmbar"), questions, {}), fresh=True)
    [duel] = compare_sides(store, Side(run, "other"), Side(run, "preferred")).findings.duels
    right = {"original": 0, "swapped": 0}
    for cell in load_cells(store, run, ["preferred"]):
        for order in cell.scores["preference"].details["orders"]:
            original = order["position"] == pairs[cell.position]["label"]
            right["original" if original else "swapped"] += order["winner"] == "variant"
    return right | {
        "both": duel.wins,
        "same winner": round(duel.consistency * len(pairs)),
        "calls": run.calls,
        "win rate": "{:.1%} ({:.1%} to {:.1%})".format(duel.win_rate.value, *duel.win_rate.ci),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    folder = parser.parse_args().data
    with tempfile.TemporaryDirectory() as home:
        for judge in ("gpt-4", "chatgpt"):
            figures = replay(folder / f"natural-{judge}.json", Store(Path(home)))
            print(f"{judge}:", ", ".join(f"{name} {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
