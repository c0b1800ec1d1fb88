"""A dataset as a file, and its flags and drafting in words."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from pydantic import JsonValue

from tenbin.errors import InputError
from tenbin.files import replacing
from tenbin.ingest import cell_text, question_row, standard_column
from tenbin.records import Question
from tenbin.report.i18n import explain, t
from tenbin.report.tables import format_of, write_table
from tenbin.workflows.dataset_checks import Flag, FlagKind
from tenbin.workflows.generate import Cause, Generation, most_drafts

_LISTED = 20  # flags of one kind


def write_questions(file: BinaryIO, format: str, questions: Sequence[Question]) -> None:
    """A dataset that reads back as these questions, without the standard columns that none of them uses."""
    rows = [question_row(question) for question in questions]
    names = dict.fromkeys(name for row in rows for name in row)
    # An empty standard column stays where another column would otherwise be taken for it.
    needed = {standard_column(name) for name in names if name not in Question.model_fields}
    used = {name for row in rows for name, value in row.items() if not _is_default(name, value)}
    columns = [name for name in names if name in used or name in needed]

    def cell(name: str, value: JsonValue) -> JsonValue:
        empty = value is None or (name == "history" and not value)
        return None if empty else value if format == "jsonl" else cell_text(value)

    cells = ({name: cell(name, row.get(name)) for name in columns} for row in rows)
    write_table(file, format, dict.fromkeys(columns, str), cells)


def check_output(path: Path, documents: Path, existing: Sequence[Path] = (), *, overwrite: bool) -> None:
    """Refuse, before anything is paid for, a file that drafted questions may not be written to."""
    format_of(path)
    if path.resolve() in map(Path.resolve, existing):
        raise InputError(
            "{path} would lose its questions, since only new ones are written. Give another name.", path=path
        )
    if path.exists() and not overwrite:
        raise InputError("{path} exists. Give another name, or replace it with --force (overwrite=True).", path=path)
    if not path.resolve().parent.is_dir():
        raise InputError("The folder of {path} does not exist.", path=path)
    if path.resolve().is_relative_to(documents.resolve()):
        raise InputError("{path} would be read as a document, answers and all. Write it elsewhere.", path=path)


def save_output(path: Path, questions: Sequence[Question], documents: Path, *, overwrite: bool) -> None:
    check_output(path, documents, overwrite=overwrite)  # it may have appeared meanwhile
    with replacing(path) as file:
        write_questions(file, format_of(path), questions)


def flag_titles() -> dict[FlagKind, str]:
    return {
        "duplicate": t("Duplicate question"),
        "no_reference": t("No reference answer"),
        "unknown_source": t("Unknown gold source"),
        "stray_evidence": t("Evidence not in its source"),
    }


def flag_text(flag: Flag) -> str:
    match flag.kind:
        case "duplicate":
            return t("It asks the same as question {id}, so it counts twice.", id=flag.other)
        case "no_reference":
            return t("It has no reference answer, so its correctness is not scored.")
        case "unknown_source":
            return t("Its gold source '{name}' is not one of the documents, or fits several.", name=flag.other)
        case _ if flag.other:
            return t("Its evidence is not in its gold source, but in {name}.", name=flag.other)
        case _:
            return t("Its evidence is in none of the documents. Quote it word for word.")


def flag_lines(flags: Sequence[Flag]) -> list[str]:
    by_kind: dict[FlagKind, list[Flag]] = defaultdict(list)
    for flag in flags:
        by_kind[flag.kind].append(flag)
    lines = []
    for kind, found in by_kind.items():
        lines.append(f"{flag_titles()[kind]}: {len(found):,}")
        lines += [f"  {flag.id}: {flag_text(flag)}" for flag in found[:_LISTED]]
        if rest := found[_LISTED:]:
            lines.append("  " + t("Also: {ids}", ids=", ".join(flag.id for flag in rest)))
    return lines or [t("No question is flagged.")]


def generation_lines(generation: Generation) -> list[str]:
    causes: dict[Cause, str] = {
        "failed": t("the model gave no usable reply: {cause}", cause=generation.failure),
        "no_question": t("no question or no answer was written"),
        "language": t("not in the document's language"),
        "not_alone": t("does not stand alone"),
        "copied": t("copies its passage, or gives its answer away"),
        "evidence": t("the evidence is not in its passage"),
        "unsupported": t("the passage does not support the reference"),
        "duplicate": t("nearly the same as another question"),
    }
    counts = {"kept": len(generation.questions), "wanted": generation.wanted, "drafted": generation.drafted}
    return [
        t("{kept:,} of {wanted:,} questions were written, from {drafted:,} drafts.", **counts),
        *(
            t("Dropped {count:,}: {cause}", count=count, cause=causes[cause])
            for cause, count in generation.dropped.most_common()
        ),
        *([explain(generation.shortfall)] if generation.shortfall else []),
    ]


def redrafting_note(count: int) -> str:
    return t("Each dropped draft is replaced at the same cost, up to {most:,} drafts in all.", most=most_drafts(count))


def _is_default(name: str, value: JsonValue) -> bool:
    return name in Question.model_fields and (value is None or (name, value) in (("history", []), ("answerable", True)))
