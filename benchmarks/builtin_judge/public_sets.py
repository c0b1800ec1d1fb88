"""The public sets with labels from people, and their split into a fitting and a reporting part."""

import csv
import json
import re
import statistics
import zlib
from dataclasses import dataclass
from pathlib import Path

from tenbin.metrics.base import Case
from tenbin.records import Passage, Question, Turn

EVOUNA_SYSTEMS = ("fid", "gpt35", "chatgpt", "gpt4", "newbing")


@dataclass(frozen=True)
class Example:
    case: Case
    label: float  # 1 right or faithful, 0 not; between the two for a grade
    group: str  # examples of one group are never on both sides of a split
    kind: str = ""
    rival: float | None = None  # the score that the set records for an LLM judge


def correctness_case(question: str, references: list[str], answer: str) -> Case:
    alternatives = tuple(filter(None, map(str.strip, references)))
    asked = Question(id="", question=question, reference=alternatives, answerable=bool(alternatives))
    return Case(question=asked, answer=answer)


def split(examples: list[Example], fitting_share: float) -> tuple[list[Example], list[Example]]:
    """The fitting part and the reporting part, by a hash of the group."""
    parts: tuple[list[Example], list[Example]] = ([], [])
    for example in examples:
        parts[zlib.crc32(example.group.encode()) % 100 >= fitting_share * 100].append(example)
    return parts


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _question_key(question: str) -> str:
    return re.sub(r"\W", "", question.casefold())


def nq301(data: Path) -> list[Example]:
    gold = {row["Question"]: row["Gold answers"].split(" | ") for row in _table(data / "nq301/NQ301_BEM.tsv")}
    gpt4 = {
        (row["Question"], row["Model answer"]): row["Acceptable?"] for row in _table(data / "nq301/NQ301_gpt-4.tsv")
    }
    return [
        Example(
            correctness_case(row["Question"], gold[row["Question"]], row["Model answer"]),
            label=row["Acceptable?"] == "Yes",
            group=_question_key(row["Question"]),
            rival={"Yes": 1.0, "No": 0.0}.get(gpt4.get((row["Question"], row["Model answer"]), "")),
        )
        for row in _table(data / "nq301/NQ301_human.tsv")
    ]


def evouna(data: Path) -> tuple[list[Example], list[Example]]:
    """Split by question, 70 to 30. The questions of nq301 are in neither part."""
    excluded = {example.group for example in nq301(data)}
    examples = [
        Example(
            correctness_case(row["question"], row["golden_answer"].split("/"), str(row[f"answer_{system}"] or "")),
            label=row[f"judge_{system}"],
            group=_question_key(row["question"]),
            kind=system,
        )
        for row in json.loads((data / "evouna-nq/NQ.json").read_bytes())
        if not row["improper"] and _question_key(row["question"]) not in excluded
        for system in EVOUNA_SYSTEMS
        if row[f"judge_{system}"] is not None
    ]
    return split(examples, 0.7)


def mtrag(data: Path) -> tuple[list[Example], list[Example]]:
    """Split in half by conversation. The label is the median grade, moved from 1-4 to 0-1."""
    source = json.loads((data / "mtrag/reference_subset_with_human_evaluations.json").read_bytes())
    documents = {document["document_id"]: document["text"] for document in source["documents"]}
    tasks = {task["task_id"]: task for task in source["tasks"]}
    examples = []
    for row in source["evaluations"]:
        task = tasks[row["task_id"]]
        *history, last = (
            Turn(role="user" if turn["speaker"] == "user" else "assistant", content=turn["text"])
            for turn in task["input"]
        )
        case = Case(
            question=Question(id="", question=last.content, history=tuple(history)),
            answer=row["model_response"],
            contexts=tuple(Passage(text=documents[context["document_id"]]) for context in task["contexts"]),
        )
        grade = statistics.median(int(vote["value"]) for vote in row["annotations"]["faithfulness"].values())
        (ragas,) = row["annotations"]["rl_f"].values()
        examples.append(Example(case, (grade - 1) / 3, row["task_id"].split("<::>")[0], rival=ragas["value"]))
    return split(examples, 0.5)


def jhars(data: Path) -> tuple[list[Example], list[Example]]:
    """Split in half by question. An answer is unfaithful if any sentence is agreed to be a hallucination."""
    examples = []
    for line in (data / "jhars/annotated_data_relaxed.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        for reply in (value for value in row.values() if isinstance(value, dict)):
            kinds = {s["hallucination_type"] for s in reply["annotations"]["aggregated"]["sentence_annotations"]}
            case = Case(
                question=Question(id="", question=row["question"]),
                answer=reply["response"],
                contexts=(Passage(text=row["reference_text"]),),
            )
            examples.append(Example(case, not kinds & {"Unverifiable", "Contradictory"}, row["question"]))
    return split(examples, 0.5)
