"""How often each retriever ranks the right passage first, at default settings.

    python benchmarks/retrieval.py DATA

DATA holds jsquad/valid-v1.3.json (JGLUE) and xquad-en/xquad.en.json (XQuAD). Each paragraph is a document.
Exits with 1 if hybrid is behind one of its halves, or below its floor.
"""

import argparse
import json
import sys
from pathlib import Path

from tenbin.config import Retrieval, Settings
from tenbin.models.encoders import LocalEmbedder
from tenbin.rag.search import Searcher
from tenbin.records import Document, Question, no_progress
from tenbin.store import Store

SETS = {"jsquad": ("valid-v1.3.json", 0.90), "xquad-en": ("xquad.en.json", 0.94)}
RETRIEVERS = {
    "bm25": Retrieval(retriever="bm25"),
    "vector": Retrieval(retriever="vector"),
    "hybrid": Retrieval(),
    "hybrid, rrf": Retrieval(fusion="rrf"),
}


def read_squad(path: Path) -> tuple[list[Document], list[Question]]:
    documents, questions = [], []
    for article in json.loads(path.read_text(encoding="utf-8"))["data"]:
        for paragraph in article["paragraphs"]:
            name = f"{len(documents)}.md"
            documents.append(Document(path=name, text=paragraph["context"]))
            questions += [Question(id=qa["id"], question=qa["question"], source=(name,)) for qa in paragraph["qas"]]
    return documents, questions


def hit_at_1(searcher: Searcher, documents: list[Document], retrieval: Retrieval, questions: list[Question]) -> float:
    found = searcher.search(documents, retrieval, questions)
    firsts = [passages[0].source if passages else None for passages in found]
    return sum(first in question.source for first, question in zip(firsts, questions, strict=True)) / len(questions)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    searcher = Searcher(Store(), Settings(), LocalEmbedder, no_progress)
    print(f"| Set | Questions | {' | '.join(RETRIEVERS)} |\n|---|---|{'---|' * len(RETRIEVERS)}")
    met = True
    for name, (file, floor) in SETS.items():
        documents, questions = read_squad(data / name / file)
        hits = {label: hit_at_1(searcher, documents, each, questions) for label, each in RETRIEVERS.items()}
        print(f"| {name} | {len(questions):,} | {' | '.join(f'{hit:.3f}' for hit in hits.values())} |", flush=True)
        met &= hits["hybrid"] >= max(hits["bm25"], hits["vector"], floor)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
