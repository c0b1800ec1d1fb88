"""Which of a file's columns is the question, the reference, and so on."""

from collections.abc import Mapping, Sequence

from tenbin.errors import InputError, unknown_name
from tenbin.ingest.table import Table
from tenbin.text import column_key

Aliases = Mapping[str, Sequence[str]]  # for each of Tenbin's names, the usual others, in groups from the surest down

# `answer` and 回答 are absent: they hold a system's answer as often as the right one.
DATASET_COLUMNS: Aliases = {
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


def _groups(name: str, aliases: Aliases) -> list[set[str]]:
    return [set(map(column_key, group.split())) for group in (name, *aliases[name])]


_STANDARD = {key: name for name in DATASET_COLUMNS for group in _groups(name, DATASET_COLUMNS) for key in group}


def standard_column(name: str) -> str | None:
    """Tenbin's name for a column called this, as `contexts` for `retrieved_contexts`; None for any other column."""
    return _STANDARD.get(column_key(name))


def header_names(chosen: Mapping[str, str] | None, aliases: Aliases = DATASET_COLUMNS) -> dict[str, set[str]]:
    """`expected` and `required`, for reading a table that must have a question column."""
    names = {name: set().union(*_groups(name, aliases)) for name in aliases}
    given = _by_own_name(chosen, aliases)
    return {
        "expected": set(given.values()).union(*names.values()),
        "required": {given["question"]} if "question" in given else names["question"],
    }


def match_columns(
    table: Table, chosen: Mapping[str, str] | None = None, aliases: Aliases = DATASET_COLUMNS
) -> dict[str, str]:
    """Tenbin's names mapped to the file's. `chosen` decides first, and there "" means that no column has that role."""
    in_file = {column_key(column): column for column in table.columns}
    matched: dict[str, str] = {}
    for name, column in _by_own_name(chosen, aliases).items():
        if column and column_key(column) not in in_file:
            raise unknown_name(table.path, column, table.columns)
        matched[name] = in_file[column_key(column)] if column else ""
    free = {key: column for key, column in in_file.items() if column not in matched.values()}
    for name in aliases:
        if name not in matched:
            groups = [[column for key, column in free.items() if key in group] for group in _groups(name, aliases)]
            matched[name] = _usual_column(table, name, groups)
    return {name: column for name, column in matched.items() if column}


def require_columns(table: Table, matched: Mapping[str, str], *names: str) -> None:
    if missing := [name for name in names if name not in matched]:
        raise InputError(
            "{path} has no {name} column; its columns are {columns}. Rename one to '{name}',"
            " or choose it with --column or under `columns` in an experiment.",
            path=table.path,
            name=missing[0],
            columns=", ".join(table.columns)[:300],
        )


def _by_own_name(chosen: Mapping[str, str] | None, aliases: Aliases) -> dict[str, str]:
    own = {column_key(name): name for name in aliases}
    if unknown := [name for name in chosen or () if column_key(name) not in own]:
        raise unknown_name("columns", unknown[0], aliases)
    return {own[column_key(name)]: column for name, column in (chosen or {}).items()}


def _usual_column(table: Table, name: str, groups: list[list[str]]) -> str:
    if groups[0]:
        return groups[0][0]
    for group in groups:
        # Other tools write all their columns, used or not.
        filled = [column for column in group if any(row.cells[column] is not None for row in table.rows)]
        if len(filled) > 1:
            raise InputError(
                "{path}: both '{first}' and '{second}' could be the {name} column. Rename the right one to '{name}',"
                " or choose it with --column or under `columns` in an experiment.",
                path=table.path,
                first=filled[0],
                second=filled[1],
                name=name,
            )
        if filled:
            return filled[0]
    return next((column for group in groups for column in group), "")
