"""Which of a file's columns is the question, the reference, and so on."""

from collections.abc import Mapping

from tenbin.errors import InputError, unknown_name
from tenbin.ingest.table import Table
from tenbin.text import column_key

# For each of Tenbin's names, the usual others, in groups from the surest to the loosest.
# `answer` and 回答 are absent: they hold a system's answer as often as the right one.
_ALIASES = {
    "id": ("question_id qid 質問ID 質問番号", "no no. # 番号 項番"),
    "question": ("質問 質問文 質問内容 問い 設問 questions user_input", "input query q 問題 問題文 問い合わせ 入力"),
    "reference": (
        "模範解答 模範回答 正解 正答 参照回答 期待回答 期待する回答 期待される回答 想定回答 ground_truth ground_truths"
        " expected_output expected_answer reference_answer reference_answers gold_answer golden_answer correct_answer",
    ),
    "source": ("sources source_file gold_source 出典 参照文書 根拠文書",),
    "evidence": ("根拠箇所 根拠文 引用",),
    "category": ("カテゴリ カテゴリー 分類", "種別 区分"),
    "history": ("chat_history conversation_history 会話履歴",),
    "contexts": ("retrieved_contexts retrieval_context 検索結果", "context コンテキスト 文脈"),
    "answerable": ("is_answerable 回答可能 回答可否",),
}
_GROUPS = {
    name: [{column_key(alias) for alias in group.split()} for group in (name, *groups)]
    for name, groups in _ALIASES.items()
}
_STANDARD = {key: name for name, groups in _GROUPS.items() for group in groups for key in group}

STANDARD_COLUMNS = tuple(_ALIASES)
KNOWN_NAMES = frozenset(_STANDARD)


def standard_column(name: str) -> str | None:
    """Tenbin's name for a column called this, as `contexts` for `retrieved_contexts`; None for any other column."""
    return _STANDARD.get(column_key(name))


def match_columns(table: Table, chosen: Mapping[str, str] | None = None) -> dict[str, str]:
    """Tenbin's names mapped to the file's. `chosen` decides first, and there "" means that no column has that role."""
    in_file = {column_key(column): column for column in table.columns}
    matched: dict[str, str] = {}
    for name, column in (chosen or {}).items():
        if column_key(name) not in _ALIASES:
            raise unknown_name("columns", name, STANDARD_COLUMNS)
        if column and column_key(column) not in in_file:
            raise unknown_name(table.path, column, table.columns)
        matched[column_key(name)] = in_file[column_key(column)] if column else ""
    free = {key: column for key, column in in_file.items() if column not in matched.values()}
    for name in STANDARD_COLUMNS:
        if name not in matched:
            matched[name] = _usual_column(table, name, free)
    return {name: column for name, column in matched.items() if column}


def _usual_column(table: Table, name: str, free: Mapping[str, str]) -> str:
    groups = [[column for key, column in free.items() if key in group] for group in _GROUPS[name]]
    if groups[0]:
        return groups[0][0]
    for group in groups:
        # Other tools write all their columns, used or not.
        filled = [column for column in group if any(row.cells[column] is not None for row in table.rows)]
        if len(filled) > 1:
            raise InputError(
                "{path}: both '{first}' and '{second}' could be the {name} column. Rename the right one to '{name}',"
                " or choose it under `columns` in the experiment.",
                path=table.path,
                first=filled[0],
                second=filled[1],
                name=name,
            )
        if filled:
            return filled[0]
    return next((column for group in groups for column in group), "")
