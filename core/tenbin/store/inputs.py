"""Snapshots of questions and documents, named by their content."""

from collections.abc import Sequence

from tenbin.digest import digest
from tenbin.records import Document, Question
from tenbin.store.database import Connection, Store, among, insert, json_text


def save_questions(connection: Connection, dataset: str, questions: Sequence[Question]) -> None:
    if connection.execute("SELECT 1 FROM questions WHERE dataset = ? LIMIT 1", [dataset]).fetchone():
        return
    rows = [
        {
            "dataset": dataset,
            "position": position,
            "question": question.model_dump_json(exclude_defaults=True),
        }
        for position, question in enumerate(questions)
    ]
    insert(connection, "questions", rows)


def save_corpus(connection: Connection, corpus: str, documents: Sequence[Document]) -> None:
    if connection.execute("SELECT 1 FROM corpora WHERE corpus = ? LIMIT 1", [corpus]).fetchone():
        return
    by_hash = {digest(document): document for document in documents}
    members = [{"corpus": corpus, "position": position, "document": key} for position, key in enumerate(by_hash)]
    insert(connection, "corpora", members)
    query = f"SELECT hash FROM documents WHERE {among('hash')}"
    for (stored,) in connection.execute(query, [json_text(list(by_hash))]).fetchall():
        del by_hash[stored]
    insert(connection, "documents", [{"hash": key, "document": json_text(new)} for key, new in by_hash.items()])


def load_questions(store: Store, dataset: str) -> list[Question]:
    rows = store.rows("SELECT question FROM questions WHERE dataset = ? ORDER BY position", dataset)
    return [Question.model_validate_json(text) for (text,) in rows]


def load_corpus(store: Store, corpus: str) -> list[Document]:
    rows = store.rows(
        """SELECT documents.document FROM corpora JOIN documents ON hash = corpora.document
           WHERE corpus = ? ORDER BY position""",
        corpus,
    )
    return [Document.model_validate_json(text) for (text,) in rows]
