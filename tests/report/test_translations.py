"""Every template that the source gives to `t` or to an error has Japanese with the same placeholders."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
import yaml
from jinja2 import Environment, nodes

from tenbin.report.i18n import catalogue

ROOT = Path(__file__).parents[2]
SOURCES = [*ROOT.glob("core/tenbin/**/*.py"), *ROOT.glob("pages/*.py")]
# Streamlit calls whose first argument is shown to people.
WORDY = re.compile(
    r"title|(sub)?header|caption|text|markdown|info|warning|error|success|toast|spinner|expander|popover|dialog|metric"
    r"|.*button|.*_input|text_area|selectbox|multiselect|radio|checkbox|toggle|slider|pills|file_uploader"
)


@cache
def syntax():
    return [(path, node) for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes()))]


def error_classes():
    names = {"TenbinError"}
    classes = [node for _, node in syntax() if isinstance(node, ast.ClassDef)]
    while more := {node.name for node in classes if names & set(map(ast.unparse, node.bases))} - names:
        names |= more
    return names


@cache
def first_arguments():
    callers = {"t", *error_classes()}
    return [
        (path, node.args[0])
        for path, node in syntax()
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func) in callers
    ]


def templates():
    for path, argument in first_arguments():
        choices = [argument.body, argument.orelse] if isinstance(argument, ast.IfExp) else [argument]
        yield from ((path, choice.value) for choice in choices if isinstance(choice, ast.Constant))
    for path in ROOT.glob("core/tenbin/**/*.html"):
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name == "t":
                yield path, call.args[0].value


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


def has_words(template):
    return re.search(r"[A-Za-z]{2}", re.sub(r"\{.*?\}|:material/\w+:", "", template))


def fail_on(faults):
    if faults:
        pytest.fail("\n".join(sorted(faults)), pytrace=False)


def test_every_template_has_japanese():
    found = list(templates())
    assert len(found) > 100
    japanese = catalogue("ja")
    fail_on({f"{path.relative_to(ROOT)}: {text!r}" for path, text in found if has_words(text) and text not in japanese})


def test_translations_keep_their_placeholders():
    fail_on([text for text, japanese in catalogue("ja").items() if placeholders(text) != placeholders(japanese)])


def test_no_template_has_two_translations():
    found = defaultdict(set)
    for path in ROOT.glob("core/tenbin/report/locales/ja/*.yaml"):
        # As nodes, because loading would keep only the last of a key that one file repeats.
        for key, value in yaml.compose(path.read_bytes(), yaml.CBaseLoader).value:
            found[key.value].add(value.value)
    assert found.keys() == catalogue("ja").keys()
    fail_on([f"{text!r}: {sorted(japanese)}" for text, japanese in found.items() if len(japanese) > 1])


def test_no_template_is_an_f_string():
    fail_on([f"{path}:{node.lineno}" for path, node in first_arguments() if isinstance(node, ast.JoinedStr)])


def test_no_widget_is_given_english_directly():
    fail_on(
        [
            f"{path.relative_to(ROOT)}:{node.lineno}"
            for path, node in syntax()
            if isinstance(node, ast.Call)
            and isinstance(node.func, ast.Attribute)
            and ast.unparse(node.func.value) in ("st", "st.sidebar")
            and WORDY.fullmatch(node.func.attr)
            and node.args
            and isinstance(node.args[0], ast.Constant)
            and has_words(node.args[0].value)
        ]
    )
