import json
import subprocess
import sys

import pandas
import pytest
from click.testing import CliRunner

from tenbin.cli import main
from tests.stored import UNSCORED, stored_run


def tenbin(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def runs(store):
    return stored_run(store, {"A": [1] * 8, "B": [5] * 8}), stored_run(store, {"A": [5] * 8, "B": [5] * 7 + [UNSCORED]})


def test_compare_takes_the_latest_run_and_says_that_it_is_incomplete(runs):
    result = tenbin("compare", "demo", "A", "B", "--json")
    assert (result.exit_code, json.loads(result.stdout)["n"]) == (0, 7)
    assert "incomplete" in result.stderr
    earlier = tenbin("compare", "demo", "A", "B", "--run", runs[0].id)
    assert (earlier.stdout.startswith("B is better than A"), earlier.stderr) == (True, "")


def test_compare_across_runs(runs):
    result = tenbin("compare", "demo", "A", "A", "--run-a", runs[0].id)
    assert result.stdout.startswith(f"A ({runs[1].id}) is better than A ({runs[0].id})")


@pytest.mark.parametrize(
    ("name", "read"), [("r.csv", pandas.read_csv), ("r.XLSX", pandas.read_excel), ("r.parquet", pandas.read_parquet)]
)
def test_the_extension_chooses_the_format(runs, name, read):
    assert tenbin("export", "demo", "-o", name).exit_code == 0
    table = read(name)
    assert (len(table), table["scores.answer_correctness"].sum(), table["error"].count()) == (16, 75, 1)


def test_export_prints_json_lines_by_default(runs):
    assert [json.loads(line)["variant"] for line in tenbin("export", "demo").stdout.splitlines()] == [
        *"A" * 8,
        *"B" * 8,
    ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("compare dmeo A B", "nearest is 'demo'"),
        ("compare demo A B --metric correctness", "nearest is 'answer_correctness'"),
        ("export demo -o results.txt", "which format"),
        ("runs dmeo", "nearest is 'demo'"),
    ],
)
def test_bad_input_exits_with_2(runs, command, cause):
    result = tenbin(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_runs_lists_the_latest_first(runs):
    newest_first = [run.id for run in reversed(runs)]
    assert [line.split()[0] for line in tenbin("runs").stdout.splitlines()] == ["RUN", *newest_first]
    assert [json.loads(line)["id"] for line in tenbin("runs", "--json").stdout.splitlines()] == newest_first


def test_readers_import_nothing_heavy(runs):
    script = """
import sys
from tenbin.cli import main
for command in ("compare demo A B", "export demo -o r.csv"):
    main(command.split(), standalone_mode=False)
sys.exit(" ".join({"pandas", "scipy.stats", "openai", "torch", "plotly"} & set(sys.modules)) or 0)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
